// The input features of the direct path: a sentence's words, their letters and their neighbours, each by its hash.
// Stored models know them by these hashes.
import { HashTable } from "../../nets/hash_table.ts";
import type { SparseVector } from "../../nets/margin_classifier.ts";
import type { VectorTable } from "../../nets/word_vectors.ts";
import { wordKey } from "../../text/words.ts";

/**
 * How much each kind of feature weighs, however many of its kind a sentence has, and whether one sentence is enough to
 * learn one.
 */
const KINDS = {
  words: { weight: 0.55, fromOne: true },
  stems: { weight: 0.4, fromOne: true },
  letters: { weight: 0.85, fromOne: true },
  neighbours: { weight: 0.5, fromOne: false },
  pairs: { weight: .5, fromOne: false },
  lists: { weight: 0.3, fromOne: true },
  /** The numbers of the sum of the words' vectors, if the model has any. */
  vector: { weight: 0.9, fromOne: true },
};
const KIND_LIST = Object.values(KINDS);
const [WORDS, STEMS, LETTERS, NEIGHBOURS, PAIRS, LISTS, VECTOR] = KIND_LIST.keys();
/** The value of the input that is always on. */
const BIAS = .8;
/** How much unknown features dilute the known ones of their kind. */
const UNKNOWN_SHARE = 0.1;
const STEM_LETTERS = 4;
const PAIRED_LETTERS = 5;
const FARTHEST_PAIR = 8;
const RUNS = { shortest: 3, longest: 4 };
/** Further letters of a word are not read. */
const LONGEST_WORD = 40;
/** A hash has 30 bits, which JavaScript keeps as a small integer. */
const HASH_MASK = 2 ** 30 - 1;

/** For each kind of feature, the hashes that a sentence has, each with its strength. */
export type Ngrams = { hashes: number[]; strengths: number[] }[];

/** The hashes of the sentence at hand, so that each counts once. */
const found = new HashTable();

/** The features of a sentence. `lists` are the hashes of the user's lists and patterns that match in it. */
export function ngramsOf(words: readonly string[], lists: readonly number[]): Ngrams {
  const keys = words.map((word) => wordKey(word.slice(0, LONGEST_WORD)));
  const ngrams: Ngrams = KIND_LIST.map(() => ({ hashes: [], strengths: [] }));
  found.clear();
  const add = (kind: number, hash: number, strength = 1) => {
    const own = mix(hash, kind);
    const before = found.size;
    if (found.add(own) < before) return;
    ngrams[kind].hashes.push(own);
    ngrams[kind].strengths.push(strength);
  };
  const wholes = keys.map((key) => hashOf(key));
  const heads = keys.map((key) => hashOf(key.slice(0, PAIRED_LETTERS)));
  keys.forEach((key, at) => {
    add(WORDS, wholes[at]);
    add(STEMS, hashOf(key.slice(0, STEM_LETTERS)));
    // A long word has more runs of letters than a short one, but should not count for much more.
    const [padded, strength] = [` ${key} `, key.length ** -0.25];
    for (let from = 0; from < padded.length - 1; from++) {
      let hash = mix(0, padded.charCodeAt(from));
      for (let to = from + 1; to < Math.min(padded.length, from + RUNS.longest); to++) {
        hash = mix(hash, padded.charCodeAt(to));
        if (to + 1 - from >= RUNS.shortest) add(LETTERS, hash, strength);
      }
    }
    for (const other of heads.slice(at + 1, at + 1 + FARTHEST_PAIR)) {
      add(PAIRS, mix(mix(0, Math.min(heads[at], other)), Math.max(heads[at], other)));
    }
  });
  for (let at = 0; at <= keys.length; at++) {
    add(NEIGHBOURS, mix(mix(0, wholes[at - 1] ?? 0), wholes[at] ?? 0));
  }
  for (const hash of lists) add(LISTS, hash);
  return ngrams;
}

