// Fully connected layers and other matrix products.
import { type Chore, NN, TN } from "../../blas/chores.ts";
import { together } from "../../blas/partner.ts";
import { addressOf, FLOAT } from "../../blas/simd/memory.ts";
import { type Initialiser, type Parameter, type Parameters, zeros } from "../parameters.ts";
import type { Tape, Tensor } from "../tape.ts";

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
}

/** A Bᵀ: the dot product of every row of `a` with every row of `b`. */
export function dotRows(tape: Tape, a: Tensor, b: Tensor): Tensor {
  return product(tape, a, b);
}

function product(tape: Tape, left: Tensor, right: Tensor, bias?: Parameter): Tensor {
  const b = tape.enter(right), a = tape.bring(left);
  const { rows, columns: inner } = a.value;
  const columns = b.value.rows;
  if (inner !== b.value.columns) {
    throw new RangeError(`cannot multiply the rows of ${a.value.shape} with those of ${b.value.shape}`);
  }
  const output = tape.result(rows, columns);
  const { slab } = tape;
  const [x, w, width, work] = [
    addressOf(a.value),
    addressOf(b.value),
    FLOAT * columns,
    rows * columns * inner,
  ];
  const part = (first: number, count: number): Chore => {
    const y = addressOf(output.value) + first * width;
    return [
      "project",
      x + FLOAT * first * inner,
      w,
      bias ? addressOf(bias.value) : 0,
      y,
      count,
      columns,
      inner,
    ];
  };
  // The products are fastest on whole blocks of rows.
  const half = rows >= LEAST_HALVED.rows && work >= LEAST_HALVED.work ? (rows + 8) >> 4 << 3 : 0;
  together(slab, half ? [part(0, half), part(half, rows - half)] : [part(0, rows)], work);
  tape.record(() => {
    const dy = addressOf(output.gradient), dx = addressOf(a.gradient), dw = addressOf(b.gradient);
    const chores: Chore[] = [
      ["multiply", NN, dy, w, 1, dx, rows, inner, columns],
      ["multiply", TN, dy, x, 1, dw, columns, inner, rows],
    ];
    if (bias) chores.splice(1, 0, ["addStrided", dy, width, addressOf(bias.gradient), 0, rows, width]);
    const areApart = dx + a.gradient.data.byteLength <= dw || dw + b.gradient.data.byteLength <= dx;
    together(slab, chores, areApart ? 2 * work : 0);
  });
  return output;
}
