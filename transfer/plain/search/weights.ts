// What a translation is scored by, and how much each score counts.

/** The scores of a phrase by itself. The first three are log probabilities. */
export interface PhraseScores {
  /** Of the target phrase given the source one, and the other way round. */
  forward: number;
  backward: number;
  /** Of each source word, given the target words. */
  explained: number;
  /** 1 over the number of times that the phrase pair was seen. */
  rarity: number;
  /** How many phrases there are, how many target words, and how many source words are left out. */
  phrases: number;
  words: number;
  omitted: number;
  /** The network's log odds that the source words which give target words do so. */
  voiced: number;
  /** How far near matches speak for its words, and for each after the one before. */
  nearWords: number;
  nearPairs: number;
  /** The log odds of its words in the plural form that is wanted. */
  formed: number;
}

/** The scores that depend on what came before. The first three are log probabilities. */
export interface ContextScores {
  /** By the n-grams of target words. */
  fluency: number;
  /** By the network: of the words, and of the order of their origins. */
  choice: number;
  order: number;
  /** How many source words were jumped over. */
  jumped: number;
  /** How far near matches speak for its first word after those before, and for ending with its last. */
  nearJoints: number;
  /** Whether it goes on after a full stop that the source does not have there. */
  stopped: number;
}

/** A number for each score. */
export type Weights = PhraseScores & ContextScores;

/**
 * The weights of a model that has too few pairs to fit its own, and what those are drawn towards. They gave the highest expected BLEU plus chrF on
 * training pairs held out of Atis and Multi30k, over several sizes and both directions together.
 */
export const WEIGHTS: Weights = {
  forward: 0.21,
  backward: 0.05,
  explained: 0.25,
  rarity: -0.27,
  phrases: -0.12,
  words: 0.92,
  omitted: -0.62,
  voiced: 0.2,
  nearWords: 0.3,
  nearPairs: 0.4,
  formed: 1.5,
  fluency: 0.3,
  choice: 0.42,
  order: 0.39,
  jumped: -0.07,
  nearJoints: 0.4,
  stopped: -4,
};

/** The scores of one phrase that was seen once, and against which nothing speaks. */
export const PLAIN_SCORES: PhraseScores = {
  forward: 0,
  backward: 0,
  explained: 0,
  rarity: 1,
  phrases: 1,
  words: 1,
  omitted: 0,
  voiced: 0,
  nearWords: 0,
  nearPairs: 0,
  formed: 0,
};

/** The weighted sum of a phrase's own scores. */
export function weighPhrase(scores: PhraseScores, weights: Weights): number {
  return weights.forward * scores.forward + weights.backward * scores.backward +
    weights.explained * scores.explained +
    weights.rarity * scores.rarity + weights.phrases * scores.phrases + weights.words * scores.words +
    weights.omitted * scores.omitted + weights.voiced * scores.voiced + weights.nearWords * scores.nearWords +
    weights.nearPairs * scores.nearPairs + weights.formed * scores.formed;
}
