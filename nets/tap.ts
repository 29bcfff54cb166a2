// The place in a network where an experiment reads and changes a layer's activations.
import type { Vector } from "../blas/matrix.ts";
import { axpy } from "../blas/operations.ts";
import type { Probe, Treatment } from "./probe.ts";
import type { Tape, Tensor } from "./tape.ts";

/** A layer under an experiment. A network that is under none has no taps, and so pays nothing for them. */
export class Tap {
  readonly #treatment: Treatment;
  readonly #untreated = new WeakMap<Vector, Vector>();

  private constructor(treatment: Treatment) {
    this.#treatment = treatment;
  }

  /** The tap of a layer, if there is a probe. */
  static of(probe: Probe | undefined, name: string, units: number): Tap | undefined {
    return probe && new Tap(probe.layer(name, units));
  }

  /** For a network on the tape: the layer's activations, one example a row, as the experiment leaves them. */
  forward(tape: Tape, layer: Tensor): Tensor {
    const { rows, columns, data } = layer.value;
    const treated = tape.tensor(rows, columns);
    treated.value.data.set(data);
    for (let row = 0; row < rows; row++) this.#treatment.apply(treated.value.row(row));
    tape.record(() => {
      for (let row = 0; row < rows; row++) this.#block(treated.gradient.row(row));
      axpy(1, treated.gradient.data, layer.gradient.data);
    });
    return treated;
  }

  /** For a network that takes one example at a time: treats the activations in place. */
  treat(layer: Vector): void {
    this.#untreated.set(layer, layer.slice());
    this.#treatment.apply(layer);
  }

  /** After `treat`: delta = blame · slope, at the activation that each unit would have had. */
  backward(blame: Vector, layer: Vector, delta: Vector, slope: (activation: number) => number): void {
    this.#untreated.get(layer)?.forEach((activation, unit) => delta[unit] = blame[unit] * slope(activation));
    this.#block(delta);
  }

  /** A unit that is off has no part in the error. */
  #block(gradient: Vector): void {
    for (const unit of this.#treatment.off) gradient[unit] = 0;
  }
}

/** A layer's activations after its tap, if it has one. */
export function tapped(tape: Tape, tap: Tap | undefined, layer: Tensor): Tensor {
  return tap ? tap.forward(tape, layer) : layer;
}
