// How well words run together, by the n-grams of the treebank. They are read backwards, as words are inflected.
import * as v from "npm:valibot@1.6.0";
import { countNgrams, NgramModel } from "../../../nets/ngram_model.ts";
import { PairCounts } from "../../../nets/pair_index.ts";
import { Vocabulary } from "../../../nets/vocabulary.ts";
import type { Lexicon } from "../lexicon.ts";
import { type Parts, sampleOf } from "../parts.ts";

const LONGEST_GRAM = 4;
const UNKNOWN_WORD = 0;

const Numbers = v.array(v.pipe(v.number(), v.integer(), v.minValue(-2)));
const Grams = v.pipe(
  v.tuple([Numbers, Numbers, Numbers]),
  v.check(
    ([firsts, ...others]) =>
      firsts.every((gram, at) => gram >= -1 && gram < at) &&
      others.every(({ length }) => length === firsts.length),
    "its n-grams do not fit together",
  ),
);

/** What the n-grams make of a sentence. */
export interface SentenceFluency {
  logProbability: number;
  words: number;
  unknown: number;
}

/** A language model of word forms. */
export class Fluency {
  readonly model: NgramModel;
  readonly #words = new Vocabulary([""]);

  constructor(parts: Parts, private readonly lexicon: Lexicon) {
    const counts: number[] = [];
    for (const { form, count } of lexicon.entries) {
      const word = this.#words.add(lexicon.letters.key(form));
      counts[word] = (counts[word] ?? 0) + count;
    }
    const [firsts, seconds, seen] = parts.table("fluency", Grams, (treebank) => {
      const sequences = sampleOf(treebank).map(({ words }) =>
        words.map(({ form }) => this.numberOf(form)).reverse()
      );
      // Where a word stood that was seen only once, an unknown one may well stand.
      const grams = countNgrams(sequences, LONGEST_GRAM, (word) => counts[word] > 1 ? word : UNKNOWN_WORD);
      return [[...grams.firsts], [...grams.seconds], [...grams.counts]] as [number[], number[], number[]];
    });
    this.model = new NgramModel(new PairCounts(firsts, seconds, seen));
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