/** The features of a sentence with its vector. Words that the `index` has seldom or never seen weigh most in it. */
export function withVector(
  ngrams: Ngrams,
  words: readonly string[],
  vectors?: VectorTable,
  index?: NgramIndex,
): Ngrams {
  if (!vectors) return ngrams;
  const { data, columns } = vectors.matrix;
  const strengths: number[] = new Array(columns).fill(0);
  for (const key of words.map(wordKey)) {
    const row = vectors.rowOf(key);
    const weight = index ? Math.min(index.rarityOfWord(hashOf(key)), index.rarities[0]) ** 2 : 1;
    for (let at = 0; row >= 0 && at < columns; at++) strengths[at] += weight * data[row * columns + at];
  }
  if (!strengths.some(Boolean)) return ngrams;
  return ngrams.with(VECTOR, { hashes: strengths.map((_, at) => mix(mix(1, at), VECTOR)), strengths });
}

/** The features that a model has weights for. Feature 0 is always on. */
export class NgramIndex {
  readonly #features = new HashTable();

  /** `rarities` weigh the features: those of few sentences count for more. The first is that of an unknown one. */
  constructor(readonly hashes: readonly number[], readonly rarities: Float32Array) {
    for (const hash of hashes) this.#features.add(hash);
  }

  /** Takes the features of some sentences. */
  static of(sentences: readonly Ngrams[]): NgramIndex {
    const table = new HashTable();
    const seen = [{ hash: table.add(0), count: 0, fromOne: true }];
    for (const ngrams of sentences) {
      KIND_LIST.forEach(({ fromOne }, kind) => {
        for (const hash of ngrams[kind].hashes) {
          (seen[table.add(hash)] ??= { hash, count: 0, fromOne }).count++;
        }
      });
    }
    const known = seen.filter(({ count, fromOne }) => fromOne || count > 1);
    // Sixteenths, so that 8 bits hold them.
    const rarity = (count: number) =>
      Math.round(16 * Math.sqrt(1 + Math.log((1 + sentences.length) / (1 + count)))) / 16;
    return new NgramIndex(
      known.map(({ hash }) => hash),
      Float32Array.from(known, ({ count }) => rarity(count)),
    );
  }

  /** A sentence as an input, and its `coverage`: how much of it is known, from 0 to 1. */
  encode(ngrams: Ngrams): SparseVector & { coverage: number } {
    const features = [0];
    const values = [BIAS];
    let covered = 0;
    let whole = 0;
    for (let kind = 0; kind < ngrams.length; kind++) {
      const { hashes, strengths } = ngrams[kind];
      if (hashes.length === 0) continue;
      const first = values.length;
      let known = 0;
      let unknown = 0;
      for (let at = 0; at < hashes.length; at++) {
        const feature = Math.max(0, this.#features.indexOf(hashes[at]));
        const value = strengths[at] * this.rarities[feature];
        if (feature === 0) unknown += value * value;
        else {
          known += value * value;
          features.push(feature);
          values.push(value);
        }
      }
      const { weight } = KIND_LIST[kind];
      const scale = weight / Math.sqrt(known + UNKNOWN_SHARE * unknown);
      for (let at = first; at < values.length; at++) values[at] *= scale;
      if (kind === VECTOR) continue;
      covered += weight ** 2 * Math.sqrt(known / (known + unknown));
      whole += weight ** 2;
    }
    return { features, values, coverage: covered / whole };
  }

  /** How rare the word with some `hashOf` is: `Infinity` if no sentence had it. */
  rarityOfWord(hash: number): number {
    const feature = this.#features.indexOf(mix(hash, WORDS));
    return feature > 0 ? this.rarities[feature] : Infinity;
  }

  /** Where a slip must lie if a word is a known one but for that: it breaks every run of letters that is unknown. */
  slipRange(key: string): [first: number, last: number] {
    const padded = ` ${key} `;
    let [first, last] = [0, key.length];
    for (let from = 0; from + RUNS.longest <= padded.length; from++) {
      if (this.#features.indexOf(mix(hashOf(padded.slice(from, from + RUNS.longest)), LETTERS)) > 0) continue;
      [first, last] = [Math.max(0, from - 2), Math.min(last, from + RUNS.longest - 2)];
    }
    return [first, last];
  }

  /** The feature of a whole word, or -1. */
  featureOf(word: string): number {
    return this.#features.indexOf(ngramsOf([word], [])[WORDS].hashes[0]);
  }
}

/** The hash of a text. */
export function hashOf(text: string, start = 0): number {
  let hash = start;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

/** The hash of one more number, such as a letter's code. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(Math.imul(hash + 1, 0x9e3779b1) ^ value, 0x85ebca6b);
  return (mixed ^ (mixed >>> 15)) & HASH_MASK;
}
