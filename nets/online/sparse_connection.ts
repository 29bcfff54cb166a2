// Weights from 0-1 input units of which few are on. An example costs only the rows of those that are.
import type { Matrix, Vector } from "../../blas/matrix.ts";
import { Slab } from "../../blas/simd/memory.ts";
import type { Routines } from "../../blas/simd/routines.ts";
import { checkWeights } from "../errors.ts";
import { holdWeights } from "../probe.ts";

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
  readonly #routines: Routines;
  /** A delta of zeros. */
  readonly #nothing: Vector;
  /** The powers of the momentum, down to a last one of zero. */
  readonly #powers: Float64Array;
  /** For each row, the example that it is up to date for. */
  readonly #upToDate: Float64Array;
  #example = 0;

  /**
   * Copies `weights` and `velocity`, which have a row for each input unit, into the slab of the layers that they feed.
   * An experiment may have `held` some of the weights.
   */
  constructor(
    slab: Slab,
    weights: Matrix,
    velocity: Matrix,
    momentum: number,
    private readonly held?: Matrix,
  ) {
    this.#weights = slab.copy(weights);
    this.#velocity = slab.copy(velocity);
    if (held) holdWeights(held, this.#weights, this.#velocity);
    this.#routines = slab.routines;
    this.#nothing = slab.vector(weights.columns);
    this.#momentum = momentum;
    const powers = [1];
    while (powers.at(-1)! > SPENT) powers.push(powers.at(-1)! * momentum);
    this.#powers = Float64Array.from([...powers, 0]);
    this.#upToDate = new Float64Array(weights.rows);
  }

  /** Adds the weights of one input unit to a layer's net input. */
  forward(unit: number, net: Vector): void {
    const row = this.#rowOffset(unit, net);
    const coasted = this.#coasting(this.#kept(this.#example - this.#upToDate[unit]));
    this.#routines.addCoasted(
      this.#weights.data.byteOffset + row,
      this.#velocity.data.byteOffset + row,
      coasted,
      net.byteOffset,
      net.byteLength,
    );
  }

  /** Adds `rate` times a layer's `delta` to this example's change of one input unit's weights. */
  learn(unit: number, delta: Vector, rate: number): void {
    const row = this.#rowOffset(unit, delta);
    const kept = this.#kept(this.#example + 1 - this.#upToDate[unit]);
    const weights = this.#weights.data.byteOffset + row;
    const velocity = this.#velocity.data.byteOffset + row;
    this.#routines.learnCoasted(
      weights,
      velocity,
      this.#coasting(kept),
      kept,
      rate,
      delta.byteOffset,
      delta.byteLength,
    );
    this.#upToDate[unit] = this.#example + 1;
    if (this.held) holdWeights(this.held, this.#weights, this.#velocity, unit);
  }

  /** Ends the example. Call it after `learn` has been called for each unit that was on. */
  finishExample(): void {
    this.#example++;
  }

  /** Catches every row up. Do it wherever training may stop, so that resuming rounds alike. */
  settle(): void {
    this.#example--;
    for (let unit = 0; unit < this.#weights.rows; unit++) this.learn(unit, this.#nothing, 0);
    this.#example++;
  }

  /** Copies of the weights and their velocity. */
  snapshot(): { weights: Matrix; velocity: Matrix } {
    this.settle();
    checkWeights(this.#weights.data);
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

  /** How many bytes into a matrix a unit's row starts. */
  #rowOffset(unit: number, layer: Vector): number {
    const { rows, columns } = this.#weights;
    if (!(unit >= 0 && unit < rows) || layer.length !== columns) {
      throw new RangeError(
        `no weights from unit ${unit} to ${layer.length} units in a ${rows}x${columns} matrix`,
      );
    }
    return unit * layer.byteLength;
  }
}
