// Starts the threads that help with training: one shares a network's chores, and one fits a translator's weights.
import { assist, offerPartner } from "../../blas/partner.ts";
import { offerFitter } from "../../transfer/plain/fitter.ts";
import { defineJob } from "./job.ts";
import { Lane } from "./lane.ts";
import { usableWorkers } from "./parallel.ts";

/** Gives the number of rounds of chores that the worker did. */
export const assistJob = defineJob(import.meta.url, "share chores", assist);

/**
 * Lets networks that train with OpenBLAS in this thread use a second core, as the commands do, and a plain
 * translator fit its weights there. They learn the same bytes either way. A worker starts once there is enough to do, and
 * ends within a second of the last of it.
 *
 * @example
 * ```ts
 * import { parseRoleCorpus, trainRoleModel, useSecondCore } from "../../mod.ts";
 *
 * useSecondCore();
 * console.log((await trainRoleModel(parseRoleCorpus("fly to Oslo\tto=Oslo"))).kind);
 * // roles/binding
 * ```
 */
export function useSecondCore(wanted = true): void {
  if (!wanted || usableWorkers() < 2) {
    offerFitter();
    return offerPartner();
  }
  offerFitter(async (stored) => (await import("./fitting_job.ts")).fitInWorker(stored));
  offerPartner((invitation) => {
    const lane = new Lane();
    // Without the worker, this thread does every chore.
    lane.run(assistJob, invitation).catch(() => {}).finally(() => lane.close());
  });
}
