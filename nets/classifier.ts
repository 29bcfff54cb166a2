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
  return poolRows(tape, table, groups, "sum", share);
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
    // There may be a thousand classes, of which a batch chooses among few.
    const [classes, columns]: number[][] = [[], []];
    const columnOf = (option: number) => columns[option] ??= classes.push(option) - 1;
    const choices = batch.map(({ options }) => {
      const own: number[] = [];
      for (let at = 0; at < options.length; at++) own.push(columnOf(options[at]));
      return own;
    });
    const scores = this.#output.forwardTo(tape, this.#hidden(tape, batch.map(({ rows }) => rows)), classes);
    return batch.reduce(
      (sum, { answer }, row) =>
        sum + choiceLoss(tape, scores, row * classes.length, choices[row], columns[answer]),
      0,
    );
  }

  /** The probability of each of the `options`. Features that training did not show count for nothing. */
  probabilities(features: readonly string[], options: ArrayLike<number>): Float32Array {
    const tape = this.#tape.startPredicting();
    const { data } = this.#output.forward(tape, this.#hidden(tape, [rowsOf(this.inputs, features)])).value;
    const scores = new Float32Array(options.length).map((_, at) => data[options[at]]);
    softmax(scores, scores);
    return scores;
  }

  #hidden(tape: Tape, groups: readonly (readonly number[])[]): Tensor {
    return dropout(tape, relu(tape, embed(tape, this.#table, groups, DROPPED.features)), DROPPED.units);
  }
}
