// A model of any kind at work on many items: in this thread, or with a copy in each of some workers.
import { Matrix } from "../../blas/matrix.ts";
import { restoreOnDemand } from "../../models/on_demand.ts";
import { storedOf } from "../../models/stored_of.ts";
import type { Model } from "../../models/registry.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { defineJob, type Job } from "./job.ts";
import { Lane } from "./lane.ts";
import { Pool, type PoolLimits } from "./pool.ts";

/** What a model gives for an item. Where several at a time are faster, it gives that for `all` of a list too. */
export type Answering<Item, Result> = ((item: Item) => Result) & { all?(items: Item[]): Result[] };

/** Makes the function that a model applies to each item. It is called once in each thread. */
type Preparing<Subject, Options, Item, Result> = (
  model: Subject,
  options: Options,
) => Answering<Item, Result> | Promise<Answering<Item, Result>>;

/** A model on its way to a worker, which would walk through each element of a typed array or a list that it is sent. */
export interface SentModel extends Pick<StoredModel, "kind" | "exported"> {
  details: string;
  tensors: [name: string, rows: number, columns: number, data: ArrayBufferLike][];
}

/** Work for a model. Its options, items and results must survive `structuredClone`. */
export interface ModelJob<Subject, Options, Item, Result> {
  prepare: Preparing<Subject, Options, Item, Result>;
  /** Gives a worker the model. */
  hold: Job<{ model: SentModel; options: Options }, void>;
  /** Applies the model that a worker holds. */
  apply: Job<Item[], Result[]>;
}

/** So many items make a list. It never depends on the number of threads, since a batch's sums are rounded its own way. */
const LIST_LENGTH = { batched: 48, singly: 12 };
/** How many lists a worker is given at once, so that it has work while this thread does one, and how many may be open. */
const LISTS_AHEAD = { ofAWorker: 4, inAll: 64 };

/** Declares such work, as `defineJob` does a job. */
export function defineModelJob<Subject extends Model, Options, Item, Result>(
  moduleUrl: string,
  name: string,
  prepare: Preparing<Subject, Options, Item, Result>,
): ModelJob<Subject, Options, Item, Result> {
  let held: Answering<Item, Result>;
  return {
    prepare,
    hold: defineJob(moduleUrl, `${name}: hold`, async ({ model, options }) => {
      held = await prepare(await restoreOnDemand(received(model)) as Subject, options);
    }),
    apply: defineJob(moduleUrl, name, (items) => answerAll(held, items)),
  };
}

function answerAll<Item, Result>(answer: Answering<Item, Result>, items: Item[]): Result[] {
  return answer.all?.(items) ?? items.map((item) => answer(item));
}

/** A model as it goes to a worker. */
export function sent(model: Model | StoredModel): SentModel {
  const { kind, details, tensors, exported } = storedOf(model);
  const bufferOf = (data: Float32Array) =>
    data.byteLength === data.buffer.byteLength ? data.buffer : data.slice().buffer;
  return {
    kind,
    exported,
    details: JSON.stringify(details),
    tensors: [...tensors].map(([name, { rows, columns, data }]) => [name, rows, columns, bufferOf(data)]),
  };
}

/** Undoes `sent`. */
export function received({ details, tensors, ...rest }: SentModel): StoredModel {
  return {
    ...rest,
    details: JSON.parse(details),
    tensors: new Map(
      tensors.map(([name, rows, columns, data]) => [name, new Matrix(rows, columns, new Float32Array(data))]),
    ),
  };
}

/** Workers that each hold the model. Single items that `isShort` picks are answered together if they have to wait. */
export function poolFor<Subject extends Model, Options, Item, Result>(
  { hold, apply }: ModelJob<Subject, Options, Item, Result>,
  model: Subject,
  options: Options,
  limits: PoolLimits,
  isShort?: (item: Item) => boolean,
): Pool<Item[], Result[]> {
  return new Pool(
    apply,
    { job: hold, input: { model: sent(model), options } },
    limits,
    isShort && {
      isShort: (items) => items.length === 1 && isShort(items[0]),
      join: (lists) => lists.flat(),
      split: (results) => results.map((result) => [result]),
    },
  );
}

/**
 * Yields the results for one list of items after another, in order, holding only a few at a time. This thread is one of
 * the `threads`. With 0, each item is answered alone, as soon as it comes. If `items` fails, the results before the
 * failure come first. A model that is given as it is stored is rebuilt here while the workers start.
 */
export async function* streamThrough<Subject extends Model, Options, Item, Result>(
  job: ModelJob<Subject, Options, Item, Result>,
  model: Subject | StoredModel,
  options: Options,
  items: AsyncIterable<Item> | Iterable<Item>,
  threads: number,
): AsyncGenerator<Result[]> {
  const lanes = Array.from({ length: threads - 1 }, () => new Lane());
  const ready: Lane[] = [];
  const open: { results: Promise<Result[]>; isDone: boolean }[] = [];
  async function* leaving(count: number): AsyncGenerator<Result[]> {
    for (; open.length > count || open[0]?.isDone; open.shift()) yield await open[0].results;
  }
  try {
    const held = lanes.length > 0 && { model: sent(model), options };
    // Without a worker, the other threads do its share.
    for (const lane of lanes) lane.run(job.hold, held).then(() => ready.push(lane), () => {});
    const answer = await job.prepare(
      "tensors" in model ? await restoreOnDemand(model) as Subject : model,
      options,
    );
    for await (
      const list of listsOf(items, threads === 0 ? 1 : LIST_LENGTH[answer.all ? "batched" : "singly"])
    ) {
      const lane = ready.find(({ load }) => load < LISTS_AHEAD.ofAWorker);
      const run = {
        results: lane?.run(job.apply, list) ?? Promise.resolve(answerAll(answer, list)),
        isDone: !lane,
      };
      open.push(run);
      // A failure is thrown when its turn comes, and must not end the program before that.
      run.results.then(() => run.isDone = true, () => {});
      // Workers' replies come in only while the event loop waits, which in Deno `setImmediate` does not make it do.
      if (!lane && lanes.length > 0) await new Promise((resolve) => setTimeout(resolve));
      yield* leaving(LISTS_AHEAD.inAll);
    }
    yield* leaving(0);
  } catch (error) {
    yield* leaving(0);
    throw error;
  } finally {
    for (const lane of lanes) lane.close();
  }
}

async function* listsOf<Item>(
  all: AsyncIterable<Item> | Iterable<Item>,
  length: number,
): AsyncGenerator<Item[]> {
  const items: Item[] = [];
  try {
    for await (const item of all) {
      if (items.push(item) === length) yield items.splice(0);
    }
  } finally {
    // Also the items before one that cannot be read.
    if (items.length > 0) yield items;
  }
}
