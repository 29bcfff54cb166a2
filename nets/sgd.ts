// Gradient descent with momentum: the generalised delta rule (Rumelhart, Hinton and Williams 1986).
import { Matrix } from "../blas/matrix.ts";
import type { Parameter } from "./parameters.ts";
import { type StoredModel, storedTensor } from "./stored_model.ts";

/** A velocity that has faded to this is 0, before it gets subnormal and so many times slower. */
const NEGLIGIBLE = 1e-24;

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
      const { name, value: { rows, columns } } = parameter;
      return [
        parameter,
        resumed ? storedTensor(resumed, `${name}.velocity`, rows, columns) : new Matrix(rows, columns),
      ];
    }));
  }

  /** velocity = momentum · velocity − rate · gradient, then weights += velocity. */
  step(rate: number): void {
    const { momentum } = this.settings;
    for (const [parameter, { data: velocities }] of this.#velocities) {
      const [weights, gradients] = [parameter.value.data, parameter.gradient.data];
      for (let i = 0; i < weights.length; i++) {
        const velocity = momentum * velocities[i] - rate * gradients[i];
        weights[i] += velocities[i] = Math.abs(velocity) < NEGLIGIBLE ? 0 : velocity;
        gradients[i] = 0;
      }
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
