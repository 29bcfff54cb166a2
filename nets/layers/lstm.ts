// A long short-term memory (Hochreiter and Schmidhuber 1997) over a batch of sequences of any lengths.
import { type Chore, KEPT_BY_LSTM } from "../../blas/chores.ts";
import { prepareGemv } from "../../blas/operations.ts";
import { together } from "../../blas/partner.ts";
import { addressOf, FLOAT } from "../../blas/simd/memory.ts";
import type { Address } from "../../blas/simd/routines.ts";
import type { Parameter, Parameters } from "../parameters.ts";
import type { Tape, Tensor } from "../tape.ts";
import { dotRows, Linear, projecting, unprojecting } from "./linear.ts";
import { rowRange } from "./rows.ts";

type Direction = "forwards" | "backwards";

/** A layer that learns alone cuts its batch in two from so many sequences and multiplications on. */
const LEAST_HALVED = { sequences: 12, work: 8e6 };

/** What one thread does: a layer reads the sequences of these `lengths`, which start at the row `first`. */
interface Pass {
  layer: Lstm;
  direction: Direction;
  first: number;
  lengths: readonly number[];
}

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
    const total = sumOf(lengths);
    if (total !== rows || lengths.some((length) => length !== length >>> 0)) {
      throw new RangeError(`lengths add up to ${total}, not ${rows}`);
    }
    tape.enter(layers[0][0].#recurrent);
    const input = tape.bring(given);
    const [{ slab }, [[layer, direction]]] = [tape, layers];
    const work = 4 * layers.length * rows * layer.units * (layer.units + input.value.columns);
    const isHalved = tape.learning && layers.length === 1 && lengths.length >= LEAST_HALVED.sequences &&
      work >= LEAST_HALVED.work;
    const passes: Pass[] = isHalved
      ? halvesOf(lengths).map((half) => ({ layer, direction, ...half }))
      : layers.map(([layer, direction]) => ({ layer, direction, first: 0, lengths }));
    const outputs = layers.map(([{ units }]) => tape.result(rows, units));
    // The passes go back at the same time, so the second has gradients of its own for what it shares with the first.
    const copies: [copy: Tensor, shared: Tensor][] = [];
    const apart = (shared: Tensor, isShared: boolean): Tensor => {
      if (!isShared || !tape.learning) return shared;
      const copy = { value: shared.value, gradient: tape.matrix(shared.value.rows, shared.value.columns) };
      copies.push([copy, shared]);
      return copy;
    };
    const [forth, back]: Chore[][][] = [[], []];
    passes.forEach(({ layer, direction, first, lengths }, nth) => {
      const [{ units }, rows] = [layer, sumOf(lengths)];
      const [weights, bias, recurrent] = [layer.#input.weights, layer.#input.bias, layer.#recurrent].map(
        (parameter) => {
          parameter.thread = isHalved ? undefined : nth;
          return apart(parameter, nth > 0 && isHalved);
        },
      );
      const read = isHalved ? rowRange(input, first, rows) : apart(input, nth > 0);
      const output = isHalved ? rowRange(outputs[0], first, rows) : outputs[nth];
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
      forth.push([projecting(read, weights, bias, net), ["recur", ...both, addressOf(output.value)]]);
      if (!tape.learning) return;
      const work = tape.reserve(3 * lengths.length * units);
      back.push([
        ["retrace", ...both, addressOf(output.gradient), addressOf(recurrent.gradient), work],
        ...unprojecting(read, weights, bias, net).flat(),
      ]);
    });
    together(slab, forth, work);
    tape.record(() => {
      together(slab, back, 2 * work);
      for (const [{ gradient }, shared] of copies) {
        slab.routines.axpy(1, addressOf(gradient), addressOf(shared.gradient), gradient.data.byteLength);
      }
    });
    return outputs;
  }
}

function sumOf(lengths: readonly number[]): number {
  return lengths.reduce((sum, length) => sum + length, 0);
}

/** Cuts a batch between the two sequences that meet nearest its middle row. No half is without rows. */
function halvesOf(lengths: readonly number[]): Pick<Pass, "first" | "lengths">[] {
  const middle = sumOf(lengths) / 2;
  let [count, first] = [0, 0];
  while (first + lengths[count] / 2 < middle) first += lengths[count++];
  return [{ first: 0, lengths: lengths.slice(0, count) }, { first, lengths: lengths.slice(count) }]
    .filter(({ lengths }) => sumOf(lengths) > 0);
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
