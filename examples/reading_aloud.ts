// After Plaut, McClelland, Seidenberg and Patterson (1996). One network reads regular words ("mint") and exceptions
// ("pint") alike, with no rules and no dictionary. Like a person, it is slow on an exception only if that is rare:
// a regular word is helped by its neighbours, and a frequent one by its own practice, and either help is enough.
//
//   deno run -A examples/reading_aloud.ts [SEED]
import { createNetwork, curvesSvg, type NetworkDesign, Random, trainNetwork } from "../mod.ts";

const seed = Number(Deno.args[0] ?? 1);

// A spelling's vowel and ending; its usual sound, and the words with that; another sound, and the word with that.
const FAMILIES = `
  i nt: ih m h t l pr fl: eye p      | a ve: ay c g s p w sh: ah h      | i ve: eye f h d dr str thr: ih g
  ea d: ee b pl kn m r l: eh h       | oo t: ew b r h l sh t: uu f      | o ne: oh b c t z st ph: uh d
  o ve: oh c w st dr gr r: ew m      | u sh: uh h r g m cr bl: uu p     | u ll: uh d g h m sk l: uu f
  ea k: ee b l p w sp sn: ay st      | o me: oh d h t gn chr: uh s      | oo d: ew f m br sn: uh bl
  o st: aw c l fr: oh m              | ea t: ee b h m s n tr: eh sw     | a sh: ah c d r s fl cr: aw w
  ou th: ow m s: ew y                | o se: oh n r h p ch: ew l        | ea f: ee l sh: eh d`;

// Which words are frequent is drawn by lot, so that over the seeds no word's own ease counts.
const random = new Random(seed);
export const words = FAMILIES.trim().split(/[|\n]/).flatMap((family) => {
  const [[vowel, ending], ...sounds] = family.split(":").map((part) => part.trim().split(" "));
  return sounds.flatMap(([sound, ...onsets], isException) =>
    onsets.map((onset) => ({
      name: onset + vowel + ending,
      input: [`${onset}-`, vowel, `-${ending}`],
      target: [`${onset}-`, sound, `-${ending}`],
      isException,
    }))
  );
});
const isFrequent = new Set(
  [0, 1].flatMap((kind) =>
    random.shuffle(words.filter(({ isException }) => isException === kind)).filter((_, at) => at % 2)
  ),
);
export const patterns = words.map((word) => {
  const { name, input, target } = word;
  return { name, input, target, frequency: isFrequent.has(word) ? 1 : 0.1 };
});
const unitsOf = (side: "input" | "target") =>
  [...new Set(patterns.flatMap((pattern) => pattern[side]))].sort();
export const design: NetworkDesign = {
  groups: [
    { name: "spelling", units: unitsOf("input"), input: true },
    { name: "hidden", units: 20 },
    { name: "sound", units: unitsOf("target"), output: true, initial: 0, bias: { weights: -3 } },
  ],
  projections: [{ from: "spelling", to: "hidden" }, { from: "hidden", to: "sound" }, {
    from: "sound",
    to: "sound",
  }],
  settling: { ticks: 8, timeConstant: 2, grace: 4 },
  learning: { optimiser: "adam", rate: 0.03, batch: 30 },
  seed,
};

if (import.meta.main) {
  const network = await trainNetwork(createNetwork(design), patterns, {
    epochs: 300,
    criterion: { within: 0.5 },
  });
  console.log(
    `After ${network.history.length} epochs, ${network.test(patterns).accuracy}% of the words are right.`,
  );

  // A word is said once its sounds have stopped changing.
  const MEASURES = {
    Error: (pattern: typeof patterns[number]) => network.test([pattern]).loss,
    "Settling time": (pattern: typeof patterns[number]) =>
      Math.min(30, network.settle({ ...pattern, ticks: 30 }, { tolerance: 0.01 }).settlingTime),
  };
  const [, times] = Object.entries(MEASURES).map(([title, measure]) => {
    console.log(`${title.padEnd(14)}    rare frequent`);
    return Object.fromEntries(["regular", "exception"].map((kind, isException) => {
      const means = [0.1, 1].map((frequency) => {
        const cell = patterns.filter((one, at) =>
          one.frequency === frequency && words[at].isException === isException
        );
        return cell.reduce((sum, pattern) => sum + measure(pattern), 0) / cell.length;
      });
      console.log(`  ${kind.padEnd(12)}${means.map((mean) => mean.toFixed(2).padStart(8)).join(" ")}`);
      return [kind, means];
    }));
  });
  const labels = {
    title: "Frequency by regularity",
    x: "Frequency",
    y: "Settling time (ticks)",
    at: [0.1, 1],
  };
  Deno.writeTextFileSync("reading_aloud.svg", await curvesSvg(times, labels));
  console.log("Wrote reading_aloud.svg");
}
