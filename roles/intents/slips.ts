// Mends a slip of one letter. Known words are asked for by their hashes, so that an export can do it too.
import { countEach } from "../../text/counting.ts";
import { hashOf, mix } from "./ngrams.ts";

/** People seldom slip on a first letter, and many short words differ by no more. */
const LEAST_FOR_FIRST_LETTER = 8;
/** A longer word is not mended. */
export const LONGEST_WORD = 30;
const MOST_LETTERS = 48;

/** The commonest letters of some words, sorted. Those of one word alone would give it away. */
export function lettersOf(keys: Iterable<string>): string {
  const counts = countEach([...new Set(keys)].flatMap((key) => key.length > 2 ? [...new Set(key)] : []));
  return [...counts].filter(([letter, count]) => count > 1 && letter.length === 1 && /[\p{L}']/u.test(letter))
    .sort(([, a], [, b]) => b - a).slice(0, MOST_LETTERS).map(([letter]) => letter).sort().join("");
}

/**
 * The known word that `key` is with two letters swapped, or one of `letters` left out, added or changed; else `key`.
 * `costOf` takes a word's `hashOf`, and gives `Infinity` for an unknown one. The cheapest is taken. A letter is changed
 * or taken out only in a word of `shortest` letters or more. Slips are looked for from the `first` letter to the `last`.
 */
export function mended(
  key: string,
  letters: string,
  shortest: number,
  costOf: (hash: number) => number,
  [first, last] = [0, key.length],
): string {
  const { length } = key;
  if (!letters || length < shortest - 1 || length > LONGEST_WORD || /\d/.test(key)) return key;
  let [best, least] = [key, Infinity];
  // The word as far as `at`, with the hash `start`, then `added` if it is a letter's code, and the word from `rest` on.
  const consider = (at: number, start: number, added: number, rest: number, swapped = false) => {
    let hash = added < 0 ? start : mix(start, added);
    if (swapped) hash = mix(hash, key.charCodeAt(at));
    for (let next = rest; next < length; next++) hash = mix(hash, key.charCodeAt(next));
    const cost = costOf(hash);
    if (!(cost < least)) return;
    least = cost;
    best = key.slice(0, at) + (added < 0 ? "" : String.fromCharCode(added)) + (swapped ? key[at] : "") +
      key.slice(rest);
  };
  for (let at = Math.max(first, length < LEAST_FOR_FIRST_LETTER ? 1 : 0); at <= last; at++) {
    const start = hashOf(key.slice(0, at));
    const mayLose = length >= shortest && at < length;
    if (at < length - 1) consider(at, start, key.charCodeAt(at + 1), at + 2, true);
    if (mayLose) consider(at, start, -1, at + 1);
    for (let nth = 0; nth < letters.length; nth++) {
      consider(at, start, letters.charCodeAt(nth), at);
      if (mayLose) consider(at, start, letters.charCodeAt(nth), at + 1);
    }
  }
  return best;
}
