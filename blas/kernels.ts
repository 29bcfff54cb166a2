import type { Matrix, Vector } from "./matrix.ts";

/** The BLAS routines that the networks use. They check nothing: call them through `operations.ts`. */
export interface Kernels {
  /** y = alpha op(A) x + beta y */
  gemv(transpose: boolean, alpha: number, a: Matrix, x: Vector, beta: number, y: Vector): void;
  /** A += alpha x yᵀ */
  ger(alpha: number, x: Vector, y: Vector, a: Matrix): void;
  /** C = alpha op(A) op(B) + beta C */
  gemm(
    transposeA: boolean,
    transposeB: boolean,
    alpha: number,
    a: Matrix,
    b: Matrix,
    beta: number,
    c: Matrix,
  ): void;
  /** y += alpha x */
  axpy(alpha: number, x: Vector, y: Vector): void;
}
