// Layers that pick, pool and join rows. Looking up embeddings is picking rows of a table.
import { addressOf, FLOAT } from "../../blas/simd/memory.ts";
import { LookupTable } from "../parameters.ts";
import type { Tape, Tensor } from "../tape.ts";

/** Rows of a tensor that are added to those of a new one, each times a factor. */
class Links {
  readonly #source: Tensor;
  /** Where the lists of both rows and of the factors start, counted in numbers. */
  readonly #from: number;
  readonly #to: number;
  readonly #factors: number;
  readonly #words: Int32Array;
  readonly #floats: Float32Array;
  #count = 0;

  constructor(private readonly tape: Tape, source: Tensor, most: number) {
    this.#source = tape.enter(source);
    this.#from = tape.reserve(3 * most) / FLOAT;
    this.#to = this.#from + most;
    this.#factors = this.#to + most;
    this.#words = tape.slab.words;
    this.#floats = tape.slab.floats;
  }

  /** Nothing comes from a negative row. */
  add(from: number, to: number, factor: number): void {
    if (from < 0) return;
    const { value } = this.#source;
    if (!(from < value.rows)) throw new RangeError(`a ${value.shape} matrix has no row ${from}`);
    const nth = this.#count++;
    this.#words[this.#from + nth] = from;
    this.#words[this.#to + nth] = to;
    this.#floats[this.#factors + nth] = factor;
  }

  /** The new tensor, of so many rows. */
  sum(rows: number): Tensor {
    const { tape } = this;
    const source = this.#source, count = this.#count, width = FLOAT * source.value.columns;
    const from = FLOAT * this.#from, to = FLOAT * this.#to, factors = FLOAT * this.#factors;
    const output = tape.tensor(rows, source.value.columns);
    const { addLinked } = tape.slab.routines;
    addLinked(addressOf(source.value), from, addressOf(output.value), to, factors, count, width);
    tape.record(() => {
      addLinked(addressOf(output.gradient), to, addressOf(source.gradient), from, factors, count, width);
      if (!(source instanceof LookupTable)) return;
      for (let nth = 0; nth < count; nth++) source.touch(this.#words[this.#from + nth]);
    });
    return output;
  }
}

/** Row i of the output is row `indices[i]` of `source`, or zeros where the index is negative. */
export function pickRows(tape: Tape, source: Tensor, indices: ArrayLike<number>): Tensor {
  const links = new Links(tape, source, indices.length);
  for (let row = 0; row < indices.length; row++) links.add(indices[row], row, 1);
  return links.sum(indices.length);
}

/**
 * Row i of the output is the sum or mean of the rows of `source` listed in `groups[i]`, negatives aside. If the tape has a
 * source of noise, a share of them is `dropped`.
 */
export function poolRows(
  tape: Tape,
  source: Tensor,
  groups: readonly ArrayLike<number>[],
  pooling: "sum" | "mean" = "sum",
  dropped = 0,
): Tensor {
  const links = new Links(tape, source, groups.reduce((sum, { length }) => sum + length, 0));
  const noise = dropped > 0 && tape.noise;
  for (let row = 0; row < groups.length; row++) {
    const group = groups[row];
    const factor = pooling === "mean" ? 1 / group.length : 1;
    for (let i = 0; i < group.length; i++) {
      if (!noise || noise.uniform() >= dropped) links.add(group[i], row, factor);
    }
  }
  return links.sum(groups.length);
}

/** A view of `count` rows of a tensor, from `first` on. */
export function rowRange({ value, gradient }: Tensor, first: number, count: number): Tensor {
  return {
    value: value.rowRange(first, count),
    gradient: gradient.rows > 0 ? gradient.rowRange(first, count) : gradient,
  };
}

/** Puts tensors with the same number of rows side by side. */
export function joinColumns(tape: Tape, ...given: Tensor[]): Tensor {
  const parts = given.map((part, at) => at === 0 ? tape.enter(part) : tape.bring(part));
  const { rows } = parts[0].value;
  if (parts.some(({ value }) => value.rows !== rows)) {
    throw new RangeError(`cannot join ${parts.map(({ value }) => value.shape).join(" and ")} side by side`);
  }
  const output = tape.result(rows, parts.reduce((sum, { value }) => sum + value.columns, 0));
  const [{ addStrided, copyStrided }, stride] = [tape.slab.routines, FLOAT * output.value.columns];
  let end = 0;
  for (const { value, gradient } of parts) {
    const [start, width] = [end, FLOAT * value.columns];
    copyStrided(addressOf(value), width, addressOf(output.value) + start, stride, rows, width);
    tape.record(() =>
      addStrided(addressOf(output.gradient) + start, stride, addressOf(gradient), width, rows, width)
    );
    end += width;
  }
  return output;
}
