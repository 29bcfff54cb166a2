// After Jordan's "Serial order" (1986). The input is a plan that never changes, yet the network plays a tune, because
// its context units hold a fading trace of what it has played. Each tune becomes a loop among its states, which it
// keeps to long after the notes that it was taught. Without context units, it can only repeat one note.
//
//   deno run -A examples/jordan.ts [SEED]
import {
  createNetwork,
  dense,
  Experiment,
  jordan,
  type Layer,
  type Network,
  pathsSvg,
  trainNetwork,
} from "../mod.ts";

const seed = Number(Deno.args[0] ?? 1);

// In the last two, the note just played does not tell which comes next.
const TUNES = ["ABCD", "ABAC", "AAAB"];
const NOTES = [..."ABCD"];

// A list of patterns is a sequence. The plan is the one input unit that is named after the tune.
const sequenceOf = (tune: string, length: number) =>
  Array.from({ length }, (_, step) => ({ input: tune, target: tune[step % tune.length] }));

const play = (network: Network, tune: string, length: number) =>
  network.runSequence(Array(length).fill(tune)).map((output) => network.strongest(output));

async function teach(name: string, layers: Layer[]): Promise<Network> {
  const network = createNetwork({ inputs: TUNES, layers, seed });
  // Its context is its own output, which is noise at first, so it starts with short pieces.
  for (const length of [4, 6, 8, 12, 16]) {
    const pieces = TUNES.map((tune) => sequenceOf(tune, length));
    await trainNetwork(network, pieces, { epochs: 300, optimiser: "adam", rate: 0.02, batch: 3 });
  }
  console.log(`${name}, taught 16 notes of each tune:`);
  for (const tune of TUNES) {
    const right = play(network, tune, 200).filter((note, step) => note === tune[step % tune.length]);
    console.log(`  ${tune} → ${play(network, tune, 24).join("")}…  ${right.length} of 200 notes right`);
  }
  return network;
}

await teach("Without context", [dense(16), dense(NOTES)]);
const experiment = new Experiment(await teach("With context", [jordan(16, NOTES, { decay: 0.7 })]));

// Ten rounds of each tune, with the notes written beside the last round.
const paths: Record<string, number[][]> = {};
const labels: Record<string, string[]> = {};
for (const tune of TUNES) {
  paths[tune] = experiment.record("hidden", (network) => play(network, tune, 40));
  labels[tune] = [...Array(36).fill(""), ...tune];
}
Deno.writeTextFileSync(
  "jordan.svg",
  await pathsSvg(paths, { title: "Each tune is a loop of hidden states", labels }),
);
console.log("Wrote jordan.svg");
