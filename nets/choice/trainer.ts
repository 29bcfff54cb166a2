// Trains a choice network on its questions.
import type { Matrix } from "../../blas/matrix.ts";
import { Adam } from "../adam.ts";
import { batchesOf, descend } from "../descent.ts";
import type { Random } from "../random.ts";
import type { StoredModel } from "../stored_model.ts";
import { Tape } from "../tape.ts";
import type { ChoiceNetwork } from "./network.ts";
import type { Encoded, QuestionList } from "./question.ts";

/** A batch is this share of the questions, within these bounds. */
const BATCH_SHARE = 0.002;
const [SMALLEST_BATCH, LARGEST_BATCH] = [8, 64];
/** The rates of common direct weights, of exceptions and of gates, as multiples of the hidden layer's. */
const WEIGHT_RATE = 0.4;
const EXCEPTION_RATE = 20;
const GATE_RATE = 0.25;
/** With this many questions for each input feature, even a cautious pass goes at the full rate. */
const AMPLE_QUESTIONS = 2.5;
/**
 * Adam's usual tiny epsilon would move a rare input feature as far for a question that is already answered well as for
 * a mistake. With a large one, rare input features learn by plain gradient descent.
 */
const EPSILON = 0.1;

/** What a pass learns: what carries over to new questions, or the exceptions that remain. */
export type Objective = "leave-one-out" | "exceptions";

/** One pass over the questions from `first` on. */
export interface Pass {
  /** The rate falls evenly from the first of these to the second. */
  rates: readonly [atStart: number, atEnd: number];
  random: Random;
  first: number;
  objective: Objective;
  /**
   * For noisy answers: slows learning the more, the less the input features recur. The weights would learn the
   * accidents of a few examples, so they slow down most and leave the work to the memories.
   */
  cautious?: boolean;
  /** The share of ordinary input features that is hidden from the network, so that it leans on no single one. */
  dropout?: number;
}

/** A network, its questions and the state of its optimisers. */
export class ChoiceTrainer {
  /** For each question, 0 if the last pass put it and the network answered wrongly, and otherwise 1. */
  readonly right: Uint8Array;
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
    const { inputWeights, outputWeights, direct: { weights, gates } } = network;
    this.right = new Uint8Array(questions.length).fill(1);
    const settings = { momentum, epsilon: EPSILON };
    this.#hidden = new Adam([inputWeights, outputWeights], settings, resumed);
    this.#weights = new Adam([weights], settings, resumed);
    this.#gates = new Adam([gates], settings, resumed);
  }

  /** Trains on each question once, and returns the summed loss. */
  train({ rates: [atStart, atEnd], random, first, objective, cautious, dropout = 0 }: Pass): number {
    const { questions, network } = this;
    const order = random.order(questions.length - first);
    const size = Math.max(SMALLEST_BATCH, Math.min(LARGEST_BATCH, Math.round(BATCH_SHARE * order.length)));
    const pace = cautious ? Math.min(1, questions.length / network.shape.inputs.size / AMPLE_QUESTIONS) : 1;
    const generalises = objective === "leave-one-out";
    this.right.fill(1);
    return descend(batchesOf(order, size), {
      tape: this.#tape,
      noise: generalises ? random : undefined,
      loss: (tape, places) => {
        const batch = places.map((place) => questions.at(first + place));
        const { loss, wrong } = generalises
          ? network.leaveOneOutLoss(tape, this.#thinned(batch, dropout, random))
          : network.exceptionLoss(tape, batch);
        for (const question of wrong) this.right[first + places[question]] = 0;
        return loss;
      },
      update: (done) => {
        const rate = atStart + (atEnd - atStart) * done / order.length;
        if (generalises) this.#generalise(rate, pace);
        else this.#weights.step(rate * EXCEPTION_RATE);
      },
    });
  }

  /** Copies of the weights, the wiring and the optimisers' state. */
  store(): [string, Matrix][] {
    const { parameters, shape: { name, wiring } } = this.network;
    const optimisers = [this.#hidden, this.#weights, this.#gates];
    return [...parameters.store(), ...wiring.store(name), ...optimisers.flatMap((adam) => [...adam.store()])];
  }

  #thinned(batch: Encoded[], dropout: number, random: Random): Encoded[] {
    const { isPrimary } = this.network.shape.inputs;
    return dropout > 0
      ? batch.map((question) => withFewerInputs(question, isPrimary, dropout, random))
      : batch;
  }

  #generalise(rate: number, pace: number): void {
    const weightRate = rate * pace ** 1.5;
    this.#hidden.step(weightRate);
    this.#weights.step(weightRate * WEIGHT_RATE);
    this.#gates.step(rate * GATE_RATE * pace ** 0.5);
    this.network.direct.closeNegativeGates();
  }
}

function withFewerInputs(
  question: Encoded,
  isPrimary: readonly number[],
  dropout: number,
  random: Random,
): Encoded {
  const inputs = question.inputs.slice();
  let kept = 1;
  for (let i = 1, bits = 0; i < inputs.length; i++) {
    // One random byte for each input feature, so that a draw serves four.
    bits = i % 4 === 1 ? random.bits() : bits >> 8;
    inputs[kept] = inputs[i];
    kept += isPrimary[inputs[i]] | +((bits & 255) >= 256 * dropout);
  }
  return { ...question, inputs: inputs.slice(0, kept) };
}
