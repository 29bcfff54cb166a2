// The functions of the WebAssembly module, as the .as files beside this one define them.
import { toUint8Array } from "npm:js-base64@3.9.11";
import { BINARY } from "./binary.ts";

/** A vector's `byteOffset` in the memory that the routines were started on. */
export type Address = number;
/** A size or a stride. */
type Bytes = number;

/** The routines of one memory. They check nothing. */
// deno-fmt-ignore
export interface Routines {
  scale(beta: number, y: Address, size: Bytes): void;
  axpy(alpha: number, x: Address, y: Address, size: Bytes): void;
  ger(alpha: number, x: Address, y: Address, a: Address, rows: number, width: Bytes): void;
  gerStrip(alpha: number, x: Address, y: Address, a: Address, stride: Bytes, rows: number, width: Bytes): void;
  addDots(alpha: number, a: Address, x: Address, y: Address, rows: number, width: Bytes): void;
  addRows(alpha: number, a: Address, stride: Bytes, x: Address, step: Bytes, y: Address, rows: number,
    width: Bytes): void;
  gemm(alpha: number, a: Address, rowStep: Bytes, innerStep: Bytes, b: Address, c: Address, rows: number,
    inner: number, width: Bytes): void;
  transpose(a: Address, b: Address, rows: number, width: Bytes): void;

  remember(state: Address, decay: number, layer: Address, size: Bytes): void;
  piecewise(pieces: Address, shift: number, net: Address, layer: Address, size: Bytes): void;
  compare(target: Address, layer: Address, delta: Address, size: Bytes): number;
  throughLogistic(blame: Address, layer: Address, delta: Address, size: Bytes): void;
  addCoasted(weights: Address, velocity: Address, coasted: number, net: Address, size: Bytes): void;
  learnCoasted(weights: Address, velocity: Address, coasted: number, kept: number, rate: number, delta: Address,
    size: Bytes): void;

  copy(x: Address, y: Address, size: Bytes): void;
  rectify(x: Address, y: Address, size: Bytes): void;
  throughRectifier(y: Address, dy: Address, dx: Address, size: Bytes): void;
  squash(x: Address, y: Address, size: Bytes): void;
  throughSquash(y: Address, dy: Address, dx: Address, size: Bytes): void;
  excite(x: Address, y: Address, size: Bytes, margin: number): void;
  throughExcitation(y: Address, dy: Address, dx: Address, size: Bytes): void;
  blend(old: Address, next: Address, step: number, y: Address, size: Bytes): void;
  addKept(x: Address, y: Address, size: Bytes, share: number, seed: number): void;
  addStrided(x: Address, xStride: Bytes, y: Address, yStride: Bytes, rows: number, width: Bytes): void;
  copyStrided(x: Address, xStride: Bytes, y: Address, yStride: Bytes, rows: number, width: Bytes): void;
  clampStrided(x: Address, xStride: Bytes, y: Address, yStride: Bytes, rows: number, width: Bytes): void;
  addLinked(x: Address, xRows: Address, y: Address, yRows: Address, factors: Address, count: number,
    width: Bytes): void;
  highest(x: Address, size: Bytes): number;
  exponentials(x: Address, shift: number, least: number, y: Address, size: Bytes): number;
  shift(amount: number, y: Address, size: Bytes): void;
  advanceCells(gates: Address, inputs: Address, before: Address, cells: Address, outputs: Address,
    width: Bytes): void;
  retraceCells(gates: Address, before: Address, cells: Address, dOutputs: Address, dCarried: Address,
    dCells: Address, width: Bytes): void;
  adam(values: Address, gradients: Address, means: Address, squares: Address, rows: Address, count: number,
    width: Bytes, rate: number, momentum: number, decay: number, epsilon: number): void;
  coast(values: Address, gradients: Address, velocities: Address, size: Bytes, rate: number,
    momentum: number): void;
  sumPaths(scores: Address, weights: Address, chances: Address, totals: Address, lengths: Address, count: number,
    width: Bytes, layout: Address, steps: Address, expected: Address, work: Address): void;

  improveMargins(examples: Address, order: Address, count: number, weights: Address, noEvidence: number,
    softness: number): number;
}

let compiled: WebAssembly.Module | undefined;

/** Starts the routines on a memory. */
export function routinesOn(memory: WebAssembly.Memory): Routines {
  compiled ??= new WebAssembly.Module(toUint8Array(BINARY) as Uint8Array<ArrayBuffer>);
  // Copied, since V8 looks an instance's own exports up slowly.
  return { ...new WebAssembly.Instance(compiled, { env: { memory } }).exports } as unknown as Routines;
}
