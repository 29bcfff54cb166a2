// Gradient descent with momentum: the generalised delta rule (Rumelhart, Hinton and Williams 1986).
import type { Matrix } from "../blas/matrix.ts";
import { addressOf } from "../blas/simd/memory.ts";
import type { Parameter } from "./parameters.ts";
import { type StoredModel, storedTensor } from "./stored_model.ts";

/** Updates dense parameters from their gradients, and clears those. */
export class Sgd {
  readonly #velocities: Map<Parameter, Matrix>;

  /** Starts afresh, or where the optimiser of the same parameters stopped in `resumed`. */
  constructor(
    parameters: readonly Parameter[],
    readonly settings: { momentum: number },
    resumed?: StoredModel,
  ) {
    this.#velocities = new Map(parameters.map((parameter) => {
      const { name, slab, value: { rows, columns } } = parameter;
      return [
        parameter,
        resumed
          ? slab.copy(storedTensor(resumed, `${name}.velocity`, rows, columns))
          : slab.matrix(rows, columns),
      ];
    }));
  }

  /** velocity = momentum · velocity − rate · gradient, then weights += velocity. */
  step(rate: number): void {
    const { momentum } = this.settings;
    for (const [parameter, velocities] of this.#velocities) {
      const { value, gradient, slab: { routines: { coast } } } = parameter;
      coast(
        addressOf(value),
        addressOf(gradient),
        addressOf(velocities),
        value.data.byteLength,
        rate,
        momentum,
      );
      parameter.hold();
    }
  }

  /** Copies of the optimiser's state, for a stored model. */
  store(): Map<string, Matrix> {
    return new Map(
      [...this.#velocities].map(([{ name }, velocity]) => [`${name}.velocity`, velocity.clone()]),
    );
  }
}
