// From a sentence as people type it to the words that a network reads.
import { InputError, type Place } from "./input_error.ts";
import { Tokeniser, type TokeniserSettings } from "./tokeniser.ts";
import type { Token } from "./tokens.ts";

export { spacedTokens, type Token } from "./tokens.ts";

/** The longest sentence that is trained on or predicted, in words. */
export const MAX_WORDS = 1000;

/** The marks that are no part of the words which they touch, as they stand in a pattern's brackets. */
export const PUNCTUATION = `.,;:!?…¿¡"'“”„‘’‚«»‹›()[\\]{}—–。，、！？`;

/**
 * Cuts at white space and takes the punctuation off each end of each word. For a model the result looks like its
 * training sentences: a word or mark that it knows is kept, "billy club" is joined if it knows `billy_club`, and "I'd"
 * is split if it knows only `i` and `d`.
 */
export const SPACED_WORDS: TokeniserSettings = {
  whole: "\\S+",
  rules: [["mark", `[${PUNCTUATION}]`], ["word", `\\S*[^\\s${PUNCTUATION}]`]],
  joiner: "_",
  elision: "['’]",
};

const spacedWords = new Tokeniser(SPACED_WORDS);

/** The form under which every role network looks a word up, so that letter case does not matter. */
export function wordKey(word: string): string {
  return /^[a-z\d_]*$/.test(word) ? word : word.normalize("NFC").toLowerCase();
}

/** The pieces of a text between white space, as they are. */
export function splitWords(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/** Cuts a typed sentence by `SPACED_WORDS`, for a grammar that `knows` some words. */
export function tokenize(text: string, knows?: (word: string) => boolean): Token[] {
  return spacedWords.cut(text, { knows });
}

/** The words of a typed sentence, without its punctuation. */
export function typedWords(text: string): string[] {
  return tokenize(text).map(({ word }) => word);
}

/** Refuses a sentence that has no words or too many. */
export function checkLength(words: readonly string[], place: Place = {}): void {
  if (words.length === 0) throw new InputError("the sentence has no words", place);
  if (words.length > MAX_WORDS) {
    throw new InputError(`the sentence has ${words.length} words; the limit is ${MAX_WORDS}`, place);
  }
}
