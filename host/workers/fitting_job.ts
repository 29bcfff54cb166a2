// Fits a plain translator's weights in a worker, while its network goes on learning.
import type { StoredModel } from "../../nets/stored_model.ts";
import { fitHeldOut, type Fitted } from "../../transfer/plain/fitting.ts";
import { defineJob } from "./job.ts";
import { Lane } from "./lane.ts";
import { received, sent, type SentModel } from "./model_jobs.ts";

const fittingJob = defineJob(
  import.meta.url,
  "fit weights",
  (model: SentModel) => fitHeldOut(received(model)),
);

/** Gives what `fitHeldOut` would. */
export function fitInWorker(stored: StoredModel): Promise<Fitted> {
  const lane = new Lane();
  return lane.run(fittingJob, sent(stored)).finally(() => lane.close());
}
