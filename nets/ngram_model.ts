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
  for (const words of sequences) {
    const start = grams.count(NO_CONTEXT, START);
    let [own, replaced] = [[NO_CONTEXT, start], [NO_CONTEXT, start]];
    for (const word of [...words, END]) {
      const other = word === END ? END : standIn(word);
      const next = own.slice(0, order).map((context) => grams.count(context, word));
      const others = next.map((gram, at) =>
        other === word && replaced[at] === own[at] ? gram : grams.count(replaced[at], other)
      );
      [own, replaced] = [[NO_CONTEXT, ...next], [NO_CONTEXT, ...others]];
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
  const counts = continuations.map((kinds, gram) => words[gram] === START ? 0 : kinds || grams.counts[gram]);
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
  readonly #discounts: Float32Array;
  /** The summed counts and discounts after each context. They are indexed by it plus 1, to make room for none. */
  readonly #totals: Float64Array;
  readonly #spared: Float64Array;
  readonly #logBackoffs: Float32Array;
  readonly #uniform: number;
  readonly #logUnknown: number;
  // An n-gram's words are known only once it is asked for, so the rest is filled in then.
  /** For each n-gram: itself without its first word, and the longest ending of it that any word follows. */
  readonly #shorter: Int32Array;
  readonly #contexts: Int32Array;
  readonly #probabilities: Float32Array;
  readonly #logProbabilities: Float32Array;

  /** Smooths what `storeNgrams` gave. */
  constructor(stored: StoredTrie<ArrayLike<number>>) {
    const { parents, counts } = this.#grams = new HashedTrie(stored);
    const size = parents.length;
    const orders = new Uint8Array(size);
    parents.forEach((parent, gram) => orders[gram] = parent === NO_CONTEXT ? 0 : orders[parent] + 1);
    const discounts = this.#discounts = discountsOf(counts, orders);
    const totals = this.#totals = new Float64Array(size + 1);
    const spared = this.#spared = new Float64Array(size + 1);
    parents.forEach((parent, gram) => {
      totals[parent + 1] += counts[gram];
      spared[parent + 1] += discounts[gram];
    });
    this.#logBackoffs = discounts.map((_, gram) => Math.log(spared[gram + 1] / totals[gram + 1]));
    this.#uniform = 1 / (parents.lastIndexOf(NO_CONTEXT) + 1);
    this.#logUnknown = Math.log(this.#uniform * spared[0] / totals[0]);
    this.#shorter = new Int32Array(size);
    this.#contexts = new Int32Array(size).fill(UNMET);
    this.#probabilities = new Float32Array(size);
    this.#logProbabilities = new Float32Array(size);
    this.start = this.#find(NO_CONTEXT, START);
  }

  /** The log probability of `word` in a context. Sets `after`. */
  score(context: number, word: number): number {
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
    const kept = this.#grams.counts[gram] - this.#discounts[gram];
    this.#probabilities[gram] = (kept + this.#spared[context + 1] * lower) / this.#totals[context + 1];
    this.#logProbabilities[gram] = Math.log(this.#probabilities[gram]);
    this.#shorter[gram] = shorter;
    this.#contexts[gram] = this.#totals[gram + 1] > 0 ? gram : this.#contexts[shorter] ?? NO_CONTEXT;
  }
}

/** What each count gives up, judged by how many n-grams of its order were seen once, twice, and so on. */
function discountsOf(counts: Int32Array, orders: Uint8Array): Float32Array {
  const seen: number[][] = [];
  // One of each is assumed, so that a tiny corpus has discounts too.
  counts.forEach((count, gram) => (seen[orders[gram]] ??= [0, 1, 1, 1, 1, 0])[Math.min(count, 5)]++);
  const byOrder = seen.map((n) =>
    [0, 1, 2, 3].map((count) => {
      const discount = count - (count + 1) * n[1] / (n[1] + 2 * n[2]) * n[count + 1] / n[count];
      return count && Math.min(0.95 * count, Math.max(0.3, discount));
    })
  );
  return new Float32Array(counts.length).map((_, gram) => byOrder[orders[gram]][Math.min(counts[gram], 3)]);
}
