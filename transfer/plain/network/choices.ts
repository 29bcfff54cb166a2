// The target words among which the network chooses for some sentences: those that their source words tend to give.
import { type Lexicon, TRANSLATIONS } from "../lexicon.ts";

/** Numbers the choices as columns. The network only learns to correct what the counts say of each. */
export class Choices {
  /** The word in each column. */
  readonly words: number[] = [];
  /** For each target word, its column plus 1. */
  readonly #columns: Int32Array;
  readonly #lexicon: Lexicon;
  readonly #room: Float32Array;
  #assumed: Float32Array;

  constructor(lexicon: Lexicon) {
    this.#lexicon = lexicon;
    this.#columns = new Int32Array(lexicon.logAssumed.length);
    this.#assumed = this.#room = new Float32Array(lexicon.logAssumed.length);
  }

  /** Takes up other sentences: their source words, and the target words that must be among the choices. */
  choose(sources: readonly number[], targets: readonly number[]): this {
    const { words } = this, columns = this.#columns, lexicon = this.#lexicon;
    while (words.length > 0) columns[words.pop()!] = 0;
    for (const word of targets) columns[word] ||= words.push(word);
    for (const source of sources) {
      const own = lexicon.creditsOf(source).words;
      for (let at = 0; at < Math.min(own.length, TRANSLATIONS.rivals); at++) {
        columns[own[at]] ||= words.push(own[at]);
      }
    }
    this.#assumed = this.#room.subarray(0, words.length);
    for (let column = 0; column < words.length; column++) {
      this.#assumed[column] = lexicon.logAssumed[words[column]];
    }
    return this;
  }

  /** The column of a word that is among the choices. */
  columnOf(word: number): number {
    return this.#columns[word] - 1;
  }

  /**
   * Writes the log of how often `source` gave each choice into `row`. In training, the occurrence of `given` that is
   * being foreseen is left out, so that counts are trusted no more than they deserve on new sentences.
   */
  writeCounts(row: Float32Array, source: number, given?: number): void {
    const lexicon = this.#lexicon, { words, logCounts } = lexicon.creditsOf(source);
    row.set(this.#assumed);
    for (let at = 0; at < words.length; at++) {
      const column = this.columnOf(words[at]);
      if (column >= 0) row[column] = logCounts[at];
    }
    if (given === undefined) return;
    const others = lexicon.tables.origins.countOf(source, given) - 1 + lexicon.assumedCount(given);
    row[this.columnOf(given)] = Math.log(others);
  }
}
