// How well each of several translations agrees with them all (minimum Bayes risk: Kumar and Byrne 2004). Comparing each
// with their mean, and not with each other, takes linear time (DeNero, Chiang and Knight 2009).
import { PairIndex } from "../../../nets/pair_index.ts";

/** Probabilities that go with the exponentials of `scores`. */
export function chancesOf(scores: readonly number[]): number[] {
  const highest = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - highest));
  const sum = odds.reduce((sum, each) => sum + each, 0);
  return odds.map((each) => each / sum);
}

/**
 * How far each translation agrees with them all, from 0 to 1, much as chrF and BLEU would compare them. Each is given as
 * its `letters` and as its numbered `words`. `chances` add up to 1.
 */
export function consensus(
  translations: readonly { letters: string; words: readonly number[] }[],
  chances: readonly number[],
): number[] {
  const letters = translations.map(({ letters }) => Array.from(letters, (letter) => letter.codePointAt(0)!));
  const byWords = agreements(translations.map(({ words }) => words), chances, 4, 1);
  return agreements(letters, chances, 6, 2).map((byLetters, at) => (byLetters + byWords[at]) / 2);
}

/** The F-score of each sequence's n-grams against those that may be expected, from 0 to 1. `chances` add up to 1. */
export function agreements(
  sequences: readonly ArrayLike<number>[],
  chances: readonly number[],
  longest: number,
  beta: number,
): number[] {
  const trie = new PairIndex();
  const grams = sequences.map((items) => {
    const own: number[] = [];
    for (let start = 0; start < items.length; start++) {
      for (let at = start, gram = -1; at < Math.min(items.length, start + longest); at++) {
        own.push(gram = trie.add(gram, items[at]));
      }
    }
    return own;
  });
  const expected = new Float64Array(trie.size);
  grams.forEach((own, at) => own.forEach((gram) => expected[gram] += chances[at]));
  const wanted = grams.reduce((sum, own, at) => sum + chances[at] * own.length, 0);
  return grams.map((own) => {
    const left = expected.slice();
    const shared = own.reduce((sum, gram) => sum + Math.max(0, Math.min(1, left[gram]--)), 0);
    return (1 + beta ** 2) * shared / (beta ** 2 * wanted + own.length);
  });
}
