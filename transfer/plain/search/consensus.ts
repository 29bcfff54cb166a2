// How well each of several translations agrees with them all (minimum Bayes risk: Kumar and Byrne 2004). Comparing each
// with their mean, and not with each other, takes linear time (DeNero, Chiang and Knight 2009).
import { PairIndex } from "../../../nets/pair_index.ts";

/** Every comparison numbers its n-grams here, which saves making the room anew. */
const grams = new PairIndex();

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
  const letters = translations.map(({ letters }) => codePointsOf(letters));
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
  // Each place of a sequence is known by the longest n-gram that ends there. That leads to the shorter ones.
  const [shorter, lengths, expected]: number[][] = [[], [], []];
  grams.clear();
  const gramOf = (before: number, item: number): number => {
    const known = grams.indexOf(before, item);
    if (known >= 0) return known;
    shorter.push(before < 0 ? -1 : gramOf(shorter[before], item));
    lengths.push(before < 0 ? 1 : lengths[before] + 1);
    expected.push(0);
    return grams.add(before, item);
  };
  const sizes = sequences.map(() => 0);
  const ends = sequences.map((items, nth) => {
    const own: number[] = [];
    for (let at = 0, gram = -1; at < items.length; at++) {
      own.push(gram = gramOf(at < longest ? gram : shorter[gram], items[at]));
      expected[gram] += chances[nth];
      sizes[nth] += lengths[gram];
    }
    return own;
  });
  for (let gram = grams.size - 1; gram >= 0; gram--) {
    if (shorter[gram] >= 0) expected[shorter[gram]] += expected[gram];
  }
  const wanted = sizes.reduce((sum, size, nth) => sum + chances[nth] * size, 0);
  const left = expected.slice();
  return ends.map((own, nth) => {
    let shared = 0;
    for (let at = 0; at < own.length; at++) {
      for (let gram = own[at]; gram >= 0; gram = shorter[gram]) {
        shared += Math.max(0, Math.min(1, left[gram]--));
      }
    }
    for (let gram = 0; gram < left.length; gram++) left[gram] = expected[gram];
    return (1 + beta ** 2) * shared / (beta ** 2 * wanted + sizes[nth]);
  });
}

function codePointsOf(text: string): number[] {
  const points: number[] = [];
  for (let at = 0; at < text.length; at += points[points.length - 1] > 0xffff ? 2 : 1) {
    points.push(text.codePointAt(at)!);
  }
  return points;
}
