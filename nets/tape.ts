// Reverse-mode differentiation over whole batches. A layer computes its output and records its backward step.
import { Matrix } from "../blas/matrix.ts";
import { axpy } from "../blas/operations.ts";
import { FLOAT, inCacheLines, type Slab, slabFor, slabOf } from "../blas/simd/memory.ts";
import type { Address } from "../blas/simd/routines.ts";
import type { Random } from "./random.ts";

/** Values, one example a row, with the gradient of the loss for each. Backward steps add to gradients. */
export interface Tensor {
  /** The numbers themselves. */
  readonly value: Matrix;
  /** The loss's gradient for each. It is empty on a tape that is not learning. */
  readonly gradient: Matrix;
}

const NO_GRADIENT = new Matrix(0, 0);
const FIRST_BLOCK_BYTES = 2 ** 14;

/** A tape's memory in one slab: blocks that every pass goes through in the same order. */
class Arena {
  /** The pass that last used it. */
  pass = 0;
  readonly #blocks: { start: Address; end: Address }[] = [];
  #next = 0;
  #free = 0;
  #end = 0;

  rewind(pass: number): void {
    this.pass = pass;
    this.#next = this.#free = this.#end = 0;
  }

  take(slab: Slab, bytes: number): Address {
    while (this.#free + bytes >= this.#end) {
      if (this.#next === this.#blocks.length) {
        const size = bytes +
          this.#blocks.reduce((sum, { start, end }) => sum + end - start, FIRST_BLOCK_BYTES);
        const start = slab.reserve(size / FLOAT);
        this.#blocks.push({ start, end: start + size });
      }
      ({ start: this.#free, end: this.#end } = this.#blocks[this.#next++]);
    }
    return (this.#free += bytes) - bytes;
  }
}

/**
 * Records a forward pass and replays it backwards. It owns the pass's memory, which the next pass reuses. That lies
 * beside the network's parameters, and lasts as long as they do, so keep one tape for all passes.
 */
export class Tape {
  readonly #arenas = new WeakMap<Slab, Arena>();
  #slab: Slab | undefined;
  #arena: Arena | undefined;
  #pass = 0;
  #steps: (() => void)[] = [];
  #learning = false;
  #noise: Random | undefined;

  /** Whether gradients are kept. */
  get learning(): boolean {
    return this.#learning;
  }

  /** The source of dropout's masks, or nothing when dropout is off. */
  get noise(): Random | undefined {
    return this.#noise;
  }

  /** Where new tensors lie. */
  get slab(): Slab {
    return this.#slab ??= slabFor(0);
  }

  /** Starts a pass that only predicts. Tensors of earlier passes must no longer be used. */
  startPredicting(): this {
    if (this.#steps.length > 0) this.#steps = [];
    this.#arena = undefined;
    this.#pass++;
    this.#learning = false;
    this.#noise = undefined;
    return this;
  }

  /** Starts a pass that `backward` can replay, with dropout if `noise` is given. */
  startLearning(noise?: Random): this {
    this.startPredicting();
    this.#learning = true;
    this.#noise = noise;
    return this;
  }

  /** Goes on in a tensor's slab, so that kernels reach it together with new tensors. One that has none is brought here. */
  enter(tensor: Tensor): Tensor {
    const slab = slabOf(tensor.value.data);
    if (slab && slab !== this.#slab) [this.#slab, this.#arena] = [slab, undefined];
    return this.bring(tensor);
  }

  /** A tensor itself if it lies in the tape's slab, and otherwise a copy that passes its gradient on. */
  bring(tensor: Tensor): Tensor {
    const { value, gradient } = tensor;
    const learns = this.#learning && gradient.data.length === value.data.length;
    const isHere = slabOf(value.data) === this.slab;
    if (isHere && (!this.#learning || learns && slabOf(gradient.data) === this.slab)) return tensor;
    const copy = this.result(value.rows, value.columns);
    copy.value.data.set(value.data);
    if (learns) this.record(() => axpy(1, copy.gradient.data, gradient.data));
    return copy;
  }

  /** The address of room for so many numbers until the next pass starts. It holds whatever was there. */
  reserve(length: number): Address {
    const { slab } = this;
    if (!this.#arena) {
      if (!this.#arenas.has(slab)) this.#arenas.set(slab, new Arena());
      this.#arena = this.#arenas.get(slab)!;
      if (this.#arena.pass !== this.#pass) this.#arena.rewind(this.#pass);
    }
    return this.#arena.take(slab, inCacheLines(FLOAT * length));
  }

  /** A matrix of zeros that lasts until the next pass starts. */
  matrix(rows: number, columns: number): Matrix {
    const matrix = this.slab.matrixAt(this.reserve(rows * columns), rows, columns);
    this.slab.routines.scale(0, matrix.data.byteOffset, matrix.data.byteLength);
    return matrix;
  }

  /** A tensor of zeros that lasts until the next pass starts. */
  tensor(rows: number, columns: number): Tensor {
    return { value: this.matrix(rows, columns), gradient: this.#gradient(rows, columns) };
  }

  /** Like `tensor`, for a layer that is going to write every value. */
  result(rows: number, columns: number): Tensor {
    const value = this.slab.matrixAt(this.reserve(rows * columns), rows, columns);
    return { value, gradient: this.#gradient(rows, columns) };
  }

  /** Notes how to pass a layer's output gradient on to its inputs. */
  record(backward: () => void): void {
    if (this.#learning) this.#steps.push(backward);
  }

  /** Runs the recorded steps in reverse, adding to the gradient of every parameter that was used. */
  backward(): void {
    for (let step = this.#steps.pop(); step; step = this.#steps.pop()) step();
  }

  #gradient(rows: number, columns: number): Matrix {
    return this.#learning ? this.matrix(rows, columns) : NO_GRADIENT;
  }
}
