// One worker, as the thread that started it sees it.
import { Worker } from "node:worker_threads";
import { backend } from "../../blas/backend.ts";
import { BlasError } from "../../blas/errors.ts";
import { ModelError, TrainingError } from "../../nets/errors.ts";
import { InputError } from "../../text/input_error.ts";
import type { Job, Reply, Request } from "./job.ts";
import { WORKER_NAME } from "./scope.ts";

const KNOWN_ERRORS = [BlasError, InputError, ModelError, TrainingError];

/**
 * Runs one job after another in a worker, which is replaced when a job comes from another module. Between jobs it does
 * not keep the program from ending, which a web worker would.
 */
export class Lane {
  #worker?: Worker;
  #moduleUrl?: string;
  /** Takes the reply to each job that is under way, oldest first. */
  #open: ((reply: Reply) => void)[] = [];

  /** How many jobs it has not answered yet. */
  get load(): number {
    return this.#open.length;
  }

  /**
   * With a `timeout` in milliseconds, the worker breaks the job off then, and is of no further use. Jobs may be queued
   * behind one that returns no promise.
   */
  async run<Output>(
    { moduleUrl, name }: Job<never, Output>,
    input: unknown,
    timeout?: number,
  ): Promise<Output> {
    const worker = this.#worker && this.#moduleUrl === moduleUrl ? this.#worker : this.#start(moduleUrl);
    // A library that threads may not share stays with the thread that opened it.
    const blas = backend().threadSafe ? backend().source : "portable";
    // Deno 1.41, which the binary may run on, has neither `ref` nor `unref`.
    worker.ref?.();
    const reply = await new Promise<Reply>((resolve) => {
      this.#open.push(resolve);
      worker.postMessage({ name, input, blas, timeout } satisfies Request);
    }).finally(() => this.#open.length === 0 && worker.unref?.());
    if ("output" in reply) return reply.output as Output;
    const Type = KNOWN_ERRORS.find(({ name }) => name === reply.error.name) ?? Error;
    throw Object.assign(new Type(""), reply.error);
  }

  /** Ends the worker. A job that it has is never answered. */
  close(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #start(moduleUrl: string): Worker {
    this.close();
    this.#moduleUrl = moduleUrl;
    // Such a worker starts only from a file or from a text.
    const entry = moduleUrl.startsWith("file:")
      ? moduleUrl
      : `data:text/javascript,${encodeURIComponent(`import ${JSON.stringify(moduleUrl)}`)}`;
    const worker = this.#worker = new Worker(new URL(entry), { name: WORKER_NAME });
    const open: ((reply: Reply) => void)[] = this.#open = [];
    worker.on("message", (reply: Reply) => open.shift()?.(reply));
    worker.on("error", ({ message }: Error) => {
      for (const settle of open.splice(0)) {
        settle({ error: { name: "Error", message: `a worker failed: ${message}` } });
      }
    });
    return worker;
  }
}
