// The network at work in the search: one word at a time, down many paths that share their beginnings.
import type { Matrix } from "../../../blas/matrix.ts";
import { gemm, gemv, prepareGemv } from "../../../blas/operations.ts";
import { addressOf, FLOAT, type Slab } from "../../../blas/simd/memory.ts";
import type { Address } from "../../../blas/simd/routines.ts";
import type { Stepper } from "../../../nets/layers/lstm.ts";
import { pickRows, poolRows } from "../../../nets/layers/rows.ts";
import { normalise } from "../../../nets/layers/softmax.ts";
import { Tape, type Tensor } from "../../../nets/tape.ts";
import type { Choices } from "./choices.ts";
import { EDGE } from "./inputs.ts";
import { addMoves, ASPECTS, describeMoves, MOVES } from "./moves.ts";
import type { Network } from "./network.ts";

/** What a target word adds to the writer's gates is kept from sentence to sentence, for up to so many words. */
const MOST_KEPT = 2048;
/** Stands for the word before the first. */
const NO_WORD = -1;

/** The words written so far, with their origins. What the network makes of them is worked out when first needed. */
export class Prefix {
  /** The prefixes that are one word longer are a linked list. */
  longer: Prefix | undefined = undefined;
  /** The writer's state, then the word that it expects, the places' scores, and where each origin's choices lie. */
  state: Address = 0;
  /** What that state adds to the gates of the next step, whichever word that reads. */
  carried: Address = 0;

  constructor(
    readonly parent: Prefix | undefined,
    readonly origin: number,
    readonly word: number,
    readonly sibling: Prefix | undefined,
  ) {}
}

/** Follows the translations of one sentence after another, with a network that no longer learns. */
export class Follower {
  /** Before the first word. */
  start!: Prefix;
  /** For each source word, the log odds that some target word comes from it. */
  voiced: number[] = [];
  readonly #tape = new Tape();
  readonly #slab: Slab;
  readonly #targetRows: (number[] | undefined)[];
  /** Each word has one place among those that are kept, which it may have to share. */
  readonly #keptWords: Int32Array;
  readonly #keptGates: Address;
  /** Where the parts of a prefix's `state` start, in bytes. */
  readonly #expectedAt: number;
  readonly #placesAt: number;
  #choicesAt = 0;
  #sentence!: Sentence;

  /** `targets` is the target vocabulary. */
  constructor(private readonly network: Network, private readonly targets: readonly string[]) {
    this.#slab = network.vectors.target.slab;
    this.#targetRows = new Array(targets.length).fill(undefined);
    this.#keptWords = new Int32Array(Math.min(MOST_KEPT, targets.length + 1)).fill(NO_WORD - 1);
    this.#keptGates = this.#slab.reserve(4 * network.hidden * this.#keptWords.length);
    this.#expectedAt = 2 * FLOAT * network.hidden;
    this.#placesAt = this.#expectedAt + network.expected.bias.value.data.byteLength;
  }

