// An n-gram language model with interpolated, modified Kneser-Ney smoothing (Chen and Goodman 1998).
import { type CountedTrie, HashedTrie, hashTrie, ROOT, type StoredTrie } from "./hashed_trie.ts";
import { PairCounts, PairIndex } from "./pair_index.ts";

/** The word after the last one of every sequence. Real words are numbered from 0. */
export const END = -1;
const START = -2;
/** The node of the empty context. */
export const NO_CONTEXT = ROOT;
/** Marks an n-gram that has not been looked up yet. */
const UNMET = -2;
const RECENT_BITS = 11;

/**
 * Counts the n-grams of up to `order` words, as a trie: each is a pair of a shorter one and a word. One with a word
 * that has a `standIn`, as a rare word has the unknown one, is counted with that too.
 */
export function countNgrams(
  sequences: Iterable<readonly number[]>,
  order: number,
  standIn = (word: number) => word,
): PairCounts {
  const grams = new PairCounts();
  // The n-grams that end with the last word, by their lengths: as they are, and with stand-ins.
  const [own, replaced] = [0, 1].map(() => new Int32Array(order + 1).fill(NO_CONTEXT));
  const next = new Int32Array(order);
  for (const words of sequences) {
    own[1] = replaced[1] = grams.count(NO_CONTEXT, START);
    for (let at = 0; at <= words.length; at++) {
      const word = at < words.length ? words[at] : END, other = word === END ? END : standIn(word);
      const lengths = Math.min(order, at + 2);
      for (let length = 0; length < lengths; length++) next[length] = grams.count(own[length], word);
      for (let length = lengths - 1; length >= 0; length--) {
        const isSame = other === word && replaced[length] === own[length];
        replaced[length + 1] = isSame ? next[length] : grams.count(replaced[length], other);
        own[length + 1] = next[length];
      }
    }
  }
  return grams;
}

/** What a model keeps of counted n-grams, whose words may be `renumbered`: their hashes, and the counts to smooth. */
export function storeNgrams(grams: CountedTrie, renumbered = (word: number) => word): StoredTrie {
  const { firsts: parents, seconds: words } = grams;
  const index = grams instanceof PairIndex ? grams : new PairIndex(parents, words);
  const shorter = new Int32Array(parents.length).fill(NO_CONTEXT);
  const continuations = new Int32Array(parents.length);
  for (let gram = 0; gram < parents.length; gram++) {
    if (parents[gram] !== NO_CONTEXT) shorter[gram] = index.indexOf(shorter[parents[gram]], words[gram]);
    if (shorter[gram] >= 0) continuations[shorter[gram]]++;
  }
  // What no longer n-gram ends with keeps its own count: the longest ones, and those that start a sequence.
  const counts = continuations;
  for (let gram = 0; gram < counts.length; gram++) {
    counts[gram] = words[gram] === START ? 0 : continuations[gram] || grams.counts[gram];
  }
  return hashTrie({ firsts: parents, seconds: words, counts }, (word) => word < 0 ? word : renumbered(word))
    .trie;
}

/** Gives each word a probability after any context. A context is a number: the longest known n-gram that ends it. */
export class NgramModel {
  /** The context at the start of a sequence. */
  readonly start: number;
  /** The context after the word that was last scored. */
  after = NO_CONTEXT;
  readonly #grams: HashedTrie;
  /** What each count gives up, by the n-gram's order and then that count. */
  readonly #discounts: Float32Array[];
  readonly #uniform: number;
  readonly #logUnknown: number;
  // An n-gram's words are known only once it is asked for, so the rest is filled in then.
  /** The summed counts and discounts after each context. They are indexed by it plus 1, to make room for none. */
  readonly #totals: Float64Array;
  readonly #spared: Float64Array;
  readonly #logBackoffs: Float32Array;
  /** For each n-gram: itself without its first word, and the longest ending of it that any word follows. */
  readonly #shorter: Int32Array;
  readonly #contexts: Int32Array;
  readonly #probabilities: Float32Array;
  readonly #logProbabilities: Float32Array;
  /** A search asks the same again and again. These are some contexts, words, the contexts after them, and their scores. */
  readonly #recent = new Int32Array(3 << RECENT_BITS).fill(UNMET);
  readonly #recentScores = new Float64Array(1 << RECENT_BITS);

