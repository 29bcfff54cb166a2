// A long short-term memory (Hochreiter and Schmidhuber 1997) over a batch of sequences of any lengths.
import type { Matrix, Vector } from "../../blas/matrix.ts";
import { gemm, gemv, prepareGemv } from "../../blas/operations.ts";
import { hyperbolicTangent, logistic } from "../logistic.ts";
import type { Parameter, Parameters } from "../parameters.ts";
import type { Tape, Tensor } from "../tape.ts";
import { dotRows, Linear } from "./linear.ts";

/** Added to the forget gate, so that an untrained cell remembers. */
const FORGET_BIAS = 1;

/**
 * The batch ordered by time step, longest sequence first. The sequences still running at a step are then the
 * first rows of the step before, and one matrix product serves them all.
 */
interface Packing {
  /** For each packed row, its row in the input. */
  rows: Int32Array;
  steps: { start: number; count: number }[];
}

/** What the forward pass leaves for the backward one, in packed order. */
interface Memory {
  /** Input, forget and output gates and the candidate, side by side. */
  gates: Matrix;
  previousOutputs: Matrix;
  previousCells: Matrix;
  squashedCells: Matrix;
}

/** One direction of a recurrent layer. Every sequence starts from a state of zeros. */
export class Lstm {
  readonly #input: Linear;
  readonly #recurrent: Parameter;

  /** Declares the layer's parameters under `name`. */
  constructor(parameters: Parameters, name: string, inputs: number, readonly units: number) {
    this.#input = new Linear(parameters, `${name}.input`, inputs, 4 * units);
    this.#recurrent = parameters.dense(`${name}.recurrent`, 4 * units, units);
  }

