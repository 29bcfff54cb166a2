// The input features of the direct path: a sentence's words, their letters and their neighbours, each by its hash.
// Stored models know them by these hashes.
import { Memo } from "../../languages/learned/memo.ts";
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
/** The features of so many words are remembered. */
const MOST_REMEMBERED = 20_000;
const SIEVE_BITS = 2 ** 20;

/** The hashes that a sentence has, kind after kind, and where those of each kind end. */
export interface Ngrams {
  hashes: number[];
  ends: number[];
  /** For each hash of the kind `letters`, and then for each of the kind `vector`. Any other has a strength of 1. */
  strengths: number[];
}

/** What a word brings to every sentence that it is in. */
interface Word {
  whole: number;
  stem: number;
  head: number;
  runs: number[];
  /** That of each run. */
  strength: number;
}

const remembered = new Memo<Word>(MOST_REMEMBERED);
/** The hashes of the sentence at hand, so that each counts once. */
const found = new HashTable();

/** The features of a sentence. `lists` are the hashes of the user's lists and patterns that match in it. */
export function ngramsOf(typed: readonly string[], lists: readonly number[]): Ngrams {
  const words = typed.map(wordFor);
  const [hashes, ends, strengths]: number[][] = [[], [], []];
  found.clear();
  for (const { whole } of words) addNew(hashes, mix(whole, WORDS));
  ends[WORDS] = hashes.length;
  for (const { stem } of words) addNew(hashes, mix(stem, STEMS));
  ends[STEMS] = hashes.length;
  for (const { runs, strength } of words) {
    for (let at = 0; at < runs.length; at++) if (addNew(hashes, runs[at])) strengths.push(strength);
  }
  ends[LETTERS] = hashes.length;
  for (let at = 0, before = 0; at <= words.length; at++) {
    const whole = at < words.length ? words[at].whole : 0;
    addNew(hashes, mix(mix(mix(0, before), whole), NEIGHBOURS));
    before = whole;
  }
  ends[NEIGHBOURS] = hashes.length;
  for (let at = 0; at < words.length; at++) {
    for (let other = at + 1; other < words.length && other <= at + FARTHEST_PAIR; other++) {
      const a = words[at].head, b = words[other].head;
      addNew(hashes, mix(mix(mix(0, Math.min(a, b)), Math.max(a, b)), PAIRS));
    }
  }
  ends[PAIRS] = hashes.length;
  for (const hash of lists) addNew(hashes, mix(hash, LISTS));
  ends[LISTS] = ends[VECTOR] = hashes.length;
  return { hashes, ends, strengths };
}

function addNew(hashes: number[], hash: number): boolean {
  if (found.add(hash) < hashes.length) return false;
  hashes.push(hash);
  return true;
}

function wordFor(word: string): Word {
  return remembered.get(word.length > LONGEST_WORD ? word.slice(0, LONGEST_WORD) : word, wordOf);
}

function wordOf(word: string): Word {
  const key = wordKey(word);
  const [padded, runs] = [` ${key} `, [] as number[]];
  for (let from = 0; from < padded.length - 1; from++) {
    let hash = mix(0, padded.charCodeAt(from));
    for (let to = from + 1; to < Math.min(padded.length, from + RUNS.longest); to++) {
      hash = mix(hash, padded.charCodeAt(to));
      if (to + 1 - from >= RUNS.shortest) runs.push(mix(hash, LETTERS));
    }
  }
  return {
    whole: hashOf(key),
    stem: hashOf(key.slice(0, STEM_LETTERS)),
    head: hashOf(key.slice(0, PAIRED_LETTERS)),
    // A copy has no spare room.
    runs: runs.slice(),
    // A long word has more runs of letters than a short one, but should not count for much more.
    strength: key.length ** -0.25,
  };
}

/** The features of a sentence, which have no vector yet, with it. Words that the `index` has seldom or never seen weigh most in it. */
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
  const hashes = ngrams.hashes.concat(strengths.map((_, at) => mix(mix(1, at), VECTOR)));
  return {
    hashes,
    ends: ngrams.ends.with(VECTOR, hashes.length),
    strengths: ngrams.strengths.concat(strengths),
  };
}

