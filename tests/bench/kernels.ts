// Where OpenBLAS overtakes the portable kernels, and that its time for each element has no step as sizes grow.
import { backend } from "../../blas/backend.ts";
import { Matrix } from "../../blas/matrix.ts";
import { gemv, ger } from "../../blas/operations.ts";
import { formatTable } from "../../tasks/terminal.ts";
import { onPortable } from "../support/backends.ts";
import type { Benchmark } from "./measure.ts";

const SIZES = [8, 16, 32, 64, 80, 96, 112, 128, 192, 256];

/** Nanoseconds for each element of the matrix, in the best of several rounds. */
function timePerElement(size: number, call: () => void) {
  const calls = Math.ceil(2e6 / size ** 2);
  return Math.min(...Array.from({ length: 9 }, () => {
    const start = performance.now();
    for (let i = 0; i < calls; i++) call();
    return 1e6 * (performance.now() - start) / calls / size ** 2;
  }));
}

const benchmark: Benchmark = {
  operands: "",
  description: "sgemv and sger on square matrices, against the portable kernels",
  run() {
    const rows = SIZES.map((size) => {
      const [a, x, y] = [new Matrix(size, size), new Float32Array(size).fill(1), new Float32Array(size)];
      const cells = [() => gemv(1, a, x, 0, y), () => ger(1e-3, x, x, a)].flatMap((call) => {
        const [native, portable] = [timePerElement(size, call), onPortable(() => timePerElement(size, call))];
        return [native.toFixed(3), (portable / native).toFixed(1)];
      });
      return [`${size}x${size}`, ...cells];
    });
    console.log(backend().configuration ?? backend().name);
    console.log(
      formatTable([["", "sgemv ns/element", "times faster", "sger ns/element", "times faster"], ...rows]),
    );
    return Promise.resolve();
  },
};

export default benchmark;
