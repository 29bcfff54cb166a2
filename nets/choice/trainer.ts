// Trains a choice network on its questions.
import type { Matrix } from "../../blas/matrix.ts";
import { Adam } from "../adam.ts";
import type { Random } from "../random.ts";
import type { StoredModel } from "../stored_model.ts";
import { Tape } from "../tape.ts";
import type { ChoiceNetwork } from "./network.ts";
import type { QuestionList } from "./question.ts";

/** A batch is this share of the questions, within these bounds. */
const BATCH_SHARE = 0.002;
const [SMALLEST_BATCH, LARGEST_BATCH] = [8, 64];
/** The rates of the direct weights and of the gates, as multiples of the hidden layer's. */
const WEIGHT_RATE = 0.3;
const GATE_RATE = 0.2;
const HIDDEN_RATE = 1;
/**
 * Adam's usual tiny epsilon would move a rare cue as far for a question that is already answered well as for
 * a mistake. With a large one, rare cues learn by plain gradient descent.
 */
const EPSILON = 0.1;
const SQUARE_DECAY = 0.99;

/** One pass over some of the questions. */
export interface Pass {
  rate: number;
  random: Random;
  /** The questions before this one are left out. */
  first: number;
  /** Whether only the weights that leave the cues learn. */
  inputsOnly: boolean;
}

/** A network, its questions and the state of its optimisers. */
export class ChoiceTrainer {
  readonly #optimisers: { adam: Adam; rate: number; fromCues: boolean }[];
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
    const rates = [[inputs, HIDDEN_RATE], [outputs, HIDDEN_RATE], [weights, WEIGHT_RATE], [
      gates,
      GATE_RATE,
    ]] as const;
    this.#optimisers = rates.map(([table, rate]) => ({
      adam: new Adam([table], settings, resumed),
      rate,
      fromCues: table === inputs || table === weights,
    }));
  }

  /** Trains on each question once, and returns the summed loss. */
  train({ rate, random, first, inputsOnly }: Pass): number {
    const order = random.order(this.questions.length - first);
    const size = Math.max(SMALLEST_BATCH, Math.min(LARGEST_BATCH, Math.round(BATCH_SHARE * order.length)));
    let loss = 0;
    for (let start = 0; start < order.length; start += size) {
      const batch = Array.from(
        order.subarray(start, start + size),
        (index) => this.questions.at(first + index),
      );
      loss += this.network.loss(this.#tape.startLearning(random), batch);
      this.#tape.backward();
      for (const each of this.#optimisers) {
        each.adam.step(inputsOnly && !each.fromCues ? 0 : rate * each.rate);
      }
    }
    return loss;
  }

  /** Copies of the weights, the wiring and the optimisers' state. */
  store(): [string, Matrix][] {
    const { parameters, layout: { name, wiring } } = this.network;
    return [
      ...parameters.store(),
      ...wiring.store(name),
      ...this.#optimisers.flatMap(({ adam }) => [...adam.store()]),
    ];
  }
}