  /** What `input` adds to the net inputs of the gates. It is linear, so an input's parts may be projected apart. */
  project(tape: Tape, input: Tensor, part: "with bias" | "without bias"): Tensor {
    return part === "with bias"
      ? this.#input.forward(tape, input)
      : dotRows(tape, input, this.#input.weights);
  }

  /**
   * A function that takes one step of one sequence, for a search that chooses each input after the step before. It
   * reads what `project` gave from `gates`, and turns `outputs` and `cells` into the next ones.
   */
  stepper(gates: Vector, outputs: Vector, cells: Vector): () => void {
    const { units } = this;
    const addRecurrent = prepareGemv(false, this.#recurrent.value, outputs, 1, gates);
    const nothing = new Float32Array(gates.length);
    return () => {
      addRecurrent(1);
      activateGates(gates, 0, nothing, 0, units);
      for (let unit = 0; unit < units; unit++) {
        cells[unit] = gates[unit + units] * cells[unit] + gates[unit] * gates[unit + 3 * units];
        outputs[unit] = gates[unit + 2 * units] * hyperbolicTangent(cells[unit]);
      }
    };
  }

  /** The state at each row of `input`, which holds sequences of the given `lengths` one after another. */
  forward(
    tape: Tape,
    input: Tensor,
    lengths: readonly number[],
    direction: "forwards" | "backwards",
  ): Tensor {
    const packing = pack(lengths, direction);
    const { rows } = input.value;
    if (packing.rows.length !== rows) {
      throw new RangeError(`lengths add up to ${packing.rows.length}, not ${rows}`);
    }
    const { units } = this;
    const projected = this.#input.forward(tape, input);
    const output = tape.tensor(rows, units);
    const memory: Memory = {
      gates: tape.matrix(rows, 4 * units),
      previousOutputs: tape.matrix(rows, units),
      previousCells: tape.matrix(rows, units),
      squashedCells: tape.matrix(rows, units),
    };
    packing.steps.forEach(({ start, count }, time) => {
      if (time > 0 && lengths.length === 1 && !tape.learning) {
        // A matrix product would repack the weights at every step, for the sake of one row.
        gemv(1, this.#recurrent.value, memory.previousOutputs.row(start), 1, memory.gates.row(start));
      } else if (time > 0) {
        const previous = memory.previousOutputs.rowRange(start, count);
        gemm("NT", 1, previous, this.#recurrent.value, 1, memory.gates.rowRange(start, count));
      }
      const continuing = packing.steps[time + 1]?.count ?? 0;
      for (let i = 0; i < count; i++) {
        const next = i < continuing ? start + count + i : -1;
        advanceCells(memory, start + i, next, projected.value, output.value, packing.rows[start + i]);
      }
    });
    tape.record(() => this.#backward(tape, packing, memory, projected, output));
    return output;
  }

  #backward(tape: Tape, { rows, steps }: Packing, memory: Memory, projected: Tensor, output: Tensor): void {
    const widest = steps[0]?.count ?? 0;
    const fromNext = { outputs: tape.matrix(widest, this.units), cells: tape.matrix(widest, this.units) };
    for (let time = steps.length - 1; time >= 0; time--) {
      const { start, count } = steps[time];
      for (let i = 0; i < count; i++) {
        retraceCells(memory, start + i, fromNext, i, projected.gradient, output.gradient, rows[start + i]);
      }
      if (time === 0) break;
      const gateGradients = memory.gates.rowRange(start, count);
      gemm("NN", 1, gateGradients, this.#recurrent.value, 0, fromNext.outputs.rowRange(0, count));
    }
    gemm("TN", 1, memory.gates, memory.previousOutputs, 1, this.#recurrent.gradient);
  }
}

function pack(lengths: readonly number[], direction: "forwards" | "backwards"): Packing {
  let total = 0;
  const sequences = lengths.map((length) => ({ length, first: (total += length) - length }));
  sequences.sort((a, b) => b.length - a.length);
  const packing: Packing = { rows: new Int32Array(total), steps: [] };
  for (let time = 0, start = 0; start < total; time++) {
    let count = 0;
    for (; count < sequences.length && sequences[count].length > time; count++) {
      const { first, length } = sequences[count];
      packing.rows[start + count] = first + (direction === "forwards" ? time : length - 1 - time);
    }
    packing.steps.push({ start, count });
    start += count;
  }
  return packing;
}

/** One step of one sequence, at packed row `at`. Its state goes to packed row `next` unless that is -1. */
function advanceCells(
  memory: Memory,
  at: number,
  next: number,
  projected: Matrix,
  output: Matrix,
  row: number,
): void {
  const units = output.columns;
  const gates = memory.gates.data;
  const cells = memory.previousCells.data;
  const squashed = memory.squashedCells.data;
  const nextOutputs = memory.previousOutputs.data;
  const y = output.data;
  const [first, state] = [4 * units * at, units * at];
  activateGates(gates, first, projected.data, 4 * units * row, units);
  for (let unit = 0, g = first; unit < units; unit++, g++) {
    const cell = gates[g + units] * cells[state + unit] + gates[g] * gates[g + 3 * units];
    const squashedCell = squashed[state + unit] = hyperbolicTangent(cell);
    y[row * units + unit] = gates[g + 2 * units] * squashedCell;
    if (next < 0) continue;
    cells[next * units + unit] = cell;
    nextOutputs[next * units + unit] = gates[g + 2 * units] * squashedCell;
  }
}

/** One call of the logistic function serves all four parts: V8 would not inline four, and then boxes each result. */
function activateGates(gates: Vector, at: number, inputs: Vector, from: number, units: number): void {
  for (let part = 0; part < 4; part++) {
    const bias = part === 1 ? FORGET_BIAS : 0;
    // tanh x is 2 logistic(2x) - 1.
    const scale = part === 3 ? 2 : 1;
    for (let i = part * units; i < (part + 1) * units; i++) {
      gates[at + i] = scale * logistic(scale * (gates[at + i] + inputs[from + i]) + bias) + (1 - scale);
    }
  }
}

/** Undoes `advanceCells`, replacing each gate's activation by the gradient of its net input. */
function retraceCells(
  memory: Memory,
  at: number,
  fromNext: { outputs: Matrix; cells: Matrix },
  sequence: number,
  projectedGradient: Matrix,
  outputGradient: Matrix,
  row: number,
): void {
  const units = outputGradient.columns;
  const gates = memory.gates.data;
  const cells = memory.previousCells.data;
  const squashedCells = memory.squashedCells.data;
  const carriedOutputs = fromNext.outputs.data;
  const carriedCells = fromNext.cells.data;
  const dx = projectedGradient.data;
  const dy = outputGradient.data;
  for (let unit = 0, g = 4 * units * at, p = 4 * units * row; unit < units; unit++, g++, p++) {
    const inputGate = gates[g];
    const forgetGate = gates[g + units];
    const outputGate = gates[g + 2 * units];
    const candidate = gates[g + 3 * units];
    const squashed = squashedCells[at * units + unit];
    const dState = dy[row * units + unit] + carriedOutputs[sequence * units + unit];
    const dCell = carriedCells[sequence * units + unit] + dState * outputGate * (1 - squashed * squashed);
    carriedCells[sequence * units + unit] = dCell * forgetGate;
    dx[p] = gates[g] = dCell * candidate * inputGate * (1 - inputGate);
    dx[p + units] = gates[g + units] = dCell * cells[at * units + unit] * forgetGate * (1 - forgetGate);
    dx[p + 2 * units] = gates[g + 2 * units] = dState * squashed * outputGate * (1 - outputGate);
    dx[p + 3 * units] = gates[g + 3 * units] = dCell * inputGate * (1 - candidate * candidate);
  }
}
