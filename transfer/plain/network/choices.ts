// The target words among which the network chooses for some sentences: those that their source words tend to give.
import { type Lexicon, TRANSLATIONS } from "../lexicon.ts";

/** Numbers the choices as columns. The network only learns to correct what the counts say of each. */
export class Choices {
  /** The word in each column. */
  readonly words: number[];
  readonly #columns: Map<number, number>;
  readonly #lexicon: Lexicon;
  readonly #assumed: Float32Array;
  readonly #logCounts = new Map<number, Float32Array>();

  /** Takes the source words, and the target words that must be among the choices. */
  constructor(lexicon: Lexicon, sources: readonly number[], targets: readonly number[]) {
    const words = new Set(targets);
    for (const source of new Set(sources)) {
      for (const pair of lexicon.translationsOf(source).subarray(0, TRANSLATIONS.rivals)) {
        words.add(lexicon.tables.origins.seconds[pair]);
      }
    }
    this.words = [...words];
    this.#columns = new Map(this.words.map((word, column) => [word, column]));
    this.#lexicon = lexicon;
    this.#assumed = Float32Array.from(this.words, (word) => Math.log(lexicon.assumedCount(word)));
  }

  /** The column of a word that is among the choices. */
  columnOf(word: number): number {
    return this.#columns.get(word)!;
  }

  /**
   * Adds to each choice's score the log of how often `source` gave it. In training, the occurrence of `given` that is
   * being foreseen is left out, so that counts are trusted no more than they deserve on new sentences.
   */
  addCounts(scores: Float32Array, source: number, given?: number): void {
    const logCounts = this.#logCountsOf(source);
    for (let column = 0; column < scores.length; column++) scores[column] += logCounts[column];
    if (given === undefined) return;
    const others = this.#lexicon.tables.origins.countOf(source, given) - 1 +
      this.#lexicon.assumedCount(given);
    scores[this.columnOf(given)] += Math.log(others) - logCounts[this.columnOf(given)];
  }

  #logCountsOf(source: number): Float32Array {
    let logCounts = this.#logCounts.get(source);
    if (logCounts) return logCounts;
    this.#logCounts.set(source, logCounts = this.#assumed.slice());
    const { seconds, counts } = this.#lexicon.tables.origins;
    for (const pair of this.#lexicon.translationsOf(source).subarray(0, TRANSLATIONS.counted)) {
      const column = this.#columns.get(seconds[pair]);
      if (column !== undefined) {
        logCounts[column] = Math.log(counts[pair] + this.#lexicon.assumedCount(seconds[pair]));
      }
    }
    return logCounts;
  }
}
