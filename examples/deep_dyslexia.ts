// After Hinton and Shallice (1991). A network learns to settle from a word's letters into its meaning, with clean-up
// units that pull a rough meaning to the nearest real one. Damaged, it reads "cat" as "dog", as people with deep
// dyslexia do, and it does so even when the damage is to the connections from the letters.
//
//   deno run -A examples/deep_dyslexia.ts [SEED]
import { createNetwork, Experiment, heatMapSvg, type NetworkDesign, Random, trainNetwork } from "../mod.ts";

const seed = Number(Deno.args[0] ?? 1);
const CATEGORIES = [
  "cat dog pig ram hen cow bug rat",
  "leg hip rib lip gum toe gut ear",
  "bun ham nut pie jam tea rum fig",
  "cup mug pan bed cot mat pot tin",
  "bog log mud sea sun dew fog pit",
].map((words) => words.split(" "));

// A meaning has most of its category's twelve features, and a few of any others.
const random = new Random(seed);
export const patterns = CATEGORIES.flatMap((words, category) =>
  words.map((name) => ({
    name,
    input: [...name].map((letter, at) => `${letter}${at + 1}`),
    target: Array.from({ length: 60 }, (_, at) =>
      +(random.uniform() < (Math.floor(at / 12) === category ? 0.7 : 0.1))),
  }))
);
export const design: NetworkDesign = {
  groups: [
    { name: "letters", units: [...new Set(patterns.flatMap(({ input }) => input))].sort(), input: true },
    { name: "hidden", units: 30 },
    { name: "meaning", units: 60, output: true },
    { name: "clean-up", units: 40 },
  ],
  projections: [
    { from: "letters", to: "hidden", density: 0.5 },
    { from: "hidden", to: "meaning", density: 0.25 },
    { from: "meaning", to: "clean-up" },
    { from: "clean-up", to: "meaning" },
  ],
  settling: { ticks: 8, grace: 5 },
  learning: { optimiser: "adam", rate: 0.03, batch: 40 },
  seed,
};

/** The word whose meaning is nearest to an output, if it is near enough to be said aloud. */
function wordFor(output: number[]): number | undefined {
  const gaps = patterns.map(({ target }) =>
    target.reduce((sum, bit, at) => sum + Math.abs(bit - output[at]), 0)
  );
  return Math.min(...gaps) < 5 ? gaps.indexOf(Math.min(...gaps)) : undefined;
}

const KINDS = ["unrelated", "visual", "semantic", "both"];
/** Words look alike if they have a letter in the same place, and mean alike if they are of one category. */
function kindOf(word: number, said: number): number {
  const looksAlike = patterns[word].input.some((letter) => patterns[said].input.includes(letter));
  return +looksAlike + 2 * +(Math.floor(word / 8) === Math.floor(said / 8));
}

if (import.meta.main) {
  const network = await trainNetwork(createNetwork(design), patterns, {
    epochs: 600,
    criterion: { within: 0.1 },
  });
  console.log(
    `After ${network.history.length} epochs, ${network.test(patterns).accuracy}% of the words are right.`,
  );
  const pairs = KINDS.map(() => 0);
  patterns.forEach((_, word) => patterns.forEach((_, said) => pairs[kindOf(word, said)] += +(word !== said)));

  const experiment = new Experiment(network, { seed });
  const LESIONS = { "letters → hidden": "hidden.weights", "hidden → meaning": "meaning.hidden" };
  console.log(`Errors per 1,000 chances${KINDS.map((kind) => kind.padStart(10)).join("")}`);
  const rates = Object.entries(LESIONS).map(([place, weights]) => {
    const [errors, examples] = [KINDS.map(() => 0), new Set<string>()];
    for (let lesion = 0; lesion < 40; lesion++) {
      const { model } = experiment.undoAll().lesionConnections(weights, { share: 0.3 });
      patterns.forEach(({ name, input }, word) => {
        const said = wordFor(model.run(input)) ?? word;
        if (said !== word) errors[kindOf(word, said)]++;
        if (said !== word && kindOf(word, said) === 2) examples.add(`${name} → ${patterns[said].name}`);
      });
    }
    const own = errors.map((count, kind) => 1000 * count / (40 * pairs[kind]));
    const row = own.map((rate) => rate.toFixed(1).padStart(10)).join("");
    console.log(`${place.padEnd(24)}${row}   ${[...examples].slice(0, 3).join(", ")}`);
    return own;
  });
  const labels = { title: "Errors per 1,000 chances", rows: Object.keys(LESIONS), columns: KINDS };
  Deno.writeTextFileSync("deep_dyslexia.svg", await heatMapSvg(rates, labels));
  console.log("Wrote deep_dyslexia.svg");
}
