// The batch loop of every network that learns on a tape.
import type { Random } from "./random.ts";
import type { Tape } from "./tape.ts";
import { checkLoss } from "./training.ts";

/** `batchesByLength` sorts the examples of so many batches at a time. */
const SORTED_BATCHES = 6;

/** How a network learns from a batch. */
export interface Descent<Example> {
  tape: Tape;
  /** The source of dropout's masks, if there is dropout. */
  noise?: Random;
  /** The epoch, from 1, for the message if the loss is no longer finite. */
  epoch?: number;
  /** What that message advises, if more than a lower rate. */
  advice?: string;
  /** Runs the batch forwards on the tape, and gives its summed loss. */
  loss(tape: Tape, batch: Example[]): number;
  /** Moves the weights along their gradients. So many examples were `done` before this batch. */
  update(done: number, batch: Example[]): void;
}

/** Learns from one batch after another, and gives the summed loss. Throws a `TrainingError` once that is not finite. */
export function descend<Example>(batches: Iterable<Example[]>, descent: Descent<Example>): number {
  const { tape, noise, epoch, advice } = descent;
  let [loss, done] = [0, 0];
  for (const batch of batches) {
    loss += descent.loss(tape.startLearning(noise), batch);
    checkLoss(loss, epoch, { advice });
    tape.backward();
    descent.update(done, batch);
    done += batch.length;
  }
  return loss;
}

/** The examples in batches, each of which ends as soon as it has the `size`. An example counts as `sizeOf` says. */
export function* batchesOf<Example>(
  examples: Iterable<Example>,
  size: number,
  sizeOf: (example: Example) => number = () => 1,
): Generator<Example[]> {
  let batch: Example[] = [];
  let filled = 0;
  for (const example of examples) {
    batch.push(example);
    if ((filled += sizeOf(example)) < size) continue;
    yield batch;
    batch = [];
    filled = 0;
  }
  if (batch.length > 0) yield batch;
}

/**
 * The examples in batches of `count` on average, each with about as many time steps in all. Neighbours of like length go
 * together, since a recurrent layer reads all its weights again for each step of a batch's longest example.
 */
export function batchesByLength<Example>(
  examples: readonly Example[],
  count: number,
  lengthOf: (example: Example) => number,
): Example[][] {
  return [...batchesOf(examples, SORTED_BATCHES * count)].flatMap((neighbours) => {
    const batches = Array.from({ length: Math.ceil(neighbours.length / count) }, (): Example[] => []);
    const total = neighbours.reduce((sum, example) => sum + lengthOf(example), 0);
    let done = 0;
    for (const example of neighbours.sort((a, b) => lengthOf(a) - lengthOf(b))) {
      const middle = (done += lengthOf(example)) - lengthOf(example) / 2;
      batches[Math.floor(batches.length * middle / (total + 1))].push(example);
    }
    return batches.filter(({ length }) => length > 0);
  });
}
