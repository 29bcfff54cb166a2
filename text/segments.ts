// The settings for text as people type it: with punctuation and emoji glued to words, or in a script without spaces.
import { Tokeniser, type TokeniserSettings } from "./tokeniser.ts";
import { PUNCTUATION, SPACED_WORDS, type Token } from "./words.ts";

const SCRIPTS = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"];
/** A letter of a script that puts no spaces between words. */
const UNSPACED = `(?=\\p{L})[${SCRIPTS.map((script) => `\\p{scx=${script}}`).join("")}]`;
const EMOJI = String.raw`\p{RI}{2}|\p{ExtPict}(?:\p{EMod}|\p{M}|\u200D\p{ExtPict})*`;
const LETTER = String.raw`(?:(?!${UNSPACED}|${EMOJI})[\p{L}\p{M}\p{N}\p{Sc}#%@&_+=°\u200C\u200D\u00AD])`;
/** A word may start as ".75" and "-5" do, and hold the signs of "e-mail", "I'd", "1,000" and "12:30". */
const WORD = String.raw`(?:(?<![\p{L}\p{N}.-])(?:-?\.|-)(?=\d))?${LETTER}+` +
  String.raw`(?:(?:[-‐‑.'’/\\*·]|(?<=\d)[,:](?=\d))${LETTER}+)*`;
const ADDRESS = String.raw`https?://[!-~]*[\w/]`;
const MARK = String.raw`[${PUNCTUATION}\p{Cf}\p{Ps}\p{Pe}\p{Term}]`;
const ENDS_UNSPACED = new RegExp(`${UNSPACED}\\p{M}*$`, "u");
/** A quick test: the first letter that any such script has is U+02BC. */
const MAY_BE_UNSPACED = /[\u02B0-\uFFFF]/;
const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`, "u");

const WORDS: TokeniserSettings["rules"] = [
  // Most words are of this kind, and need no closer look.
  ["word", String.raw`(?<!\S)\w+(?!\S)`],
  ["run", String.raw`(?:${UNSPACED}\p{M}*)+`],
  ["word", `${ADDRESS}|${WORD}`],
];

/** How a binding network reads: whatever it knows stays whole, and marks and symbols that it does not are dropped. */
export const TYPED_WORDS: TokeniserSettings = {
  ...SPACED_WORDS,
  rules: [...WORDS, ["mark", `${EMOJI}|\\S`]],
  keepsLoneMarks: true,
};

const corpusWords = new Tokeniser({
  rules: [...WORDS, ["mark", `(?=${MARK})(?:${EMOJI}|\\S)`], ["symbol", `${EMOJI}|\\S`]],
  keepsLoneMarks: true,
});

/**
 * The words of a corpus's text. Punctuation is dropped, an emoji or other symbol is a word, and so is each letter of
 * Chinese, Japanese or Thai. A text of nothing but marks, such as ":-)", keeps them all.
 */
export function segment(text: string): Token[] {
  return corpusWords.cut(text);
}

/** The words of `segment`, without their places. */
export function segmentWords(text: string): string[] {
  return segment(text).map(({ word }) => word);
}

/** Whether a script without spaces lies on either side of a place in a text, so that a word may end there. */
export function touchesUnspaced(before: string, after: string): boolean {
  return ENDS_UNSPACED.test(before.slice(-4)) || STARTS_UNSPACED.test(after);
}

/** Words as a text: with spaces between them, except in scripts that have none. */
export function joinWords(words: readonly string[]): string {
  const spaced = words.join(" ");
  if (!MAY_BE_UNSPACED.test(spaced)) return spaced;
  return words.map((word, at) => at === 0 || touchesUnspaced(words[at - 1], word) ? word : ` ${word}`).join(
    "",
  );
}
