// What a treebank does not have, and so what its language will not do.
import type { Treebank } from "./parts.ts";
import { isPunctuation, type ParsedSentence } from "../formats/parsed_sentence.ts";

const SPACED_THROUGHOUT =
  "the treebank does not say which tokens touch (SpaceAfter=No): generating puts a space around every mark";

/** What a treebank does not have, each with what follows from that. */
export function lacksOf(treebank: Treebank): string[] {
  const lacks = (has: (sentence: ParsedSentence) => boolean, what: string) =>
    treebank.some(has) ? [] : [`the treebank has no ${what}`];
  const inWords = (column: "lemma" | "upos" | "features") => ({ words }: ParsedSentence) =>
    words.some((word) => word[column]);
  return [
    ...lacks(inWords("lemma"), "lemmas: parsing gives none, and generating takes forms and only orders them"),
    ...lacks(inWords("upos"), "parts of speech: parsing gives none"),
    ...lacks(inWords("features"), "features: parsing gives none, and generating picks a form by its context"),
    ...lacks(
      ({ words }) => words.some(({ relation }) => relation !== "root" && relation !== "dep"),
      'relations: parsing calls each one "dep"',
    ),
    ...lacks(
      ({ words }) => words.some(({ form }) => isPunctuation(form)),
      "punctuation: parsing hangs any mark on the root",
    ),
  ].concat(isSpacedThroughout(treebank) ? [SPACED_THROUGHOUT] : []);
}

function isSpacedThroughout(treebank: Treebank): boolean {
  const tokens = treebank.flatMap(({ tokens }) => tokens);
  return tokens.every(({ spaceAfter }) => spaceAfter) && tokens.some(({ form }) => isPunctuation(form));
}
