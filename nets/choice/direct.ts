// Direct connections from input features to output features. Each has a weight, learned by gradient descent, and a
// memory of how often its output was right when its input was present, which is of use after one example. A gate for
// each kind of input and kind of output sets how much the memory counts.
import { type LookupTable, type Parameters, zeros } from "../parameters.ts";
import type { Tape, Tensor } from "../tape.ts";
import type { FeatureSet } from "./feature_set.ts";
import { type Encoded, outputCount, rightOutputs } from "./question.ts";
import { Matches, type Wiring } from "./wiring.ts";

/** Smaller gradients are not worth an update. */
export const NEGLIGIBLE = 0.01;
/** A connection that was right no more often than this is rare. */
const RARE = 8;
/** Added to a memory's count of questions, so that a share of few counts for less. */
const SMOOTHING = 0.5;
/** How many times as much a primary input's memory counts as another's. */
const PRIMARY_WEIGHT = 2;
/** Where the gate of a primary input's unanimous memories starts. */
const FIRST_TRUST = 0.3;
/** A memory gives three signals: the share of right answers, the same if it is all of them, and their log count. */
const SIGNALS = 3;
const LOG_COUNTS = Float32Array.from({ length: 4096 }, (_, count) => Math.log(1 + 2 * count) / 2);

/** Scores output features by the connections that reach them from a question's input features. */
export class DirectConnections {
  /** One row for each connection. */
  readonly weights: LookupTable;
  /** One row for each pair of kinds, with a gate for each signal. */
  readonly gates: LookupTable;
  readonly #matches = new Matches();
  /** What `#recall` last gave. */
  readonly #signals = new Float64Array(SIGNALS);
  /** What each connection adds in use, or NaN until it is needed. Training makes them stale. */
  #strengths: Float32Array | undefined;

  /** Declares `NAME.weights` and `NAME.gates`. */
  constructor(
    parameters: Parameters,
    name: string,
    readonly wiring: Wiring,
    readonly inputs: FeatureSet,
    readonly outputs: FeatureSet,
  ) {
    this.weights = parameters.table(`${name}.weights`, wiring.size, 1, zeros);
    this.gates = parameters.table(`${name}.gates`, inputs.kinds.size * outputs.kinds.size, SIGNALS, zeros);
  }

  /** Adds to `scores` what the connections give each of a question's output features. */
  addScores(question: Encoded, scores: Float32Array): void {
    const strengths = this.#strengths ??= new Float32Array(this.wiring.size).fill(NaN);
    const { data, length } = this.#match([question]);
    for (let at = 0; at < length; at += 3) {
      const connection = data[at];
      if (Number.isNaN(strengths[connection])) {
        strengths[connection] = this.#strength(connection, data[at + 2]);
      }
      scores[data[at + 1]] += strengths[connection];
    }
  }

