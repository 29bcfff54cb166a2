// The activation functions of a user's dense groups. They are exact, unlike the tabulated ones of nets/logistic.ts.
import type { Vector } from "../../blas/matrix.ts";
import type { Activation } from "./graph.ts";

/**
 * A probability keeps this far from 0 and 1, where float32 would lose its slope. The cross-entropy divides by that
 * slope and the group multiplies by it, so a unit that is quite wrong still learns.
 */
const LEAST_PROBABILITY = 2 ** -23;

/** An activation function, on the first `count` numbers of rows of `size` units. */
export interface Curve {
  /** Sets the activations `y` from the net inputs `x`. */
  forward(x: Vector, y: Vector, count: number, size: number): void;
  /** Adds the gradients for the net inputs to `dx`. */
  backward(y: Vector, dy: Vector, dx: Vector, count: number, size: number): void;
}

/** Each has its own loops, since a call for each unit would cost more than its sums. */
export const CURVES: Record<Exclude<Activation, "interactive">, Curve> = {
  logistic: {
    forward(x, y, count) {
      for (let i = 0; i < count; i++) y[i] = asProbability(1 / (1 + Math.exp(-x[i])));
    },
    backward(y, dy, dx, count) {
      for (let i = 0; i < count; i++) dx[i] += dy[i] * y[i] * (1 - y[i]);
    },
  },
  bipolar: {
    forward(x, y, count) {
      for (let i = 0; i < count; i++) y[i] = Math.tanh(x[i] / 2);
    },
    backward(y, dy, dx, count) {
      for (let i = 0; i < count; i++) dx[i] += dy[i] * (1 - y[i] * y[i]) / 2;
    },
  },
  tanh: {
    forward(x, y, count) {
      for (let i = 0; i < count; i++) y[i] = Math.tanh(x[i]);
    },
    backward(y, dy, dx, count) {
      for (let i = 0; i < count; i++) dx[i] += dy[i] * (1 - y[i] * y[i]);
    },
  },
  relu: {
    forward(x, y, count) {
      for (let i = 0; i < count; i++) y[i] = Math.max(0, x[i]);
    },
    backward(y, dy, dx, count) {
      for (let i = 0; i < count; i++) dx[i] += dy[i] * +(y[i] > 0);
    },
  },
  linear: {
    forward(x, y, count) {
      for (let i = 0; i < count; i++) y[i] = x[i];
    },
    backward(_, dy, dx, count) {
      for (let i = 0; i < count; i++) dx[i] += dy[i];
    },
  },
  softmax: {
    forward(x, y, count, size) {
      for (let start = 0, end = size; end <= count; start = end, end += size) {
        let highest = -Infinity;
        let sum = 0;
        for (let i = start; i < end; i++) highest = Math.max(highest, x[i]);
        for (let i = start; i < end; i++) sum += y[i] = Math.exp(x[i] - highest);
        for (let i = start; i < end; i++) y[i] = asProbability(y[i] / sum);
      }
    },
    backward(y, dy, dx, count, size) {
      for (let start = 0, end = size; end <= count; start = end, end += size) {
        let mean = 0;
        for (let i = start; i < end; i++) mean += y[i] * dy[i];
        for (let i = start; i < end; i++) dx[i] += y[i] * (dy[i] - mean);
      }
    },
  },
};

/** The nearest number that is not too close to 0 or 1. */
export function asProbability(value: number): number {
  return Math.min(1 - LEAST_PROBABILITY, Math.max(LEAST_PROBABILITY, value));
}
