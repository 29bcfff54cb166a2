// Weights from a whole layer to another, updated after every example by back-propagation with momentum.
import { GER_BLOCK, type Prepared } from "../../blas/kernels.ts";
import { Matrix, type Vector } from "../../blas/matrix.ts";
import { prepareAxpy, prepareGemv, prepareGer } from "../../blas/operations.ts";
import { Slab } from "../../blas/simd/memory.ts";
import { checkWeights } from "../errors.ts";
import { holdWeights } from "../probe.ts";
import { addToColumn, copyColumn, isBiasOnly } from "./bias_only.ts";

/** OpenBLAS's `sgemv` takes columns in fours and eights. */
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
  readonly #weights: Matrix;
  /** The velocity divided by `#scale`, so that momentum decays one number rather than a matrix. */
  readonly #velocity: Matrix;
  #scale = 1;
  readonly #forward: Prepared;
  readonly #backward: Prepared;
  readonly #accelerate: Prepared;
  readonly #move: Prepared;
  readonly #moveWithoutMomentum: Prepared;

  /**
   * Copies `weights` and `velocity`, which have a row for each unit of the layer, into the slab of `net` and `delta`.
   * An experiment may have `held` some of the weights.
   */
  constructor(
    slab: Slab,
    weights: Matrix,
    velocity: Matrix,
    private readonly net: Vector,
    private readonly delta: Vector,
    readonly momentum: number,
    private readonly held?: Matrix,
  ) {
    const { rows, columns } = weights;
    const padded = paddedWidth(columns);
    const [input, inputDelta] = [slab.vector(padded), slab.vector(padded)];
    this.input = input.subarray(0, columns);
    this.inputDelta = inputDelta.subarray(0, columns);
    this.#weights = copyColumns(weights, new Matrix(rows, padded, slab.vector(rows * padded)));
    this.#velocity = copyColumns(velocity, new Matrix(rows, padded, slab.vector(rows * padded)));
    this.#forward = prepareGemv(false, this.#weights, input, 0, net);
    this.#backward = prepareGemv(true, this.#weights, delta, 0, inputDelta);
    this.#accelerate = prepareGer(delta, input, this.#velocity);
    this.#moveWithoutMomentum = prepareGer(delta, input, this.#weights);
    this.#move = prepareAxpy(this.#velocity.data, this.#weights.data);
  }

  /** net = W input */
  forward(): void {
    if (isBiasOnly(this.input)) copyColumn(this.#weights, this.input.length - 1, this.net);
    else this.#forward(1);
  }

  /** inputDelta = Wᵀ delta */
  backward(): void {
    this.#backward(1);
  }

  /** velocity = momentum · velocity + rate · delta inputᵀ, then W += velocity. */
  learn(rate: number): void {
    if (this.momentum === 0) this.#moveWithoutMomentum(rate);
    else this.#moveWithMomentum(rate);
    if (this.held) holdWeights(this.held, this.#weights, this.#velocity);
  }

  #moveWithMomentum(rate: number): void {
    this.#scale *= this.momentum;
    if (this.#scale < SMALLEST_SCALE) this.settle();
    if (isBiasOnly(this.input)) {
      addToColumn(rate / this.#scale, this.delta, this.#velocity, this.input.length - 1);
    } else this.#accelerate(rate / this.#scale);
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
    checkWeights(this.#weights.data);
    const unpadded = (matrix: Matrix) => copyColumns(matrix, new Matrix(matrix.rows, this.input.length));
    return { weights: unpadded(this.#weights), velocity: unpadded(this.#velocity) };
  }
}

/** The most room in a slab that connections with these matrices take, with a few vectors for their layers. */
export function roomFor(matrices: readonly Matrix[]): number {
  const vectors = (length: number) => 4 * (length + 2 * GER_BLOCK);
  return matrices.reduce(
    (sum, { rows, columns }) => sum + rows * paddedWidth(columns) + vectors(rows) + vectors(columns),
    0,
  );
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
