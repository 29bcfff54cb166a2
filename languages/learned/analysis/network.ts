// The network that tags and parses: layers of LSTMs read a sentence both ways, and from their states come each word's
// part of speech, features, head and relation.
import { embed } from "../../../nets/classifier.ts";
import { Arcs } from "../../../nets/layers/arcs.ts";
import { add, dropout, relu } from "../../../nets/layers/elementwise.ts";
import { dotRows, Linear } from "../../../nets/layers/linear.ts";
import { Lstm } from "../../../nets/layers/lstm.ts";
import { joinColumns, pickRows, poolRows } from "../../../nets/layers/rows.ts";
import { softmaxLoss } from "../../../nets/layers/softmax.ts";
import { type LookupTable, type Parameter, type Parameters, uniform } from "../../../nets/parameters.ts";
import { type Tap, tapped } from "../../../nets/tap.ts";
import { Tape, type Tensor } from "../../../nets/tape.ts";
import { VectorInput, type VectorTable } from "../../../nets/word_vectors.ts";

/** A word's input features, as rows of the table. */
export interface WordRows {
  spelling: readonly number[];
  usage: readonly number[];
  /** Its row among the word vectors, if the language has any. */
  vector?: number;
}

/** A training word, with the numbers of its right answers. The root is its own parent. */
export interface TrainingWord extends WordRows {
  upos: number;
  tag: number;
  parent: number;
  relation: number;
}

/** How many of each thing the network has. */
export interface Sizes {
  inputs: number;
  units: number;
  upos: number;
  relations: number;
  /** For each tag, the numbers of its output features: itself, its part of speech, and each of its features. */
  tags: readonly (readonly number[])[];
}

const LAYERS = 2;
/** The shares that training leaves out: of input features, of words' usage as a whole, of states, and of later units. */
const DROPPED = { features: 0.15, usage: 0.15, states: 0.3, units: 0.2 };
/** What the loss of a part of speech, and that of a whole tag, count beside that of a head or a relation. */
const TAG_WEIGHT = 0.5;

/** A loss of some other layers that read the parser's states. It adds its gradients. */
export type SideLoss = (states: Tensor) => number;

/** Scores the labels of arcs, from the states at their two ends. */
export class ArcLabels {
  readonly #child: Linear;
  readonly #parent: Linear;
  readonly #output: Linear;

  /** Declares its parameters under `name`, for the states of a parser with so many `units`. */
  constructor(parameters: Parameters, name: string, units: number, labels: number) {
    this.#child = new Linear(parameters, `${name}.child`, 2 * units, units);
    this.#parent = new Linear(parameters, `${name}.parent`, 2 * units, units);
    this.#output = new Linear(parameters, `${name}.output`, units, labels);
  }

