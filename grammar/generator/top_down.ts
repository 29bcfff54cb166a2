// Expands a rule from left to right, which is how both listing and sampling work.
import { advance, conclude, meet } from "../advance.ts";
import type { Graph } from "../features/term.ts";
import { type Nonterminal, type Rule, shortestOf } from "../grammar.ts";
import type { Budget } from "../limits.ts";
import { goalOf } from "./goal.ts";
import type { Phrase } from "./sentence.ts";

/** Gives phrases of a category that suit a goal. They may have `room` words, and `later` daughters follow. */
export type PhraseSource = (
  category: Nonterminal,
  goal: Graph,
  room: number,
  later: Rule["daughters"],
) => Iterable<Phrase>;

/** The phrases of at most `length` words that a rule makes for a goal, from the daughters that `source` gives. */
export function expand(
  rule: Rule,
  goal: Graph,
  length: number,
  source: PhraseSource,
  budget: Budget,
): Iterable<Phrase> {
  function* from(index: number, sofar: Phrase): Generator<Phrase> {
    const { graph, cost } = sofar;
    let { words } = sofar;
    let daughter = rule.daughters[index];
    for (; typeof daughter === "string"; daughter = rule.daughters[++index]) words = [...words, daughter];
    if (daughter === undefined) return yield { graph, words, cost };
    const later = rule.daughters.slice(index + 1);
    for (
      const phrase of source(daughter, goalOf(graph, 1), length - words.length - shortestOf(later), later)
    ) {
      budget.spend(4 + (words.length + phrase.words.length >> 2));
      const next = advance(graph, phrase.graph);
      if (next) {
        yield* from(index + 1, {
          graph: next,
          words: words.concat(phrase.words),
          cost: cost + phrase.cost,
        });
      }
    }
  }
  budget.spend();
  const cells = shortestOf(rule.daughters) <= length && meet(rule.graph, 0, goal);
  return cells ? from(0, { graph: conclude(cells), words: [], cost: rule.cost }) : [];
}
