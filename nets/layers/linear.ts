// Fully connected layers and other matrix products.
import { gemm, gemvTransposed, ger } from "../../blas/operations.ts";
import { type Initialiser, type Parameter, type Parameters, zeros } from "../parameters.ts";
import type { Tape, Tensor } from "../tape.ts";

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
    const output = dotRows(tape, input, this.weights);
    const ones = tape.matrix(1, input.value.rows).data.fill(1);
    ger(1, ones, this.bias.value.data, output.value);
    tape.record(() => gemvTransposed(1, output.gradient, ones, 1, this.bias.gradient.data));
    return output;
  }
}

/** A Bᵀ: the dot product of every row of `a` with every row of `b`. */
export function dotRows(tape: Tape, a: Tensor, b: Tensor): Tensor {
  const output = tape.tensor(a.value.rows, b.value.rows);
  gemm("NT", 1, a.value, b.value, 1, output.value);
  tape.record(() => {
    gemm("NN", 1, output.gradient, b.value, 1, a.gradient);
    gemm("TN", 1, output.gradient, a.value, 1, b.gradient);
  });
  return output;
}
