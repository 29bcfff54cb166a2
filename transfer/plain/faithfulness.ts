// Whether a translation has a word for each word of its sentence that says something, and no other, by the links that
// the pairs had. A word says something if it was nearly always linked.
import { append } from "../../grammar/collections.ts";
import { isUnspaced, type PlainToken } from "../../languages/plain/tokens.ts";
import { type Link, placesOf } from "../translator/places.ts";
import type { Lexicon } from "./lexicon.ts";
import type { Read } from "./search/reading.ts";
import type { RestoredTables } from "./stored_tables.ts";
import { NO_WORD, tokenOf } from "./words.ts";

/** A word says something if less than this share of its occurrences had no link, counting so many more that had none. */
const UNLINKED = { source: 0.15, target: 0.05, assumed: 0.3 };
/** So does one whose links with one partner are this share of the occurrences of each, counting so many more. */
const PARTNERED = { share: 0.7, assumed: 1 };
/** Two words translate each other if their links are this share of those of either. */
const LEAST_SHARE = 0.1;
/** Forms of a word are taken to share all but so many of their last letters, and at least so many. */
const [LONGEST_ENDING, SHORTEST_STEM] = [3, 4];
/** How much it counts against a link that its words lie at opposite ends of their sentences. */
const DISTANCE = 0.5;

/** Compares translations with their sentences. */
export class Faithfulness {
  readonly #lexicon: Lexicon;
  readonly #linksOf: (source: number) => Int32Array;
  /** Each target word without its joints, and the words that each such key stands for. */
  readonly #keys: string[];
  readonly #words = new Map<string, number[]>();
  readonly #translations = new Map<number, string[]>();

  readonly #bonds: RestoredTables["bonds"];

  constructor({ lexicon, bonds }: RestoredTables) {
    this.#bonds = bonds;
    this.#lexicon = lexicon;
    this.#linksOf = lexicon.tables.links.rows(lexicon.vocabularies.source.size);
    this.#keys = lexicon.vocabularies.target.items.map((word) => tokenOf(word).key);
    this.#keys.forEach((key, word) => append(this.#words, key, word));
  }

  /** The first word that some target tokens lose or make up, as the end of "the translation …". `given` keys may be there. */
  faultOf(
    sentence: readonly Read[],
    tokens: readonly PlainToken[],
    given: readonly string[] = [],
  ): string | undefined {
    const keys = tokens.map(({ key }) => key);
    const letters = keys.join("");
    const has = (key: string) =>
      key.length < SHORTEST_STEM && !isUnspaced(key)
        ? keys.includes(key)
        : letters.includes(key.slice(0, Math.max(SHORTEST_STEM, key.length - LONGEST_ENDING)));
    const lost = sentence.find(({ token, word, treatment }) =>
      token.kind === "word" && (treatment === "known" || treatment === "related") &&
      (this.#says("source", [word]) || this.#hasPartner(word)) && !has(token.key) &&
      !this.#translationsOf(word).some(has)
    );
    if (lost) return `loses "${lost.token.text}"`;
    const invented = tokens.find(({ key, kind, joinsLeft }) => {
      const words = this.#words.get(key) ?? [];
      // An ending goes with whichever word the grammar wants it on.
      if (given.includes(key) || (joinsLeft && key.startsWith("'"))) return false;
      // A term takes the place of its usual translation, which then must not come in beside it.
      const usualOf = sentence.filter(({ word }) => this.#translationsOf(word)[0] === key);
      if (usualOf.length > 0 && usualOf.every(({ treatment }) => treatment === "term")) {
        return kind === "word";
      }
      return (kind === "word" || kind === "number") && this.#says("target", words) &&
        !sentence.some((read) =>
          read.token.key.includes(key) || this.#strength(read.word, words) >= LEAST_SHARE
        );
    });
    return invented && `makes up "${invented.text || invented.key}"`;
  }

  /** The same, for a whole sentence, which must also have both words of each bond or neither. */
  faultOfWhole(
    sentence: readonly Read[],
    tokens: readonly PlainToken[],
    given: readonly string[],
  ): string | undefined {
    for (const [at, source] of this.#bonds.source.entries()) {
      const key = this.#keys[this.#bonds.target[at]];
      const read = sentence.find(({ word }) => word === source);
      const areWords = [key, this.#lexicon.vocabularies.source.items[source]].every((word) =>
        /^\p{L}/u.test(word)
      );
      if (!areWords || read?.treatment === "term" || given.includes(key)) continue;
      if (tokens.some((token) => token.key === key) !== Boolean(read)) {
        return read ? `loses "${read.token.text}"` : `makes up "${key}"`;
      }
    }
    return this.faultOf(sentence, tokens, given);
  }

  /** The source word that each of some target tokens most likely comes from. */
  link(sentence: readonly Read[], tokens: readonly PlainToken[]): Link[] {
    const sources = placesOf(sentence.map(({ token }) => token));
    return placesOf(tokens).map((target, at) => {
      const { key } = tokens[at];
      const strengths = sentence.map(({ token, word }, place) => {
        const isForm = (own: string) => own.length >= SHORTEST_STEM && key.includes(own.slice(0, -1));
        const strength = token.key === key
          ? 2
          : token.kind === "placeholder" || tokens[at].kind === "placeholder"
          ? 0
          : Math.max(
            this.#strength(word, this.#words.get(key) ?? []),
            !this.#words.has(key) && [token.key, ...this.#translationsOf(word)].some(isForm) ? 0.2 : 0,
          );
        return strength *
          (1 - DISTANCE * Math.abs((place + 0.5) / sentence.length - (at + 0.5) / tokens.length));
      });
      const best = Math.max(...strengths);
      return { target, source: best > LEAST_SHARE / 2 ? sources[strengths.indexOf(best)] : undefined };
    });
  }

  #says(side: "source" | "target", words: readonly number[]): boolean {
    const { tables: { links }, linked } = this.#lexicon;
    let [all, unlinked] = [0, UNLINKED.assumed];
    for (const word of words) {
      all += linked[side][word];
      unlinked += side === "source" ? links.countOf(word, NO_WORD) : links.countOf(NO_WORD, word);
    }
    return unlinked < UNLINKED[side] * all;
  }

  /** The aligner misses some links of a word that moves far, as a German verb does, though its partner is there. */
  #hasPartner(source: number): boolean {
    const { tables: { links }, linked } = this.#lexicon;
    return this.#linksOf(source).some((pair) => {
      const target = links.seconds[pair];
      const most = Math.max(linked.source[source], linked.target[target]) + PARTNERED.assumed;
      return target !== NO_WORD && links.countOf(source, target) >= PARTNERED.share * most;
    });
  }

  /** The share of a source word's links that go to some target words, plus the share of theirs that go to it. */
  #strength(source: number, words: readonly number[]): number {
    const { tables: { links }, linked } = this.#lexicon;
    const count = words.reduce((sum, word) => sum + links.countOf(source, word), 0);
    return count &&
      count / linked.source[source] + count / words.reduce((sum, word) => sum + linked.target[word], 0);
  }

  #translationsOf(source: number): string[] {
    if (!this.#translations.has(source)) {
      const words = Array.from(this.#linksOf(source), (pair) => this.#lexicon.tables.links.seconds[pair]);
      const own = words.filter((word) => word !== NO_WORD && this.#strength(source, [word]) >= LEAST_SHARE);
      this.#translations.set(source, own.map((word) => this.#keys[word]));
    }
    return this.#translations.get(source)!;
  }
}
