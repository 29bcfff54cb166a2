// The batch loop of every network that learns on a tape.
import type { Random } from "./random.ts";
import type { Tape } from "./tape.ts";
import { checkLoss } from "./training.ts";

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
