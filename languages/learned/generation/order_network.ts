// Orders a word among its dependents. The next item is chosen from those that are left, by how well it follows the last
// one and precedes all the others.
import { embed } from "../../../nets/classifier.ts";
import { add, dropout, relu } from "../../../nets/layers/elementwise.ts";
import { Linear } from "../../../nets/layers/linear.ts";
import { pickRows, poolRows } from "../../../nets/layers/rows.ts";
import { choiceLoss, logSoftmax } from "../../../nets/layers/softmax.ts";
import type { LookupTable, Parameters } from "../../../nets/parameters.ts";
import { Tape, type Tensor } from "../../../nets/tape.ts";

/** The input features of the items to order, as rows of the table. The first item stands for the start, and stays. */
export type Items = readonly (readonly number[])[];

/** An order of the items after the first, and its log probability. */
export interface Order {
  items: number[];
  score: number;
}

const HIDDEN = 64;
const DROPPED = { features: 0.2, units: 0.15 };

/** Learns and finds orders. */
export class OrderNetwork {
  readonly #inputs: LookupTable;
  readonly #earlier: Linear;
  readonly #later: Linear;
  readonly #follows: Linear;
  readonly #precedes: Linear;
  readonly #tape = new Tape();

  constructor(parameters: Parameters, name: string, inputs: number) {
    this.#inputs = parameters.table(`${name}.inputs`, inputs, HIDDEN);
    this.#earlier = new Linear(parameters, `${name}.earlier`, HIDDEN, HIDDEN);
    this.#later = new Linear(parameters, `${name}.later`, HIDDEN, HIDDEN);
    this.#follows = new Linear(parameters, `${name}.follows`, HIDDEN, 1);
    this.#precedes = new Linear(parameters, `${name}.precedes`, HIDDEN, 1);
  }

  /** The summed loss of some lists that are in their right order. Adds its gradients. */
  loss(tape: Tape, lists: readonly Items[]): number {
    const { follows, precedes } = this.#pairScores(tape, lists);
    const [afterLast, beforeOthers]: [number[], number[][]] = [[], []];
    const choices: { start: number; options: number[] }[] = [];
    let firstPair = 0;
    for (const { length } of lists) {
      for (let step = 1; step < length - 1; step++) {
        const left = Array.from({ length: length - step }, (_, at) => step + at);
        choices.push({ start: afterLast.length, options: [...left.keys()] });
        for (const item of left) {
          afterLast.push(firstPair + (step - 1) * length + item);
          beforeOthers.push(
            left.filter((other) => other !== item).map((other) => firstPair + item * length + other),
          );
        }
      }
      firstPair += length * length;
    }
    const scores = add(tape, pickRows(tape, follows, afterLast), poolRows(tape, precedes, beforeOthers));
    return choices.reduce((sum, { start, options }) => sum + choiceLoss(tape, scores, start, options, 0), 0);
  }

  /** The best orders that a beam of this `width` finds, best first. */
  orders(items: Items, width: number): Order[] {
    const { length } = items;
    const scores = this.#pairScores(this.#tape.startPredicting(), [items]);
    const [follows, precedes] = [scores.follows.value.data, scores.precedes.value.data];
    const all = Array.from({ length: length - 1 }, (_, at) => at + 1);
    // `ahead` has, for each item that is left, its summed score for preceding the others.
    const ahead = all.map((item) =>
      all.reduce((sum, other) => sum + (other === item ? 0 : precedes[item * length + other]), 0)
    );
    let beam = [{ items: [] as number[], score: 0, left: all, ahead }];
    for (let step = 1; step < length; step++) {
      beam = beam.flatMap((state) => {
        const last = state.items.at(-1) ?? 0;
        const chances = logSoftmax(
          Float32Array.from(state.left, (item, at) => follows[last * length + item] + state.ahead[at]),
        );
        return state.left.map((item, at) => ({ state, item, at, score: state.score + chances[at] }));
      }).sort((a, b) => b.score - a.score).slice(0, width).map(({ state, item, at, score }) => ({
        items: [...state.items, item],
        score,
        left: state.left.toSpliced(at, 1),
        ahead: state.ahead.map((sum, other) => sum - precedes[state.left[other] * length + item]).toSpliced(
          at,
          1,
        ),
      }));
    }
    return beam;
  }

  /** For each list, a row for each earlier item with each later one. */
  #pairScores(tape: Tape, lists: readonly Items[]): { follows: Tensor; precedes: Tensor } {
    const items = dropout(
      tape,
      relu(tape, embed(tape, this.#inputs, lists.flat(), DROPPED.features)),
      DROPPED.units,
    );
    const [earlier, later]: number[][] = [[], []];
    let first = 0;
    for (const { length } of lists) {
      for (let pair = 0; pair < length * length; pair++) {
        earlier.push(first + Math.floor(pair / length));
        later.push(first + pair % length);
      }
      first += length;
    }
    const pairs = relu(
      tape,
      add(
        tape,
        pickRows(tape, this.#earlier.forward(tape, items), earlier),
        pickRows(tape, this.#later.forward(tape, items), later),
      ),
    );
    return { follows: this.#follows.forward(tape, pairs), precedes: this.#precedes.forward(tape, pairs) };
  }
}
