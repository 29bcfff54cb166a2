// After Rogers and McClelland (2004). A network is asked what eight living things are, can do and have. It starts with
// one idea of them all, and like a child tells plants from animals first, then birds from fish and trees from flowers,
// and only at last a wren from a crow. All facts are taught from the start: the order comes from how they go together.
//
//   deno run -A examples/concepts.ts [SEED]
import { createNetwork, curvesSvg, type NetworkDesign, Results, trainNetwork } from "../mod.ts";

// What is true of a class is true of its members. The network is told nothing of the classes.
const FACTS = {
  "fir birch tulip poppy": "is:plant is:green can:grow can:wilt has:roots has:sap",
  "wren crow trout pike": "is:animal is:alert can:grow can:move can:eat has:eyes has:blood",
  "fir birch": "is:tall has:bark has:branches",
  "tulip poppy": "is:pretty can:bloom has:petals",
  "wren crow": "can:fly has:feathers has:beak",
  "trout pike": "can:swim has:scales has:fins",
  fir: "has:needles",
  birch: "is:white",
  tulip: "has:bulb",
  poppy: "is:red",
  wren: "can:sing",
  crow: "is:black",
  trout: "is:spotted",
  pike: "has:teeth",
};
const ITEMS = ["fir", "birch", "tulip", "poppy", "wren", "crow", "trout", "pike"];
const RELATIONS = ["is", "can", "has"];

export const patterns = ITEMS.flatMap((item) =>
  RELATIONS.map((relation) => ({
    name: `${item} ${relation}`,
    input: { item, relation },
    target: Object.entries(FACTS).filter(([members]) => members.split(" ").includes(item))
      .flatMap(([, facts]) => facts.split(" ").filter((fact) => fact.startsWith(relation))),
  }))
);
// Small first weights make all the items start alike.
export const design: NetworkDesign = {
  groups: [
    { name: "item", units: ITEMS, input: true },
    { name: "relation", units: RELATIONS, input: true },
    { name: "concept", units: 8 },
    { name: "hidden", units: 15 },
    { name: "fact", units: [...new Set(patterns.flatMap(({ target }) => target))], output: true },
  ],
  projections: [
    { from: "item", to: "concept", range: 0.05 },
    { from: ["concept", "relation"], to: "hidden", range: 0.5 },
    { from: "hidden", to: "fact", range: 0.5 },
  ],
  learning: { rate: 0.05, momentum: 0 },
  seed: Number(Deno.args[0] ?? 1),
};

if (import.meta.main) {
  const network = createNetwork(design);
  const results = new Results();
  // Each curve is the distance between the mean concepts of two neighbouring classes of so many items.
  const LEVELS = {
    "plants from animals": 4,
    "birds from fish, trees from flowers": 2,
    "a wren from a crow": 1,
  };
  const curves = Object.fromEntries(Object.keys(LEVELS).map((level) => [level, [] as number[]]));
  const epochs = Array.from({ length: 60 }, (_, at) => 20 * (at + 1));
  for (const _ of epochs) {
    await trainNetwork(network, patterns, { epochs: 20 });
    const items = ITEMS.map((item) => ({ name: item, input: { item } }));
    results.add(network, items, { groups: ["concept"] });
    const concepts = items.map((item) => network.settle(item).activations.concept[0]);
    for (const [level, size] of Object.entries(LEVELS)) {
      const meanOf = (first: number, unit: number) =>
        concepts.slice(first, first + size).reduce((sum, concept) => sum + concept[unit], 0) / size;
      const gaps = [0, 2, 4, 6].filter((first) => first % (2 * size) === 0).map((first) =>
        Math.hypot(...concepts[0].map((_, unit) => meanOf(first, unit) - meanOf(first + size, unit)))
      );
      curves[level].push(gaps.reduce((sum, gap) => sum + gap) / gaps.length);
    }
  }
  console.log(`In the end, ${network.test(patterns).accuracy.toFixed(0)}% of the answers are flawless.`);
  for (const [level, gaps] of Object.entries(curves)) {
    console.log(
      `Epoch ${epochs[gaps.findIndex((gap) => gap > gaps.at(-1)! / 2)]}: halfway to telling ${level}`,
    );
  }
  const labels = {
    title: "Progressive differentiation",
    x: "Epoch",
    y: "Distance between concepts",
    at: epochs,
  };
  Deno.writeTextFileSync("concepts.svg", await curvesSvg(curves, labels));
  Deno.writeTextFileSync("concepts.csv", results.csv());
  console.log("Wrote concepts.svg and concepts.csv");
}
