// How long a plain translator trains and how widely it searches, by the size of its corpus.
import type { BREADTHS } from "./search/breadth.ts";

/** What a learner is going to do. */
export interface Plan {
  plannedEpochs: number;
  /** The learning rate at the start, and the share of each layer's units that training drops. */
  rate: number;
  dropout: number;
  breadth: keyof typeof BREADTHS;
}

/**
 * Sentences of so many tokens on average count as long. They cost most to learn and to search, and held-out ones lost
 * nothing by a narrower search and a fifth fewer epochs. Half the epochs cost them 0.2 of chrF, and short messages lost more
 * by either.
 */
const LONG = 12;
/** So few pairs are soon learned, and have no accuracy to spare. */
const FEW = 1000;
/** With more pairs than this, a model knows enough for the narrowest search to hold it back. */
const MANY = 4000;

/** The plan that spares nothing. */
export function fullPlanFor(pairs: number): Plan {
  return { plannedEpochs: epochsFor(pairs, 8), rate: 0.006, dropout: 0.25, breadth: "wide" };
}

/** The plan for so many pairs, with so many tokens in their translations. */
export function planFor(pairs: number, tokens: number): Plan {
  if (tokens < LONG * pairs || pairs <= FEW) return fullPlanFor(pairs);
  return {
    plannedEpochs: epochsFor(pairs, 6.4),
    rate: 0.007,
    dropout: 0.2,
    breadth: pairs > MANY ? "medium" : "narrow",
  };
}

/** Few pairs make few steps an epoch, so they need more epochs than the `usual` ones of 4,000. */
function epochsFor(pairs: number, usual: number): number {
  return Math.max(4, Math.min(16, Math.round(usual * (4000 / pairs) ** 0.3)));
}
