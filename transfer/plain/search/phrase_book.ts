// The best translations of each source phrase, worked out from the counts when first asked for.
import { type NgramModel, NO_CONTEXT } from "../../../nets/ngram_model.ts";
import { type Lexicon, TRANSLATIONS } from "../lexicon.ts";
import type { PhrasePair, PhraseTable } from "../phrase_table.ts";
import type { RestoredTables } from "../stored_tables.ts";
import { type PhraseScores, PLAIN_SCORES, weighPhrase, type Weights } from "./weights.ts";

/** So many of a phrase's commonest translations are scored, and so many of the best are kept. */
const MOST_SCORED = 60;
const MOST_KEPT = 12;
/** What each count of a phrase pair gives up to those that were not seen. */
const DISCOUNT = 0.7;

/** A name that comes from itself in this share of its occurrences may come from nothing else. */
const MOSTLY = 0.8;

/** A translation of a source phrase. */
export interface Entry {
  words: number[];
  /** For each word, the place in the source phrase that it comes from. */
  origins: number[];
  /** How often the pairs had it. */
  count: number;
  scores: PhraseScores;
}

/** Scores phrases. */
export class PhraseBook {
  /** The n-gram model of the target words. */
  readonly fluency: NgramModel;
  readonly lexicon: Lexicon;
  readonly phrases: PhraseTable;
  readonly #entries = new Map<string, Entry[]>();

  constructor(tables: RestoredTables, readonly weights: Weights, readonly names: ReadonlySet<string>) {
    this.fluency = tables.fluency;
    this.lexicon = tables.lexicon;
    this.phrases = tables.phrases;
  }

  /** The translations of some source words, best first. */
  entriesOf(source: number[]): Entry[] {
    const phrase = this.phrases.find(source);
    if (phrase < 0 && source.length > 1) return [];
    const key = source.join();
    if (!this.#entries.has(key)) this.#entries.set(key, this.#best(source, phrase));
    return this.#entries.get(key)!;
  }

  /** The weighted score that an entry may expect, before its context is known. */
  promiseOf(source: readonly number[], { words, origins, scores }: Entry): number {
    const { weights, lexicon } = this;
    const lexical = words.reduce(
      (sum, word, at) => sum + lexicon.logProbability(source[origins[at]], word),
      0,
    );
    return weighPhrase(scores, weights) + weights.fluency * this.fluency.scoreAll(NO_CONTEXT, words) +
      weights.choice * lexical;
  }

  #best(source: number[], phrase: number): Entry[] {
    const { origins } = this.lexicon.tables;
    const sourceCount = this.phrases.sources.counts[phrase] ?? 0;
    const entries = this.phrases.translationsOf(source, MOST_SCORED).map(({ words, origins, counts }) =>
      this.#entry(source, words, origins, counts)
    );
    for (
      const pair of source.length === 1
        ? this.lexicon.translationsOf(source[0]).subarray(0, TRANSLATIONS.loose)
        : []
    ) {
      const word = origins.seconds[pair];
      if (entries.some(({ words }) => words.length === 1 && words[0] === word)) continue;
      entries.push(
        this.#entry(source, [word], [0], {
          pair: 0,
          source: sourceCount,
          target: this.lexicon.counts.target[word],
        }),
      );
    }
    return entries.filter(({ words }) => !words.some((word) => this.#isInvented(word, source)))
      .map((entry) => ({ entry, promise: this.promiseOf(source, entry) }))
      .sort((a, b) => b.promise - a.promise).slice(0, MOST_KEPT).map(({ entry }) => entry);
  }

  /** Whether a target word is a name that mostly comes from itself, and that the source words do not have. */
  #isInvented(word: number, source: number[]): boolean {
    const { vocabularies, tables, counts } = this.lexicon;
    const key = vocabularies.target.items[word];
    if (!this.names.has(key)) return false;
    const same = vocabularies.source.indexOf(key);
    return !source.includes(same) && tables.origins.countOf(same, word) > MOSTLY * counts.target[word];
  }

  #entry(
    source: number[],
    words: number[],
    origins: number[],
    counts: PhrasePair["counts"],
  ): Entry {
    const kept = Math.max(0.1, counts.pair - DISCOUNT);
    const scores = {
      ...PLAIN_SCORES,
      forward: Math.log(kept / Math.max(1, counts.source)),
      backward: Math.log(kept / counts.target),
      explained: this.lexicon.explanation(source, words),
      rarity: 1 / Math.max(1, counts.pair),
      words: words.length,
    };
    return { words, origins, count: counts.pair, scores };
  }
}
