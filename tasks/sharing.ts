// How a long file is shared among the cores.
import { fileSize } from "../host/files.ts";
import { usableWorkers } from "../host/parallel.ts";

/** Each worker holds its own copy of the model. */
const MOST_WORKERS = 8;
const AT_A_TIME = 50;

/**
 * How many workers a file is worth, if one takes as long to load a model and warm up as to answer so many bytes.
 * Standard input gets one, as each line must be answered when it comes.
 */
export function workersFor(file: string | undefined, bytesForAWorker: number): number {
  if (file === undefined || file === "-") return 1;
  return Math.min(usableWorkers(), MOST_WORKERS, Math.floor(fileSize(file) / bytesForAWorker));
}

/** The items in lists that are worth sending to a worker, each with what is `shared` by all. */
export async function* batchesOf<Item, Shared>(
  all: AsyncIterable<Item> | Iterable<Item>,
  shared: Shared,
): AsyncGenerator<Shared & { items: Item[] }> {
  let items: Item[] = [];
  try {
    for await (const item of all) {
      if (items.push(item) < AT_A_TIME) continue;
      yield { ...shared, items };
      items = [];
    }
  } finally {
    // Also the items before one that cannot be read.
    yield { ...shared, items };
  }
}