  /**
   * The scores of training questions as if each had not been seen: it is left out of the memories, and the weights of
   * rare connections are off. So the gates learn what carries over: that a noun seen once predicts its gender, say,
   * and does not predict its case.
   */
  leaveOneOut(tape: Tape, questions: readonly Encoded[]): Tensor {
    const { weights, gates } = this;
    const { scores, matches, length } = this.#start(tape, questions);
    const right = questions.flatMap((question) => Array.from(rightOutputs(question)));
    for (let at = 0; at < length; at += 3) {
      const connection = matches[at], place = matches[at + 1], input = matches[at + 2];
      this.#recall(connection, input, 1, right[place]);
      const weight = weights.value.data[connection] * this.#isCommon(connection, input);
      scores.value.data[place] += this.#addGated(weight, this.#gateOf(connection, input));
    }
    tape.record(() => {
      for (let at = 0; at < length; at += 3) {
        const connection = matches[at], place = matches[at + 1], input = matches[at + 2];
        const gradient = scores.gradient.data[place];
        if (Math.abs(gradient) < NEGLIGIBLE) continue;
        if (this.#isCommon(connection, input)) this.#addToWeight(connection, gradient);
        const gate = this.#gateOf(connection, input);
        const signals = this.#recall(connection, input, 1, right[place]);
        gates.touch(gate);
        for (let i = 0; i < SIGNALS; i++) gates.gradient.data[SIGNALS * gate + i] += gradient * signals[i];
      }
    });
    return scores;
  }

  /**
   * The scores as they are in use. What is still wrong is an exception, which rare connections of primary inputs learn.
   */
  exceptions(tape: Tape, questions: readonly Encoded[]): Tensor {
    const { scores, matches, length } = this.#start(tape, questions);
    for (let at = 0; at < length; at += 3) {
      scores.value.data[matches[at + 1]] += this.#strength(matches[at], matches[at + 2]);
    }
    tape.record(() => {
      for (let at = 0; at < length; at += 3) {
        const connection = matches[at],
          gradient = scores.gradient.data[matches[at + 1]],
          input = matches[at + 2];
        if (Math.abs(gradient) < NEGLIGIBLE) continue;
        if (this.inputs.isPrimary[input] && !this.#isCommon(connection, input)) {
          this.#addToWeight(connection, gradient);
        }
      }
    });
    return scores;
  }

  /**
   * Opens the primary inputs' gates a little, so that their memories count before there is evidence that they should.
   */
  trustPrimaries(): void {
    const { isPrimary, kindOf } = this.inputs;
    const kinds = this.outputs.kinds.size;
    for (const kind of new Set(kindOf.filter((_, input) => isPrimary[input]))) {
      for (let gate = kind * kinds; gate < (kind + 1) * kinds; gate++) {
        this.gates.value.data[SIGNALS * gate + 1] = FIRST_TRUST;
      }
    }
  }

  /** A negative gate could read the right answer off the gap that leaving it out makes in a memory. */
  closeNegativeGates(): void {
    const gates = this.gates.value.data;
    for (let i = 0; i < gates.length; i++) if (gates[i] < 0) gates[i] = 0;
  }

  /** To be called when the weights are changed from outside. */
  weightsChanged(): void {
    this.#strengths = undefined;
  }

  /** Takes over what a layer with fewer features has learned. */
  inherit(earlier: DirectConnections): void {
    this.wiring.forShared(earlier.wiring, (old, connection) => {
      this.weights.value.data[connection] = earlier.weights.value.data[old];
    });
    const kinds = earlier.outputs.kinds.size;
    for (let kind = 0; kind < earlier.inputs.kinds.size; kind++) {
      const row = earlier.gates.value.rowRange(kind * kinds, kinds).data;
      this.gates.value.rowRange(kind * this.outputs.kinds.size, kinds).data.set(row);
    }
  }

  /**
   * Starts a training pass, with one row for the scores of all the questions. It ends the last pass's backward step.
   */
  #start(tape: Tape, questions: readonly Encoded[]): { scores: Tensor; matches: Int32Array; length: number } {
    this.#strengths = undefined;
    const { data: matches, length } = this.#match(questions);
    return { scores: tape.tensor(1, outputCount(questions)), matches, length };
  }

  #match(questions: readonly Encoded[]): Matches {
    this.#matches.length = 0;
    let firstPlace = 0;
    for (const question of questions) {
      this.wiring.match(question, this.#matches, firstPlace);
      firstPlace += question.outputs.length;
    }
    return this.#matches;
  }

  #strength(connection: number, input: number): number {
    this.#recall(connection, input, 0, 0);
    return this.#addGated(this.weights.value.data[connection], this.#gateOf(connection, input));
  }

  /** The signals of a connection's memory, without `leftOut` of its questions, of which `leftOutRight` were right. */
  #recall(connection: number, input: number, leftOut: number, leftOutRight: number): Float64Array {
    const counts = this.wiring.counts.data;
    const offered = counts[2 * connection] - leftOut;
    const right = counts[2 * connection + 1] - leftOutRight;
    const signals = this.#signals;
    signals[0] = (1 + (PRIMARY_WEIGHT - 1) * this.inputs.isPrimary[input]) * right /
      (Math.abs(offered) + SMOOTHING);
    signals[1] = signals[0] * +(right === offered);
    signals[2] = LOG_COUNTS[right < LOG_COUNTS.length ? right | 0 : LOG_COUNTS.length - 1] ?? 0;
    return signals;
  }

  /** weight + gates · signals */
  #addGated(weight: number, gate: number): number {
    const gates = this.gates.value.data;
    const signals = this.#signals;
    const at = SIGNALS * gate;
    return weight + gates[at] * signals[0] + gates[at + 1] * signals[1] + gates[at + 2] * signals[2];
  }

  #gateOf(connection: number, input: number): number {
    return this.inputs.kindOf[input] * this.outputs.kinds.size +
      this.outputs.kindOf[this.wiring.outputs[connection]];
  }

  /** 1 or 0. A bias goes by how often it was offered, as it must be able to learn that its output is never right. */
  #isCommon(connection: number, input: number): number {
    return +(this.wiring.counts.data[2 * connection + (input === 0 ? 0 : 1)] > RARE);
  }

  #addToWeight(connection: number, gradient: number): void {
    this.weights.touch(connection);
    this.weights.gradient.data[connection] += gradient;
  }
}
