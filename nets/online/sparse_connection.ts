// Weights from 0-1 input units of which few are on. An example costs only the rows of those that are.
import type { Matrix, Vector } from "../../blas/matrix.ts";

/** Momentum this far decayed no longer changes a float32. */
const SPENT = 1e-12;

/**
 * Learns by back-propagation with momentum, exactly as a dense connection would. The row of a unit that is off
 * only coasts on its velocity, so it is left alone and caught up in one step when it is next needed.
 */
export class SparseConnection {
  readonly #weights: Matrix;
  readonly #velocity: Matrix;
  readonly #momentum: number;
  /** The powers of the momentum, down to a last one of zero. */
  readonly #powers: Float64Array;
  /** For each row, the example that it is up to date for. */
  readonly #upToDate: Float64Array;
  #example = 0;

  /** Takes over `weights` and `velocity`, which have a row for each input unit. */
  constructor(weights: Matrix, velocity: Matrix, momentum: number) {
    this.#weights = weights;
    this.#velocity = velocity;
    this.#momentum = momentum;
    const powers = [1];
    while (powers.at(-1)! > SPENT) powers.push(powers.at(-1)! * momentum);
    this.#powers = Float64Array.from([...powers, 0]);
    this.#upToDate = new Float64Array(weights.rows);
  }

  /** Adds the weights of one input unit to a layer's net input. */
  forward(unit: number, net: Vector): void {
    const start = this.#rowStart(unit, net);
    const weights = this.#weights.data;
    const velocity = this.#velocity.data;
    const coasted = this.#coasting(this.#kept(this.#example - this.#upToDate[unit]));
    for (let i = 0, count = net.length | 0; i < count; i++) {
      net[i] += weights[start + i] + coasted * velocity[start + i];
    }
  }

  /** Adds `rate` times a layer's `delta` to this example's change of one input unit's weights. */
  learn(unit: number, delta: Vector, rate: number): void {
    const start = this.#rowStart(unit, delta);
    const weights = this.#weights.data;
    const velocity = this.#velocity.data;
    const kept = this.#kept(this.#example + 1 - this.#upToDate[unit]);
    const coasted = this.#coasting(kept);
    for (let i = 0, count = delta.length | 0; i < count; i++) {
      const change = rate * delta[i];
      const before = velocity[start + i];
      weights[start + i] += coasted * before + change;
      velocity[start + i] = kept * before + change;
    }
    this.#upToDate[unit] = this.#example + 1;
  }

  /** Ends the example. Call it after `learn` has been called for each unit that was on. */
  finishExample(): void {
    this.#example++;
  }

  /** Catches every row up. Do it wherever training may stop, so that resuming rounds alike. */
  settle(): void {
    const nothing = new Float32Array(this.#weights.columns);
    this.#example--;
    for (let unit = 0; unit < this.#weights.rows; unit++) this.learn(unit, nothing, 0);
    this.#example++;
  }

  /** Copies of the weights and their velocity. */
  snapshot(): { weights: Matrix; velocity: Matrix } {
    this.settle();
    return { weights: this.#weights.clone(), velocity: this.#velocity.clone() };
  }

  /** The share of a velocity that is left after some examples. */
  #kept(examples: number): number {
    return this.#powers[Math.min(examples, this.#powers.length - 1) | 0];
  }

  /** How far a weight moved, as a multiple of its velocity, while that decayed to the share `kept`. */
  #coasting(kept: number): number {
    return this.#momentum * (1 - kept) / (1 - this.#momentum);
  }

  #rowStart(unit: number, layer: Vector): number {
    const { rows, columns } = this.#weights;
    if (!(unit >= 0 && unit < rows) || layer.length !== columns) {
      throw new RangeError(
        `no weights from unit ${unit} to ${layer.length} units in a ${rows}x${columns} matrix`,
      );
    }
    return (unit * columns) | 0;
  }
}
