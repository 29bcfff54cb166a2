// A choice network's hidden layer when it is not learning. It gives what the pass on the tape would, but records
// nothing and reuses its memory.
import type { Matrix } from "../../blas/matrix.ts";
import type { Encoded } from "./question.ts";
import type { Symbols } from "./symbols.ts";

/** Scores traits through the hidden layer. */
export class HiddenPass {
  readonly #sums: Float64Array;
  /** The units that are on, as most are not. */
  readonly #active: Int32Array;
  #scores = new Float32Array(0);

  constructor(
    private readonly cues: Symbols,
    private readonly inputs: Matrix,
    private readonly traits: Symbols,
    private readonly outputs: Matrix,
  ) {
    this.#sums = new Float64Array(inputs.columns);
    this.#active = new Int32Array(inputs.columns);
  }

  /** An array that starts with a score for each of the question's traits. The next call overwrites it. */
  score({ cues, traits }: Encoded): Float32Array {
    if (this.#scores.length < traits.length) this.#scores = new Float32Array(2 * traits.length);
    const count = this.#activate(cues);
    const sums = this.#sums, active = this.#active, scores = this.#scores;
    const { columns, data: weights } = this.outputs;
    const { rowOf } = this.traits;
    for (let place = 0; place < traits.length; place++) {
      const row = rowOf[traits[place]] * columns;
      let score = 0;
      for (let i = 0; row >= 0 && i < count; i++) score += sums[active[i]] * weights[row + active[i]];
      scores[place] = score;
    }
    return scores;
  }

  /** Sums each unit's inputs, and returns how many units are on. */
  #activate(cues: ArrayLike<number>): number {
    const { columns, data: weights } = this.inputs;
    const rows: number[] = [];
    for (let i = 0; i < cues.length; i++) {
      const row = this.cues.rowOf[cues[i]];
      if (row >= 0) rows.push(row * columns);
    }
    const sums = this.#sums.fill(0);
    let next = 0;
    // Four rows at a time, so that their memory is fetched side by side.
    for (; next + 4 <= rows.length; next += 4) {
      const a = rows[next], b = rows[next + 1], c = rows[next + 2], d = rows[next + 3];
      for (let unit = 0; unit < columns; unit++) {
        sums[unit] += weights[a + unit] + weights[b + unit] + weights[c + unit] + weights[d + unit];
      }
    }
    for (; next < rows.length; next++) {
      for (let unit = 0; unit < columns; unit++) sums[unit] += weights[rows[next] + unit];
    }
    let count = 0;
    for (let unit = 0; unit < columns; unit++) {
      this.#active[count] = unit;
      count += +(sums[unit] > 0);
    }
    return count;
  }
}
