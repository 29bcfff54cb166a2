// How far an output group is from its targets.
import type { Vector } from "../../blas/matrix.ts";
import { ModelError } from "../errors.ts";
import { argmax } from "../layers/softmax.ts";
import { asProbability } from "./activations.ts";
import type { Activation, Loss } from "./graph.ts";

const NEAR_UNDERFLOW = 1e-280;

/** How one output group is judged. A target that is NaN allows any output. */
export interface Criterion {
  name: Loss;
  /**
   * The loss of the `size` outputs from `y[at]` on, against the targets from `t[from]` on. Adds its derivative, times
   * `scale`, to `dy`. An output within `radius` of its target has no error.
   */
  loss(
    y: Vector,
    at: number,
    t: Vector,
    from: number,
    size: number,
    radius: number,
    dy: Vector,
    scale: number,
  ): number;
  /** Whether the most active softmax unit has the highest target, or each other kind of unit is within 0.5 of its own. */
  isRight(output: Vector, target: Vector): boolean;
}

const squaredError: Criterion["loss"] = (y, at, t, from, size, radius, dy, scale) => {
  let sum = 0;
  for (const end = at + size; at < end; at++, from++) {
    if (Number.isNaN(t[from])) continue;
    const error = y[at] - t[from];
    if (Math.abs(error) < radius) continue;
    sum += error * error / 2;
    dy[at] += scale * error;
  }
  return sum;
};

/** For units that are each on or off. An experiment may have moved an output out of range, hence `asProbability`. */
const binaryCrossEntropy: Criterion["loss"] = (y, at, t, from, size, radius, dy, scale) => {
  // Targets of 0 and 1 share one logarithm, which would otherwise take most of a small network's time.
  let sum = 0, likelihood = 1;
  for (const end = at + size; at < end; at++, from++) {
    const target = t[from];
    if (Number.isNaN(target) || Math.abs(y[at] - target) < radius) continue;
    const output = asProbability(y[at]);
    if (target * (1 - target) === 0) likelihood *= Math.abs(1 - target - output);
    else sum -= target * Math.log(output) + (1 - target) * Math.log(1 - output);
    if (likelihood < NEAR_UNDERFLOW) [sum, likelihood] = [sum - Math.log(likelihood), 1];
    dy[at] += scale * (output - target) / (output * (1 - output));
  }
  return sum - Math.log(likelihood);
};

/** For units of which one is on. They rise and fall together, so the radius counts only when all are within it. */
const crossEntropy: Criterion["loss"] = (y, at, t, from, size, radius, dy, scale) => {
  let near = 0;
  while (near < size && Math.abs(y[at + near] - t[from + near]) < radius) near++;
  let sum = 0;
  for (const end = near === size ? at : at + size; at < end; at++, from++) {
    if (!(t[from] > 0)) continue;
    sum -= t[from] * Math.log(asProbability(y[at]));
    dy[at] -= scale * t[from] / asProbability(y[at]);
  }
  return sum;
};

function isNear(output: Vector, target: Vector): boolean {
  return target.every((wanted, unit) => Number.isNaN(wanted) || Math.abs(output[unit] - wanted) < 0.5);
}

function wins(output: Vector, target: Vector): boolean {
  return Number.isNaN(target[0]) || target[argmax(output)] === target[argmax(target)];
}

/** `activation` is left out for a group that is not dense. Throws a `ModelError` if the loss does not suit it. */
export function criterionOf(activation?: Activation, asked?: Loss): Criterion {
  const isProbability = activation === "logistic" || activation === "softmax";
  const name = asked ?? (isProbability ? "cross-entropy" : "squared-error");
  const isRight = activation === "softmax" ? wins : isNear;
  if (name === "squared-error") return { name, loss: squaredError, isRight };
  if (isProbability) {
    return { name, loss: activation === "softmax" ? crossEntropy : binaryCrossEntropy, isRight };
  }
  throw new ModelError(
    `the cross-entropy needs outputs that are probabilities, and ${activation ?? "these"} units' are not; ` +
      'end with a dense layer of logistic or softmax units, or use the loss "squared-error"',
  );
}
