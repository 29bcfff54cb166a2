// What the tokeniser gives and the sentence splitter takes.
import * as v from "npm:valibot@1.6.0";

/** A word, and where it stands in the typed sentence, in UTF-16 units as `slice` counts them. */
export interface Token {
  /** The word as a model reads it. */
  word: string;
  /** Where it starts. */
  start: number;
  /** Where it ends. */
  end: number;
}

/**
 * What a rule of the tokeniser finds. A `mark` is dropped unless the model knows it, and a `run` of letters without
 * spaces is cut into the words that it knows. A `word` may be split or joined. The others stay as they are.
 */
export type PieceKind = "word" | "number" | "placeholder" | "symbol" | "mark" | "run";

/** A token with its kind. */
export interface Piece extends Token {
  kind: PieceKind;
}

/** Checks a kind among a model's settings. */
export const KindSchema: v.GenericSchema<PieceKind> = v.picklist([
  "word",
  "number",
  "placeholder",
  "symbol",
  "mark",
  "run",
]);

/** Checks the source of a pattern among a model's settings. */
export const PatternSchema = v.pipe(v.string(), v.check(isPattern, "not a regular expression"));

/** The pieces of a text between white space, with the place of each. */
export function spacedTokens(text: string): Piece[] {
  const tokens: Piece[] = [];
  for (let spaced = /\S+/g, match; (match = spaced.exec(text));) {
    tokens.push({ word: match[0], start: match.index, end: spaced.lastIndex, kind: "word" });
  }
  return tokens;
}

/** The token for `word.slice(from, to)`. */
export function partOf({ word, start }: Token, from: number, to: number = word.length): Token {
  return { word: word.slice(from, to), start: start + from, end: start + to };
}

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source, "u"));
  } catch {
    return false;
  }
}
