// `deno task bench [NAME ARGUMENTS]`: one benchmark, or every one that needs no outside data.
import { formatTable } from "../../tasks/terminal.ts";
import type { Benchmark } from "./measure.ts";

const NAMES = [
  "srn",
  "release",
  "interfaces",
  "lens",
  "kernels",
  "portable",
  "seeds",
  "startup",
  "parsing",
  "translating",
  "reading",
  "intents",
  "messages",
  "values",
  "serving",
  "slots",
  "propositions",
  "treebanks",
  "plain",
  "catalogue",
  "meaning",
  "languages",
  "combined",
];

const benchmarks = new Map<string, Benchmark>();
for (const name of NAMES) benchmarks.set(name, (await import(`./${name}.ts`)).default);
const required = ({ operands }: Benchmark) =>
  operands.split("[")[0].split(" ").filter((name) => /^[A-Z]/.test(name)).length;
const rows = [...benchmarks].map((
  [name, { operands, description }],
) => [`  ${name} ${operands}`, description]);
const usage = `Usage: deno task bench [NAME ARGUMENTS]\n\n${formatTable(rows, 2)}`;

Deno.chdir(Deno.env.get("INIT_CWD") ?? ".");
const [name, ...operands] = Deno.args;
const chosen = benchmarks.get(name);
if (name === undefined) {
  for (const [name, benchmark] of benchmarks) {
    if (required(benchmark) > 0) continue;
    console.log(`\n== ${name}: ${benchmark.description}`);
    await benchmark.run([]);
  }
  console.log(`\nPeers and data are given as arguments.\n${usage}`);
} else if (chosen && operands.length >= required(chosen)) {
  await chosen.run(operands);
} else {
  console.log(usage);
  Deno.exit(name === "--help" ? 0 : 2);
}
