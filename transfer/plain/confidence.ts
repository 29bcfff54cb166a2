// How good a translation is likely to be: a logistic regression of its chrF.
import type { Mapped } from "./mapper.ts";
import type { Read } from "./search/reading.ts";

/**
 * The weights of a model that has too few pairs to fit its own, and what those are drawn towards. They were fitted on
 * training pairs held out of Atis, Multi30k and three catalogues.
 */
export const CONFIDENCE = {
  bias: -0.06,
  choice: 0.27,
  fluency: 0.07,
  agreement: 2.72,
  unknown: -4.18,
  logLength: -0.37,
  likeness: 0.58,
  copied: 1.35,
  rarity: -0.98,
  phrases: -0.5,
  explained: -0.08,
  order: 0.29,
};

/** A number for each thing that speaks for or against a translation. */
export type Evidence = typeof CONFIDENCE;

/** What there is to say about a translation. `likeness` is that of its sentence's nearest match. */
export function evidenceOf(
  { steps, tokens, agreement }: Mapped,
  sentence: readonly Read[],
  likeness: number,
): Evidence {
  const perWord = (score: (step: Mapped["steps"][number]) => number) =>
    steps.reduce((sum, step) => sum + score(step), 0) / tokens.length;
  const shareOf = (treatment: Read["treatment"]) =>
    sentence.filter((read) => read.treatment === treatment).length / sentence.length;
  return {
    bias: 1,
    choice: perWord(({ context }) => context.choice),
    fluency: perWord(({ context }) => context.fluency),
    agreement,
    unknown: shareOf("unknown"),
    logLength: Math.log(tokens.length),
    likeness,
    copied: shareOf("kept"),
    rarity: perWord(({ option }) => option!.entry.scores.rarity),
    phrases: perWord(() => 1),
    explained: perWord(({ option }) => option!.scores.explained),
    order: perWord(({ context }) => context.order),
  };
}

/** The chrF that may be expected against a human translation, from 0 to 1. */
export function confidenceOf(evidence: Evidence, weights: Evidence): number {
  const names = Object.keys(CONFIDENCE) as (keyof Evidence)[];
  return 1 / (1 + Math.exp(-names.reduce((sum, name) => sum + weights[name] * evidence[name], 0)));
}
