// Weights from a whole layer to another, updated after every example by back-propagation with momentum.
import type { Prepared } from "../../blas/kernels.ts";
import { Matrix, type Vector } from "../../blas/matrix.ts";
import { alignedVector, prepareAxpy, prepareGemv, prepareGer } from "../../blas/operations.ts";

/** OpenBLAS's `sger` takes this many columns at a time, and any others singly. */
const GER_BLOCK = 32;
/** Its `sgemv` takes them in fours and eights. */
const GEMV_BLOCK = 8;

/** Velocities are rescaled long before dividing by the scale could overflow a float32. */
const SMALLEST_SCALE = 1e-20;
/** Anything smaller would soon be subnormal, where arithmetic is many times slower. */
const NEGLIGIBLE = 1e-24;

/** Connects its own `input` to a layer's `net`, and learns from the layer's `delta`. */
export class DenseConnection {
  /** The activations that feed the connection. Write them before `forward`. */
  readonly input: Vector;
  /** After `backward`, each input's share of the layer's `delta`. */
  readonly inputDelta: Vector;
  readonly #net: Vector;
  readonly #delta: Vector;
  readonly #weights: Matrix;
  /** The velocity divided by `#scale`, so that momentum decays one number rather than a matrix. */
  readonly #velocity: Matrix;
  #scale = 1;
  readonly #forward: Prepared;
  readonly #backward: Prepared;
  readonly #accelerate: Prepared;
  readonly #move: Prepared;
  readonly #moveWithoutMomentum: Prepared;

  /** Copies `weights` and `velocity`, which have a row for each unit of the layer. */
  constructor(weights: Matrix, velocity: Matrix, net: Vector, delta: Vector, readonly momentum: number) {
    const { rows, columns } = weights;
    const padded = paddedWidth(columns);
    const [input, inputDelta] = [alignedVector(padded), alignedVector(padded)];
    this.input = input.subarray(0, columns);
    this.inputDelta = inputDelta.subarray(0, columns);
    this.#net = net;
    this.#delta = delta;
    this.#weights = copyColumns(weights, new Matrix(rows, padded, alignedVector(rows * padded)));
    this.#velocity = copyColumns(velocity, new Matrix(rows, padded, alignedVector(rows * padded)));
    this.#forward = prepareGemv(false, this.#weights, input, 0, net);
    this.#backward = prepareGemv(true, this.#weights, delta, 0, inputDelta);
    this.#accelerate = prepareGer(delta, input, this.#velocity);
    this.#moveWithoutMomentum = prepareGer(delta, input, this.#weights);
    this.#move = prepareAxpy(this.#velocity.data, this.#weights.data);
  }

  /** net = W input */
  forward(): void {
    this.#forward(1);
  }

  /** `forward` for an input that is all 0 but for a last unit of 1, the bias. It reads only that column. */
  forwardBias(): void {
    const { data, columns } = this.#weights;
    const net = this.#net;
    for (let i = 0, at = this.input.length - 1 | 0, count = net.length | 0; i < count; i++, at += columns) {
      net[i] = data[at];
    }
  }

  /** inputDelta = Wᵀ delta */
  backward(): void {
    this.#backward(1);
  }

  /** velocity = momentum · velocity + rate · delta inputᵀ, then W += velocity. */
  learn(rate: number): void {
    if (this.momentum === 0) return this.#moveWithoutMomentum(rate);
    this.#slowDown();
    this.#accelerate(rate / this.#scale);
    this.#move(this.#scale);
  }

  /** `learn` after `forwardBias`. The other columns have no gradient, and only coast. */
  learnBias(rate: number): void {
    if (this.momentum === 0) return this.#addToBias(this.#weights, rate);
    this.#slowDown();
    this.#addToBias(this.#velocity, rate / this.#scale);
    this.#move(this.#scale);
  }

  /** Folds the scale into the velocity. Do it wherever training may stop, so that resuming rounds alike. */
  settle(): void {
    const { data } = this.#velocity;
    const scale = this.#scale;
    for (let i = 0; i < data.length; i++) {
      const velocity = data[i] * scale;
      data[i] = Math.abs(velocity) < NEGLIGIBLE ? 0 : velocity;
    }
    this.#scale = 1;
  }

  /** Copies of the weights and their velocity. */
  snapshot(): { weights: Matrix; velocity: Matrix } {
    this.settle();
    const unpadded = (matrix: Matrix) => copyColumns(matrix, new Matrix(matrix.rows, this.input.length));
    return { weights: unpadded(this.#weights), velocity: unpadded(this.#velocity) };
  }

  /** velocity = momentum · velocity */
  #slowDown(): void {
    this.#scale *= this.momentum;
    if (this.#scale < SMALLEST_SCALE) this.settle();
  }

  /** last column += factor · delta, rounded as `sger` would, so that the short cut changes no result. */
  #addToBias({ data, columns }: Matrix, factor: number): void {
    const delta = this.#delta;
    for (let i = 0, at = this.input.length - 1 | 0, count = delta.length | 0; i < count; i++, at += columns) {
      data[at] += Math.fround(Math.fround(factor) * delta[i]);
    }
  }
}

/** Columns of zeros cost less than a ragged end, but every one of them must also be moved by its velocity. */
function paddedWidth(columns: number): number {
  const rest = columns % GER_BLOCK;
  if (rest <= GEMV_BLOCK / 2) return columns;
  return columns - rest + (rest <= GEMV_BLOCK ? GEMV_BLOCK : GER_BLOCK);
}

function copyColumns(from: Matrix, to: Matrix): Matrix {
  for (let row = 0; row < to.rows; row++) to.row(row).set(from.row(row).subarray(0, to.columns));
  return to;
}
