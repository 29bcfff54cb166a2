// What the counted tables say about single words.
import type { Vocabulary } from "../../nets/vocabulary.ts";
import type { Tables } from "./tables.ts";
import { NO_WORD, type Sides } from "./words.ts";

/** How many observations it is worth that a source word gives any target word as often as that one occurs. */
const SMOOTHING = 2;

/** How many links two words are taken to have that never had one. */
const UNSEEN_LINKS = 0.001;

/**
 * Of a source word's commonest translations, so many are offered even if it never made a phrase with them, so many are
 * among the network's choices, and so many get credit there for their counts.
 */
export const TRANSLATIONS = { loose: 3, rivals: 10, counted: 100 };

/** Target words, commonest first, and the log of how often a source word is taken to have given each. */
interface Credits {
  words: number[];
  logCounts: number[];
}

/** The words of both sides, and how they translate each other. */
export class Lexicon {
  /** How often each word occurs as an origin, or has one. */
  readonly counts: Sides<Float64Array>;
  /** The numbers, in the table of origins, of a source word's translations, commonest first. */
  readonly translationsOf: (source: number) => Int32Array;
  /** How many links each word has, those to no word included. */
  readonly linked: Sides<Float64Array>;
  /** The log of each target word's `assumedCount`. */
  readonly logAssumed: Float32Array;
  readonly #words: number;
  readonly #credits: (Credits | undefined)[];

  /** Takes the vocabularies that the tables were counted with. */
  constructor(readonly vocabularies: Sides<Vocabulary>, readonly tables: Pick<Tables, "links" | "origins">) {
    const { source: { size: sources }, target: { size: targets } } = vocabularies;
    const [counts, linked] = [tables.origins, tables.links].map((table) => (
      { source: table.totals(table.firsts, sources), target: table.totals(table.seconds, targets) }
    ));
    [this.counts, this.linked] = [counts, linked];
    this.#words = counts.target.reduce((sum, count) => sum + count, 0);
    this.translationsOf = tables.origins.rows(sources);
    this.logAssumed = new Float32Array(targets).map((_, word) => Math.log(this.assumedCount(word)));
    this.#credits = new Array(sources).fill(undefined);
  }

  /** The translations of a source word that get credit for their counts. */
  creditsOf(source: number): Credits {
    const known = this.#credits[source];
    if (known) return known;
    const { seconds, counts } = this.tables.origins;
    const credits: Credits = { words: [], logCounts: [] };
    for (const pair of this.translationsOf(source).subarray(0, TRANSLATIONS.counted)) {
      credits.words.push(seconds[pair]);
      credits.logCounts.push(Math.log(counts[pair] + this.assumedCount(seconds[pair])));
    }
    return this.#credits[source] = credits;
  }

  /** How often a source word that has never given a target word is taken to have done so. */
  assumedCount(target: number): number {
    return SMOOTHING * (this.counts.target[target] + 1) / this.#words;
  }

  /** The log probability that a word which comes from `source` is `target`, in any context. */
  logProbability(source: number, target: number): number {
    const count = this.tables.origins.countOf(source, target) + this.assumedCount(target);
    return Math.log(count / (this.counts.source[source] + SMOOTHING));
  }

  /** The share of a source word's occurrences that have no link. */
  unlinkedShare(source: number): number {
    return this.tables.links.countOf(source, NO_WORD) / (this.linked.source[source] + 1);
  }

  /** The log probability of some source words, each given the target word that explains it best, or none. */
  explanation(sources: readonly number[], targets: readonly number[]): number {
    let sum = 0;
    for (const source of sources) {
      let best = this.#chance(source, NO_WORD);
      for (const target of targets) best = Math.max(best, this.#chance(source, target));
      sum += Math.log(best);
    }
    return sum;
  }

  #chance(source: number, target: number): number {
    return (this.tables.links.countOf(source, target) + UNSEEN_LINKS) / (this.linked.target[target] + 1);
  }
}
