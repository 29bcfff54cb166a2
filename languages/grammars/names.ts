// Names, numbers and addresses: what a grammar does not list, but takes whole by a `% guess`.
import { featureKey, Kind } from "../../grammar/features/term.ts";
import { indexed } from "../../grammar/grammar.ts";
import type { Grammar } from "../../grammar/mod.ts";
import { RuleIndex } from "../../grammar/realiser/rule_index.ts";

/** No name has more words. */
const LONGEST_NAME = 12;

const isCapitalised = (word: string) => /^\p{Lu}/u.test(word);
const isNumber = (word: string) => /^\+?\d/.test(word);

/** Whether a grammar has a category for a word that it does not list. */
export function guesses(grammar: Grammar, word: string): boolean {
  return indexed(grammar).guessed(word).length > 0;
}

/** Whether some rule of a grammar states this head. Any other can only have been guessed. */
export function listsHead(grammar: Grammar, head: string): boolean {
  return RuleIndex.of(indexed(grammar)).symbols.has(head);
}

/** The heads that a grammar's rules state and that are words of it too, as dictionary forms are. */
export function listedHeads(grammar: Grammar): string[] {
  return [...RuleIndex.of(indexed(grammar)).symbols]
    .filter((symbol): symbol is string => typeof symbol === "string" && grammar.knows(symbol));
}

/** Whether a head may be of a category: unless every rule that states it also states another `cat`. */
export function mayHaveCategory(grammar: Grammar, head: string, category: string): boolean {
  const index = RuleIndex.of(indexed(grammar));
  const rules = [...index.grammar.nonterminals.values()].flatMap((mother) => index.withHead(mother, head));
  return rules.length === 0 || rules.some((rule) => {
    const stated = index.outlineOf(rule).stated?.get(featureKey("cat"));
    return stated?.kind !== Kind.Atom || stated.label === category;
  });
}

/** Whether a head of a parse comes of a `% guess`. A rule may state the same head, as that of "1st" does "1". */
export function isGuessed(grammar: Grammar, head: string): boolean {
  return !listsHead(grammar, head) || (!grammar.knows(head) && guesses(grammar, head));
}

/**
 * Joins the words of a name, as in "New York" and "Rio de Janeiro", and the groups of a telephone number, wherever
 * the grammar takes the whole for one word. A name needs a word that `isKnown` in no spelling. `boldly` it does not,
 * and a number beside it is part of it, as in "25 Station Street".
 */
export function joinNames(
  words: readonly string[],
  grammar: Grammar,
  isKnown: (word: string) => boolean,
  boldly: boolean,
): string[] {
  // The first word's capital says nothing.
  const isPart = (at: number) =>
    isCapitalised(words[at]) && !grammar.knows(words[at]) && (at > 0 || boldly || !isKnown(words[at]));
  const isWhole = (from: number, to: number) => {
    const run = words.slice(from, to);
    if (run.every(isNumber)) return true;
    const isEdge = (at: number) => isPart(at) || (boldly && isNumber(words[at]));
    const isInner = (word: string, i: number) => isEdge(from + i) || !isKnown(word);
    return isEdge(from) && isEdge(to - 1) && run.every(isInner) &&
      (boldly || run.some((word) => isCapitalised(word) && !isKnown(word)));
  };
  const joined: string[] = [];
  for (let from = 0, to = 0; from < words.length; from = to) {
    to = isCapitalised(words[from]) || isNumber(words[from])
      ? Math.min(words.length, from + LONGEST_NAME)
      : from + 1;
    while (to > from + 1 && !(isWhole(from, to) && guesses(grammar, words.slice(from, to).join(" ")))) to--;
    joined.push(words.slice(from, to).join(" "));
  }
  return joined;
}
