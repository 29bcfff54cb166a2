// Puts a tree's words in order. Each word is ordered among its dependents, and each of these brings its own along.
import { rowsOf } from "../../../nets/classifier.ts";
import type { Vocabulary } from "../../../nets/vocabulary.ts";
import { type Letters, shapeOf } from "../letters.ts";
import { type Parts, sampleOf, type Treebank } from "../parts.ts";
import { type Node, nodesOfSentence } from "./nodes.ts";
import { type Items, OrderNetwork } from "./order_network.ts";

/** Words in order, with the log probability of that order. */
export interface Sequence {
  nodes: Node[];
  score: number;
}

/** A word with more dependents than this is not learned from, as its cost grows with the cube of their number. */
const MOST_LEARNED = 30;

/** Finds the likeliest orders of a tree. */
export class Orderer {
  readonly #inputs: Vocabulary;
  readonly #network: OrderNetwork;

  constructor(parts: Parts, letters: Letters) {
    function* lists(treebank: Treebank): Generator<string[][]> {
      for (const sentence of sampleOf(treebank)) {
        for (const head of nodesOfSentence(sentence, letters)) {
          if (head.children.length === 0 || head.children.length > MOST_LEARNED) continue;
          yield itemFeatures(head, [head, ...head.children].sort((a, b) => a.position - b.position));
        }
      }
    }
    const [inputs, examples] = parts.inputs(
      "orderer",
      (treebank, rowsFor) => Array.from(lists(treebank), (items): Items => items.map(rowsFor)),
    );
    this.#inputs = inputs;
    this.#network = new OrderNetwork(parts.parameters, "orderer", inputs.size);
    parts.lesson({
      name: "orderer",
      passes: parts.usualPasses,
      batch: 32,
      rate: 0.005,
      examples,
      loss: (tape, batch) => this.#network.loss(tape, batch),
    });
  }

  /** Up to `most` orders of a node and all below it, best first. */
  orders(head: Node, most: number): Sequence[] {
    if (head.children.length === 0) return [{ nodes: [head], score: 0 }];
    const members = [head, ...head.children];
    const items = itemFeatures(head, members).map((features) => rowsOf(this.#inputs, features));
    const inner = members.map((member) =>
      member === head ? [{ nodes: [head], score: 0 }] : this.orders(member, most)
    );
    // `parts` has the order chosen inside each member so far.
    let best = this.#network.orders(items, most).map((order) => ({ ...order, parts: [] as Node[][] }));
    for (const sequences of inner) {
      best = best.flatMap((so) =>
        sequences.map(({ nodes, score }) => ({ so, nodes, score: so.score + score }))
      )
        .sort((a, b) => b.score - a.score).slice(0, most)
        .map(({ so, nodes, score }) => ({ ...so, score, parts: [...so.parts, nodes] }));
    }
    return best.map(({ items, parts, score }) => ({
      nodes: items.flatMap((item) => parts[item - 1]),
      score,
    }));
  }
}

/** The features of the start, and then of each of `members`, which are `head` and its dependents. */
function itemFeatures(head: Node, members: readonly Node[]): string[][] {
  const shared = [`in ${head.upos} ${head.relation}`, `in ${head.key}`];
  const start = ["start", ...shared];
  return [
    start,
    ...members.map((node) => {
      const { key, upos, features, relation, size, children } = node;
      const own = features.split("|");
      if (node === head) {
        const dependents = children.map(({ relation }) => `head of ${relation}`);
        return [
          "head",
          `head ${upos}`,
          `head ${key}`,
          `head as ${relation}`,
          ...own.map((each) => `head ${each}`),
          ...new Set(dependents),
        ];
      }
      return [
        ...shared,
        `relation ${relation}`,
        `relation ${relation} of ${head.upos}`,
        `relation ${relation} ${upos}`,
        `relation ${relation} ${key}`,
        `word ${key}`,
        `words ${key} ${head.key}`,
        `shape ${shapeOf(node.lemma)} ${key.slice(-3)}`,
        `size ${Math.round(2 * Math.log2(size))}`,
        `size ${Math.round(Math.log2(size))} ${relation}`,
        ...own,
        ...new Set(children.flatMap((child) => [
          `has ${child.relation}`,
          `has ${child.relation} ${child.key}`,
          `${relation} has ${child.size === 1 && child.features === "" ? child.key : child.relation}`,
        ])),
      ];
    }),
  ];
}
