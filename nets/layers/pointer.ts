// Points from one item of a sequence to another by relative position: pick a side, walk that way, and stop at
// the first item that fits. No weight belongs to a distance, so it reaches further than it was trained to.
import type { Matrix } from "../../blas/matrix.ts";
import { logistic } from "../logistic.ts";
import type { Parameters } from "../parameters.ts";
import type { Tape, Tensor } from "../tape.ts";
import { dotRows, Linear } from "./linear.ts";
import { softmax, softmaxLoss } from "./softmax.ts";

/** The target of an item that points at no other. */
export const NOWHERE = -1;

/** The sides, as steps: nowhere, left and right. */
const SIDES = [0, -1, 1];

/** What walks: a vector in each row, and the item from which it sets out. */
export interface Walkers {
  vectors: Tensor;
  starts: readonly number[];
}

/** Gives each item, or each of some `Walkers`, a distribution over the others. */
export class Pointer {
  readonly #side: Linear;
  readonly #wanted: Linear;
  readonly #offered: Linear;

  /** Declares the layer's parameters under `name`. Items are compared through `size` numbers. */
  constructor(parameters: Parameters, name: string, inputs: number, size: number) {
    this.#side = new Linear(parameters, `${name}.side`, inputs, SIDES.length);
    this.#wanted = new Linear(parameters, `${name}.wanted`, inputs, size);
    this.#offered = new Linear(parameters, `${name}.offered`, inputs, size);
  }

  /**
   * The negative log likelihood that each row of `items` points at the row `targets` gives. Adds its
   * gradients. A walk ends at its target, so the rows may hold several sequences.
   */
  loss(tape: Tape, items: Tensor, targets: readonly number[], walkers?: Walkers): number {
    const { vectors = items, starts = [...targets.keys()] } = walkers ?? {};
    const sides = targets.map((target, row) => target === NOWHERE ? 0 : target < starts[row] ? 1 : 2);
    let loss = softmaxLoss(tape, this.#side.forward(tape, vectors), sides);
    const fits = this.#fits(tape, vectors, items);
    targets.forEach((target, row) => {
      const step = SIDES[sides[row]];
      for (let other = starts[row]; step !== 0 && other !== target;) {
        other += step;
        const at = row * fits.value.columns + other;
        const fit = fits.value.data[at];
        loss -= Math.log(logistic(other === target ? fit : -fit));
        if (tape.learning) fits.gradient.data[at] += logistic(fit) - +(other === target);
      }
    });
    return loss;
  }

  /** For one sequence, the probability that each row points at each. Its own start stands for nowhere. */
  probabilities(tape: Tape, items: Tensor, walkers?: Walkers): Matrix {
    const vectors = walkers?.vectors ?? items;
    const sides = this.#side.forward(tape, vectors).value;
    const fits = this.#fits(tape, vectors, items).value;
    for (let row = 0; row < fits.rows; row++) {
      const [chances, line] = [sides.row(row), fits.row(row)];
      softmax(chances, chances);
      const start = walkers?.starts[row] ?? row;
      line[start] = chances[0];
      for (const side of [1, 2]) {
        let walking = chances[side];
        for (let other = start + SIDES[side]; other >= 0 && other < fits.columns; other += SIDES[side]) {
          walking -= line[other] = walking * logistic(line[other]);
        }
      }
    }
    return fits;
  }

  #fits(tape: Tape, vectors: Tensor, items: Tensor): Tensor {
    return dotRows(tape, this.#wanted.forward(tape, vectors), this.#offered.forward(tape, items));
  }
}
