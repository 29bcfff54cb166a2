// Runs the playground's jobs in workers. A worker does a slice of its job only when asked, so not asking is a pause.
import { InputError, type Place } from "../../text/input_error.ts";
import { JOBS } from "../playground/jobs.ts";
import { messageOf } from "./dom.ts";

type Jobs = typeof JOBS;
type Request = { name: keyof Jobs; inputs: unknown[] } | { stop: boolean };
type Reply<Report> = { report: Report } | { reason: string; place?: Place };

/** What a job reports after each slice. */
export type ReportOf<Name extends keyof Jobs> = ReturnType<Jobs[Name]> extends Iterable<infer Report> ? Report
  : never;

/** A worker runs the script that is running now, of which a page opened from disk has no address but a blob's. */
const script = globalThis.document?.currentScript?.textContent;
let scriptUrl: string | undefined;
/** Workers whose jobs have ended. A new one would first have to read the whole script. */
const idle: Worker[] = [];

/** A job in a worker of its own. */
export class Job<Name extends keyof Jobs> {
  #worker?: Worker = idle.pop() ?? new Worker(
    scriptUrl ??= URL.createObjectURL(new Blob([script!], { type: "text/javascript" })),
  );
  #isBusy = false;

  constructor(name: Name, ...inputs: Parameters<Jobs[Name]>) {
    this.#worker!.postMessage({ name, inputs } satisfies Request);
  }

  /** Does the next slice, or tells the job to `stop`. Rejects with an `InputError` for what the reader can mend. */
  next(stop = false): Promise<ReportOf<Name>> {
    const worker = this.#worker!;
    this.#isBusy = true;
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Reply<ReportOf<Name>>>) => {
        this.#isBusy = false;
        if ("report" in data) resolve(data.report);
        else reject(new InputError(data.reason, data.place));
      };
      worker.onerror = ({ message }) => reject(new InputError(`the work failed: ${message}`));
      worker.postMessage({ stop } satisfies Request);
    });
  }

  /** Ends the job at once. A slice that is under way is never reported. */
  end(): void {
    if (this.#isBusy) this.#worker?.terminate();
    else if (this.#worker) idle.push(this.#worker);
    this.#worker = undefined;
  }
}

/** Waits for as long as a slice of training should take at least, so that curves grow slowly enough to watch. */
export function pace(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 90));
}

/** Runs jobs of one slice, of which each ends the one before, as typing does to the answer to what stood before. */
export function latestOnly() {
  let last: { end(): void } | undefined;
  return <Name extends keyof Jobs>(
    name: Name,
    ...inputs: Parameters<Jobs[Name]>
  ): Promise<ReportOf<Name>> => {
    last?.end();
    const job = last = new Job(name, ...inputs);
    return job.next().finally(() => job.end());
  };
}

/** The worker's side. */
export function serveJob(): void {
  let job: Generator<unknown, unknown, boolean>;
  const reply = (reply: Reply<unknown>) => postMessage(reply);
  addEventListener("message", ({ data }: MessageEvent<Request>) => {
    try {
      if ("stop" in data) reply({ report: job.next(data.stop).value });
      else job = Reflect.apply(JOBS[data.name], undefined, data.inputs);
    } catch (error) {
      reply(
        error instanceof InputError
          ? { reason: error.reason, place: error.place }
          : { reason: messageOf(error) },
      );
    }
  });
}
