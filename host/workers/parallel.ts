// Independent runs, such as seeds or folds, spread over the cores with one worker each.
import { backend } from "../../blas/backend.ts";
import type { Job, JobRun } from "./job.ts";
import { Lane } from "./lane.ts";
import { inWorker } from "./scope.ts";

/** How `runJobs` spreads its work. */
export interface ParallelOptions {
  /** The most workers to start (default: one for each core). With 1, everything runs on the calling thread. */
  workers?: number;
  /** Called whenever a run ends. */
  onProgress?: (done: number, total: number) => void;
}

/** Runs a job once for each input, over the cores. The results are in the order of the inputs. */
export function runJobs<Input, Output>(
  job: Job<Input, Output>,
  inputs: readonly Input[],
  options: ParallelOptions = {},
): Promise<Output[]> {
  return runAll(inputs.map((input) => ({ job, input })), options);
}

/** Like `runJobs`, for runs of different jobs. They start in order, so put the longest first. */
export async function runAll<Output>(
  runs: readonly JobRun<Output>[],
  options: ParallelOptions = {},
): Promise<Output[]> {
  const count = Math.min(usableWorkers(options.workers), runs.length);
  const outputs = new Array<Output>(runs.length);
  let [started, done] = [0, 0];

  async function work(lane?: Lane): Promise<void> {
    while (started < runs.length) {
      const index = started++;
      const { job, input } = runs[index];
      outputs[index] = await (lane ? lane.run(job, input) : job.run(input as never));
      options.onProgress?.(++done, runs.length);
    }
    lane?.close();
  }

  const lanes = count > 1 ? Array.from({ length: count }, () => new Lane()) : [];
  try {
    await (lanes.length > 0 ? Promise.all(lanes.map(work)) : work());
    return outputs;
  } finally {
    for (const lane of lanes) lane.close();
  }
}

/** The workers that may run side by side: those wanted, or 1 where the back end or this thread allows no more. */
export function usableWorkers(wanted = navigator.hardwareConcurrency): number {
  // Opening the library here first keeps it loaded while workers come and go.
  return backend().threadSafe && !inWorker ? wanted : 1;
}
