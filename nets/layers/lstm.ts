// A long short-term memory (Hochreiter and Schmidhuber 1997) over a batch of sequences of any lengths.
import { type Chore, KEPT_BY_LSTM } from "../../blas/chores.ts";
import { prepareGemv } from "../../blas/operations.ts";
import { together } from "../../blas/partner.ts";
import { addressOf, FLOAT } from "../../blas/simd/memory.ts";
import type { Address } from "../../blas/simd/routines.ts";
import type { Parameter, Parameters } from "../parameters.ts";
import type { Tape, Tensor } from "../tape.ts";
import { dotRows, Linear, projecting, unprojecting } from "./linear.ts";

type Direction = "forwards" | "backwards";

/** Steps of one sequence. A state is the outputs and then the cells. */
export interface Stepper {
  /** Works out what a state adds to the gates of whichever step follows it. */
  carry(state: Address, carried: Address): void;
  /** Writes the `state` after the one `before`, given what that carried and two parts of what `project` gave. */
  advance(before: Address, carried: Address, first: Address, second: Address, state: Address): void;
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

  /** Takes single steps on a tape, for a search that chooses each input after the step before. */
  stepper(tape: Tape): Stepper {
    const { axpy, advanceCells, copy } = tape.slab.routines;
    const [outputs, gates] = [tape.matrix(1, this.units), tape.matrix(1, 4 * this.units)];
    const multiply = prepareGemv(false, this.#recurrent.value, outputs.data, 0, gates.data);
    const width = FLOAT * this.units, x = addressOf(outputs), y = addressOf(gates);
    return {
      carry(state, carried) {
        copy(state, x, width);
        multiply(1);
        copy(y, carried, 4 * width);
      },
      advance(before, carried, first, second, state) {
        copy(carried, y, 4 * width);
        axpy(1, first, y, 4 * width);
        advanceCells(y, second, before + width, state + width, state, width);
      },
    };
  }

  /** The state at each row of `input`, which holds sequences of the given `lengths` one after another. */
  forward(tape: Tape, input: Tensor, lengths: readonly number[], direction: Direction): Tensor {
    return Lstm.#run(tape, [[this, direction]], input, lengths)[0];
  }

  /** Like `forward`, for two layers of one network that read from either end. They can run side by side. */
  static bothWays(
    tape: Tape,
    { forwards, backwards }: Record<Direction, Lstm>,
    input: Tensor,
    lengths: readonly number[],
  ): [forwards: Tensor, backwards: Tensor] {
    if (forwards === backwards || forwards.#recurrent.slab !== backwards.#recurrent.slab) {
      throw new RangeError("reading both ways takes two layers of one network");
    }
    return Lstm.#run(tape, [[forwards, "forwards"], [backwards, "backwards"]], input, lengths) as [
      Tensor,
      Tensor,
    ];
  }

  static #run(tape: Tape, layers: [Lstm, Direction][], given: Tensor, lengths: readonly number[]): Tensor[] {
    const { rows } = given.value;
    const total = lengths.reduce((sum, length) => sum + length, 0);
    if (total !== rows || lengths.some((length) => length !== length >>> 0)) {
      throw new RangeError(`lengths add up to ${total}, not ${rows}`);
    }
    tape.enter(layers[0][0].#recurrent);
    const input = tape.bring(given);
    // The layers pass their gradients back at the same time, so each but the first has a place of its own for that.
    const inputs = layers.map((_, nth) =>
      nth > 0 && tape.learning ? { ...input, gradient: tape.matrix(rows, input.value.columns) } : input
    );
    const [forth, back]: Chore[][][] = [[], []];
    const outputs = layers.map(([layer, direction], nth) => {
      const { units } = layer;
      const [{ weights, bias }, recurrent] = [layer.#input, layer.#recurrent];
      for (const parameter of [weights, bias, recurrent]) parameter.thread = nth;
      const output = tape.result(rows, units);
      // The gates' net inputs, and later their gradients.
      const net = tape.reserve(4 * rows * units);
      const kept = tape.reserve(KEPT_BY_LSTM * rows * units);
      const both = [
        addressOf(recurrent.value),
        units,
        ...pack(tape, lengths, rows, direction),
        rows,
        kept,
        net,
      ] as const;
      forth.push([projecting(input, weights, bias, net), ["recur", ...both, addressOf(output.value)]]);
      if (!tape.learning) return output;
      const work = tape.reserve(3 * lengths.length * units);
      back.push([
        ["retrace", ...both, addressOf(output.gradient), addressOf(recurrent.gradient), work],
        ...unprojecting(inputs[nth], weights, bias, net).flat(),
      ]);
      return output;
    });
    const [{ slab }, { units }] = [tape, layers[0][0]];
    const work = 4 * layers.length * rows * units * (units + input.value.columns);
    together(slab, forth, work);
    tape.record(() => {
      together(slab, back, 2 * work);
      for (const { gradient } of inputs.slice(1)) {
        slab.routines.axpy(1, addressOf(gradient), addressOf(input.gradient), gradient.data.byteLength);
      }
    });
    return outputs;
  }
}

/** Lists how many sequences each time step has, and their rows step by step, longest sequence first. */
function pack(
  tape: Tape,
  lengths: readonly number[],
  rows: number,
  direction: Direction,
): [counts: Address, order: Address] {
  let total = 0;
  const sequences = lengths.map((length) => ({ length, first: (total += length) - length }));
  sequences.sort((a, b) => b.length - a.length);
  const steps = sequences[0]?.length ?? 0;
  const [counts, order] = [tape.reserve(steps + 1), tape.reserve(rows)];
  const { words } = tape.slab;
  for (let time = 0, at = order / FLOAT; time <= steps; time++) {
    let count = 0;
    for (; count < sequences.length && sequences[count].length > time; count++) {
      const { first, length } = sequences[count];
      words[at++] = first + (direction === "forwards" ? time : length - 1 - time);
    }
    words[counts / FLOAT + time] = count;
  }
  return [counts, order];
}
