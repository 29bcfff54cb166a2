// The training pairs whose sources are most like a sentence. Their translations are evidence for the search. A pair is
// sealed, and filed under the least hashes of its words (Broder 1997), where a sentence much like it finds it. The seal
// keeps it only from being read off: trying every key opens them all, so an export has none.
import { append } from "../../grammar/collections.ts";
import { hashOn, sealed, unsealed } from "../../nets/hashing.ts";
import type { Sides } from "./words.ts";

/** A pair is filed so many times, each under so many of its words, and so many pairs share a label at most. */
const [BANDS, WORDS_A_BAND, MOST_ALIKE] = [12, 3, 8];
/** Labels and keys are whole numbers that a tensor holds exactly. */
export const LABELS = 2 ** 24;
/** A longer pair is not kept. */
const MOST_WORDS = 60;
const MOST_MATCHES = 6;
const LEAST_LIKENESS = 0.25;
/** How much more a closer match counts. */
const SHARPNESS = 8;

/** The sealed pairs, and their index. */
export interface StoredMatches<Numbers = number[]> {
  /** For each filing, in the order of the labels: its label, and the key of its pair, masked. */
  labels: Numbers;
  keys: Numbers;
  /** For each pair, in the order of those: a hash of its key, and the lengths of its sides. */
  names: Numbers;
  sourceLengths: Numbers;
  targetLengths: Numbers;
  /** The words of all the pairs, sealed. */
  words: Numbers;
}

/** What the near matches of a sentence say. */
export interface Nearness {
  /** How like the sentence the closest is, from 0 to 1. */
  likeness: number;
  /** How far they speak for a target word, and for one after another, from 0 to that. `EDGE` stands for either end. */
  word(word: number): number;
  pair(first: number, second: number): number;
}

/** Stands before a sentence's first word, and after its last. */
export const EDGE = -1;

const NOTHING_NEAR: Nearness = { likeness: 0, word: () => 0, pair: () => 0 };

/** Seals and files pairs of numbered words. No number reaches `limit`. */
export function storeMatches(pairs: readonly Sides<number[]>[], limit: number): StoredMatches {
  const named = new Map<number, Sides<number[]> & { key: number }>();
  for (
    const pair of pairs.filter(({ source, target }) => Math.max(source.length, target.length) <= MOST_WORDS)
  ) {
    const key = small([...pair.source, ...pair.target].reduce(hashOn, 1));
    named.set(nameOf(key), { ...pair, key });
  }
  const kept = [...named].sort(([a], [b]) => a - b);
  const filed = new Map<number, number[]>();
  for (const [, { source, key }] of kept) {
    for (const band of bandsOf(source)) append(filed, small(band), key ^ maskOf(band));
  }
  const filings = [...filed].sort(([a], [b]) => a - b).flatMap(([label, keys]) =>
    keys.slice(0, MOST_ALIKE).map((key) => [label, key])
  );
  return {
    labels: filings.map(([label]) => label),
    keys: filings.map(([, key]) => key),
    names: kept.map(([name]) => name),
    sourceLengths: kept.map(([, { source }]) => source.length),
    targetLengths: kept.map(([, { target }]) => target.length),
    words: kept.flatMap(([, { source, target, key }]) => sealed([...source, ...target], limit, key)),
  };
}

/** Looks up stored pairs. */
export class NearMatches {
  readonly #starts = [0];

  /** `rarityOf` says how much a source word counts when two sentences are compared. */
  constructor(
    private readonly stored: StoredMatches<Int32Array>,
    private readonly limit: number,
    private readonly rarityOf: (word: number) => number,
  ) {
    stored.sourceLengths.forEach((length, at) =>
      this.#starts.push(this.#starts[at] + length + stored.targetLengths[at])
    );
  }

  /** What the pairs that are most like a sentence say. */
  of(sentence: readonly number[]): Nearness {
    const matches = this.#found(sentence).map(({ source, target }) => ({
      target,
      likeness: this.#likeness(sentence, source),
    }))
      .filter(({ likeness }) => likeness >= LEAST_LIKENESS).sort((a, b) => b.likeness - a.likeness).slice(
        0,
        MOST_MATCHES,
      );
    if (matches.length === 0) return NOTHING_NEAR;
    const odds = matches.map(({ likeness }) => Math.exp(SHARPNESS * likeness));
    const total = odds.reduce((sum, each) => sum + each, 0);
    const [words, pairs] = [new Map<number, number>(), new Map<number, number>()];
    const pairOf = (first: number, second: number) => (first + 1) * (this.limit + 1) + second + 1;
    matches.forEach(({ target, likeness }, at) => {
      const inTurn = [...target, EDGE].map((word, place) => pairOf(target[place - 1] ?? EDGE, word));
      for (const [votes, items] of [[words, target], [pairs, inTurn]] as const) {
        for (const item of new Set(items)) {
          votes.set(item, (votes.get(item) ?? 0) + likeness * odds[at] / total);
        }
      }
    });
    return {
      likeness: matches[0].likeness,
      word: (word) => words.get(word) ?? 0,
      pair: (first, second) => pairs.get(pairOf(first, second)) ?? 0,
    };
  }

  #found(sentence: readonly number[]): Sides<number[]>[] {
    const { labels, keys, names, sourceLengths, words } = this.stored;
    const found = new Set<number>();
    for (const band of bandsOf(sentence)) {
      for (let at = firstAtLeast(labels, small(band)); labels[at] === small(band); at++) {
        found.add(keys[at] ^ maskOf(band));
      }
    }
    return [...found].flatMap((key) => {
      const at = firstAtLeast(names, nameOf(key));
      if (names[at] !== nameOf(key)) return [];
      const both = unsealed(words.subarray(this.#starts[at], this.#starts[at + 1]), this.limit, key);
      return [{ source: both.slice(0, sourceLengths[at]), target: both.slice(sourceLengths[at]) }];
    });
  }

  /** The share of the two sentences' words that they have in the same order, with rare words counting more. */
  #likeness(one: readonly number[], other: readonly number[]): number {
    const shared = other.map(() => 0);
    let all = 0;
    for (const word of one) {
      const rarity = this.rarityOf(word);
      all += rarity;
      for (let at = 0, diagonal = 0, best = 0; at < other.length; at++) {
        best = Math.max(shared[at], best, word === other[at] ? diagonal + rarity : 0);
        diagonal = shared[at];
        shared[at] = best;
      }
    }
    for (const word of other) all += this.rarityOf(word);
    return 2 * shared[other.length - 1] / all;
  }
}

/** For each band, a hash of the words that come first in so many shufflings of the vocabulary. */
function bandsOf(words: readonly number[]): number[] {
  const bands: number[] = [];
  for (let band = 0; band < BANDS; band++) {
    let hash = band;
    for (let nth = 0; nth < WORDS_A_BAND; nth++) {
      const shuffling = hashOn(band + 1, nth);
      let least = 0x7fffffff;
      for (let at = 0; at < words.length; at++) least = Math.min(least, hashOn(shuffling, words[at]));
      hash = hashOn(hash, least);
    }
    bands.push(hash);
  }
  return bands;
}

function small(hash: number): number {
  return hash & LABELS - 1;
}

function maskOf(band: number): number {
  return small(hashOn(band, 1));
}

function nameOf(key: number): number {
  return small(hashOn(key, -1));
}

function firstAtLeast(sorted: Int32Array, least: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = low + high >> 1;
    if (sorted[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low;
}
