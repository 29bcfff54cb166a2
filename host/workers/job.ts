// Functions that a worker can run, and the worker's side of running them.
import { useBackend } from "../../blas/backend.ts";
import "../../blas/openblas/loader.ts";
import { answerRequests, inWorker } from "./scope.ts";

/** A function that workers can find again. Its input and output must survive `structuredClone`. */
export interface Job<Input, Output> {
  /** The module that defines it, which each worker imports. */
  moduleUrl: string;
  /** Its name, unique in the program. */
  name: string;
  /** The work itself. */
  run(input: Input): Output | Promise<Output>;
}

/** One run of a job. */
export interface JobRun<Output> {
  /** The job to run. */
  job: Job<never, Output>;
  /** What it is given. */
  input: unknown;
}

/** What a worker is asked. */
export interface Request {
  name: string;
  input: unknown;
  blas: string;
  /** The milliseconds after which the job is broken off, if it has not returned. */
  timeout?: number;
}

/** What it answers. Cloning loses an error's class and fields, so they are sent apart. */
export type Reply = { output: unknown } | { error: { name: string; message: string; stack?: string } };

const jobs = new Map<string, Job<never, unknown>>();

/** Declares a job. Call it at the top level of a module, with that module's `import.meta.url`. */
export function defineJob<Input, Output>(
  moduleUrl: string,
  name: string,
  run: (input: Input) => Output | Promise<Output>,
): Job<Input, Output> {
  const job = { moduleUrl, name, run };
  jobs.set(name, job);
  if (inWorker) answerRequests(reply);
  return job;
}

async function reply({ name, input, blas, timeout }: Request): Promise<Reply> {
  try {
    useBackend(blas);
    const work = () => jobs.get(name)!.run(input as never);
    return { output: await (timeout === undefined ? work() : within(timeout, work)) };
  } catch (error) {
    const { name, message, stack, reason, place } = error as Error & { reason?: string; place?: object };
    return { error: { name, message, stack, ...place && { reason, place } } };
  }
}

/** Deno's `terminate` leaves a worker that is computing to go on, but a script's timeout stops it. */
async function within<Output>(timeout: number, work: () => Output): Promise<Output> {
  const { Script } = await import("node:vm");
  Reflect.set(globalThis, "deepstructWork", work);
  return new Script("deepstructWork()").runInThisContext({ timeout });
}
