// The lowest RMS error that Model 1's targets allow. It is asked for the whole frame after every word, but sentences
// that begin alike must get the same output, however they go on.
import { append } from "../../grammar/collections.ts";
import type { LabelledSentence } from "../frame.ts";
import { rmsError } from "./measures.ts";
import { advanceTarget, Units } from "./units.ts";

const ROUNDS = 200;
/** Keeps the weight of a target finite once the output has reached it. */
const NEAREST = 1e-7;

/** The RMS error of the best possible outputs, if each word's target is its sentence's whole frame. */
export function lowestPossibleRms(sentences: readonly LabelledSentence[]): number {
  const units = Units.of(sentences);
  const byBeginning = new Map<string, Float32Array[]>();
  for (const sentence of sentences) {
    const encoded = units.encode(sentence);
    const target = new Float32Array(units.pairs.length);
    advanceTarget(target, encoded, 0, false);
    encoded.words.forEach((_, at) => append(byBeginning, encoded.words.subarray(0, at + 1).join(), target));
  }
  const errors = [...byBeginning.values()].flatMap((targets) => {
    const output = geometricMedian(targets);
    return targets.map((target) => rmsError(output, target));
  });
  return errors.reduce((sum, error) => sum + error) / errors.length;
}

/** By Weiszfeld's algorithm. The measure averages roots, so this point does better than the mean. */
function geometricMedian(points: readonly Float32Array[]): Float32Array {
  let [median, weights] = [points[0], points.map(() => 1)];
  for (let round = 0; round < ROUNDS; round++) {
    const total = weights.reduce((sum, weight) => sum + weight);
    median = median.map((_, unit) =>
      points.reduce((sum, point, i) => sum + weights[i] * point[unit], 0) / total
    );
    weights = points.map((point) => 1 / Math.max(NEAREST, rmsError(median, point)));
  }
  return median;
}
