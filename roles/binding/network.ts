// The binding network. Two recurrent layers read the sentence, one from each end, and each word is tagged with
// its role. As in the study's Model 2, a word's target arrives with the word, and has a direct path from it.
import { Crf } from "../../nets/layers/crf.ts";
import { dropout } from "../../nets/layers/elementwise.ts";
import { dotRows, Linear } from "../../nets/layers/linear.ts";
import { Lstm } from "../../nets/layers/lstm.ts";
import { joinColumns, pickRows, poolRows } from "../../nets/layers/rows.ts";
import { softmaxLoss } from "../../nets/layers/softmax.ts";
import { type LookupTable, type Parameter, type Parameters, uniform } from "../../nets/parameters.ts";
import { type Tap, tapped } from "../../nets/tap.ts";
import type { Tape, Tensor } from "../../nets/tape.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";
import { VectorInput, type VectorTable } from "../../nets/word_vectors.ts";
import type { Span } from "../frame.ts";
import type { Inventory } from "./inventory.ts";
import type { Layout } from "./layout.ts";
import { Nesting } from "./nesting.ts";
import { countTags, mayFollow, tagOf, tagParts } from "./tags.ts";

const VECTOR_SIZE = 64;
const DROPOUT = 0.3;

/** What the network computes for a batch of sentences. */
export interface Reading {
  /** For each word, the states of both recurrent layers and then the word's own vector. */
  states: Tensor;
  /** For each word, the score of each tag. */
  tags: Tensor;
  /** For each sentence, the score of each label. */
  labels: Tensor;
}

/** The layers of a binding network. */
export class BindingNetwork {
  readonly crf: Crf;
  /** Only where the corpus has markers or nested frames. */
  readonly nesting?: Nesting;
  readonly #vectors: LookupTable;
  readonly #pretrained?: VectorInput;
  readonly #forwards: Lstm;
  readonly #backwards: Lstm;
  readonly #taps: Record<"forwards" | "backwards" | "words", Tap | undefined>;
  readonly #partWeights: Parameter;
  readonly #partsOfTags: number[][];
  readonly #labels: Linear;
  readonly #roleNames: Vocabulary;
  readonly #labelNames: Vocabulary;

  /** Declares the parameters, for `inputs` input features and `hidden` units in each direction. */
  constructor(
    parameters: Parameters,
    inventory: Inventory,
    inputs: number,
    hidden: number,
    vectors?: VectorTable,
  ) {
    const { roles, labels, markers, nested } = inventory;
    const width = 2 * hidden + VECTOR_SIZE;
    const { count, ofTags } = tagParts(roles.length);
    this.#roleNames = new Vocabulary(roles);
    this.#labelNames = new Vocabulary(labels);
    this.#vectors = parameters.table("inputs", inputs, VECTOR_SIZE);
    this.#pretrained = vectors && new VectorInput(parameters, "pretrained", vectors, VECTOR_SIZE);
    this.#forwards = new Lstm(parameters, "forwards", VECTOR_SIZE, hidden);
    this.#backwards = new Lstm(parameters, "backwards", VECTOR_SIZE, hidden);
    this.#taps = {
      forwards: parameters.tap("forwards", hidden),
      backwards: parameters.tap("backwards", hidden),
      words: parameters.tap("words", VECTOR_SIZE),
    };
    this.#partWeights = parameters.dense("tags.parts", count, width, uniform(0.1));
    this.#partsOfTags = ofTags;
    this.#labels = new Linear(parameters, "labels", width, labels.length);
    this.crf = new Crf(parameters, "tags", countTags(roles.length), mayFollow);
    if (nested || markers.length > 1) this.nesting = new Nesting(parameters, inventory, width);
  }

  /** The weights of each tag: the sum of its own, its role's and its place's, so that rare tags learn from others. */
  tagWeights(tape: Tape): Tensor {
    return poolRows(tape, this.#partWeights, this.#partsOfTags);
  }

  /** Reads sentences, each given as the active inputs of its words. Labels may be asked of `stretches` alone. */
  read(
    tape: Tape,
    sentences: readonly number[][][],
    tagWeights: Tensor = this.tagWeights(tape),
    stretches: readonly (Span | undefined)[] = [],
    dropped = DROPOUT,
  ): Reading {
    const lengths = sentences.map(({ length }) => length);
    const taps = this.#taps;
    const inputs = ([] as number[][]).concat(...sentences);
    const learned = poolRows(tape, this.#vectors, inputs);
    const whole = this.#pretrained?.addTo(
      tape,
      learned,
      inputs.map((own) => ~(own.find((input) => input < 0) ?? 0)),
    );
    const words = dropout(tape, tapped(tape, taps.words, whole ?? learned), dropped);
    const both = Lstm.bothWays(
      tape,
      { forwards: this.#forwards, backwards: this.#backwards },
      words,
      lengths,
    );
    const [forwards, backwards] = [
      tapped(tape, taps.forwards, both[0]),
      tapped(tape, taps.backwards, both[1]),
    ];
    const states = dropout(tape, joinColumns(tape, forwards, backwards, words), dropped);
    let row = 0;
    const rows = sentences.map((sentence, at) =>
      sentence.map(() => row++).slice(stretches[at]?.start, stretches[at]?.end)
    );
    const labels = this.#labels.forward(tape, poolRows(tape, states, rows, "mean"));
    return { states, tags: dotRows(tape, states, tagWeights), labels };
  }

  /** The negative log likelihood of a batch of layouts, given their inputs. Adds its gradients to the tape. */
  loss(tape: Tape, inputs: readonly number[][][], layouts: readonly Layout[], dropped?: number): number {
    const { states, tags, labels } = this.read(tape, inputs, this.tagWeights(tape), [], dropped);
    const targets = new Int32Array(tags.value.rows);
    const fillerRows: number[] = [];
    let first = 0;
    for (const { words, fillers } of layouts) {
      for (const filler of fillers) {
        const role = this.#roleNames.indexOf(filler.role);
        for (let at = filler.start; at < filler.end; at++) targets[first + at] = tagOf(role, at, filler);
        fillerRows.push(first + filler.start);
      }
      first += words.length;
    }
    const lengths = layouts.map(({ words }) => words.length);
    return (this.crf.tags > 1 ? this.crf.loss(tape, tags, lengths, targets) : 0) +
      softmaxLoss(tape, labels, layouts.map(({ label }) => this.#labelNames.indexOf(label))) +
      (this.nesting?.loss(tape, pickRows(tape, states, fillerRows), layouts) ?? 0);
  }
}
