// Gradient descent with momentum: the generalised delta rule (Rumelhart, Hinton and Williams 1986).
import type { Matrix } from "../blas/matrix.ts";
import { addressOf } from "../blas/simd/memory.ts";
import type { Parameter } from "./parameters.ts";
import { type StoredModel, storedTensor } from "./stored_model.ts";

/** Updates dense parameters from their gradients, and clears those. */
export class Sgd {
  readonly #steps: { parameter: Parameter; velocity: Matrix; coast(rate: number): void }[];

  /** Starts afresh, or where the optimiser of the same parameters stopped in `resumed`. */
  constructor(
    parameters: readonly Parameter[],
    { momentum }: { momentum: number },
    resumed?: StoredModel,
  ) {
    this.#steps = parameters.map((parameter) => {
      const { name, slab, value, gradient } = parameter;
      const { rows, columns, data: { byteLength } } = value;
      const velocity = resumed
        ? slab.copy(storedTensor(resumed, `${name}.velocity`, rows, columns))
        : slab.matrix(rows, columns);
      const [w, dw, v] = [value, gradient, velocity].map(addressOf);
      return {
        parameter,
        velocity,
        coast: (rate) => slab.routines.coast(w, dw, v, byteLength, rate, momentum),
      };
    });
  }

  /** velocity = momentum · velocity − rate · gradient, then weights += velocity. */
  step(rate: number): void {
    for (const { parameter, coast } of this.#steps) {
      coast(rate);
      parameter.hold();
    }
  }

  /** Copies of the optimiser's state, for a stored model. */
  store(): Map<string, Matrix> {
    return new Map(
      this.#steps.map(({ parameter: { name }, velocity }) => [`${name}.velocity`, velocity.clone()]),
    );
  }
}
