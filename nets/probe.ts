// How an experiment reaches into a network. Every network is built from a stored model, so the probe travels with
// that, and the network tells it of each layer and each matrix of weights as it builds them.
import type { Matrix, Vector } from "../blas/matrix.ts";

/** What an experiment does to one layer of units. */
export interface Treatment {
  /** The units that are switched off. */
  readonly off: readonly number[];
  /** Sees the activations of one example, and may change them before the next layer does. */
  apply(activations: Vector): void;
}

/** An experiment, as the network under it sees it. */
export interface Probe {
  /**
   * Hears of a layer. If its units feed each other inside a kernel, they do so through the columns of the weights
   * `NAME.recurrent`, which are cut when a unit is switched off.
   */
  layer(name: string, units: number): Treatment;
  /** Hears of the weights in a tensor. Gives the values that training must not move, with NaN for the others. */
  weights(name: string): Matrix | undefined;
}

/**
 * Puts back what training moved of the `held` weights, in one row or in all, and stops their `velocity`. The weights
 * may have further columns.
 */
export function holdWeights(held: Matrix, weights: Matrix, velocity?: Matrix, onlyRow?: number): void {
  const [first, end] = onlyRow === undefined ? [0, held.rows] : [onlyRow, onlyRow + 1];
  for (let row = first; row < end; row++) {
    for (let column = 0; column < held.columns; column++) {
      const value = held.data[row * held.columns + column];
      if (Number.isNaN(value)) continue;
      weights.data[row * weights.columns + column] = value;
      if (velocity) velocity.data[row * weights.columns + column] = 0;
    }
  }
}
