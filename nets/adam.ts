// Adam (Kingma and Ba 2015), updating only the rows of a lookup table that the batch used.
import type { Chore } from "../blas/chores.ts";
import { Matrix } from "../blas/matrix.ts";
import { together } from "../blas/partner.ts";
import { addressOf, FLOAT } from "../blas/simd/memory.ts";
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

/** Fewer weights than this are updated in one go. */
const LEAST_HALVED = 2 ** 14;
/** Updating a weight takes as long as so many multiplications in a matrix product. */
const WORK = 30;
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
      const moment = (name: string, rows: number) =>
        resumed ? parameter.slab.copy(state(name, rows, columns)) : parameter.slab.matrix(rows, columns);
      const mean = moment(`adam.mean.${name}`, momentum > 0 ? rows : 0);
      return { parameter, mean, square: moment(`adam.square.${name}`, rows) };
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
    let [chores, work]: [Chore[][], number] = [[[], []], 0];
    this.#moments.forEach((moments, at) => {
      const { parameter } = moments;
      this.#chores(moments, rate * correction).forEach((chore, half) =>
        chores[parameter.thread ?? half].push(chore)
      );
      work += WORK * usedRows(parameter) * parameter.value.columns;
      if (this.#moments[at + 1]?.parameter.slab === parameter.slab) return;
      // The first thread takes them from the start, and the second from the end.
      together(parameter.slab, [...chores[0], ...chores[1].reverse()].map((chore) => [chore]), work);
      [chores, work] = [[[], []], 0];
    });
    for (const { parameter } of this.#moments) {
      parameter.hold();
      if (parameter instanceof LookupTable) parameter.untouch();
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

  /** The update of each half of a parameter's rows, or of those that were used. */
  #chores({ parameter, mean, square }: Moments, rate: number): Chore[] {
    const { momentum, epsilon } = this.#settings;
    const { value, gradient } = parameter;
    const width = FLOAT * value.columns;
    const chore = (skipped: number, rows: number, count: number, width: number): Chore => [
      "adam",
      addressOf(value) + skipped,
      addressOf(gradient) + skipped,
      addressOf(mean) + skipped,
      addressOf(square) + skipped,
      rows,
      count,
      width,
      rate,
      momentum,
      SQUARE_DECAY,
      epsilon,
    ];
    const count = usedRows(parameter);
    const half = count * value.columns < LEAST_HALVED ? count : count >> 1;
    return (half < count ? [[0, half], [half, count - half]] : [[0, count]]).map(([first, count]) =>
      parameter instanceof LookupTable
        ? chore(0, parameter.touchedRows.byteOffset + FLOAT * first, count, width)
        : chore(first * width, 0, 1, count * width)
    );
  }
}

function usedRows(parameter: Parameter): number {
  return parameter instanceof LookupTable ? parameter.touchedCount : parameter.value.rows;
}
