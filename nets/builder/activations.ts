// The activation functions of a user's dense groups. They are computed, unlike the tabulated ones of nets/logistic.ts.
import { FLOAT } from "../../blas/simd/memory.ts";
import type { Frame } from "./frames.ts";
import type { Activation } from "./graph.ts";

/**
 * A probability keeps this far from 0 and 1, where float32 would lose its slope. The cross-entropy divides by that
 * slope and the group multiplies by it, so a unit that is quite wrong still learns.
 */
const LEAST_PROBABILITY = 2 ** -23;
/** A softmax unit whose net input is so far below the highest is far below that probability. */
const LEAST_EXPONENT = -30;

/** An activation function, between slots of a frame that have `size` units. */
export interface Curve {
  /** Sets the activations `y` from the net inputs `x`. */
  forward(frame: Frame, x: number, y: number, size: number): void;
  /** Adds the gradients for the net inputs to `dx`. */
  backward(frame: Frame, y: number, dy: number, dx: number, size: number): void;
}

/** Each activation's. */
export const CURVES: Record<Exclude<Activation, "interactive">, Curve> = {
  logistic: {
    forward: (f, x, y, size) => f.routines.excite(f.at[x], f.at[y], f.bytes(size), LEAST_PROBABILITY),
    backward: (f, y, dy, dx, size) =>
      f.routines.throughExcitation(f.at[y], f.at[dy], f.at[dx], f.bytes(size)),
  },
  bipolar: {
    forward(f, x, y, size) {
      f.routines.copy(f.at[x], f.at[y], f.bytes(size));
      f.routines.scale(0.5, f.at[y], f.bytes(size));
      f.routines.squash(f.at[y], f.at[y], f.bytes(size));
    },
    backward({ data, rows }, value, gradient, net, size) {
      const y = data[value], dy = data[gradient], dx = data[net];
      for (let i = 0; i < rows * size; i++) dx[i] += dy[i] * (1 - y[i] * y[i]) / 2;
    },
  },
  tanh: {
    forward: (f, x, y, size) => f.routines.squash(f.at[x], f.at[y], f.bytes(size)),
    backward: (f, y, dy, dx, size) => f.routines.throughSquash(f.at[y], f.at[dy], f.at[dx], f.bytes(size)),
  },
  relu: {
    forward: (f, x, y, size) => f.routines.rectify(f.at[x], f.at[y], f.bytes(size)),
    backward: (f, y, dy, dx, size) => f.routines.throughRectifier(f.at[y], f.at[dy], f.at[dx], f.bytes(size)),
  },
  linear: {
    forward: (f, x, y, size) => f.routines.copy(f.at[x], f.at[y], f.bytes(size)),
    backward: (f, _, dy, dx, size) => f.routines.axpy(1, f.at[dy], f.at[dx], f.bytes(size)),
  },
  softmax: {
    forward({ routines, at, data, rows }, net, value, size) {
      const y = data[value], width = FLOAT * size;
      for (let row = 0, i = 0; row < rows; row++) {
        const x = at[net] + row * width, highest = routines.highest(x, width);
        const share = 1 / routines.exponentials(x, highest, LEAST_EXPONENT, at[value] + row * width, width);
        for (const end = i + size; i < end; i++) y[i] = asProbability(y[i] * share);
      }
    },
    backward({ data, rows }, value, gradient, net, size) {
      const y = data[value], dy = data[gradient], dx = data[net];
      for (let start = 0, end = size; end <= rows * size; start = end, end += size) {
        let mean = 0;
        for (let i = start; i < end; i++) mean += y[i] * dy[i];
        for (let i = start; i < end; i++) dx[i] += y[i] * (dy[i] - mean);
      }
    },
  },
};

/** The nearest number that is not too close to 0 or 1. */
export function asProbability(value: number): number {
  if (value < LEAST_PROBABILITY) return LEAST_PROBABILITY;
  return value > 1 - LEAST_PROBABILITY ? 1 - LEAST_PROBABILITY : value;
}
