// Scores every item of a sequence as the parent of every other, by a biaffine product (Dozat and Manning 2017).
import { type Parameters, zeros } from "../parameters.ts";
import type { Tape, Tensor } from "../tape.ts";
import { dropout, relu } from "./elementwise.ts";
import { dotRows, Linear } from "./linear.ts";
import { rowRange } from "./rows.ts";

/** Distances on each side fall into so many bands, which widen as they go. */
const BANDS = 10;

/** Gives each item a score for each parent, and for being the root. */
export class Arcs {
  readonly #child: Linear;
  readonly #parent: Linear;
  readonly #wanted: Linear;
  readonly #distance: Linear;

  /** Declares the layer's parameters under `name`. Items are compared through `size` numbers. */
  constructor(parameters: Parameters, name: string, inputs: number, size: number, readonly dropped: number) {
    this.#child = new Linear(parameters, `${name}.child`, inputs, size);
    this.#parent = new Linear(parameters, `${name}.parent`, inputs, size);
    this.#wanted = new Linear(parameters, `${name}.wanted`, size, size, zeros);
    this.#distance = new Linear(parameters, `${name}.distance`, size, 2 * BANDS + 1);
  }

  /**
   * A square tensor for each sequence of `items`, whose `lengths` are given. Row i has the scores of i's parents, and
   * on the diagonal that of i being the root.
   */
  forward(tape: Tape, items: Tensor, lengths: readonly number[]): Tensor[] {
    const [children, parents] = [this.#child, this.#parent].map((layer) =>
      dropout(tape, relu(tape, layer.forward(tape, items)), this.dropped)
    );
    const wanted = this.#wanted.forward(tape, children);
    const distances = this.#distance.forward(tape, children);
    let end = 0;
    return lengths.map((length) => {
      const first = (end += length) - length;
      const own = (tensor: Tensor) => rowRange(tensor, first, length);
      const scores = dotRows(tape, own(wanted), own(parents));
      const byDistance = own(distances);
      forEachArc(length, (arc, band) => scores.value.data[arc] += byDistance.value.data[band]);
      tape.record(() =>
        forEachArc(length, (arc, band) => byDistance.gradient.data[band] += scores.gradient.data[arc])
      );
      return scores;
    });
  }
}

function forEachArc(length: number, action: (arc: number, band: number) => void): void {
  for (let child = 0; child < length; child++) {
    const middle = child * (2 * BANDS + 1) + BANDS;
    for (let parent = 0; parent < length; parent++) {
      const distance = Math.abs(parent - child);
      const band = distance < 6 ? distance : Math.min(BANDS, 35 - Math.clz32(distance - 2));
      action(child * length + parent, parent < child ? middle - band : middle + band);
    }
  }
}
