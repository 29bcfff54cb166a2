// The program that does what a reader has done with a network of their own.
import { stepsOf } from "../../nets/builder/patterns.ts";
import type { Lesion } from "../inspector/lesions.ts";
import { designOf, patternsOf, readingOf, type SetUp } from "./own_network.ts";

/** A program that builds the same network, trains it for so many epochs, damages a copy, and prints the scores. */
export function scriptOf(setUp: SetUp, epochs: number, lesions: readonly Lesion[] = []): string {
  const set = patternsOf(setUp);
  const { groups, projections, ...rest } = designOf(setUp, set);
  const code = (value: unknown): string =>
    value === set.inputs
      ? "inputs"
      : value === set.outputs
      ? "outputs"
      : Array.isArray(value)
      ? `[${value.map(code).join(", ")}]`
      : typeof value === "object" && value
      ? `{ ${entries(value).join(", ")} }`
      : JSON.stringify(value);
  const entries = (value: object) =>
    Object.entries(value).filter(([, own]) => own !== undefined).map(([key, own]) =>
      `${/^[a-z]\w*$/i.test(key) ? key : `[${JSON.stringify(key)}]`}: ${code(own)}`
    );
  const list = (items: readonly unknown[], indent: string) =>
    `[\n${items.map((item) => `${indent}  ${code(item)},\n`).join("")}${indent}]`;

  const [reader, given, options] = readingOf(setUp);
  const text = typeof given === "string" ? `\`${given.replace(/[\\`$]/g, "\\$&")}\`` : code(given);
  const isListed = reader === "parseListed";
  const reading = isListed
    ? `const patterns = ${list(set.patterns, "")};`
    : `const { inputs, outputs, patterns } = ${reader}(${text}${
      entries(options).length > 0 ? `, ${code(options)}` : ""
    });`;
  const imports = [
    "createNetwork",
    lesions[0] && "Experiment",
    !isListed && reader,
    epochs && "trainNetwork",
  ];
  const damage = lesions.map((lesion) =>
    "layer" in lesion
      ? `experiment.lesionUnits(${code(lesion.layer)}, ${code(lesion.units)});`
      : `experiment.lesionConnections(${code(lesion.matrix)}, (row, column) =>\n  ${
        code(lesion.cut)
      }.includes(${lesion.columns} * row + column));`
  );
  const hasTargets = set.patterns.flatMap(stepsOf).some(({ target }) => target !== undefined);
  const report = (model: string) =>
    `console.log(${
      hasTargets ? `${model}.test(patterns)` : `patterns.map((one) => ${model}.settle(one).output)`
    });\n`;
  return [
    "// Save this in deepstruct's folder, and run it with: deno run -A network.ts",
    `import { ${imports.filter(Boolean).join(", ")} } from "./mod.ts";\n`,
    reading,
    "const network = createNetwork({",
    `  groups: ${list(groups, "  ")},`,
    `  projections: ${list(projections, "  ")},`,
    ...entries(rest).map((entry) => `  ${entry},`),
    "});",
    ...epochs > 0 ? [`await trainNetwork(network, patterns, { epochs: ${epochs} });`] : [],
    report("network"),
    ...damage.length > 0
      ? [
        "// The lesions. Units are counted from 0 here.",
        "const experiment = new Experiment(network);",
        ...damage,
        report("experiment.model"),
      ]
      : [],
  ].join("\n");
}
