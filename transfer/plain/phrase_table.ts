// The counted phrases as a model keeps them. A source phrase is found by its hashes, and its translations are sealed
// with it, so the table holds no run of words in clear.
import { HashedTrie, hashTrie, type StoredTrie } from "../../nets/hashed_trie.ts";
import { hashOn, sealed, unsealed } from "../../nets/hashing.ts";
import { NO_PHRASE, type Tables, unpackOrigins } from "./tables.ts";
import type { Sides } from "./words.ts";

/** The translations of one source phrase after another, each one's commonest first. */
export interface StoredPhrases<Numbers = number[]> {
  /** For each source phrase, how many translations it has. */
  sizes: Numbers;
  /** For each translation: its count, that of its target phrase, its number of words and their packed origins. */
  counts: Numbers;
  targetCounts: Numbers;
  lengths: Numbers;
  origins: Numbers;
  /** The words of all the translations, sealed. */
  words: Numbers;
}

/** A translation of a source phrase. */
export interface PhrasePair {
  words: number[];
  /** For each word, the place in the source phrase that it comes from. */
  origins: number[];
  /** How often the pairs had the two phrases together, and each at all. */
  counts: Record<"pair" | "source" | "target", number>;
}

/** The stored form of counted phrases. `numbers` has the number that each word is to have. */
export function storePhrases(
  { sourcePhrases, targetPhrases, phrases, phraseOrigins }: Tables,
  numbers: Sides<Int32Array>,
): { sources: StoredTrie; translations: StoredPhrases } {
  const { trie, nodes } = hashTrie(sourcePhrases, (word) => numbers.source[word]);
  const wordsOf = ({ firsts, seconds }: Tables["phrases"], last: number, renumbered: Int32Array) => {
    const words: number[] = [];
    for (let node = last; node !== NO_PHRASE; node = firsts[node]) words.push(renumbered[seconds[node]]);
    return words.reverse();
  };
  const pairsOf = phrases.rows(sourcePhrases.size);
  const stored: StoredPhrases = {
    sizes: [],
    counts: [],
    targetCounts: [],
    lengths: [],
    origins: [],
    words: [],
  };
  for (const node of nodes) {
    const pairs = pairsOf(node),
      source = pairs.length > 0 ? wordsOf(sourcePhrases, node, numbers.source) : [];
    stored.sizes.push(pairs.length);
    for (let rank = 0; rank < pairs.length; rank++) {
      const pair = pairs[rank], words = wordsOf(targetPhrases, phrases.seconds[pair], numbers.target);
      stored.counts.push(phrases.counts[pair]);
      stored.targetCounts.push(targetPhrases.counts[phrases.seconds[pair]]);
      stored.lengths.push(words.length);
      stored.origins.push(phraseOrigins[pair]);
      for (const word of sealed(words, numbers.target.length, keyOf(source, rank))) stored.words.push(word);
    }
  }
  return { sources: trie, translations: stored };
}

function keyOf(source: readonly number[], rank: number): number {
  return source.reduce(hashOn, rank + 1);
}

/** Looks up stored phrases. */
export class PhraseTable {
  /** The source phrases. */
  readonly sources: HashedTrie;
  readonly #firstPairs: Int32Array;
  readonly #firstWords: Int32Array;

  /** `targetWords` is the size of the target vocabulary. */
  constructor(
    sources: StoredTrie<Int32Array>,
    private readonly translations: StoredPhrases<Int32Array>,
    private readonly targetWords: number,
  ) {
    this.sources = new HashedTrie(sources);
    this.#firstPairs = startsOf(translations.sizes);
    this.#firstWords = startsOf(translations.lengths);
  }

  /** The number of the phrase that has the words from `start` up to `end`, or -1. */
  find(source: readonly number[], start = 0, end = source.length): number {
    let phrase = NO_PHRASE;
    for (let at = start; at < end; at++) if ((phrase = this.sources.child(phrase, source[at])) < 0) break;
    return phrase;
  }

  /** The `most` commonest translations of some source words. */
  translationsOf(source: readonly number[], most: number): PhrasePair[] {
    const { sizes, counts, targetCounts, origins, words } = this.translations;
    const phrase = this.find(source);
    const pairs: PhrasePair[] = [];
    for (let rank = 0; phrase >= 0 && rank < Math.min(most, sizes[phrase]); rank++) {
      const pair = this.#firstPairs[phrase] + rank;
      const own = words.subarray(this.#firstWords[pair], this.#firstWords[pair + 1]);
      pairs.push({
        words: unsealed(own, this.targetWords, keyOf(source, rank)),
        origins: unpackOrigins(origins[pair], own.length),
        counts: { pair: counts[pair], source: this.sources.counts[phrase], target: targetCounts[pair] },
      });
    }
    return pairs;
  }
}

/** Where each of several runs starts, and where the last one ends. */
function startsOf(lengths: Int32Array): Int32Array {
  const starts = new Int32Array(lengths.length + 1);
  for (let at = 0; at < lengths.length; at++) starts[at + 1] = starts[at] + lengths[at];
  return starts;
}
