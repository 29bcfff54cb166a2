// The portable back end. A routine runs in the slab of its largest operand, and the others are copied there.
import type { Kernels, Prepared } from "../kernels.ts";
import type { Vector } from "../matrix.ts";
import { FLOAT, inCacheLines, SCRATCH_BYTES, Slab, slabOf } from "./memory.ts";
import type { Routines } from "./routines.ts";

/** With fewer rows than this, transposing B costs more than it saves. */
const ROWS_TO_TRANSPOSE = 16;

/** A routine over three addresses: two operands that it reads, and one that it changes. */
type Call = (
  routines: Routines,
  alpha: number,
  first: number,
  second: number,
  result: number,
  spare: number,
) => void;

/** Where routines run whose operands lie in no slab, or do not fit its scratch area. */
let overflow: Slab | undefined;

/** Kernels that need no library and no permission. */
export const simdKernels: Kernels = {
  gemv: (transpose, alpha, a, x, beta, y) =>
    run(gemv(transpose, a.rows, a.columns, beta), alpha, a.data, x, y),
  ger: (alpha, x, y, a) => run(ger(a.rows, a.columns), alpha, x, y, a.data),
  axpy: (alpha, x, y) => run(axpy(y.length), alpha, x, x, y),

  gemm(transposeA, transposeB, alpha, a, b, beta, { rows, columns, data }) {
    const inner = transposeA ? a.rows : a.columns;
    const [rowStep, innerStep] = transposeA ? [FLOAT, a.columns * FLOAT] : [a.columns * FLOAT, FLOAT];
    const width = columns * FLOAT;
    const byDots = transposeB && !transposeA && rows < ROWS_TO_TRANSPOSE;
    const transposes = transposeB && !byDots;
    const call: Call = (routines, alpha, a, b, c, spare) => {
      routines.scale(beta, c, rows * width);
      if (transposes) routines.transpose(b, spare, columns, inner * FLOAT);
      if (!byDots) {
        return routines.gemm(alpha, a, rowStep, innerStep, transposes ? spare : b, c, rows, inner, width);
      }
      for (let row = 0; row < rows; row++) {
        routines.addDots(alpha, b, a + row * rowStep, c + row * width, columns, rowStep);
      }
    };
    run(call, alpha, a.data, b.data, data, transposes ? b.data.byteLength : 0);
  },

  prepared: {
    gemv: (transpose, a, x, beta, y) => prepare(gemv(transpose, a.rows, a.columns, beta), a.data, x, y),
    ger: (x, y, a) => prepare(ger(a.rows, a.columns), x, y, a.data),
    axpy: (x, y) => prepare(axpy(y.length), x, x, y),
  },
};

function gemv(transpose: boolean, rows: number, columns: number, beta: number): Call {
  const width = columns * FLOAT;
  return (routines, alpha, a, x, y) => {
    if (beta !== 1) routines.scale(beta, y, transpose ? width : rows * FLOAT);
    if (transpose) routines.addRows(alpha, a, width, x, FLOAT, y, rows, width);
    else routines.addDots(alpha, a, x, y, rows, width);
  };
}

function ger(rows: number, columns: number): Call {
  return (routines, alpha, x, y, a) => routines.ger(alpha, x, y, a, rows, columns * FLOAT);
}

function axpy(length: number): Call {
  return (routines, alpha, x, _, y) => routines.axpy(alpha, x, y, length * FLOAT);
}

function prepare(call: Call, first: Vector, second: Vector, result: Vector): Prepared {
  const slab = slabOf(result);
  if (!slab || slabOf(first) !== slab || slabOf(second) !== slab) {
    return (alpha) => run(call, alpha, first, second, result);
  }
  const [{ routines }, a, b, c] = [slab, first.byteOffset, second.byteOffset, result.byteOffset];
  return (alpha) => call(routines, alpha, a, b, c, 0);
}

/** The first `spareBytes` of the scratch area are the call's own. */
function run(call: Call, alpha: number, first: Vector, second: Vector, result: Vector, spareBytes = 0): void {
  const operands = [first, second, result];
  const slab = slabToRunIn(operands, spareBytes);
  const { floats } = slab;
  let free = inCacheLines(spareBytes);
  const [a, b, c] = operands.map((operand) => {
    if (slabOf(operand) === slab) return operand.byteOffset;
    floats.set(operand, free / FLOAT);
    free += inCacheLines(operand.byteLength);
    return free - inCacheLines(operand.byteLength);
  });
  call(slab.routines, alpha, a, b, c, 0);
  if (slabOf(result) !== slab) result.set(floats.subarray(c / FLOAT, c / FLOAT + result.length));
}

function slabToRunIn(operands: Vector[], spareBytes: number): Slab {
  const bytesOutside = (slab?: Slab) =>
    operands.reduce(
      (sum, operand) => slab && slabOf(operand) === slab ? sum : sum + inCacheLines(operand.byteLength),
      inCacheLines(spareBytes),
    );
  const own = slabOf(
    operands.reduce((largest, operand) => operand.length > largest.length ? operand : largest),
  );
  if (own && bytesOutside(own) <= SCRATCH_BYTES) return own;
  (overflow ??= new Slab()).reach(bytesOutside());
  return overflow;
}