  /** A row for each arc, from the row of `states` that `parents` gives to the one that `children` gives. */
  forward(tape: Tape, states: Tensor, children: readonly number[], parents: readonly number[]): Tensor {
    const end = (layer: Linear, rows: readonly number[]) =>
      rows.length > states.value.rows
        ? pickRows(tape, layer.forward(tape, states), rows)
        : layer.forward(tape, pickRows(tape, states, rows));
    const both = add(tape, end(this.#child, children), end(this.#parent, parents));
    return this.#output.forward(tape, dropout(tape, relu(tape, both), DROPPED.units));
  }
}

/** Tags and parses sentences. */
export class ParserNetwork {
  readonly relations: ArcLabels;
  readonly #inputs: LookupTable;
  readonly #pretrained?: VectorInput;
  readonly #layers: { forwards: Lstm; backwards: Lstm }[];
  readonly #tagging: { hidden: Linear; upos: Linear; outputs: Parameter };
  readonly #arcs: Arcs;
  readonly #taps: Record<"words" | "states" | "tagging", Tap | undefined>;
  /** Each tag's vector, while the weights stand still. */
  #knownTags?: Tensor;

  constructor(parameters: Parameters, name: string, private readonly sizes: Sizes, vectors?: VectorTable) {
    const { units } = sizes;
    const linear = (part: string, inputs: number, outputs: number) =>
      new Linear(parameters, `${name}.${part}`, inputs, outputs);
    this.#inputs = parameters.table(`${name}.inputs`, sizes.inputs, units, uniform(0.05));
    this.#pretrained = vectors && new VectorInput(parameters, `${name}.pretrained`, vectors, units);
    this.#layers = Array.from({ length: LAYERS }, (_, layer) => {
      const lstm = (direction: string) =>
        new Lstm(parameters, `${name}.${direction}${layer + 1}`, layer === 0 ? units : 2 * units, units);
      return { forwards: lstm("forwards"), backwards: lstm("backwards") };
    });
    const outputs = sizes.tags.reduce((most, parts) => Math.max(most, ...parts), 0) + 1;
    this.#tagging = {
      hidden: linear("tagging", 3 * units, units),
      upos: linear("upos", units, sizes.upos),
      outputs: parameters.dense(`${name}.tags`, outputs, units, uniform(0.02)),
    };
    this.#arcs = new Arcs(parameters, `${name}.arcs`, 2 * units, units, DROPPED.units);
    this.relations = new ArcLabels(parameters, `${name}.relation`, units, sizes.relations);
    this.#taps = {
      words: parameters.tap(`${name}.words`, units),
      states: parameters.tap(`${name}.states`, 2 * units),
      tagging: parameters.tap(`${name}.tagging`, units),
    };
  }

  /** The summed loss of some sentences. Adds its gradients. */
  loss(tape: Tape, sentences: readonly (readonly TrainingWord[])[], side?: SideLoss): number {
    const words = sentences.flat();
    const { states, upos, tags, arcs } = this.forward(tape, sentences);
    let first = 0;
    const parents = sentences.flatMap((own) => {
      first += own.length;
      return own.map(({ parent }) => first - own.length + parent);
    });
    const relations = this.relations.forward(tape, states, [...words.keys()], parents);
    return softmaxLoss(tape, upos, words.map((word) => word.upos), TAG_WEIGHT) +
      softmaxLoss(tape, tags, words.map(({ tag }) => tag), TAG_WEIGHT) +
      arcs.reduce(
        (sum, scores, at) => sum + softmaxLoss(tape, scores, sentences[at].map(({ parent }) => parent)),
        0,
      ) +
      softmaxLoss(tape, relations, words.map(({ relation }) => relation)) + (side?.(states) ?? 0);
  }

  /** For each word of the sentences: its state, and the scores of parts of speech, of tags and of parents. */
  forward(
    tape: Tape,
    sentences: readonly (readonly WordRows[])[],
  ): { states: Tensor; upos: Tensor; tags: Tensor; arcs: Tensor[] } {
    const lengths = sentences.map(({ length }) => length);
    const rows = sentences.flat().map(({ spelling, usage }) =>
      tape.noise && tape.noise.uniform() < DROPPED.usage ? spelling : [...spelling, ...usage]
    );
    const taps = this.#taps;
    const learned = embed(tape, this.#inputs, rows, DROPPED.features);
    const whole = this.#pretrained?.addTo(tape, learned, sentences.flat().map(({ vector = -1 }) => vector));
    const embedded = tapped(tape, taps.words, whole ?? learned);
    const words = dropout(tape, embedded, DROPPED.states);
    let states = words;
    for (const layer of this.#layers) {
      const both = joinColumns(tape, ...Lstm.bothWays(tape, layer, states, lengths));
      const own = dropout(tape, both, DROPPED.states);
      states = states === words ? own : add(tape, states, own);
    }
    states = tapped(tape, taps.states, states);
    const hidden = relu(tape, this.#tagging.hidden.forward(tape, joinColumns(tape, words, states)));
    const tagging = dropout(tape, tapped(tape, taps.tagging, hidden), DROPPED.units);
    return {
      states,
      upos: this.#tagging.upos.forward(tape, tagging),
      // Tags that share a feature share its weights, so a rare tag learns from common ones.
      tags: dotRows(tape, tagging, this.#tagVectors(tape)),
      arcs: this.#arcs.forward(tape, states, lengths),
    };
  }

  #tagVectors(tape: Tape): Tensor {
    const pool = (tape: Tape) => poolRows(tape, this.#tagging.outputs, this.sizes.tags);
    if (!tape.noise) return this.#knownTags ??= pool(new Tape().startPredicting());
    this.#knownTags = undefined;
    return pool(tape);
  }
}
