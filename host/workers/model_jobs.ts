// A model of any kind at work on many items: in this thread, or with a copy in each of some workers.
import { modelBytes, restoreModel } from "../../models/model.ts";
import type { Model } from "../../models/registry.ts";
import { decodeFile } from "../../nets/codec.ts";
import { defineJob, type Job } from "./job.ts";
import { Pool, type PoolLimits } from "./pool.ts";

/** Makes the function that a model applies to each item. It is called once in each worker. */
type Preparing<Subject, Options, Item, Result> = (
  model: Subject,
  options: Options,
) => ((item: Item) => Result) | Promise<(item: Item) => Result>;

/** Work for a model. Its options, items and results must survive `structuredClone`. */
export interface ModelJob<Subject, Options, Item, Result> {
  prepare: Preparing<Subject, Options, Item, Result>;
  /** Gives a worker the model, as a buffer: a worker walks through each element of a typed array that it is sent. */
  hold: Job<{ bytes: ArrayBuffer; options: Options }, void>;
  /** Applies the model that a worker holds. */
  apply: Job<Item[], Result[]>;
}

const ITEMS_AT_A_TIME = 50;
/** How many lists of items may be open for each worker. */
const LISTS_AHEAD = 8;

/** Declares such work, as `defineJob` does a job. */
export function defineModelJob<Subject extends Model, Options, Item, Result>(
  moduleUrl: string,
  name: string,
  prepare: Preparing<Subject, Options, Item, Result>,
): ModelJob<Subject, Options, Item, Result> {
  let held: (item: Item) => Result;
  return {
    prepare,
    hold: defineJob(moduleUrl, `${name}: hold`, async ({ bytes, options }) => {
      held = await prepare(restoreModel(decodeFile(new Uint8Array(bytes)).stored) as Subject, options);
    }),
    apply: defineJob(moduleUrl, name, (items) => items.map((item) => held(item))),
  };
}

/** Workers that each hold the model. */
export function poolFor<Subject extends Model, Options, Item, Result>(
  { hold, apply }: ModelJob<Subject, Options, Item, Result>,
  model: Subject,
  options: Options,
  limits: PoolLimits,
): Pool<Item[], Result[]> {
  return new Pool(apply, { job: hold, input: { bytes: modelBytes(model).slice().buffer, options } }, limits);
}

/**
 * Yields the result for each item, in order, holding only a few at a time. With fewer than two `workers`, each is
 * answered here as soon as it comes. If `items` fails, the results before the failure come first.
 */
export async function* streamThrough<Subject extends Model, Options, Item, Result>(
  job: ModelJob<Subject, Options, Item, Result>,
  model: Subject,
  options: Options,
  items: AsyncIterable<Item> | Iterable<Item>,
  workers: number,
): AsyncGenerator<Result> {
  if (workers < 2) {
    const apply = await job.prepare(model, options);
    for await (const item of items) yield apply(item);
    return;
  }
  const pool = poolFor(job, model, options, { workers });
  const open: Promise<Result[]>[] = [];
  async function* leaving(count: number): AsyncGenerator<Result> {
    for (; open.length > count; open.shift()) yield* await open[0];
  }
  try {
    for await (const list of listsOf(items)) {
      open.push(pool.run(list));
      // A failure is thrown when its turn comes, and must not end the program before that.
      open.at(-1)!.catch(() => {});
      yield* leaving(LISTS_AHEAD * workers);
    }
    yield* leaving(0);
  } catch (error) {
    yield* leaving(0);
    throw error;
  } finally {
    pool.close();
  }
}

async function* listsOf<Item>(all: AsyncIterable<Item> | Iterable<Item>): AsyncGenerator<Item[]> {
  let items: Item[] = [];
  try {
    for await (const item of all) {
      if (items.push(item) < ITEMS_AT_A_TIME) continue;
      yield items;
      items = [];
    }
  } finally {
    // Also the items before one that cannot be read.
    yield items;
  }
}
