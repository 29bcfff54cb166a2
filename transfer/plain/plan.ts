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
 * nothing by half the epochs and a narrow search. Short messages lost a point of chrF.
 */
const LONG = 12;
/** So few pairs are soon learned, and have no accuracy to spare. */
const FEW = 1000;
/** So many long pairs are seen in all the epochs together, unless that makes too few of those. */
const LONG_PAIRS_SEEN = 12_000;

/** The plan that spares nothing. Few pairs make few steps an epoch, so they need more epochs. */
export function fullPlanFor(pairs: number): Plan {
  return {
    plannedEpochs: epochsNear(8 * (4000 / pairs) ** 0.3),
    rate: 0.006,
    dropout: 0.25,
    breadth: "wide",
  };
}

/** The plan for so many pairs, with so many tokens in their translations. */
export function planFor(pairs: number, tokens: number): Plan {
  const full = fullPlanFor(pairs);
  const plannedEpochs = epochsNear(LONG_PAIRS_SEEN / pairs);
  if (tokens < LONG * pairs || pairs <= FEW) return full;
  // A network that sees each pair only a few times must take longer steps, and has less time to learn it by heart.
  const rate = Math.max(full.rate, Math.round(20 / Math.sqrt(plannedEpochs)) / 1000);
  return { plannedEpochs, rate, dropout: Math.min(full.dropout, plannedEpochs / 40), breadth: "narrow" };
}

function epochsNear(wanted: number): number {
  return Math.max(4, Math.min(16, Math.round(wanted)));
}
