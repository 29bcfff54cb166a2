// The best translations of each source phrase, worked out from the counts when first asked for.
import { marksOf, unpaired } from "../../../languages/plain/brackets.ts";
import type { PlainToken } from "../../../languages/plain/tokens.ts";
import { type NgramModel, NO_CONTEXT } from "../../../nets/ngram_model.ts";
import { type Lexicon, TRANSLATIONS } from "../lexicon.ts";
import type { PhrasePair, PhraseTable } from "../phrase_table.ts";
import type { RestoredTables } from "../stored_tables.ts";
import { isCopy, tokenOf } from "../words.ts";
import { type PhraseScores, PLAIN_SCORES, weighPhrase, type Weights } from "./weights.ts";

/** So many of a phrase's commonest translations are scored, and so many of the best are kept. */
const MOST_SCORED = 60;
const MOST_KEPT = 12;
/** What each count of a phrase pair gives up to those that were not seen. */
const DISCOUNT = 0.7;

/** A name that comes from itself in this share of its occurrences may come from nothing else. */
const MOSTLY = 0.8;

/** A translation of a source phrase. */
export interface Phrase {
  words: number[];
  /** For each word, the place in the source phrase that it comes from. */
  origins: number[];
  /** How often the pairs had it. */
  count: number;
  scores: PhraseScores;
}

/** A translation, with all that does not depend on the sentence that it is used in. */
export interface Entry extends Phrase {
  /** The tokens that its words stand for, and their marks that have no partner. */
  tokens: readonly PlainToken[];
  unpaired: string;
  /** Whether any of them stands for a copy, or is a number. */
  copies: boolean;
  /** Weighted: its own scores, what the counts expect of the network, and the score that it may expect in all. */
  own: number;
  guess: number;
  promise: number;
}

const NO_ENTRIES: readonly Entry[] = [];

/** Scores phrases. */
export class PhraseBook {
  /** The n-gram model of the target words. */
  readonly fluency: NgramModel;
  readonly lexicon: Lexicon;
  readonly phrases: PhraseTable;
  readonly #entries = new Map<number, Entry[]>();
  readonly #tokens: (PlainToken | undefined)[];

  constructor(tables: RestoredTables, readonly weights: Weights, readonly names: ReadonlySet<string>) {
    this.fluency = tables.fluency;
    this.lexicon = tables.lexicon;
    this.phrases = tables.phrases;
    this.#tokens = new Array(tables.lexicon.vocabularies.target.size).fill(undefined);
  }

  /** The translations of the source words from `start` up to `end`, best first. */
  entriesOf(source: readonly number[], start: number, end: number): readonly Entry[] {
    const phrase = this.phrases.find(source, start, end);
    if (phrase < 0 && end - start > 1) return NO_ENTRIES;
    const key = phrase < 0 ? -1 - source[start] : phrase;
    let entries = this.#entries.get(key);
    if (!entries) this.#entries.set(key, entries = this.#best(source.slice(start, end), phrase));
    return entries;
  }

  /** Weighs a translation of some source words. */
  entryOf(source: readonly number[], { words, origins, count, scores }: Phrase): Entry {
    const { weights, lexicon } = this;
    const tokens: PlainToken[] = [];
    let lexical = 0, copies = false, hasSymbol = false;
    for (let at = 0; at < words.length; at++) {
      const token = this.#tokens[words[at]] ??= tokenOf(lexicon.vocabularies.target.items[words[at]]);
      tokens.push(token);
      copies ||= token.kind === "number" || isCopy(token.key);
      hasSymbol ||= token.kind === "symbol";
      lexical += lexicon.logProbability(source[origins[at]], words[at]);
    }
    const own = weighPhrase(scores, weights), guess = weights.choice * lexical;
    return {
      words,
      origins,
      count,
      scores,
      tokens,
      unpaired: hasSymbol ? unpaired(marksOf(tokens)) : "",
      copies,
      own,
      guess,
      promise: own + weights.fluency * this.fluency.scoreAll(NO_CONTEXT, words) + guess,
    };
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
      .sort((a, b) => b.promise - a.promise).slice(0, MOST_KEPT);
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
    return this.entryOf(source, { words, origins, count: counts.pair, scores });
  }
}
