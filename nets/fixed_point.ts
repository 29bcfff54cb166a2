// Matrices as small whole numbers, each row times a power of two. Exported models store their tensors so where
// that loses nothing.
import { Matrix } from "../blas/matrix.ts";

/** The width of a whole number. */
export type Bits = 8 | 16;

/** Element (r, c) is `integers[r * columns + c] * 2 ** exponents[r]`. */
export interface FixedPoint {
  integers: Int8Array | Int16Array;
  exponents: Int8Array;
}

/** Keeps every step a normal float32. */
const LEAST_EXPONENT = -100;

/** The nearest matrix that whole numbers of this width can hold. */
export function rounded(matrix: Matrix, bits: Bits): Matrix {
  return fromFixedPoint(toFixedPoint(matrix, bits), matrix.columns);
}

/** The narrowest form that holds a matrix exactly, if there is one. */
export function exactFixedPoint(matrix: Matrix): FixedPoint | undefined {
  for (const bits of [8, 16] as const) {
    const fixed = toFixedPoint(matrix, bits);
    // The bits are compared, since -0 is not 0.
    const [given, back] = [matrix, fromFixedPoint(fixed, matrix.columns)]
      .map(({ data }) => new Int32Array(data.buffer, data.byteOffset, data.length));
    let same = 0;
    while (same < given.length && given[same] === back[same]) same++;
    if (same === given.length) return fixed;
  }
}

/** The matrix that the numbers stand for. */
export function fromFixedPoint({ integers, exponents }: FixedPoint, columns: number): Matrix {
  const matrix = new Matrix(exponents.length, columns);
  const { data } = matrix;
  data.set(integers);
  for (let row = 0, at = 0; row < exponents.length; row++) {
    for (const [end, step] = [at + columns, 2 ** exponents[row]]; at < end; at++) data[at] *= step;
  }
  return matrix;
}

function toFixedPoint({ rows, columns, data }: Matrix, bits: Bits): FixedPoint {
  const integers = bits === 8 ? new Int8Array(data.length) : new Int16Array(data.length);
  const exponents = new Int8Array(rows);
  const largestInteger = 2 ** (bits - 1) - 1;
  for (let row = 0, start = 0; row < rows; row++, start += columns) {
    let largest = 0;
    for (let at = start; at < start + columns; at++) largest = Math.max(largest, Math.abs(data[at]));
    exponents[row] = Math.max(LEAST_EXPONENT, Math.ceil(Math.log2(largest / largestInteger)));
    const steps = 2 ** -exponents[row];
    for (let at = start; at < start + columns; at++) integers[at] = Math.floor(data[at] * steps + 0.5);
  }
  return { integers, exponents };
}