  /** Smooths what `storeNgrams` gave. */
  constructor(stored: StoredTrie<ArrayLike<number>>) {
    const grams = this.#grams = new HashedTrie(stored);
    const size = grams.counts.length;
    this.#discounts = [];
    for (let first = 0; first < size; first = grams.firstChild(first)) {
      this.#discounts.push(discountsOf(grams.counts.subarray(first, grams.firstChild(first))));
    }
    this.#totals = new Float64Array(size + 1);
    this.#spared = new Float64Array(size + 1);
    this.#logBackoffs = new Float32Array(size);
    this.#shorter = new Int32Array(size);
    this.#contexts = new Int32Array(size).fill(UNMET);
    this.#probabilities = new Float32Array(size);
    this.#logProbabilities = new Float32Array(size);
    this.#uniform = 1 / grams.firstChild(0);
    this.#sumAfter(NO_CONTEXT, 0);
    this.#logUnknown = Math.log(this.#uniform * this.#spared[0] / this.#totals[0]);
    this.start = this.#find(NO_CONTEXT, START);
  }

  /** The log probability of `word` in a context. Sets `after`. */
  score(context: number, word: number): number {
    const recent = this.#recent,
      slot = Math.imul(context, 0x9e3779b1) + Math.imul(word, 0x85ebca6b) >>> 32 - RECENT_BITS;
    const at = 3 * slot;
    if (recent[at] !== context || recent[at + 1] !== word) {
      this.#recentScores[slot] = this.#backingOff(context, word);
      recent[at] = context;
      recent[at + 1] = word;
      recent[at + 2] = this.after;
    }
    this.after = recent[at + 2];
    return this.#recentScores[slot];
  }

  #backingOff(context: number, word: number): number {
    for (let backoff = 0;; context = this.#shorter[context]) {
      const gram = this.#find(context, word);
      this.after = gram < 0 ? NO_CONTEXT : this.#contexts[gram];
      if (gram >= 0) return backoff + this.#logProbabilities[gram];
      if (context === NO_CONTEXT) return backoff + this.#logUnknown;
      backoff += this.#logBackoffs[context];
    }
  }

  /** The log probability of several words in a row, and that the sequence `ends` with them if it does. Sets `after`. */
  scoreAll(context: number, words: readonly number[], ends = false): number {
    let sum = 0;
    this.after = context;
    for (let i = 0; i < words.length; i++) sum += this.score(this.after, words[i]);
    return ends ? sum + this.score(this.after, END) : sum;
  }

  #find(context: number, word: number): number {
    const gram = this.#grams.child(context, word);
    if (gram >= 0 && this.#contexts[gram] === UNMET) this.#meet(gram, context, word);
    return gram;
  }

  #meet(gram: number, context: number, word: number): void {
    const shorter = context === NO_CONTEXT ? NO_CONTEXT : this.#find(this.#shorter[context], word);
    const lower = shorter === NO_CONTEXT ? this.#uniform : this.#probabilities[shorter];
    let order = 0;
    for (let first = this.#grams.firstChild(0); first <= gram; first = this.#grams.firstChild(first)) order++;
    const count = this.#grams.counts[gram], kept = count - this.#discounts[order][Math.min(count, 3)];
    this.#probabilities[gram] = (kept + this.#spared[context + 1] * lower) / this.#totals[context + 1];
    this.#logProbabilities[gram] = Math.log(this.#probabilities[gram]);
    this.#sumAfter(gram, order + 1);
    this.#logBackoffs[gram] = Math.log(this.#spared[gram + 1] / this.#totals[gram + 1]);
    this.#shorter[gram] = shorter;
    const inherited = shorter === NO_CONTEXT ? NO_CONTEXT : this.#contexts[shorter];
    this.#contexts[gram] = this.#totals[gram + 1] > 0 ? gram : inherited;
  }

  /** Sums what follows a context: n-grams of this `order`. */
  #sumAfter(context: number, order: number): void {
    const grams = this.#grams;
    const totals = this.#totals, spared = this.#spared, at = context + 1;
    for (let gram = grams.firstChild(context); gram < grams.firstChild(context + 1); gram++) {
      totals[at] += grams.counts[gram];
      spared[at] += this.#discounts[order][Math.min(grams.counts[gram], 3)];
    }
  }
}

/** What a count of up to 3 gives up, judged by how many n-grams of one order were seen once, twice, and so on. */
function discountsOf(counts: Int32Array): Float32Array {
  // One of each is assumed, so that a tiny corpus has discounts too.
  const n = [0, 1, 1, 1, 1, 0];
  for (let gram = 0; gram < counts.length; gram++) n[Math.min(counts[gram], 5)]++;
  return Float32Array.from([0, 1, 2, 3], (count) => {
    const discount = count - (count + 1) * n[1] / (n[1] + 2 * n[2]) * n[count + 1] / n[count];
    return count && Math.min(0.95 * count, Math.max(0.3, discount));
  });
}
