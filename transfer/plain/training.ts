// Training and extending a plain translator, for scripts.
import { TrainingError } from "../../nets/errors.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { type Learner, train, type TrainingControl } from "../../nets/training.ts";
import { scoreTranslations } from "../../languages/text_scores.ts";
import type { PlainPair } from "./corpus.ts";
import { PlainLearner, type PlainSettings } from "./learner.ts";
import { type PlainModel, restorePlainModel } from "./translator.ts";

/** So many of the development pairs are translated after each epoch. */
const MOST_SCORED = 300;

/** What `trainPlainModel` takes. */
export interface PlainTraining extends PlainSettings, Omit<TrainingControl, "score"> {
  /** Pairs by whose chrF the best epoch is chosen. */
  dev?: readonly PlainPair[];
}

/**
 * Learns to translate from sentence pairs alone. Throws a `TrainingError` if there are none to use, or too many.
 *
 * @example
 * ```ts
 * import { trainPlainModel, translate } from "../../core.ts";
 *
 * const model = await trainPlainModel([
 *   { source: "The dog sleeps.", target: "Hunden sover." },
 *   { source: "The dog runs.", target: "Hunden springer." },
 *   { source: "The cat sleeps.", target: "Katten sover." },
 * ]);
 * console.log(translate(model, "The cat runs.").text);
 * // Katten springer.
 * ```
 */
export async function trainPlainModel(
  pairs: readonly PlainPair[],
  { dev, epochs, onEpoch, signal, ...settings }: PlainTraining = {},
): Promise<PlainModel> {
  const learner = PlainLearner.create(pairs, settings);
  const { model } = await train(learner, { epochs, onEpoch, signal, score: dev && devChrF(learner, dev) });
  return restorePlainModel(model);
}

/**
 * A copy of a model that translates each of `added` exactly so, and has learned their words and phrases. Throws a
 * `ModelError` if the model was exported.
 */
export function extendPlainModel(
  { stored }: PlainModel,
  added: readonly PlainPair[],
  { onProblem }: Pick<PlainSettings, "onProblem"> = {},
): PlainModel {
  if (added.length === 0) throw new TrainingError("there are no pairs to add");
  return restorePlainModel(PlainLearner.resume(stored, added, onProblem).store());
}

/**
 * A learner for `train` that goes on with a plain translator's own pairs. Throws a `ModelError` if the model was
 * exported.
 *
 * @example
 * ```ts
 * import { resumePlainLearner, train, trainPlainModel } from "../../core.ts";
 *
 * const { stored } = await trainPlainModel([{ source: "Dogs bark.", target: "Hundar skäller." }], { epochs: 1 });
 * console.log((await train(resumePlainLearner(stored), { epochs: 2 })).epoch);
 * // 3
 * ```
 */
export function resumePlainLearner(stored: StoredModel): Learner {
  return PlainLearner.resume(stored);
}

/** Scores a learner as it is when called: its chrF on evenly spaced pairs of `dev`. */
export function devChrF(
  learner: Learner,
  dev: readonly PlainPair[],
  restore = restorePlainModel,
): () => number {
  const scored = dev.filter((_, at) => at % Math.ceil(dev.length / MOST_SCORED) === 0);
  return () => {
    const model = restore(learner.store());
    return scoreTranslations(
      scored.map(({ source, target }) => ({ output: model.translate(source).text, reference: target })),
    ).chrF;
  };
}
