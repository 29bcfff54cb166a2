// What a search is told about one sentence, beyond its words.
import type { Analyser } from "../../../languages/plain/analysis.ts";
import type { PlainToken } from "../../../languages/plain/tokens.ts";
import { placesOf } from "../../translator/places.ts";
import type { FoundTerm } from "../../translator/glossary.ts";
import type { Negations } from "../../translator/polarity.ts";
import type { Nearness } from "../near_matches.ts";
import type { Read } from "./reading.ts";

/** A word of a term is offered in so many other forms. */
const MOST_FORMS = 5;
const LONGEST_ENDING = 3;

/** A glossary's term, from one token up to another, with the ways to write it. The first is the glossary's own. */
export interface TermSpan {
  term: FoundTerm;
  start: number;
  end: number;
  forms: PlainToken[][];
}

/** What guides the search. */
export interface Guidance {
  near: Nearness;
  /** How far a target word speaks for the plural form that is wanted. */
  formed(word: number): number;
  terms: readonly TermSpan[];
  /** In a thorough search: the negations to aim for, and whether some target tokens may stand for some source words. */
  negations?: Negations;
  allows?(source: readonly Read[], target: readonly PlainToken[]): boolean;
}

/** Where terms stand among a sentence's tokens, and their forms among the words that the `target` side has. */
export function termSpansOf(
  terms: readonly FoundTerm[],
  tokens: readonly PlainToken[],
  target: Analyser,
): TermSpan[] {
  const places = terms.length > 0 ? placesOf(tokens) : [];
  let reached = 0;
  return terms.flatMap((term) => {
    const start = places.findIndex(([, to]) => to > term.from);
    const end = places.findLastIndex(([from]) => from < term.to) + 1;
    // A term that is only a part of a word is left to the checks.
    if (start < reached || places[start][0] !== term.from || places[end - 1][1] !== term.to) return [];
    reached = end;
    const own = target.analyse(term.target, () => false);
    const others = own.flatMap((token, at) =>
      [...new Set(target.splitter.relatives(token.key))].filter((key) =>
        key.startsWith(token.key.slice(0, -1)) && key.length <= token.key.length + LONGEST_ENDING
      ).slice(0, MOST_FORMS)
        .map((key) =>
          own.with(at, { ...token, key, text: token.text.slice(0, -1) + key.slice(token.key.length - 1) })
        )
    );
    // A word in lower case is left to the writer, which may give it a capital.
    const forms = [own, ...others].map((form) =>
      form.map((token) => token.text === token.key ? { ...token, text: "" } : token)
    );
    return [{ term, start, end, forms }];
  });
}
