// What counts how much in a combined translator's vote.
import { Stages } from "../../languages/learned/language.ts";
import type { PlainPair } from "../plain/corpus.ts";
import { SHARPNESS } from "../plain/mapper.ts";
import type { CombinedLanguages } from "./languages.ts";

/**
 * The weights where the treebanks are of the pairs' subject, and far larger than they are. They are the same for every
 * pair of languages, and were chosen on the Atis development set, in both directions.
 */
export const VOTING = {
  /** How many votes each path has. */
  plain: 1,
  trees: 1.5,
  reworded: 0.3,
  /** What the log probabilities of the plain translator, the mapper and the generator count within a path. */
  phrases: 0.2,
  mapper: 0.9,
  generator: 0.9,
  /** What fluency counts: for a translation that did not go through trees, and in the end beside agreement. */
  fluency: 0.35,
  finalFluency: 0.004,
  /** What is added to fluency for each word, as otherwise the shortest would always read best. */
  word: 3,
};

/** A number for each weight. */
export type Voting = typeof VOTING;

/** A treebank is judged by about so many of the pairs. */
const MOST_SAMPLED = 500;
/** A treebank is trusted as far as it is likely to have each of so many words in a row. */
const WORDS_IN_A_ROW = 4;

/**
 * The weights for some pairs. The less a treebank knows of their words, and the more they outweigh it, the more is left
 * to the plain translator.
 */
export function votingFor(pairs: readonly PlainPair[], languages: CombinedLanguages): Voting {
  const step = Math.ceil(pairs.length / MOST_SAMPLED);
  const sample = pairs.filter((_, at) => at % step === 0);
  const [source, target] = (["source", "target"] as const).map((side) => {
    const language = languages[side];
    if (!(language instanceof Stages)) return { trust: 1, share: 0 };
    const own = sample.map((pair) => language.fluencyOf(pair[side]));
    const [words, unknown] = (["words", "unknown"] as const).map((count) =>
      own.reduce((sum, each) => sum + each[count], 0)
    );
    const size = language.lexicon.entries.reduce((sum, { count }) => sum + count, 0);
    return { trust: (1 - unknown / (words || 1)) ** WORDS_IN_A_ROW, share: size / (size + step * words) };
  });
  const reliance = target.trust * target.share;
  return {
    ...VOTING,
    trees: VOTING.trees * Math.min(source.trust, target.trust),
    reworded: VOTING.reworded * target.trust,
    phrases: VOTING.phrases * reliance + SHARPNESS * (1 - reliance),
    fluency: VOTING.fluency * reliance,
    finalFluency: VOTING.finalFluency * reliance,
  };
}
