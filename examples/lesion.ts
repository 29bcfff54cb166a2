// After Hinton and Sejnowski (1986). A network learns the meanings of forty words, and is then damaged. No hidden
// unit holds a word of its own, so it fails by degrees, where a computer's memory would lose whole entries: this is
// graceful degradation. What is lost is also learned again much faster than it was learned at first.
//
//   deno run -A examples/lesion.ts [SEED]
import { createNetwork, curvesSvg, dense, Experiment, type Network, Random, trainNetwork } from "../mod.ts";

const seed = Number(Deno.args[0] ?? 1);

// A spelling says nothing of its meaning, so both are random patterns.
const random = new Random(seed);
const bits = (length: number) => Array.from({ length }, () => random.below(2));
const words = Array.from({ length: 40 }, () => ({ input: bits(30), target: bits(30) }));

/** The percentage of words whose output is nearer to their own meaning than to any other. */
function recognised(network: Network): number {
  const right = words.filter(({ input }, word) => {
    const output = network.run(input);
    const distances = words.map(({ target }) => Math.hypot(...target.map((bit, unit) => bit - output[unit])));
    return distances[word] === Math.min(...distances);
  });
  return 100 * right.length / words.length;
}

/** Trains until every unit of every meaning is right, and gives the number of epochs that took. */
async function epochsToLearn(learner: Network | Experiment<Network>): Promise<number> {
  for (let epochs = 1; epochs < 1000; epochs++) {
    const network = await trainNetwork(learner, words, { epochs: 1, rate: 0.1, momentum: 0, batch: 4 });
    if (network.test(words).accuracy === 100) return epochs;
  }
  return Infinity;
}

const healthy = createNetwork({ inputs: 30, layers: [dense(60, { activation: "tanh" }), dense(30)], seed });
console.log(`Learning the words takes ${await epochsToLearn(healthy)} epochs.`);

// Each lesion is random, so it is made several times, and undone each time.
const experiment = new Experiment(healthy, { seed });
const PERCENTAGES = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100];
const LESIONS = {
  "hidden units lost": (share: number) => experiment.lesionUnits("hidden", { share }),
  "connections from the input cut": (share: number) =>
    experiment.lesionConnections("hidden.weights", { share }),
};
const curves: Record<string, number[][]> = {};
console.log(`Damage (%)`.padEnd(32) + PERCENTAGES.map((percent) => `${percent}`.padStart(4)).join(""));
for (const [name, lesion] of Object.entries(LESIONS)) {
  const runs = curves[name] = Array.from({ length: 5 }, () =>
    PERCENTAGES.map((percent) => {
      const score = recognised(lesion(percent / 100).model);
      experiment.undo();
      return score;
    }));
  const means = PERCENTAGES.map((_, at) => runs.reduce((sum, run) => sum + run[at], 0) / runs.length);
  console.log(name.padEnd(32) + means.map((mean) => mean.toFixed(0).padStart(4)).join(""));
}

// The lost units stay lost while it learns again, so the others must take over.
experiment.lesionUnits("hidden", { share: 0.25 });
console.log(
  `Without a quarter of its hidden units, ${
    experiment.model.test(words).accuracy
  }% of the meanings are flawless.`,
);
console.log(`Learning them all again takes ${await epochsToLearn(experiment)} epochs.`);

const labels = { title: "Graceful degradation", x: "Damage (%)", y: "Words recognised (%)", at: PERCENTAGES };
Deno.writeTextFileSync("lesion.svg", await curvesSvg(curves, labels));
console.log("Wrote lesion.svg");
