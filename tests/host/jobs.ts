import { backend } from "../../blas/backend.ts";
import { defineJob } from "../../host/workers/job.ts";
import { inWorker } from "../../host/workers/scope.ts";
import { TrainingError } from "../../nets/errors.ts";
import { Random } from "../../nets/random.ts";
import { RecurrentNetwork } from "../../nets/recurrent_network.ts";

export const trainBriefly = defineJob(import.meta.url, "train briefly", (seed: number) => {
  if (seed < 0) throw new TrainingError("no such seed");
  const settings = { inputs: 3, hidden: 9, outputs: 4, decay: 0.6, rate: 0.2, momentum: 0.9 };
  const network = new RecurrentNetwork({ ...settings, direct: false, splitState: false }, new Random(seed));
  for (let step = 0; step < 3000; step++) {
    network.present(step % 3);
    network.learn(Float32Array.of(step % 2, 1, 0, 1));
  }
  return { inWorker, backend: backend().name, weights: network.store().get("stateToHidden.weights")!.data };
});

/** Adds 1 to the first number of a shared array until the second is set. Without an array it answers at once. */
export const spin = defineJob(import.meta.url, "spin", (shared?: Int32Array) => {
  while (shared && Atomics.load(shared, 1) === 0) Atomics.add(shared, 0, 1);
  return "done";
});

/** Says of each item how many came with it. */
export const withCompany = defineJob(
  import.meta.url,
  "with company",
  (items: string[]) => items.map((item) => `${item} of ${items.length}`),
);
