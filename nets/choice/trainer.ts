// Trains a choice network on its questions.
import type { Matrix } from "../../blas/matrix.ts";
import { Adam } from "../adam.ts";
import type { Random } from "../random.ts";
import type { StoredModel } from "../stored_model.ts";
import { Tape } from "../tape.ts";
import type { Regard } from "./direct.ts";
import type { ChoiceNetwork } from "./network.ts";
import type { Encoded, QuestionList } from "./question.ts";

/** A batch is this share of the questions, within these bounds. */
const BATCH_SHARE = 0.002;
const [SMALLEST_BATCH, LARGEST_BATCH] = [8, 64];
/** The share of ordinary cues that is hidden from the network in training, so that it leans on no single one. */
const CUE_DROPOUT = 0.2;
/** The rates of common direct weights, of exceptions and of gates, as multiples of the hidden layer's. */
const WEIGHT_RATE = 0.4;
const EXCEPTION_RATE = 20;
const GATE_RATE = 0.25;
/** With this many questions for each cue, even a cautious pass goes at the full rate. */
const AMPLE_QUESTIONS = 2.5;
/**
 * Adam's usual tiny epsilon would move a rare cue as far for a question that is already answered well as for
 * a mistake. With a large one, rare cues learn by plain gradient descent.
 */
const EPSILON = 0.1;
const SQUARE_DECAY = 0.99;

/** One pass over the questions from `first` on. */
export interface Pass {
  /** The rate falls evenly from the first of these to the second. */
  rates: readonly [atStart: number, atEnd: number];
  random: Random;
  first: number;
  regard: Regard;
  /**
   * For noisy answers: slows learning the more, the less the cues recur. The weights would learn the accidents of a
   * few examples, so they slow down most and leave the work to the memories.
   */
  cautious?: boolean;
}

/** A network, its questions and the state of its optimisers. */
export class ChoiceTrainer {
  readonly #hidden: Adam;
  readonly #weights: Adam;
  readonly #gates: Adam;
  readonly #tape = new Tape();

  /** Starts afresh, or where the trainer stopped in `resumed`. */
  constructor(
    readonly network: ChoiceNetwork,
    readonly questions: QuestionList,
    momentum: number,
    resumed?: StoredModel,
  ) {
    const { inputs, outputs, direct: { weights, gates } } = network;
    const settings = { momentum, epsilon: EPSILON, squareDecay: SQUARE_DECAY };
    this.#hidden = new Adam([inputs, outputs], settings, resumed);
    this.#weights = new Adam([weights], settings, resumed);
    this.#gates = new Adam([gates], settings, resumed);
  }

  /** Trains on each question once, and returns the summed loss. */
  train({ rates: [atStart, atEnd], random, first, regard, cautious }: Pass): number {
    const { questions } = this;
    const order = random.order(questions.length - first);
    const size = Math.max(SMALLEST_BATCH, Math.min(LARGEST_BATCH, Math.round(BATCH_SHARE * order.length)));
    const pace = cautious
      ? Math.min(1, questions.length / this.network.layout.cues.names.size / AMPLE_QUESTIONS)
      : 1;
    let loss = 0;
    for (let start = 0; start < order.length; start += size) {
      const rate = atStart + (atEnd - atStart) * start / order.length;
      const batch = Array.from(order.subarray(start, start + size), (index) => questions.at(first + index));
      loss += regard === "new" ? this.#generalise(batch, rate, pace, random) : this.#memorise(batch, rate);
    }
    return loss;
  }

  /** Copies of the weights, the wiring and the optimisers' state. */
  store(): [string, Matrix][] {
    const { parameters, layout: { name, wiring } } = this.network;
    const optimisers = [this.#hidden, this.#weights, this.#gates];
    return [...parameters.store(), ...wiring.store(name), ...optimisers.flatMap((adam) => [...adam.store()])];
  }

  #generalise(batch: Encoded[], rate: number, pace: number, random: Random): number {
    const { network } = this;
    const thinned = batch.map((question) => withFewerCues(question, network.layout.cues.chief, random));
    const loss = network.loss(this.#tape.startLearning(random), thinned, "new");
    this.#tape.backward();
    const weightRate = rate * pace ** 1.5;
    this.#hidden.step(weightRate);
    this.#weights.step(weightRate * WEIGHT_RATE);
    this.#gates.step(rate * GATE_RATE * pace ** 0.5);
    network.direct.closeNegativeGates();
    return loss;
  }

  #memorise(batch: Encoded[], rate: number): number {
    const loss = this.network.loss(this.#tape.startLearning(), batch, "known");
    this.#tape.backward();
    this.#weights.step(rate * EXCEPTION_RATE);
    return loss;
  }
}

function withFewerCues(question: Encoded, chief: readonly number[], random: Random): Encoded {
  const cues = question.cues.slice();
  let kept = 1;
  for (let i = 1, bits = 0; i < cues.length; i++) {
    // One random byte for each cue, so that a draw serves four.
    bits = i % 4 === 1 ? random.bits() : bits >> 8;
    cues[kept] = cues[i];
    kept += chief[cues[i]] | +((bits & 255) >= 256 * CUE_DROPOUT);
  }
  return { ...question, cues: cues.slice(0, kept) };
}
