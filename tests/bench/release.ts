// Whole commands of this checkout and of an earlier one, one after the other. Each trains its own models.
import { join, resolve } from "node:path";
import { formatTable } from "../../tasks/terminal.ts";
import { inFolder, projectPath } from "../support/program.ts";
import { type Benchmark, column, linesIn, measure, type Measurement, textsOfTreebank } from "./measure.ts";

const PARSED_WORDS = 50_000;
/** A command that only uses a model is run so often, and its median taken. */
const ROUNDS = 3;

function inputs(data: string) {
  const [pairs, held] = ["train", "dev"].map((set) => linesIn(join(data, `multi30k/${set}.tsv`)));
  let words = 0;
  const french = textsOfTreebank(join(data, "ud-sequoia/fr_sequoia-ud-train.conllu"));
  const files = {
    "pairs.en": column(pairs.slice(0, 3000), 0),
    "pairs.de": column(pairs.slice(0, 3000), 1),
    "captions.en": column(held, 0),
    "french.txt": french.filter((text) =>
      (words += text.match(/[\p{L}\p{N}]+|\S/gu)!.length) <= PARSED_WORDS
    ),
    "first.en": ["Hello."],
    "conference.en": ["dev", "everyday", "fresh"].flatMap((set) =>
      column(linesIn(projectPath(`data/conference/${set}.tsv`)).slice(1), 1)
    ),
  };
  return Object.fromEntries(Object.entries(files).map(([name, lines]) => [name, `${lines.join("\n")}\n`]));
}

/** Each work's name and command. `MODEL` stands for the checkout's latest. */
function works(data: string): [name: string, ...command: string[]][] {
  const trains = ["--out", "MODEL"];
  return [
    ["Training on SNIPS", "roles", "train", join(data, "snips/train"), ...trains],
    ["Predicting its sentences", "roles", "predict", "MODEL", join(data, "snips/train/seq.in")],
    ["Training on 3,000 plain pairs", "transfer", "train", "pairs.en", "pairs.de", ...trains],
    ["Translating 1,014 sentences", "translate", "captions.en", "--model", "MODEL"],
    ["Learning Sequoia", "language", "train", join(data, "ud-sequoia/fr_sequoia-ud-train.conllu"), ...trains],
    ["Parsing 50,000 words", "language", "parse", "MODEL", "french.txt"],
    ["The bundled translator, its first call", "translate", "first.en"],
    ["610 sentences with it", "translate", "conference.en"],
  ];
}

export default {
  operands: "PUBLIC_DATA CHECKOUT",
  description: "Whole commands, beside those of an earlier checkout that has been set up",
  run: ([data, checkout]) =>
    inFolder(inputs(data), async (cwd) => {
      const rows = [["", "seconds then", "now", "times as fast", "peak MB then", "now"]];
      for (const [name, ...command] of works(resolve(data))) {
        const medians: Measurement[] = [];
        for (const [at, root] of [resolve(checkout), projectPath(".")].entries()) {
          const program = ["run", "-qA", "--config", join(root, "deno.json"), join(root, "tasks/main.ts")];
          const args = [...program, ...command.map((word) => word === "MODEL" ? `model${at}` : word)];
          const options = { cwd, env: { DEEPSTRUCT_CACHE: join(cwd, `cache${at}`) } };
          const trains = command.includes("train") || command.includes("first.en");
          const runs = [];
          while (runs.length < (trains ? 1 : ROUNDS)) {
            runs.push(await measure(Deno.execPath(), args, options));
          }
          medians.push(runs.sort((a, b) => a.seconds - b.seconds)[runs.length >> 1]);
        }
        const [then, now] = medians;
        rows.push([
          name,
          ...[then.seconds, now.seconds, then.seconds / now.seconds].map((figure) => figure.toFixed(2)),
          ...medians.map(({ peakMegabytes }) => peakMegabytes.toFixed(0)),
        ]);
      }
      console.log(formatTable(rows));
    }),
} satisfies Benchmark;
