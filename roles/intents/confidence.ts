// From the direct path's scores to the probability of each class.
import { type Curve, onCurve } from "../../nets/calibration.ts";
import { argmax, softmax } from "../../nets/layers/softmax.ts";
import { NO_EVIDENCE } from "../../nets/margin_classifier.ts";
import type { IntentDetails, Margins } from "./direct_path.ts";
import type { Request } from "./requests.ts";

/** How much the best class's lead over the others counts, and how much its own score. */
const WEIGHTS = { lead: 0.55, score: 2.5 };
/** From the best class's lead over being out of scope to the chance that the sentence is in it. */
const IN_SCOPE: Curve = [7, 0];
const SUREST = 1 - 1e-5;

/**
 * The evidence for the best class, whose probability among the classes is `chance`. A sentence out of scope may
 * well prefer one class to the rest, but it scores low even there, and much of it is unknown.
 */
export function evidence(chance: number, { scores, outside, coverage, doubt }: Request): number {
  const best = scores[argmax(scores)];
  const bounded = Math.min(SUREST, Math.max(1 - SUREST, chance * onCurve(IN_SCOPE, best - outside)));
  return WEIGHTS.lead * Math.log(bounded / (1 - bounded)) +
    WEIGHTS.score * (best - NO_EVIDENCE) * coverage ** 3 - doubt;
}

/** The confidence in each of some classes, from their `chances`, of which the first is the greatest. */
export function confidences(
  { several, surety }: IntentDetails,
  chances: number[],
  request: Request,
): number[] {
  const [first] = chances;
  const confidence = onCurve(surety, evidence(first, request));
  // The others lose as the first does, and where one class is chosen they also make way for it.
  const share = Math.min(
    confidence / first,
    several || confidence <= first ? 1 : (1 - confidence) / (1 - first),
  );
  return chances.map((chance, place) => place === 0 ? confidence : chance * share || 0);
}

/** The probability of each class by the path alone, for a sentence that is in scope. */
export function classChances(
  { several, sharpness, membership }: Pick<IntentDetails, "several" | "sharpness" | "membership">,
  { scores }: Margins,
): Float32Array {
  if (several) return scores.map((score) => onCurve(membership, score));
  const chances = new Float32Array(scores.length);
  for (let at = 0; at < scores.length; at++) chances[at] = sharpness * scores[at];
  softmax(chances, chances);
  return chances;
}
