// Why a typed sentence has no parse, in words for the person who typed it.
import { indexed } from "../../grammar/grammar.ts";
import type { Forest, Grammar } from "../../grammar/mod.ts";
import { findMistake } from "../../grammar/parser/mistake.ts";
import { joinWords } from "./spelling.ts";

/** Of a long sentence, this many words are shown on each side of the place. */
const SHOWN_WORDS = 15;

/** The words that the grammar lacks; or else the sentence with the place marked, and what was expected there. */
export function describeFailure(grammar: Grammar, words: string[][], forest: Forest): string {
  const isKnown = (word: string) => grammar.knows(word) || indexed(grammar).guessed(word).length > 0;
  if (words.length === 0 || !words.every((spellings) => spellings.some(isKnown))) return forest.explain();
  const { at, remedy, expected } = findMistake(grammar, words);
  const typed = words.map(([word]) => word);
  const shown = typed.toSpliced(at, 1, `>>${typed[at] ?? ""}<<`).slice(
    Math.max(0, at - SHOWN_WORDS),
    at + SHOWN_WORDS,
  );
  const listed = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
    expected.map((word) => `"${word}"`),
  );
  const advice = remedy === "form"
    ? `expected ${listed}`
    : remedy === "without"
    ? "the grammar takes the sentence without this word"
    : expected.length > 0
    ? `expected ${at < words.length ? "another kind of word" : "more words"}, such as ${listed}`
    : "expected the end of the sentence";
  return `"${joinWords(shown)}": ${advice}`;
}
