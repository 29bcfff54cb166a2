// OpenBLAS calls with cached addresses. Passing a typed array costs about 25 ns more than passing its address,
// which adds up in a network that makes seven calls for each word.
import { GER_BLOCK, type Prepared, type PreparedKernels } from "../kernels.ts";
import type { Vector } from "../matrix.ts";
import { FLOAT, slabOf } from "../simd/memory.ts";
import { NO_TRANSPOSE, ROW_MAJOR, symbolTable, TRANSPOSE } from "./symbols.ts";

/** An address is never kept alone: its memory lives as long as the call that uses it. */
const operandsOf = new WeakMap<Prepared, Vector[]>();

/** Binds a library that has already been checked. Needs `--allow-ffi` without a path. */
export function openPrepared(path: string): PreparedKernels {
  const { symbols } = Deno.dlopen(path, symbolTable("pointer"));
  const [sgemv, sger, saxpy] = [symbols.cblas_sgemv!, symbols.cblas_sger!, symbols.cblas_saxpy!];
  return {
    gemv(transpose, { rows, columns, data }, x, beta, y) {
      const op = transpose ? TRANSPOSE : NO_TRANSPOSE;
      return withAddresses([data, x, y], (a, x, y) => (alpha) => {
        sgemv(ROW_MAJOR, op, rows, columns, alpha, a, columns, x, 1, beta, y, 1);
      });
    },
    ger(x, y, { rows, columns, data }) {
      // The columns that `sger` would take singly go through a SIMD routine, which rounds alike.
      const slab = slabOf(data);
      const isShared = slab && slabOf(x) === slab && slabOf(y) === slab;
      const rest = isShared && columns > GER_BLOCK && columns % 4 === 0 ? columns % GER_BLOCK : 0;
      const whole = columns - rest;
      const [xAt, yAt, aAt] = [x, y.subarray(whole), data.subarray(whole)].map(({ byteOffset }) =>
        byteOffset
      );
      const gerStrip = slab?.routines.gerStrip;
      return withAddresses([x, y, data], (x, y, a) => (alpha) => {
        sger(ROW_MAJOR, rows, whole, alpha, x, 1, y, 1, a, columns);
        if (rest > 0) gerStrip!(alpha, xAt, yAt, aAt, columns * FLOAT, rows, rest * FLOAT);
      });
    },
    axpy(x, y) {
      const { length } = y;
      return withAddresses([x, y], (x, y) => (alpha) => saxpy(length, alpha, x, 1, y, 1));
    },
  };
}

function withAddresses(operands: Vector[], bind: (...addresses: Deno.PointerValue[]) => Prepared): Prepared {
  const call = bind(...operands.map(addressOf));
  operandsOf.set(call, operands);
  return call;
}

function addressOf({ buffer, byteOffset, length }: Vector): Deno.PointerValue {
  // Asking for `buffer` moves a small array out of V8's heap, where the collector could relocate it.
  return Deno.UnsafePointer.of(new Float32Array(buffer as ArrayBuffer, byteOffset, length));
}
