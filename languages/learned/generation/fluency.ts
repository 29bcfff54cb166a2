// How well words run together, by the n-grams of the treebank. They are read backwards, as words are inflected.
import * as v from "npm:valibot@1.6.0";
import { isTrie } from "../../../nets/hashed_trie.ts";
import { countNgrams, NgramModel, storeNgrams } from "../../../nets/ngram_model.ts";
import { Vocabulary } from "../../../nets/vocabulary.ts";
import type { Lexicon } from "../lexicon.ts";
import { type Parts, sampleOf } from "../parts.ts";

const LONGEST_GRAM = 4;
const UNKNOWN_WORD = 0;

const Numbers = v.array(v.pipe(v.number(), v.integer(), v.minValue(0)));
const Grams = v.pipe(
  v.object({ fanouts: Numbers, hashes: Numbers, counts: Numbers }),
  v.check((grams) => isTrie(grams), "its n-grams do not fit together"),
);

/** What the n-grams make of a sentence. */
export interface SentenceFluency {
  logProbability: number;
  words: number;
  unknown: number;
}

/** Numbers the keys of a lexicon's forms, whatever their order, after the unknown word. */
export function fluencyWords(keys: readonly string[]): Vocabulary {
  return new Vocabulary(["", ...keys].sort());
}

/** A language model of word forms. */
export class Fluency {
  readonly model: NgramModel;
  readonly #words: Vocabulary;

  constructor(parts: Parts, private readonly lexicon: Lexicon) {
    this.#words = fluencyWords(lexicon.entries.map(({ form }) => lexicon.letters.key(form)));
    const grams = parts.table("fluency", Grams, (treebank) => {
      const counts = new Int32Array(this.#words.size);
      for (const { form, count } of lexicon.entries) counts[this.numberOf(form)] += count;
      const sequences = sampleOf(treebank).map(({ words }) =>
        words.map(({ form }) => this.numberOf(form)).reverse()
      );
      // Where a word stood that was seen only once, an unknown one may well stand.
      return storeNgrams(
        countNgrams(sequences, LONGEST_GRAM, (word) => counts[word] > 1 ? word : UNKNOWN_WORD),
      );
    });
    this.model = new NgramModel(grams);
  }

  /** The log probability of a whole sentence, how many words it has, and how many of them the treebank has not. */
  of(forms: readonly string[]): SentenceFluency {
    const words = forms.map((form) => this.numberOf(form)).reverse();
    return {
      logProbability: this.model.scoreAll(this.model.start, words, true),
      words: words.length,
      unknown: words.filter((word) => word === UNKNOWN_WORD).length,
    };
  }

  /** The model's number for a form. It is 0 if the treebank does not have it. */
  numberOf(form: string): number {
    return Math.max(UNKNOWN_WORD, this.#words.indexOf(this.lexicon.letters.key(form)));
  }
}
