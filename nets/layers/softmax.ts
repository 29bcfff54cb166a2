// Choosing one of several classes.
import type { Vector } from "../../blas/matrix.ts";
import { addressOf, FLOAT, SCRATCH, SCRATCH_BYTES, slabOf } from "../../blas/simd/memory.ts";
import type { Address, Routines } from "../../blas/simd/routines.ts";
import type { Tape, Tensor } from "../tape.ts";

/** Scores this far below the best have a probability under 1e-8, which is not worth an exponential. */
const NEGLIGIBLE = -18.5;
/** V8 keeps a vector of up to so many bytes in its heap, and asking where that lies would move it out. */
const LEAST_FOR_KERNELS = 64;

/** Writes the probabilities for `scores` into `probabilities`, and returns the log of the normaliser. */
export function softmax(scores: Vector, probabilities: Vector): number {
  const highest = scores[argmax(scores)];
  let sum = 0;
  for (let i = 0; i < scores.length; i++) {
    const gap = scores[i] - highest;
    sum += probabilities[i] = gap < NEGLIGIBLE ? 0 : Math.exp(gap);
  }
  const inverse = 1 / sum;
  for (let i = 0; i < scores.length; i++) probabilities[i] *= inverse;
  return highest + Math.log(sum);
}

/** The index of the highest score, the first among equals. */
export function argmax(scores: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1, highest = scores[0]; i < scores.length; i++) {
    if (scores[i] > highest) highest = scores[best = i];
  }
  return best;
}

/**
 * The cross-entropy of each row of scores against its target class, summed over the rows and multiplied by
 * `weight`. Rows whose target is negative do not count. Adds the loss's gradient to `scores`.
 */
export function softmaxLoss(tape: Tape, given: Tensor, targets: ArrayLike<number>, weight = 1): number {
  const { value, gradient } = tape.enter(given);
  const { rows, columns } = value;
  if (targets.length !== rows) throw new RangeError(`${targets.length} targets for ${rows} rows of scores`);
  const { highest, exponentials, axpy } = tape.slab.routines;
  const [width, odds] = [FLOAT * columns, tape.reserve(columns)];
  let loss = 0;
  for (let row = 0; row < rows; row++) {
    const target = targets[row];
    if (target < 0) continue;
    if (!(target < columns)) throw new RangeError(`target ${target} is not one of ${columns} classes`);
    const scores = addressOf(value) + row * width;
    const top = highest(scores, width);
    const sum = exponentials(scores, top, NEGLIGIBLE, odds, width);
    loss += top + Math.log(sum) - value.data[row * columns + target];
    if (!tape.learning) continue;
    axpy(weight / sum, odds, addressOf(gradient) + row * width, width);
    gradient.data[row * columns + target] -= weight;
  }
  return weight * loss;
}

/**
 * The cross-entropy of one choice among some of the scores: those at `start` plus each of the `options`, of which
 * `answer` is one. Adds its gradient to `scores`.
 */
export function choiceLoss(
  tape: Tape,
  scores: Tensor,
  start: number,
  options: ArrayLike<number>,
  answer: number,
): number {
  const [values, gradient] = [scores.value.data, scores.gradient.data];
  const probabilities = tape.matrix(1, options.length).data;
  for (let i = 0; i < options.length; i++) probabilities[i] = values[start + options[i]];
  const loss = softmax(probabilities, probabilities) - values[start + answer];
  if (!tape.learning) return loss;
  for (let i = 0; i < options.length; i++) gradient[start + options[i]] += probabilities[i];
  gradient[start + answer] -= 1;
  return loss;
}

/** Turns scores into log probabilities, in place. */
export function logSoftmax(scores: Vector): Vector {
  const { byteOffset, byteLength } = scores;
  const routines = byteLength > LEAST_FOR_KERNELS && byteLength <= SCRATCH_BYTES && slabOf(scores)?.routines;
  if (routines) {
    normalise(routines, byteOffset, byteLength);
    return scores;
  }
  const highest = scores[argmax(scores)];
  let sum = 0;
  for (let i = 0; i < scores.length; i++) sum += Math.exp(scores[i] - highest);
  const normaliser = highest + Math.log(sum);
  for (let i = 0; i < scores.length; i++) scores[i] -= normaliser;
  return scores;
}

/** `logSoftmax` for the scores at an address of a slab, which must be no more bytes than its scratch area. */
export function normalise(routines: Routines, scores: Address, size: number): void {
  const top = routines.highest(scores, size);
  routines.shift(
    -top - Math.log(routines.exponentials(scores, top, NEGLIGIBLE, SCRATCH, size)),
    scores,
    size,
  );
}
