// Chooses among classes by named input features, through one hidden layer.
import { dropout, relu } from "./layers/elementwise.ts";
import { Linear } from "./layers/linear.ts";
import { poolRows } from "./layers/rows.ts";
import { choiceLoss, softmax } from "./layers/softmax.ts";
import type { LookupTable, Parameters } from "./parameters.ts";
import { Tape, type Tensor } from "./tape.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A choice with its right answer. The input features are rows of the table. */
export interface Example {
  rows: readonly number[];
  /** The classes that it chooses among. */
  options: ArrayLike<number>;
  answer: number;
}

const DROPPED = { features: 0.15, units: 0.1 };

/** The sum of each group's rows of a table. In training a `share` of them is left out, so that the others learn too. */
export function embed(
  tape: Tape,
  table: LookupTable,
  groups: readonly (readonly number[])[],
  share: number,
): Tensor {
  const { noise } = tape;
  return poolRows(
    tape,
    table,
    noise ? groups.map((rows) => rows.filter(() => noise.uniform() >= share)) : groups,
  );
}

/** The indices of those features that a vocabulary has. */
export function rowsOf(vocabulary: Vocabulary, features: readonly string[]): number[] {
  return features.map((feature) => vocabulary.indexOf(feature)).filter((row) => row >= 0);
}

/** A small network that picks one of several classes. */
export class Classifier {
  readonly #table: LookupTable;
  readonly #output: Linear;
  readonly #tape = new Tape();

  /** Declares its parameters under `name`. */
  constructor(
    parameters: Parameters,
    name: string,
    readonly inputs: Vocabulary,
    hidden: number,
    classes: number,
  ) {
    this.#table = parameters.table(`${name}.inputs`, inputs.size, hidden);
    this.#output = new Linear(parameters, `${name}.output`, hidden, classes);
  }

  /** The summed cross-entropy of a batch. Adds its gradients. */
  loss(tape: Tape, batch: readonly Example[]): number {
    const scores = this.#scores(tape, batch.map(({ rows }) => rows));
    return batch.reduce(
      (sum, { options, answer }, row) =>
        sum + choiceLoss(tape, scores, row * scores.value.columns, options, answer),
      0,
    );
  }

  /** The probability of each of the `options`. Features that training did not show count for nothing. */
  probabilities(features: readonly string[], options: ArrayLike<number>): Float32Array {
    const { data } = this.#scores(this.#tape.startPredicting(), [rowsOf(this.inputs, features)]).value;
    const scores = new Float32Array(options.length).map((_, at) => data[options[at]]);
    softmax(scores, scores);
    return scores;
  }

  #scores(tape: Tape, groups: readonly (readonly number[])[]): Tensor {
    const hidden = relu(tape, embed(tape, this.#table, groups, DROPPED.features));
    return this.#output.forward(tape, dropout(tape, hidden, DROPPED.units));
  }
}
