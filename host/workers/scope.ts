// Whether this thread is one of our workers. It imports little, since every start of the program asks.
import { isMainThread, parentPort } from "node:worker_threads";

/** The name that our workers are started with. */
export const WORKER_NAME = "deepstruct";

/** True in a worker of `runJobs`. A script that defines a job keeps its main part under `if (!inWorker)`. */
export const inWorker: boolean = !isMainThread &&
  // Deno 1.41, which the binary may run on, names no worker.
  ((globalThis as { name?: string }).name ?? WORKER_NAME) === WORKER_NAME;

let answer: ((request: never) => Promise<unknown>) | undefined;

/** In a worker, makes `reply` what answers each request from now on. */
export function answerRequests<Request>(reply: (request: Request) => Promise<unknown>): void {
  if (!answer) {
    parentPort!.on("message", async (request) => parentPort!.postMessage(await answer!(request as never)));
  }
  answer = reply;
}

/**
 * For a bundled program, whose one file is also each worker's: holds a request until `loadJobs` has defined the jobs.
 */
export function deferRequests(loadJobs: () => Promise<unknown>): void {
  answerRequests((request: never) => loadJobs().then(() => answer!(request)));
}
