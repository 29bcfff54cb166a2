// Tokens as the numbered words that the mapper counts. What is only ever copied shares a word with its kind.
import type { Vocabulary } from "../../nets/vocabulary.ts";
import { countEach } from "../../text/counting.ts";
import { meetingOf } from "../../languages/plain/generation.ts";
import { isCountStandIn, type PlainToken, type TokenKind } from "../../languages/plain/tokens.ts";

/** The two sides of a pair, as something. */
export interface Sides<Each> {
  /** The side that is translated from. */
  source: Each;
  /** The side that is translated into. */
  target: Each;
}

/** The number of no word, on either side: what a word without a link is linked to. */
export const NO_WORD = 0;

/** Marks the side on which a target word clings to its neighbour. No token has one. */
const JOINT = "\t";

/** A word or a number that the source side has this seldom, and that is copied, stands for all such. */
const MOST_COPIES = { word: 1, number: 2, placeholder: Infinity, symbol: 0 };

/** The word that stands for any copied token of a kind. */
export function copyOf(kind: TokenKind): string {
  return `<${kind}>`;
}

/** The kind of word that a token is counted as when it is copied. A placeholder for a count is a number. */
export function copiedKindOf({ kind, text }: PlainToken): TokenKind {
  return kind === "placeholder" && isCountStandIn(text) ? "number" : kind;
}

/** The words that both vocabularies start with. */
export const FIRST_WORDS = ["", ...(["word", "number", "placeholder", "symbol"] as const).map(copyOf)];

/** The number of the word that stands for copied words, on either side. */
export const UNKNOWN_WORD = FIRST_WORDS.indexOf(copyOf("word"));

/** Whether a word stands for copied tokens. */
export function isCopy(key: string): boolean {
  return key !== "" && FIRST_WORDS.includes(key);
}

/** The token that a target word stands for. It has no text yet. */
export function tokenOf(word: string): PlainToken {
  const key = word.replaceAll(JOINT, "");
  const kind = isCopy(key)
    ? key.slice(1, -1) as TokenKind
    : /^[\p{Nd}.,:/-]*\p{Nd}$/u.test(key)
    ? "number"
    : /[\p{L}\p{N}]/u.test(key)
    ? "word"
    : "symbol";
  return { text: "", key, kind, joinsLeft: word.startsWith(JOINT), joinsRight: word.endsWith(JOINT) };
}

/** A word as people see it, with a `+` where it clings. */
export function shownWord(word: string): string {
  return word.replaceAll(JOINT, "+");
}

/** Numbers the words of analysed pairs, adding to the vocabularies. */
export function numberPairs(
  pairs: readonly Sides<PlainToken[]>[],
  vocabularies: Sides<Vocabulary>,
): Sides<number[]>[] {
  const counts = countEach(pairs.flatMap(({ source }) => source.map(({ key }) => key)));
  return pairs.map(({ source, target }) => {
    const copied = source.filter(({ text, key, kind }) =>
      counts.get(key)! <= MOST_COPIES[kind] && target.some((token) => token.text === text)
    ).map(({ text }) => text);
    const wordOf = (token: PlainToken) =>
      token.kind === "placeholder" || copied.includes(token.text) ? copyOf(copiedKindOf(token)) : token.key;
    return {
      source: source.map((token) => vocabularies.source.add(wordOf(token))),
      target: target.map((token, at) => {
        // Beside a script without spaces, the writer decides on the space.
        const joint = (joins: boolean, other = token) => joins && !meetingOf(token, other) ? JOINT : "";
        const word = joint(token.joinsLeft, target[at - 1]) + wordOf(token) +
          joint(token.joinsRight, target[at + 1]);
        return vocabularies.target.add(word);
      }),
    };
  });
}
