// How long should the state remember? The thematic-role study fixes the decay of its state units at 0.6.
// This trains Model 2 with other values, several seeds each, spread over the cores.
//
//   deno run -A examples/decay_sweep.ts
import { defineJob, inWorker, runJobs, runStudy, studyFigures, studySplit } from "../mod.ts";

const DECAYS = [0, 0.2, 0.4, 0.6, 0.8, 1];
const SEEDS = [1, 2, 3];
const EPOCHS = 100;

const split = studySplit();

// Each worker imports this file to find the job, so the sweep itself must run only outside them.
const job = defineJob(import.meta.url, "decay sweep", (settings: { decay: number; seed: number }) => {
  return studyFigures(runStudy(split, { net: "modified", ...settings }, EPOCHS));
});

function middle(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

if (!inWorker) {
  const settings = DECAYS.flatMap((decay) => SEEDS.map((seed) => ({ decay, seed })));
  const results = await runJobs(job, settings);

  console.log(`Model 2 after ${EPOCHS} epochs, median of ${SEEDS.length} seeds`);
  console.table(DECAYS.map((decay) => {
    const runs = results.filter((_, i) => settings[i].decay === decay);
    return {
      decay,
      "lowest RMS": Number(middle(runs.map((run) => run.lowestRms)).toFixed(3)),
      "training errors": middle(runs.map((run) => run.fewestErrors)),
      "held-out errors": middle(runs.map((run) => run.testErrors)),
    };
  }));
}
