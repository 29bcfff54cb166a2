// The routines written out in float64, straight from their definitions, and a check of the back end against them.
import { assert, assertEquals } from "@std/assert";
import { Matrix } from "../../blas/matrix.ts";
import { axpy, gemm, gemv, gemvTransposed, ger, prepareGemv, prepareGer } from "../../blas/operations.ts";
import { Random } from "../../nets/random.ts";

const GUARD = 777;
const random = new Random(1);

/** Random numbers at an odd offset in a buffer, between guard values. */
function guarded(length: number) {
  const view = new Float32Array(length + 6).fill(GUARD).subarray(3, 3 + length);
  for (let i = 0; i < length; i++) view[i] = 2 * random.uniform() - 1;
  return view;
}

function guardedMatrix(rows: number, columns: number) {
  return new Matrix(rows, columns, guarded(rows * columns));
}

function sum(count: number, term: (k: number) => number) {
  return Array.from({ length: count }, (_, k) => term(k)).reduce((total, value) => total + value, 0);
}

function check(what: string, result: Float32Array, expected: (i: number) => number, call: () => void) {
  const wanted = Array.from(result, (_, i) => expected(i));
  call();
  const wrong = wanted.findIndex((value, i) => !(Math.abs(value - result[i]) < 1e-5));
  assert(wrong < 0, `${what}: element ${wrong} is ${result[wrong]}, not ${wanted[wrong]}`);
  const whole = new Float32Array(result.buffer);
  assertEquals(
    [...whole.subarray(0, 3), ...whole.subarray(-3)],
    Array(6).fill(GUARD),
    `${what} wrote outside`,
  );
}

/** Checks every routine for a matrix of this shape. */
export function checkShape(rows: number, columns: number) {
  const [a, x, y] = [guardedMatrix(rows, columns), guarded(columns), guarded(rows)];
  const at = (row: number, column: number) => a.data[row * columns + column];
  const product = (i: number) => 0.5 * sum(columns, (k) => at(i, k) * x[k]) - 0.25 * y[i];
  const transposed = (j: number) => 0.5 * sum(rows, (k) => at(k, j) * y[k]) - 0.25 * x[j];
  const updated = (i: number) => a.data[i] + 0.5 * y[Math.floor(i / columns)] * x[i % columns];
  check(`gemv ${a.shape}`, y, product, () => gemv(0.5, a, x, -0.25, y));
  check(`gemvTransposed ${a.shape}`, x, transposed, () => gemvTransposed(0.5, a, y, -0.25, x));
  check(`ger ${a.shape}`, a.data, updated, () => ger(0.5, y, x, a));
  for (const vector of [a.data, x, y]) vector.set(guarded(vector.length));
  check(`prepared gemv ${a.shape}`, y, product, () => prepareGemv(false, a, x, -0.25, y)(0.5));
  check(`prepared gemvTransposed ${a.shape}`, x, transposed, () => prepareGemv(true, a, y, -0.25, x)(0.5));
  check(`prepared ger ${a.shape}`, a.data, updated, () => prepareGer(y, x, a)(0.5));
  const other = guarded(columns);
  check(`axpy ${columns}`, other, (i) => other[i] + 0.5 * x[i], () => axpy(0.5, x, other));
  checkGemm(rows, (rows + columns) % 5, columns);
}

function checkGemm(rows: number, inner: number, columns: number) {
  for (const transposes of ["NN", "NT", "TN", "TT"] as const) {
    const [flipA, flipB] = [...transposes].map((letter) => letter === "T");
    const a = flipA ? guardedMatrix(inner, rows) : guardedMatrix(rows, inner);
    const b = flipB ? guardedMatrix(columns, inner) : guardedMatrix(inner, columns);
    const c = guardedMatrix(rows, columns);
    const at = (m: Matrix, flip: boolean, i: number, j: number) => flip ? m.row(j)[i] : m.row(i)[j];
    const expected = (i: number) =>
      2 * sum(inner, (k) => at(a, flipA, Math.floor(i / columns), k) * at(b, flipB, k, i % columns)) +
      c.data[i] / 2;
    check(`gemm ${transposes} ${c.shape}`, c.data, expected, () => gemm(transposes, 2, a, b, 0.5, c));
  }
}

/** Checks all shapes up to 17x17, empty ones too. */
export function checkSmallShapes() {
  for (let rows = 0; rows <= 17; rows++) {
    for (let columns = 0; columns <= 17; columns++) checkShape(rows, columns);
  }
}