  /** Starts on a sentence, given as its words' numbers and their features. Earlier prefixes must no longer be used. */
  read(source: readonly number[], rows: readonly number[][], choices: Choices): void {
    const [{ network }, tape] = [this, this.#tape.startPredicting()];
    const words = poolRows(tape, network.vectors.target, choices.words.map((word) => this.#rowsOf(word)));
    const sentence = this.#sentence = prepared(tape, network, source, rows, choices, words);
    this.#choicesAt = this.#placesAt + sentence.places.byteLength;
    this.voiced = source.map((_, place) => sentence.silence[2 * place] - sentence.silence[2 * place + 1]);
    this.start = new Prefix(undefined, -1, NO_WORD, undefined);
  }

  /** The prefix that is one word longer. */
  after(prefix: Prefix, origin: number, word: number): Prefix {
    for (let next = prefix.longer; next; next = next.sibling) {
      if (next.word === word && next.origin === origin) return next;
    }
    return prefix.longer = new Prefix(prefix, origin, word, prefix.longer);
  }

  /** The log probability that the next word comes from a place. The place after the last is that of ending. */
  order(prefix: Prefix, place: number): number {
    const state = prefix.state || this.#step(prefix);
    return this.#slab.floats[(state + this.#placesAt >> 2) + place];
  }

  /** The log probability of one of the choices as the next word, if that comes from `origin`. */
  choice(prefix: Prefix, origin: number, word: number): number {
    const state = prefix.state || this.#step(prefix), at = (state + this.#choicesAt >> 2) + origin;
    const scores = this.#slab.words[at] || this.#choose(state, origin);
    this.#slab.words[at] = scores;
    return this.#slab.floats[(scores >> 2) + this.#sentence.choices.columnOf(word)];
  }

  #choose(state: Address, origin: number): Address {
    const { copy, axpy, squash } = this.#slab.routines;
    const { offered, wanted, counts, scores, scoreWords, choices } = this.#sentence;
    const width = this.#placesAt - this.#expectedAt, size = FLOAT * choices.words.length;
    copy(state + this.#expectedAt, wanted, width);
    axpy(1, offered + origin * width, wanted, width);
    squash(wanted, wanted, width);
    copy(counts + origin * size, scores, size);
    scoreWords(1);
    const kept = this.#tape.reserve(choices.words.length);
    copy(scores, kept, size);
    normalise(this.#slab.routines, kept, size);
    return kept;
  }

  #step(prefix: Prefix): Address {
    const { parent, origin } = prefix, { hidden, taps } = this.network, { routines } = this.#slab;
    const { stepper, zeros, told, heads, moves, places, visited, kinds } = this.#sentence;
    const gates = 4 * FLOAT * hidden, size = FLOAT * visited.length;
    if (parent && !parent.carried) {
      stepper.carry(parent.state || this.#step(parent), parent.carried = this.#tape.reserve(4 * hidden));
    }
    const state = prefix.state = this.#tape.reserve((this.#choicesAt + size) / FLOAT);
    const ofOrigin = told + (parent ? origin : visited.length - 1) * gates;
    stepper.advance(
      parent?.state ?? zeros,
      parent?.carried ?? zeros,
      this.#gatesOf(prefix.word),
      ofOrigin,
      state,
    );
    taps.writer?.treat(this.#slab.matrixAt(state, 1, hidden).data);
    routines.copy(state, heads.input, FLOAT * hidden);
    routines.copy(heads.bias, heads.output, heads.size);
    heads.multiply(1);
    for (let place = 0; place < visited.length; place++) visited[place] = 0;
    for (let at = prefix; at.parent; at = at.parent) visited[at.origin] = 1;
    describeMoves(origin, visited, kinds);
    addMoves(places, moves, kinds);
    routines.copy(heads.output + FLOAT * MOVES, state + this.#expectedAt, this.#choicesAt - this.#expectedAt);
    normalise(routines, state + this.#placesAt, size);
    routines.scale(0, state + this.#choicesAt, size);
    return state;
  }

  #gatesOf(word: number): Address {
    const [place, size] = [(word + 1) % this.#keptWords.length, 4 * FLOAT * this.network.hidden];
    if (this.#keptWords[place] !== word) {
      const { writer, vectors } = this.network;
      const vector = poolRows(this.#tape, vectors.target, [word === NO_WORD ? [EDGE] : this.#rowsOf(word)]);
      const { value } = writer.project(this.#tape, vector, "without bias");
      this.#slab.routines.copy(addressOf(value), this.#keptGates + place * size, size);
      this.#keptWords[place] = word;
    }
    return this.#keptGates + place * size;
  }

  #rowsOf(word: number): number[] {
    return this.#targetRows[word] ??= this.network.inputs.target.rowsOf(this.targets[word]);
  }
}

/** What all the steps for one sentence share. They run in the same vectors, so that their products are set up once. */
interface Sentence {
  choices: Choices;
  silence: Float32Array;
  stepper: Stepper;
  zeros: Address;
  /** A row for each origin: what it adds to the writer's gates, to the word that is wanted, and to each choice. */
  told: Address;
  offered: Address;
  counts: Address;
  /** One product gives how the writer likes each move, the word that it expects, and the score of each place. */
  heads: Record<"input" | "bias" | "output", Address> & { size: number; multiply(alpha: number): void };
  moves: Float32Array;
  places: Float32Array;
  visited: Uint8Array;
  kinds: Uint8Array;
  wanted: Address;
  scores: Address;
  scoreWords(alpha: number): void;
}

function prepared(
  tape: Tape,
  network: Network,
  source: readonly number[],
  rows: readonly number[][],
  choices: Choices,
  words: Tensor,
): Sentence {
  const { hidden, writer, moves, expected, sought } = network;
  const read = network.read(tape, [[...rows, [EDGE]]]);
  const told = pickRows(tape, network.told.forward(tape, read), [...source.keys(), -1]);
  const counts = tape.result(source.length, choices.words.length).value;
  source.forEach((word, place) => choices.writeCounts(counts.row(place), word));

  const [width, places] = [words.value.columns, source.length + 1];
  const heads = MOVES + width + places;
  const weights = tape.result(heads, hidden).value;
  const [input, bias, output, wanted, scores] = [hidden, heads, heads, width, counts.columns].map((length) =>
    tape.matrix(1, length)
  );
  const stack = (whole: Matrix, first: Matrix, second: Matrix) => {
    whole.data.set(first.data);
    whole.data.set(second.data, first.data.length);
  };
  stack(weights, moves.weights.value, expected.weights.value);
  stack(bias, moves.bias.value, expected.bias.value);
  // A place's score is its dot product with what the writer seeks, which is linear in the writer's state.
  gemm("NN", 1, read.value, sought.weights.value, 0, weights.rowRange(heads - places, places));
  gemv(1, read.value, sought.bias.value.data, 0, bias.data.subarray(heads - places));
  return {
    choices,
    silence: network.silence.forward(tape, read).value.data,
    stepper: writer.stepper(tape),
    zeros: addressOf(tape.matrix(1, 4 * hidden)),
    told: addressOf(writer.project(tape, told, "with bias").value),
    offered: addressOf(network.offered.forward(tape, read).value),
    counts: addressOf(counts),
    heads: {
      input: addressOf(input),
      bias: addressOf(bias),
      output: addressOf(output),
      size: FLOAT * heads,
      multiply: prepareGemv(false, weights, input.data, 1, output.data),
    },
    moves: output.data,
    places: output.data.subarray(heads - places),
    visited: new Uint8Array(places),
    kinds: new Uint8Array(ASPECTS * places),
    wanted: addressOf(wanted),
    scores: addressOf(scores),
    scoreWords: prepareGemv(false, words.value, wanted.data, 1, scores.data),
  };
}
