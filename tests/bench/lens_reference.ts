// Runs the networks of tests/nets/lens_cases.ts in LENS, and prints what tests/fixtures/lens/reference.json holds.
//
//   deno run -A tests/bench/lens_reference.ts PATH_OF_LENS
//
// The version at github.com/crcox/lens makes every network SRBPTT. To get the standard type that its manual describes,
// start `netType` at 0 in C_addNet of Src/networkCom.c.
import { createNetwork } from "../../core.ts";
import { LENS_CASES, type LensCase, type LensResult } from "../nets/lens_cases.ts";

const UPDATES = 2;

function runLens(lens: string, { script, design, examples }: LensCase, folder: string): LensResult {
  const { weights, layers } = createNetwork(design);
  // A unit's first link is from the bias.
  const links = [...weights].map(([name, { data, columns }]) => {
    const [group, part] = name.split(".");
    const place = (at: number) => part === "bias" ? [at, 0] : [Math.floor(at / columns), 1 + at % columns];
    const paths = [...data.keys()].map(place).map(([unit, link]) =>
      `${group}.unit(${unit}).incoming(${link}).weight`
    );
    return { name, data, paths };
  });
  const outputs = design.groups.filter(({ output }) => output).flatMap(({ name }) =>
    Array.from({ length: layers.get(name)! }, (_, unit) => `${name}.unit(${unit}).output`)
  );
  const print = (label: string, paths: string[]) =>
    `puts "@${label} ${paths.map((path) => `[getObject ${path}]`).join(" ")}"`;
  Deno.writeTextFileSync(`${folder}/set.ex`, `${examples}\n`);
  Deno.writeTextFileSync(
    `${folder}/run.tcl`,
    [
      script,
      `loadExamples ${folder}/set.ex`,
      ...links.flatMap(({ data, paths }) => paths.map((path, at) => `setObject ${path} ${data[at]}`)),
      "setObject learningRate 0.2; setObject momentum 0.5",
      `setObject postTickProc {${print("outputs", outputs)}}`,
      ...Array.from({ length: UPDATES }, () => [
        "train 1 -algorithm momentum; setObject postTickProc {}",
        ...links.map(({ name, paths }) => print(name, paths)),
      ]).flat(),
      "exit\n",
    ].join("\n"),
  );
  const { stdout, stderr } = new Deno.Command(lens, { args: ["-batch", `${folder}/run.tcl`] }).outputSync();
  const text = new TextDecoder().decode(stdout);
  const rows = (label: string) =>
    text.split("\n").filter((line) => line.startsWith(`@${label} `)).map((line) =>
      line.split(" ").slice(1).map(Number)
    );
  if (rows(links[0].name).length !== UPDATES) throw new Error(text + new TextDecoder().decode(stderr));
  return {
    before: Object.fromEntries(
      links.map(({ name, data }) => [name, [...data].map((weight) => +weight.toPrecision(9))]),
    ),
    outputs: rows("outputs"),
    after: Array.from(
      { length: UPDATES },
      (_, at) => Object.fromEntries(links.map(({ name }) => [name, rows(name)[at]])),
    ),
  };
}

if (import.meta.main) {
  const folder = Deno.makeTempDirSync();
  try {
    const results = Object.entries(LENS_CASES).map((
      [name, one],
    ) => [name, runLens(Deno.args[0], one, folder)]);
    console.log(JSON.stringify(Object.fromEntries(results)));
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}
