// What the parser sees of a word: its spelling, and what the lexicon knows of it. In training a word's own occurrence is
// left out of the lexicon, so that the parser learns how far to trust that with rare words and with new ones.
import { shapeOf } from "../letters.ts";
import type { Lexicon } from "../lexicon.ts";
import type { Index, Parts } from "../parts.ts";
import type { Respeller } from "../respeller.ts";
import type { ParsedWord } from "../../formats/parsed_sentence.ts";

/** A word's input features, in two groups. */
export interface WordFeatures {
  /** What any word has, known or not. */
  spelling: string[];
  /** What is known of it from its other occurrences. */
  usage: string[];
}

/** A word that was seen more often than this is not taken for a form of some other lemma. */
const MOST_FOR_GUESSING = 5;

/** Describes words to the parser. */
export class WordInputs {
  readonly #lemmaCounts: Index<number>;

  constructor(parts: Parts, private readonly lexicon: Lexicon, private readonly lemmatiser: Respeller) {
    const { letters, entries } = lexicon;
    const counts = new Map<string, number>();
    for (const entry of entries) {
      const lemma = `${letters.key(entry.lemma)} ${entry.upos}`;
      counts.set(lemma, (counts.get(lemma) ?? 0) + entry.count);
    }
    this.#lemmaCounts = parts.index("lexicon.lemmas", counts);
  }

  /** The features of a form. `own` is its analysis, if this is one of the treebank's own words. */
  featuresOf(form: string, own?: ParsedWord): WordFeatures {
    const { letters } = this.lexicon;
    const key = letters.key(form);
    const lengths = [1, 2, 3, 4, 5].filter((length) => length < key.length);
    const spelling = [
      `shape ${shapeOf(form.replaceAll("’", "'"))}`,
      ...lengths.map((length) => `end ${key.slice(-length)}`),
      ...lengths.slice(1).map((length) => `start ${key.slice(0, length)}`),
    ];
    const entries = this.lexicon.byForm.get(key) ?? [];
    const left = own &&
      entries.findLast(({ lemma, upos, features }) =>
        lemma === own.lemma && upos === own.upos && features === own.features
      );
    const others = entries.filter((entry) => entry.count > +(entry === left));
    const count = entries.reduce((sum, entry) => sum + entry.count, left ? -1 : 0);
    const usage = others.filter((entry) => entry.count >= count / 50).flatMap(({ lemma, upos, features }) => [
      `seen as ${upos}`,
      `seen as ${upos} ${features}`,
      `lemma ${letters.key(lemma)} ${upos}`,
    ]);
    if (count > 0) usage.push(`word ${key}`, `seen ${Math.min(4, Math.floor(Math.log2(count)))}`);
    if (count <= MOST_FOR_GUESSING) {
      const ownLemma = own && `${letters.key(own.lemma)} ${own.upos}`;
      this.lemmatiser.forEachKnownLemma(key, (upos, to, edit) => {
        const lemma = `${to} ${upos}`;
        const elsewhere = this.#lemmaCounts.get(lemma)! - +(lemma === ownLemma) -
          others.reduce(
            (sum, entry) =>
              sum +
              (`${letters.key(entry.lemma)} ${entry.upos}` === lemma ? entry.count - +(entry === left) : 0),
            0,
          );
        if (elsewhere > 0) spelling.push(`may be ${upos}`, `may be ${upos} ${edit}`, `lemma ${lemma}`);
      });
    }
    return { spelling: [...new Set(spelling)], usage: [...new Set(usage)] };
  }
}
