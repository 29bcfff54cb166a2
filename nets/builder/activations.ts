// The activation functions of a user's dense layers. They are exact, unlike the tabulated ones of nets/logistic.ts.
import type { Vector } from "../../blas/matrix.ts";
import { softmax } from "../layers/softmax.ts";
import type { Tape, Tensor } from "../tape.ts";
import type { Activation } from "./design.ts";

/**
 * A probability keeps this far from 0 and 1, where float32 would lose its slope. The cross-entropy divides by that
 * slope and the layer multiplies by it, so a unit that is quite wrong still learns.
 */
const LEAST_PROBABILITY = 2 ** -23;

/** Each function, and its slope given its own value. */
const CURVES = {
  logistic: { of: (x: number) => asProbability(1 / (1 + Math.exp(-x))), slope: (y: number) => y * (1 - y) },
  tanh: { of: Math.tanh, slope: (y: number) => 1 - y * y },
  relu: { of: (x: number) => Math.max(0, x), slope: (y: number) => y > 0 ? 1 : 0 },
};

/** The activations for net inputs that have one example a row. */
export function activate(tape: Tape, net: Tensor, activation: Activation): Tensor {
  if (activation === "linear") return net;
  const { rows, columns, data: x } = net.value;
  const layer = tape.tensor(rows, columns);
  if (activation === "softmax") {
    for (let row = 0; row < rows; row++) softmax(net.value.row(row), layer.value.row(row));
    layer.value.data.forEach((share, at, shares) => shares[at] = asProbability(share));
    tape.record(() => {
      for (let row = 0; row < rows; row++) {
        throughSoftmax(layer.value.row(row), layer.gradient.row(row), net.gradient.row(row));
      }
    });
    return layer;
  }
  const { of, slope } = CURVES[activation];
  const y = layer.value.data;
  for (let i = 0; i < x.length; i++) y[i] = of(x[i]);
  tape.record(() => {
    const [dx, dy] = [net.gradient.data, layer.gradient.data];
    for (let i = 0; i < dx.length; i++) dx[i] += dy[i] * slope(y[i]);
  });
  return layer;
}

/** The nearest number that is not too close to 0 or 1. */
export function asProbability(value: number): number {
  return Math.min(1 - LEAST_PROBABILITY, Math.max(LEAST_PROBABILITY, value));
}

function throughSoftmax(y: Vector, dy: Vector, dx: Vector): void {
  let mean = 0;
  for (let i = 0; i < y.length; i++) mean += y[i] * dy[i];
  for (let i = 0; i < y.length; i++) dx[i] += y[i] * (dy[i] - mean);
}
