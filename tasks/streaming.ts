// What the commands that answer a file sentence by sentence have in common.
import { fileSize } from "../host/files.ts";
import { type Answering, type ModelJob, streamThrough } from "../host/workers/model_jobs.ts";
import { usableWorkers } from "../host/workers/parallel.ts";
import { useSecondCore } from "../host/workers/second_core.ts";
import type { Model } from "../models/registry.ts";
import type { StoredModel } from "../nets/stored_model.ts";
import { InputError, located, type Place } from "../text/input_error.ts";
import { announceFallback } from "./backend_notice.ts";
import { note, print, warn } from "./terminal.ts";

/** What one sentence gives. */
export interface Answer {
  output: string;
  /** Each starts with its place. */
  warnings?: string[];
  /** What goes to standard error before the output. */
  aside?: string;
}

/** The sentences of a file, or of standard input. */
export interface Questions<Item> {
  items: AsyncIterable<Item> | Iterable<Item>;
  file?: string;
  /** A worker takes about as long to load the model and warm up as to answer so many bytes. */
  bytesForAWorker: number;
  /** Takes each output in the place of standard output. */
  write?: (output: string) => void;
}

/** Each worker holds its own copy of the model. */
const MOST_WORKERS = 8;

/**
 * Prints an answer to each sentence, in order, and tells `onAnswer`. A file is answered in batches, and a long one
 * is shared among the cores. Standard input is not, as each line must be answered when it comes.
 */
export async function printAnswers<Subject extends Model, Options, Item, Result extends Answer>(
  job: ModelJob<Subject, Options, Item, Result>,
  model: NoInfer<Subject> | StoredModel,
  options: NoInfer<Options>,
  { items, file, bytesForAWorker, write }: Questions<NoInfer<Item>>,
  onAnswer?: (answer: Result) => void,
): Promise<void> {
  announceFallback();
  const size = file === undefined || file === "-" ? 0 : fileSize(file);
  const threads = size &&
    Math.max(1, Math.min(usableWorkers(), MOST_WORKERS, Math.floor(size / bytesForAWorker)));
  if (threads === 1) useSecondCore();
  for await (const answers of streamThrough(job, model, options, items, threads)) {
    // One write for many answers, but none that would get ahead of what goes to standard error.
    const outputs: string[] = [];
    const flush = () => outputs.length > 0 && print(outputs.splice(0).join("\n"));
    for (const answer of answers) {
      if (answer.warnings?.length || answer.aside !== undefined) flush();
      answer.warnings?.forEach((warning) => warn(warning));
      if (answer.aside !== undefined) note(answer.aside);
      if (write) write(answer.output);
      else outputs.push(answer.output);
      onAnswer?.(answer);
    }
    flush();
  }
}

/** What `work` gives. If the sentence at `place` is at fault, it is the `blank` output and a warning, and the rest go on. */
export function orBlank<Result extends Answer>(
  place: Place,
  blank: () => string,
  work: () => Result,
): Result | Answer {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { output: blank(), warnings: [located(error.reason, place)] };
  }
}

/** Answers many sentences at a time by `work`. If one of them is at fault, each is answered alone, as by `orBlank`. */
export function allOrBlank<Item>(
  work: (items: Item[]) => Answer[],
  placeOf: (item: Item) => Place,
  blank: (item: Item) => string,
): Answering<Item, Answer> {
  const alone = (item: Item) => orBlank(placeOf(item), () => blank(item), () => work([item])[0]);
  const all = (items: Item[]) => {
    try {
      return work(items);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return items.map(alone);
    }
  };
  return Object.assign(alone, { all });
}

/** An output after its trace. Programs read a format other than text line for line, so there the trace goes aside. */
export function traced(output: string, trace: string | undefined, format: string): Answer {
  if (trace === undefined) return { output };
  return format === "text" ? { output: `${trace}\n${output}` } : { output, aside: trace };
}
