// How far a network's outputs are from their targets.
import type { Vector } from "../../blas/matrix.ts";
import { ModelError } from "../errors.ts";
import { argmax } from "../layers/softmax.ts";
import { asProbability } from "./activations.ts";
import type { Activation, Loss } from "./design.ts";

/** One output unit's share of the loss, and its derivative by the output. */
export interface UnitLoss {
  of(output: number, target: number): number;
  slope(output: number, target: number): number;
}

const SQUARED_ERROR: UnitLoss = { of: (y, t) => (y - t) ** 2 / 2, slope: (y, t) => y - t };

/** For units that are each on or off. An experiment may have moved an output out of range, hence `asProbability`. */
const BINARY_CROSS_ENTROPY: UnitLoss = {
  of: (y, t) => -t * Math.log(asProbability(y)) - (1 - t) * Math.log(1 - asProbability(y)),
  slope: (y, t) => -t / asProbability(y) + (1 - t) / (1 - asProbability(y)),
};

/** For units of which one is on. */
const CROSS_ENTROPY: UnitLoss = {
  of: (y, t) => t && -t * Math.log(asProbability(y)),
  slope: (y, t) => -t / asProbability(y),
};

/** The loss that suits output units. `activation` is left out where the last layer is not a dense one. */
export function usualLoss(activation?: Activation): Loss {
  return activation === "logistic" || activation === "softmax" ? "cross-entropy" : "squared-error";
}

/** Throws a `ModelError` if the loss does not suit the output units. */
export function unitLoss(loss: Loss, activation?: Activation): UnitLoss {
  if (loss === "squared-error") return SQUARED_ERROR;
  if (activation === "logistic") return BINARY_CROSS_ENTROPY;
  if (activation === "softmax") return CROSS_ENTROPY;
  throw new ModelError(
    `the cross-entropy needs outputs that are probabilities, and ${activation ?? "these"} units' are not; ` +
      'end with a dense layer of logistic or softmax units, or use the loss "squared-error"',
  );
}

/** The loss of one pattern. Adds its derivative, times `weight`, to `gradient` if that is given. */
export function patternLoss(
  loss: UnitLoss,
  output: Vector,
  target: Vector,
  gradient?: Vector,
  weight = 1,
): number {
  let sum = 0;
  for (let unit = 0; unit < output.length; unit++) {
    if (Number.isNaN(target[unit])) continue;
    sum += loss.of(output[unit], target[unit]);
    if (gradient) gradient[unit] += weight * loss.slope(output[unit], target[unit]);
  }
  return sum;
}

/** Whether the most active softmax unit has the highest target, or each other kind of unit is within 0.5 of its own. */
export function isRight(output: Vector, target: Vector, activation?: Activation): boolean {
  if (activation === "softmax") return target[argmax(output)] === target[argmax(target)];
  return target.every((wanted, unit) => Number.isNaN(wanted) || Math.abs(output[unit] - wanted) < 0.5);
}
