// The network at work in the search: one word at a time, down many paths that share their beginnings.
import type { Matrix, Vector } from "../../../blas/matrix.ts";
import { prepareGemv } from "../../../blas/operations.ts";
import { addressOf, FLOAT } from "../../../blas/simd/memory.ts";
import type { Linear } from "../../../nets/layers/linear.ts";
import { pickRows, poolRows } from "../../../nets/layers/rows.ts";
import { logSoftmax } from "../../../nets/layers/softmax.ts";
import type { Tape } from "../../../nets/tape.ts";
import type { Choices } from "./choices.ts";
import { EDGE } from "./inputs.ts";
import { addMoves, ASPECTS, describeMoves } from "./moves.ts";
import type { Network } from "./network.ts";

/** The words written so far, with their origins. What the network makes of them is worked out when first needed. */
export class Prefix {
  /** The longer prefixes, by the last word's origin and column. */
  readonly next = new Map<number, Prefix>();
  /** The log probability of each choice, by the origin. */
  readonly words: (Vector | undefined)[] = [];
  state?: { outputs: Vector; cells: Vector; expected: Vector; places: Vector; visited: Uint8Array };

  constructor(readonly parent: Prefix | undefined, readonly origin: number, readonly column: number) {}
}

/** Follows the translations of one sentence. It uses the tape's memory until the next pass starts. */
export class Follower {
  /** Before the first word. */
  readonly start: Prefix;
  /** For each source word, the log odds that some target word comes from it. */
  readonly voiced: number[];
  readonly #tape: Tape;
  /** What each origin adds to the choice of a word. */
  readonly #offered: Matrix;
  /** Every step runs in these vectors, so that its products are set up only once. */
  readonly #work: Record<
    "outputs" | "cells" | "expected" | "moves" | "places" | "wanted" | "words",
    Vector
  >;
  readonly #kinds: Uint8Array;
  readonly #step: (column: number, origin: number) => void;
  readonly #scoreWords: (alpha: number) => void;

  /** `source` has the sentence's words by number, and `rows` the features of those and of the choices. */
  constructor(
    tape: Tape,
    network: Network,
    readonly choices: Choices,
    readonly source: readonly number[],
    rows: Record<"source" | "choices", number[][]>,
  ) {
    this.#tape = tape.startPredicting();
    const read = network.read(tape, [[...rows.source, [EDGE]]]);
    const words = poolRows(tape, network.vectors.target, [...rows.choices, [EDGE]]);
    const told = pickRows(tape, network.told.forward(tape, read), [...source.keys(), -1]);
    // What each choice and each origin adds to the writer's gates.
    const ofWord = network.writer.project(tape, words, "without bias").value;
    const ofOrigin = network.writer.project(tape, told, "with bias").value;
    this.#offered = network.offered.forward(tape, read).value;
    const silence = network.silence.forward(tape, read).value.data;
    this.voiced = source.map((_, place) => silence[2 * place] - silence[2 * place + 1]);
    this.start = new Prefix(undefined, -1, rows.choices.length);
    this.#kinds = new Uint8Array(ASPECTS * (source.length + 1));

    const vector = (length: number) => tape.matrix(1, length).data;
    const [outputs, cells] = [vector(network.hidden), vector(network.hidden)];
    const layers = [network.expected, network.moves, network.sought].map((layer) =>
      applied(layer, outputs, vector)
    );
    const [expected, moves, sought] = layers.map(({ result }) => result);
    const [places, wanted, scores] = [source.length + 1, expected.length, rows.choices.length].map(vector);
    this.#work = { outputs, cells, expected, moves, places, wanted, words: scores };
    const advance = network.writer.stepper(tape, outputs, cells);
    const scorePlaces = prepareGemv(false, read.value, sought, 0, places);
    const width = FLOAT * ofWord.columns;
    this.#step = (column, origin) => {
      advance(addressOf(ofWord) + column * width, addressOf(ofOrigin) + origin * width);
      network.taps.writer?.treat(outputs);
      for (const { run } of layers) run();
      scorePlaces(1);
    };
    this.#scoreWords = prepareGemv(false, words.value.rowRange(0, scores.length), wanted, 0, scores);
  }

  /** The prefix that is one word longer. */
  after(prefix: Prefix, origin: number, column: number): Prefix {
    const key = column * this.source.length + origin;
    let next = prefix.next.get(key);
    if (!next) prefix.next.set(key, next = new Prefix(prefix, origin, column));
    return next;
  }

  /** The log probability that the next word comes from each place. The last entry is that of ending. */
  places(prefix: Prefix): Vector {
    return this.#stateOf(prefix).places;
  }

  /** The log probability of each choice, as the next word, if that comes from `origin`. */
  words(prefix: Prefix, origin: number): Vector {
    const known = prefix.words[origin];
    if (known) return known;
    const { expected } = this.#stateOf(prefix);
    const { wanted, words } = this.#work;
    const { copy, axpy, squash } = this.#tape.slab.routines;
    const { byteOffset: at, byteLength: size } = wanted;
    copy(expected.byteOffset, at, size);
    axpy(1, addressOf(this.#offered) + origin * size, at, size);
    squash(at, at, size);
    this.#scoreWords(1);
    this.choices.addCounts(words, this.source[origin]);
    return prefix.words[origin] = logSoftmax(this.#copy(words));
  }

  #stateOf(prefix: Prefix): NonNullable<Prefix["state"]> {
    if (prefix.state) return prefix.state;
    const { parent, origin, column } = prefix;
    const before = parent && this.#stateOf(parent);
    const { outputs, cells, expected, moves, places } = this.#work;
    const visited = before ? before.visited.slice() : new Uint8Array(places.length);
    if (before) {
      outputs.set(before.outputs);
      cells.set(before.cells);
      visited[origin] = 1;
    }
    this.#step(column, before ? origin : this.source.length);
    describeMoves(origin, visited, this.#kinds);
    addMoves(places, moves, this.#kinds);
    return prefix.state = {
      outputs: this.#copy(outputs),
      cells: this.#copy(cells),
      expected: this.#copy(expected),
      places: logSoftmax(this.#copy(places)),
      visited,
    };
  }

  #copy(vector: Vector): Vector {
    const { data } = this.#tape.matrix(1, vector.length);
    data.set(vector);
    return data;
  }
}

/** A layer tied to one input vector. */
function applied(
  { weights, bias }: Linear,
  input: Vector,
  vector: (length: number) => Vector,
): { result: Vector; run(): void } {
  const result = vector(weights.value.rows);
  const addProduct = prepareGemv(false, weights.value, input, 1, result);
  return {
    result,
    run() {
      result.set(bias.value.data);
      addProduct(1);
    },
  };
}
