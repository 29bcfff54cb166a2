// Where a sentence leaves its grammar, and which words the grammar would take there. It is for those who wrote the
// sentence; `explain.ts` is for those who wrote the grammar.
import { type Atom, Kind } from "../features/term.ts";
import { type Grammar, indexed, type IndexedGrammar } from "../grammar.ts";
import { Budget, withinStack, WorkLimitError } from "../limits.ts";
import { RuleIndex } from "../realiser/rule_index.ts";
import type { Rule } from "../rule.ts";
import { Chart, motherOf } from "./chart.ts";
import { parse } from "./parse.ts";
import { lean } from "./views.ts";

/** A change is tried at no more than this many places, and given this many steps at each. */
const [MOST_PLACES, STEPS] = [20, 100_000];
const MOST_EXAMPLES = 4;
/** The lengths of the phrases that are left out in turn, where no single word is to blame. */
const PHRASE_LENGTHS = [2, 3, 4];
/** A category with more words than this is no paradigm, like the forms of "be", but a list. */
const LARGEST_PARADIGM = 16;

type Words = readonly (readonly string[])[];

/** The place at which a sentence goes wrong. */
export interface Mistake {
  /** The word's position, or the number of words if the sentence ends too soon. */
  at: number;
  /** How many words from there are to blame, if more than one. */
  length?: number;
  /** Whether the sentence parses with another `form` of the word, or `without` it; or else it needs `other` words. */
  remedy: "form" | "without" | "other";
  /** The forms that fit, or examples of what may stand there. */
  expected: string[];
}

/** The mistake in a sentence that has no parse, though the grammar knows its words. */
export function findMistake(grammar: Grammar, words: Words): Mistake {
  const rules = indexed(grammar);
  const stuck = Math.min(words.length, chartOf(rules, words)?.reached ?? 0);
  // Features are checked late, so the cause may lie before the word at which the parser stuck.
  const places = [...words.keys()].slice(0, stuck + 1).reverse().slice(0, MOST_PLACES);
  for (const at of places) {
    const forms = otherForms(rules, words[at]);
    if (!parses(grammar, words.with(at, forms))) continue;
    const expected = forms.filter((form) => parses(grammar, words.with(at, [form])));
    return { at, remedy: "form", expected: expected.slice(0, MOST_EXAMPLES) };
  }
  const expected = examplesAfter(rules, words.slice(0, stuck));
  const extra = places.find((at) => parses(grammar, words.toSpliced(at, 1)));
  const isAtEnd = stuck >= words.length - 1;
  if (extra === stuck || (extra !== undefined && isAtEnd)) {
    return { at: extra, remedy: "without", expected: [] };
  }
  // A phrase that has no place is taken for the start of something longer, so the parser sticks only at the end.
  for (const length of isAtEnd ? PHRASE_LENGTHS : []) {
    const at = places.find((at) => at + length <= stuck && parses(grammar, words.toSpliced(at, length)));
    if (at !== undefined) return { at, length, remedy: "without", expected: [] };
  }
  return { at: stuck, remedy: "other", expected };
}

function parses(grammar: Grammar, words: Words): boolean {
  return withinLimit(() => parse(grammar, words, { workLimit: STEPS }).parsed) ?? false;
}

function chartOf(grammar: IndexedGrammar, words: Words): Chart | undefined {
  const task = { grammar, words, start: grammar.startNonterminal, goal: grammar.startCategory.graph };
  return withinLimit(() => withinStack(() => new Chart(task, lean(grammar).view, new Budget())));
}

function withinLimit<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof WorkLimitError)) throw error;
  }
}

/** The one word of a rule that has no more. */
function wordOf({ daughters }: Rule): string[] {
  return daughters.length === 1 && typeof daughters[0] === "string" ? [daughters[0]] : [];
}

/** The words with the same category and head. */
function otherForms(grammar: IndexedGrammar, spellings: readonly string[]): string[] {
  const index = RuleIndex.of(grammar);
  const forms = spellings.flatMap((word) => grammar.lexicon.get(word) ?? []).flatMap(({ mother, graph }) => {
    const carried = graph.root().get(index.carrier);
    const head = carried && graph.resolve(carried).get(index.head);
    if (head?.kind === Kind.Atom) return index.withHead(mother, head.label as Atom);
    return mother.rules.length <= LARGEST_PARADIGM ? mother.rules : [];
  }).flatMap(wordOf);
  return [...new Set(forms)].filter((form) => !spellings.includes(form));
}

/** A word of each of the largest categories that can follow `start`. */
function examplesAfter(grammar: IndexedGrammar, start: Words): string[] {
  const samples = new Map([...grammar.nonterminals.values()].flatMap((category) => {
    const [word] = category.rules.flatMap(wordOf);
    return word === undefined ? [] : [[category, word] as const];
  }));
  const phrases = chartOf(grammar, [...start, [...new Set(samples.values())]])?.phrases ?? [];
  const wanted = phrases.filter((phrase) => phrase.start === start.length && phrase.end > phrase.start).map(
    motherOf,
  );
  const words = wanted.sort((a, b) => b.rules.length - a.rules.length).flatMap((category) =>
    samples.get(category) ?? []
  );
  return [...new Set(words)].slice(0, MOST_EXAMPLES);
}
