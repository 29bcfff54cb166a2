// The study's measures of performance (section 4.2): RMS error, and role instantiation errors.
import type { RecurrentNetwork } from "../../nets/recurrent_network.ts";
import { advanceTarget, type EncodedSentence } from "./units.ts";

/** A unit that should be off is in error above this activation. */
const FLOOR = 0.3;
/** A unit that should be on is in error below this activation. */
const CEILING = 0.7;

/** How well a network does on a corpus, without learning. */
export interface StudyMeasures {
  /** The root of the mean squared error over the output units, averaged over all words. */
  rms: number;
  /** Output units in error after the last word, summed over the sentences. */
  errors: number;
}

/** Presents each pattern once. A pair that has no output unit counts as an error. */
export function measure(
  network: RecurrentNetwork,
  patterns: readonly EncodedSentence[],
  timeVarying: boolean,
): StudyMeasures {
  const target = new Float32Array(network.output.length);
  let [rmsSum, wordCount, errors] = [0, 0, 0];
  for (const pattern of patterns) {
    network.reset();
    target.fill(0);
    pattern.words.forEach((word, position) => {
      advanceTarget(target, pattern, position, timeVarying);
      rmsSum += rmsError(network.present(word), target);
    });
    wordCount += pattern.words.length;
    errors += pattern.inexpressible + instantiationErrors(network.output, target);
  }
  return { rms: rmsSum / wordCount, errors };
}

/** The root of the mean squared difference between the output units and their targets. */
export function rmsError(output: Float32Array, target: Float32Array): number {
  let squares = 0;
  for (let i = 0; i < output.length; i++) squares += (target[i] - output[i]) ** 2;
  return Math.sqrt(squares / output.length);
}

/** How many units should be on and are under the ceiling, or should be off and are over the floor. */
export function instantiationErrors(output: Float32Array, target: Float32Array): number {
  return output.reduce((sum, level, i) => sum + Number(target[i] ? level < CEILING : level > FLOOR), 0);
}