/** The features that a model has weights for. Feature 0 is always on. */
export class NgramIndex {
  readonly #features = new HashTable();
  /** A bit for each feature, by the end of its hash. It fits the processor's cache, and turns most unknown ones away. */
  readonly #sieve = new Int32Array(SIEVE_BITS / 32);

  /** `rarities` weigh the features: those of few sentences count for more. The first is that of an unknown one. */
  constructor(readonly hashes: readonly number[], readonly rarities: Float32Array) {
    for (const hash of hashes) {
      this.#features.add(hash);
      this.#sieve[(hash & SIEVE_BITS - 1) >> 5] |= 1 << hash;
    }
  }

  #indexOf(hash: number): number {
    return this.#sieve[(hash & SIEVE_BITS - 1) >> 5] & 1 << hash ? this.#features.indexOf(hash) : -1;
  }

  /** Takes the features of some sentences. */
  static of(sentences: Iterable<Ngrams>): NgramIndex {
    const table = new HashTable();
    const hashes = [table.add(0)];
    let [counts, total] = [new Int32Array(1024), 0];
    for (const { hashes: own, ends } of sentences) {
      total++;
      if (table.size + own.length > counts.length) {
        const former = counts;
        (counts = new Int32Array(2 * (table.size + own.length))).set(former);
      }
      for (let kind = 0, at = 0; kind < ends.length; kind++) {
        for (const least = KIND_LIST[kind].fromOne ? 1 : 2; at < ends[kind]; at++) {
          if (++counts[table.add(own[at])] === least && own[at] !== 0) hashes.push(own[at]);
        }
      }
    }
    // Sixteenths, so that 8 bits hold them.
    const rarity = (count: number) =>
      Math.round(16 * Math.sqrt(1 + Math.log((1 + total) / (1 + count)))) / 16;
    const rarities = new Float32Array(hashes.length).map((_, at) =>
      rarity(counts[table.indexOf(hashes[at])])
    );
    return new NgramIndex(hashes, rarities);
  }

  /** A sentence as an input, and its `coverage`: how much of it is known, from 0 to 1. */
  encode({ hashes, ends, strengths }: Ngrams): SparseVector & { coverage: number } {
    const { rarities } = this;
    const features = [0];
    const values = [BIAS];
    let covered = 0;
    let whole = 0;
    for (let kind = 0, at = 0, strong = 0; kind < ends.length; kind++) {
      if (at === ends[kind]) continue;
      const first = values.length;
      let known = 0;
      let unknown = 0;
      for (const hasStrengths = kind === LETTERS || kind === VECTOR; at < ends[kind]; at++) {
        const feature = Math.max(0, this.#indexOf(hashes[at]));
        const value = (hasStrengths ? strengths[strong++] : 1) * rarities[feature];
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
    const feature = this.#indexOf(mix(hash, WORDS));
    return feature > 0 ? this.rarities[feature] : Infinity;
  }

  /** Whether any sentence had a word. */
  hasWord(word: string): boolean {
    return this.rarityOfWord(wordFor(word).whole) < Infinity;
  }

  /** Where a slip must lie if a word is a known one but for that: it breaks every run of letters that is unknown. */
  slipRange(key: string): [first: number, last: number] {
    const padded = ` ${key} `;
    let [first, last] = [0, key.length];
    for (let from = 0; from + RUNS.longest <= padded.length; from++) {
      if (this.#indexOf(mix(hashOf(padded.slice(from, from + RUNS.longest)), LETTERS)) > 0) continue;
      [first, last] = [Math.max(0, from - 2), Math.min(last, from + RUNS.longest - 2)];
    }
    return [first, last];
  }

  /** The feature of a whole word, or -1. */
  featureOf(word: string): number {
    return this.#features.indexOf(ngramsOf([word], []).hashes[0]);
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
