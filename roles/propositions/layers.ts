// The layers that read propositions straight from the parser's states, and teach those states as they learn. They are
// the parser's own sorts of layer: one scores arcs, here from predicates to arguments, and one labels them.
import { ArcLabels } from "../../languages/learned/analysis/network.ts";
import { Arcs } from "../../nets/layers/arcs.ts";
import { Linear } from "../../nets/layers/linear.ts";
import { softmax, softmaxLoss } from "../../nets/layers/softmax.ts";
import { logistic } from "../../nets/logistic.ts";
import type { Parameters } from "../../nets/parameters.ts";
import type { Tape, Tensor } from "../../nets/tape.ts";
import type { Vocabulary } from "../../nets/vocabulary.ts";
import type { AnnotatedTree } from "./proposition.ts";

const DROPPED = 0.2;

/** What the layers say of one sentence. It lasts as long as the states do. */
export interface StateOpinion {
  /** The probability that a word is a predicate. */
  predicate(at: number): number;
  /** The probability that a word is an argument of a predicate. */
  argument(predicate: number, at: number): number;
  /** For each pair of a predicate and its argument, the probability of each role. */
  roles(predicates: readonly number[], args: readonly number[]): Float32Array[];
}

/** Finds predicates, arguments and roles in the states of a parser. */
export class PropositionLayers {
  readonly #predicates: Linear;
  readonly #arcs: Arcs;
  readonly #labels: ArcLabels;

  /** Declares its parameters as the parser's, so that they learn together. */
  constructor(parameters: Parameters, units: number, private readonly roles: Vocabulary) {
    this.#predicates = new Linear(parameters, "parser.predicates", 2 * units, 1);
    this.#arcs = new Arcs(parameters, "parser.arguments", 2 * units, units, DROPPED);
    this.#labels = new ArcLabels(parameters, "parser.role", units, roles.size);
  }

  /** The summed loss of some sentences, given the states of all their words. Adds its gradients. */
  loss(tape: Tape, states: Tensor, trees: readonly AnnotatedTree[]): number {
    const predicates = this.#predicates.forward(tape, states);
    const arcs = this.#arcs.forward(tape, states, trees.map(({ words }) => words.length));
    const [parents, children, roles]: number[][] = [[], [], []];
    let [loss, first] = [0, 0];
    trees.forEach(({ words: { length }, propositions }, sentence) => {
      if (propositions) loss += decisionLoss(tape, predicates, first, length, propositions);
      for (const { at, args } of propositions ?? []) {
        loss += decisionLoss(tape, arcs[sentence], at * length, length, args);
        for (const argument of args) {
          parents.push(first + at);
          children.push(first + argument.at);
          roles.push(this.roles.indexOf(argument.role));
        }
      }
      first += length;
    });
    if (roles.length === 0) return loss;
    return loss + softmaxLoss(tape, this.#labels.forward(tape, states, children, parents), roles);
  }

  /** Reads the states of one sentence. */
  read(tape: Tape, states: Tensor): StateOpinion {
    const { rows } = states.value;
    const predicates = this.#predicates.forward(tape, states).value.data;
    const arcs = this.#arcs.forward(tape, states, [rows])[0].value.data;
    return {
      predicate: (at) => logistic(predicates[at]),
      argument: (predicate, at) => logistic(arcs[predicate * rows + at]),
      roles: (predicates, args) => {
        if (args.length === 0) return [];
        const scores = this.#labels.forward(tape, states, args, predicates).value;
        return args.map((_, pair) => {
          const chances = scores.row(pair);
          softmax(chances, chances);
          return chances;
        });
      },
    };
  }
}

/** The cross-entropy of a yes or no for each of `count` scores from `start` on. Adds its gradients. */
function decisionLoss(
  tape: Tape,
  scores: Tensor,
  start: number,
  count: number,
  chosen: readonly { at: number }[],
): number {
  let loss = 0;
  for (let at = 0, next = 0; at < count; at++) {
    const isChosen = chosen[next]?.at === at;
    if (isChosen) next++;
    const score = scores.value.data[start + at];
    loss -= Math.log(logistic(isChosen ? score : -score));
    if (tape.learning) scores.gradient.data[start + at] += logistic(score) - +isChosen;
  }
  return loss;
}
