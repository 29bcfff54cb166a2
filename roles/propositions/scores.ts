// The usual scores of semantic role labelling by head words, as in the CoNLL-2009 shared task. Shares are in percent.
import { percent } from "../../nets/statistics.ts";
import type { Frame, LabelledSentence } from "../frame.ts";
import type { Prediction } from "../role_model.ts";
import { type Proposition, propositionsOf } from "./proposition.ts";

/** How well fillers were found. */
export interface FillerScores {
  /** The share of predicted fillers that are right. */
  precision: number;
  /** The share of right fillers that were predicted. */
  recall: number;
  /** Their harmonic mean. */
  f1: number;
  /** How many right fillers there are. */
  support: number;
}

/** How well propositions were found. A missed predicate loses its arguments, but a wrong sense does not. */
export interface PropositionScores {
  /** The predicates' words. */
  predicates: FillerScores;
  /** Those with their senses. */
  senses: FillerScores;
  /** Each pair of a predicate and an argument's head word. */
  unlabelled: FillerScores;
  /** Those with their roles. */
  arguments: FillerScores;
  /** Senses and arguments together: the labelled semantic score of CoNLL-2009. */
  semantic: FillerScores;
}

/** The scores of so many fillers `found`, of which some are `shared` with the right ones. */
export function fillerScores(shared: number, found: number, support: number): FillerScores {
  const f1 = percent(2 * shared, found + support);
  return { precision: percent(shared, found), recall: percent(shared, support), f1, support };
}

/** The scores with the predicates that the model found, and with the corpus's own given to it. */
export function scorePropositions(
  predictions: readonly Prediction[],
  sentences: readonly LabelledSentence[],
): Record<"found" | "given", PropositionScores> {
  const right = sentences.map(({ frame }) => frame);
  return {
    found: compare(right, predictions.map(({ frame }) => frame)),
    given: compare(right, predictions.map(({ given = [] }) => given)),
  };
}

function compare(right: readonly Frame[], predicted: readonly Frame[]): PropositionScores {
  const score = (itemsOf: (proposition: Proposition) => string[]) => {
    const [wanted, found] = [right, predicted].map((frames) =>
      frames.flatMap((frame, sentence) =>
        propositionsOf(frame).flatMap((one) => itemsOf(one).map((item) => `${sentence} ${one.at} ${item}`))
      )
    );
    const known = new Set(wanted);
    return fillerScores(found.filter((item) => known.has(item)).length, found.length, wanted.length);
  };
  const labelled = ({ args }: Proposition) => args.map(({ at, role }) => `${at} ${role}`);
  return {
    predicates: score(() => [""]),
    senses: score(({ sense }) => [sense]),
    unlabelled: score(({ args }) => args.map(({ at }) => `${at}`)),
    arguments: score(labelled),
    semantic: score((one) => [`= ${one.sense}`, ...labelled(one)]),
  };
}
