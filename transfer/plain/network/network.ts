// The network that follows a translation as it is written. It reads the source in both directions. Then, for each
// target word, it points at the source word to translate next, and says which word that gives.
import { dropout } from "../../../nets/layers/elementwise.ts";
import { Linear } from "../../../nets/layers/linear.ts";
import { Lstm } from "../../../nets/layers/lstm.ts";
import { joinColumns, poolRows } from "../../../nets/layers/rows.ts";
import type { LookupTable, Parameters } from "../../../nets/parameters.ts";
import { type Tap, tapped } from "../../../nets/tap.ts";
import type { Tape, Tensor } from "../../../nets/tape.ts";
import type { Sides } from "../words.ts";
import type { Inputs } from "./inputs.ts";
import { MOVES } from "./moves.ts";

/** The layers, and the pass over the source that training and translating share. */
export class Network {
  /** The vectors of each side's input features. A target word's serves for reading it and for choosing it. */
  readonly vectors: Sides<LookupTable>;
  readonly readers: Record<"forwards" | "backwards", Lstm>;
  /** From a source word in its context: what the writer is told of it, and what it adds to the choice of a word. */
  readonly told: Linear;
  readonly offered: Linear;
  /** From a source word in its context: whether any target word comes from it. */
  readonly silence: Linear;
  /** Reads each target word together with the source word that it came from. */
  readonly writer: Lstm;
  /**
   * From the writer's state: the source word that it looks for, how it likes each move, and the word that it expects.
   */
  readonly sought: Linear;
  readonly moves: Linear;
  readonly expected: Linear;
  readonly taps: Record<"forwards" | "backwards" | "writer", Tap | undefined>;

  /** Declares the layers. `hidden` is the number of the writer's units, and of both readers' together. */
  constructor(readonly parameters: Parameters, readonly inputs: Sides<Inputs>, readonly hidden: number) {
    const [half, width] = [Math.ceil(hidden / 2), Math.ceil(hidden * 2 / 3)];
    const table = (side: keyof Sides<unknown>) =>
      parameters.table(`${side}.vectors`, inputs[side].names.length, width);
    this.vectors = { source: table("source"), target: table("target") };
    this.readers = {
      forwards: new Lstm(parameters, "forwards", width, half),
      backwards: new Lstm(parameters, "backwards", width, half),
    };
    this.told = new Linear(parameters, "told", 2 * half, width);
    this.offered = new Linear(parameters, "offered", 2 * half, width);
    this.silence = new Linear(parameters, "silence", 2 * half, 2);
    this.writer = new Lstm(parameters, "writer", width, hidden);
    this.sought = new Linear(parameters, "sought", hidden, 2 * half);
    this.moves = new Linear(parameters, "moves", hidden, MOVES);
    this.expected = new Linear(parameters, "expected", hidden, width);
    this.taps = {
      forwards: parameters.tap("forwards", half),
      backwards: parameters.tap("backwards", half),
      writer: parameters.tap("writer", hidden),
    };
  }

  /** Each word of some source sentences in its context. A word is the rows of its features. */
  read(tape: Tape, sentences: readonly (readonly number[][])[], dropped = 0): Tensor {
    const words = dropout(tape, poolRows(tape, this.vectors.source, sentences.flat()), dropped);
    const lengths = sentences.map(({ length }) => length);
    const [forwards, backwards] = Lstm.bothWays(tape, this.readers, words, lengths);
    const states = [tapped(tape, this.taps.forwards, forwards), tapped(tape, this.taps.backwards, backwards)];
    return dropout(tape, joinColumns(tape, ...states), dropped);
  }
}
