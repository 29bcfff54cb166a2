// Fully connected layers and other matrix products.
import { type Chore, NN, TN } from "../../blas/chores.ts";
import { Matrix } from "../../blas/matrix.ts";
import { together } from "../../blas/partner.ts";
import { addressOf, FLOAT } from "../../blas/simd/memory.ts";
import type { Address } from "../../blas/simd/routines.ts";
import { type Initialiser, type Parameter, type Parameters, zeros } from "../parameters.ts";
import type { Tape, Tensor } from "../tape.ts";
import { pickRows } from "./rows.ts";

/** A product is cut in two from so many rows and multiplications on. Each half packs the weights again. */
const LEAST_HALVED = { rows: 64, work: 500_000 };

/** y = x Wᵀ + b, for each row x. */
export class Linear {
  /** One row for each output. */
  readonly weights: Parameter;
  /** One row, with a column for each output. */
  readonly bias: Parameter;

  /** Declares `NAME.weights` and `NAME.bias`. */
  constructor(
    parameters: Parameters,
    name: string,
    inputs: number,
    outputs: number,
    initialiser?: Initialiser,
  ) {
    this.weights = parameters.dense(`${name}.weights`, outputs, inputs, initialiser);
    this.bias = parameters.dense(`${name}.bias`, 1, outputs, zeros);
  }

  /** Applies the layer to every row. */
  forward(tape: Tape, input: Tensor): Tensor {
    return product(tape, input, this.weights, this.bias);
  }

  /** Like `forward`, for some of the `outputs` alone. */
  forwardTo(tape: Tape, input: Tensor, outputs: readonly number[]): Tensor {
    const bias = transposed(pickRows(tape, transposed(this.bias), outputs));
    return product(tape, input, pickRows(tape, this.weights, outputs), bias);
  }
}

/** A Bᵀ: the dot product of every row of `a` with every row of `b`. */
export function dotRows(tape: Tape, a: Tensor, b: Tensor): Tensor {
  return product(tape, a, b);
}

/** A view of one row as a column, or the reverse. */
function transposed({ value, gradient }: Tensor): Tensor {
  const turned = ({ rows, columns, data }: Matrix) => new Matrix(columns, rows, data);
  return { value: turned(value), gradient: turned(gradient) };
}

function product(tape: Tape, left: Tensor, right: Tensor, bias?: Tensor): Tensor {
  const b = tape.enter(right), a = tape.bring(left);
  const { rows, columns: inner } = a.value;
  const columns = b.value.rows;
  const output = tape.result(rows, columns);
  const [{ slab }, work] = [tape, rows * columns * inner];
  // The products are fastest on whole blocks of rows.
  const half = rows >= LEAST_HALVED.rows && work >= LEAST_HALVED.work ? (rows + 8) >> 4 << 3 : 0;
  const part = (first: number, count: number) => [
    projecting(a, b, bias, addressOf(output.value), first, count),
  ];
  together(slab, half ? [part(0, half), part(half, rows - half)] : [part(0, rows)], work);
  tape.record(() => {
    const dx = addressOf(a.gradient), dw = addressOf(b.gradient);
    const areApart = dx + a.gradient.data.byteLength <= dw || dw + b.gradient.data.byteLength <= dx;
    together(slab, unprojecting(a, b, bias, addressOf(output.gradient)), areApart ? 2 * work : 0);
  });
  return output;
}

/** The chore that writes `count` rows of A Bᵀ + bias, from the `first` on, into the matrix at `y`. */
export function projecting(
  { value: a }: Tensor,
  { value: b }: Tensor,
  bias: Tensor | undefined,
  y: Address,
  first = 0,
  count = a.rows,
): Chore {
  if (a.columns !== b.columns) {
    throw new RangeError(`cannot multiply the rows of ${a.shape} with those of ${b.shape}`);
  }
  const [from, to] = [addressOf(a) + FLOAT * first * a.columns, y + FLOAT * first * b.rows];
  return ["project", from, addressOf(b), bias ? addressOf(bias.value) : 0, to, count, b.rows, a.columns];
}

/** Two rounds of chores that pass on the gradient of that product, which is at `dy`: to A and the bias, and to B. */
export function unprojecting(a: Tensor, b: Tensor, bias: Tensor | undefined, dy: Address): Chore[][] {
  const [{ rows, columns: inner }, columns] = [a.value, b.value.rows];
  const toA: Chore[] = [[
    "multiply",
    NN,
    dy,
    addressOf(b.value),
    1,
    addressOf(a.gradient),
    rows,
    inner,
    columns,
  ]];
  if (bias) toA.push(["addStrided", dy, FLOAT * columns, addressOf(bias.gradient), 0, rows, FLOAT * columns]);
  return [toA, [["multiply", TN, dy, addressOf(a.value), 1, addressOf(b.gradient), columns, inner, rows]]];
}
