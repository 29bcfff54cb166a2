// Choosing one of several classes.
import type { Vector } from "../../blas/matrix.ts";
import type { Tape, Tensor } from "../tape.ts";

/** Scores this far below the best have a probability under 1e-8, which is not worth an exponential. */
const NEGLIGIBLE = -18.5;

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
  for (let i = 1; i < scores.length; i++) if (scores[i] > scores[best]) best = i;
  return best;
}

/**
 * The cross-entropy of each row of scores against its target class, summed over the rows and multiplied by
 * `weight`. Rows whose target is negative do not count. Adds the loss's gradient to `scores`.
 */
export function softmaxLoss(tape: Tape, scores: Tensor, targets: ArrayLike<number>, weight = 1): number {
  const { rows, columns } = scores.value;
  if (targets.length !== rows) throw new RangeError(`${targets.length} targets for ${rows} rows of scores`);
  const probabilities = tape.matrix(1, columns).data;
  const gradient = scores.gradient.data;
  let loss = 0;
  for (let row = 0; row < rows; row++) {
    const target = targets[row];
    if (target < 0) continue;
    if (target >= columns) throw new RangeError(`target ${target} is not one of ${columns} classes`);
    const start = row * columns;
    loss += softmax(scores.value.row(row), probabilities) - scores.value.data[start + target];
    if (!tape.learning) continue;
    probabilities[target] -= 1;
    for (let i = 0; i < columns; i++) gradient[start + i] += weight * probabilities[i];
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
  const normaliser = softmax(scores, new Float32Array(scores.length));
  for (let i = 0; i < scores.length; i++) scores[i] -= normaliser;
  return scores;
}
