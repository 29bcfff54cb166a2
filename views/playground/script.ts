// The program that does what a reader has done with a network of their own.
import { designOf, patternsOf, readingOf, type SetUp } from "./own_network.ts";

/** A program that builds the same network, trains it for so many epochs, and prints its scores. */
export function scriptOf(setUp: SetUp, epochs: number): string {
  const [reader, given, options] = readingOf(setUp);
  const set = patternsOf(setUp);
  const { groups, projections, ...rest } = designOf(setUp, set);
  const code = (value: unknown): string =>
    value === set.inputs
      ? "inputs"
      : value === set.outputs
      ? "outputs"
      : Array.isArray(value)
      ? `[${value.map(code).join(", ")}]`
      : typeof value === "object"
      ? `{ ${entries(value!).join(", ")} }`
      : JSON.stringify(value);
  const entries = (value: object) =>
    Object.entries(value).filter(([, own]) => own !== undefined).map(([key, own]) => `${key}: ${code(own)}`);
  const list = (items: readonly object[]) => `[\n${items.map((item) => `    ${code(item)},\n`).join("")}  ]`;
  const text = typeof given === "string" ? `\`${given.replace(/[\\`$]/g, "\\$&")}\`` : code(given);
  return `// Save this in deepstruct's folder, and run it with: deno run -A network.ts
import { createNetwork, ${reader}, trainNetwork } from "./mod.ts";

const { inputs, outputs, patterns } = ${reader}(${text}${
    entries(options).length > 0 ? `, ${code(options)}` : ""
  });
const network = createNetwork({
  groups: ${list(groups)},
  projections: ${list(projections)},
${entries(rest).map((entry) => `  ${entry},\n`).join("")}});
await trainNetwork(network, patterns, { epochs: ${epochs} });
console.log(network.test(patterns));
`;
}
