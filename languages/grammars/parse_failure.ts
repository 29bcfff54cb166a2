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
  const { at, length = 1, remedy, expected } = findMistake(grammar, words);
  const typed = words.map(([word]) => word);
  const quoted = (words: string[]) =>
    `"${joinWords(words.slice(Math.max(0, at - SHOWN_WORDS), at + SHOWN_WORDS))}"`;
  const listed = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
    expected.map((word) => `"${word}"`),
  );
  // The full stop is not to blame for a sentence that is unfinished.
  if (
    remedy === "other" && at > 0 && expected.length > 0 &&
    typed.slice(at).every((word) => /^[.?!]$/.test(word))
  ) {
    return `${quoted(typed)}: these words make no whole sentence; after "${
      typed[at - 1]
    }" the grammar expects more, such as ${listed}`;
  }
  const advice = remedy === "form"
    ? `expected ${listed}`
    : remedy === "without"
    ? length > 1
      ? "the grammar has no place for these words here, and takes the sentence without them"
      : "the grammar takes the sentence without this word"
    : expected.length > 0
    ? `expected another kind of word, such as ${listed}`
    : "expected the end of the sentence";
  return `${
    quoted(typed.toSpliced(at, length, `>>${joinWords(typed.slice(at, at + length))}<<`))
  }: ${advice}`;
}
