// The 8-3-8 encoder (Rumelhart, Hinton and Williams 1986). The network need only copy one of eight inputs to its
// outputs, but through three hidden units, so it has to invent a code. Look for the binary numbers, in an order of its
// own: nobody told it of them.
//
//   deno run -A examples/autoencoder.ts [SEED]
import { createNetwork, dense, Experiment, heatMapSvg, trainNetwork } from "../mod.ts";

const seed = Number(Deno.args[0] ?? 1);

// Units may have names. An input or a target that is a name switches that unit on, and the others off.
const letters = [..."ABCDEFGH"];
const patterns = letters.map((letter) => ({ input: letter, target: letter }));

const layers = [dense(3), dense(letters, { activation: "softmax" })];
const network = createNetwork({ inputs: letters, layers, seed });
await trainNetwork(network, patterns, { epochs: 2000, optimiser: "adam", rate: 0.02, batch: 8 });
console.log(`${network.test(patterns).accuracy}% of the letters are copied through 3 hidden units.`);

// An experiment records what the hidden units do while the network runs.
const codes = new Experiment(network).record("hidden", (copy) => letters.map((letter) => copy.run(letter)));
const bits = codes.map((code) => code.map(Math.round).join(""));
for (const [at, code] of codes.entries()) {
  console.log(`  ${letters[at]}  ${code.map((unit) => unit.toFixed(2)).join(" ")}  ${bits[at]}`);
}
console.log(`Rounded to 0 or 1, they make ${new Set(bits).size} different codes.`);

const labels = {
  title: "The code for each letter",
  rows: letters,
  rowTitle: "Input",
  columnTitle: "Hidden unit",
};
Deno.writeTextFileSync("autoencoder.svg", await heatMapSvg(codes, { ...labels, full: 1 }));
console.log("Wrote autoencoder.svg");
