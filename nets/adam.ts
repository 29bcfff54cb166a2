// Adam (Kingma and Ba 2015), updating only the rows of a lookup table that the batch used.
import { Matrix } from "../blas/matrix.ts";
import { LookupTable, type Parameter } from "./parameters.ts";
import { type StoredModel, storedTensor } from "./stored_model.ts";

/** Settings of the optimiser, apart from the rate, which each step is given. */
export interface AdamSettings {
  /** Decay of the gradients' running mean (default 0.9). At 0 no mean is kept or stored. */
  momentum?: number;
  /** Added to the root mean square before dividing by it (default 1e-8). */
  epsilon?: number;
}

interface Moments {
  parameter: Parameter;
  mean: Matrix;
  square: Matrix;
}

/** Keeps the running means out of the subnormal range, where arithmetic is many times slower. */
const FLOOR = 1e-20;
/** Decay of the running mean of the gradients' squares. */
const SQUARE_DECAY = 0.99;
const STEPS_TENSOR_SPLIT = 2 ** 20;

/** Updates parameters from their gradients, and clears those. */
export class Adam {
  readonly #settings: Required<AdamSettings>;
  readonly #moments: Moments[];
  readonly #stepsName: string;
  #steps = 0;

  /** Starts afresh, or where the optimiser of the same parameters stopped in `resumed`. */
  constructor(parameters: readonly Parameter[], settings: AdamSettings = {}, resumed?: StoredModel) {
    const { momentum = 0.9, epsilon = 1e-8 } = settings;
    this.#settings = { momentum, epsilon };
    const state = (name: string, rows: number, columns: number) =>
      resumed && rows > 0 ? storedTensor(resumed, name, rows, columns) : new Matrix(rows, columns);
    this.#moments = parameters.map((parameter) => {
      const { name, value: { rows, columns } } = parameter;
      const mean = state(`adam.mean.${name}`, momentum > 0 ? rows : 0, columns);
      return { parameter, mean, square: state(`adam.square.${name}`, rows, columns) };
    });
    // Named after a parameter so that one model may hold several optimisers.
    this.#stepsName = `adam.steps.${parameters[0].name}`;
    const [high, low] = state(this.#stepsName, 1, 2).data;
    this.#steps = high * STEPS_TENSOR_SPLIT + low;
  }

  /** Takes one step. */
  step(rate: number): void {
    this.#steps++;
    const correction = Math.sqrt(1 - SQUARE_DECAY ** this.#steps) /
      (1 - this.#settings.momentum ** this.#steps);
    for (const moments of this.#moments) {
      forUsedRanges(moments.parameter, (from, to) => this.#update(moments, from, to, rate * correction));
      moments.parameter.hold();
      if (moments.parameter instanceof LookupTable) moments.parameter.untouch();
    }
  }

  /** Copies of the optimiser's state, for a stored model. */
  store(): Map<string, Matrix> {
    // Two numbers, because one float32 counts exactly only to 16 million.
    const steps = Float32Array.of(
      Math.floor(this.#steps / STEPS_TENSOR_SPLIT),
      this.#steps % STEPS_TENSOR_SPLIT,
    );
    const tensors = new Map([[this.#stepsName, new Matrix(1, 2, steps)]]);
    for (const { parameter: { name }, mean, square } of this.#moments) {
      if (mean.rows > 0) tensors.set(`adam.mean.${name}`, mean.clone());
      if (square.rows > 0) tensors.set(`adam.square.${name}`, square.clone());
    }
    return tensors;
  }

  #update(moments: Moments, from: number, to: number, rate: number): void {
    const { momentum, epsilon } = this.#settings;
    const values = moments.parameter.value.data;
    const gradients = moments.parameter.gradient.data;
    const means = moments.mean.data;
    const squares = moments.square.data;
    for (let i = from; i < to; i++) {
      let direction = gradients[i];
      const square = squares[i] = SQUARE_DECAY * squares[i] + (1 - SQUARE_DECAY) * direction * direction +
        FLOOR;
      if (momentum > 0) direction = means[i] = momentum * means[i] + (1 - momentum) * direction + FLOOR;
      values[i] -= rate * direction / (Math.sqrt(square) + epsilon);
      gradients[i] = 0;
    }
  }
}

function forUsedRanges(parameter: Parameter, action: (from: number, to: number) => void): void {
  const { columns, data } = parameter.value;
  if (!(parameter instanceof LookupTable)) return action(0, data.length);
  for (const row of parameter.touchedRows) action(row * columns, (row + 1) * columns);
}
