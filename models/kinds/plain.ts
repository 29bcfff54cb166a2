// The translator that is learned from sentence pairs alone.
import { ModelError } from "../../nets/errors.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { finished, type Learner } from "../../nets/training.ts";
import { evaluateTexts, type TextEvaluation } from "../../transfer/evaluation.ts";
import { hasBothSides, type PlainPair } from "../../transfer/plain/corpus.ts";
import { PlainLearner, type PlainSettings, wasTrainedOn } from "../../transfer/plain/learner.ts";
import { exportPlainModel, PLAIN_KIND } from "../../transfer/plain/stored.ts";
import { type PlainModel, restorePlainModel } from "../../transfer/plain/translator.ts";
import { translate } from "../../transfer/translator/translate.ts";
import { contiguousFolds } from "../folds.ts";
import type { Kind } from "../kind.ts";
import { extendLearner, resumeLearner, scoreModel, type Training, trainModel } from "../training.ts";
import { sentenceOf } from "./mapper.ts";

/** The kind of the plain translator. A pair with an empty side is neither learned nor scored. */
export const plainKind: Kind<PlainModel, PlainPair & { id?: string }, string, TextEvaluation, PlainSettings> =
  {
    names: [PLAIN_KIND],
    noun: "a plain translator",
    serves: "translations",
    mostMeasured: 300,
    restore: restorePlainModel,
    export: ({ stored }) => exportPlainModel(stored),
    learn: (pairs, settings) => PlainLearner.create(pairs, settings),
    resume(stored, pairs) {
      checkOwnPairs(stored, pairs);
      return PlainLearner.resume(stored);
    },
    extend: (stored, added, { onProblem }) => finished(PlainLearner.resume(stored, added, onProblem)),
    run: (model, pairs) =>
      pairs.map(({ source, context, form }) => translate(model, source, { context, form }).text),
    score: (pairs, outputs) =>
      evaluateTexts(pairs.filter(hasBothSides), outputs.filter((_, at) => hasBothSides(pairs[at]))),
    measure(learner, dev) {
      return scoreModel(this, this.restore(learner.store()), dev).scores.chrF;
    },
    folds: (pairs, count) =>
      contiguousFolds(pairs, count, (pair, at) => hasBothSides(pair) ? sentenceOf(pair, at) : undefined),
  };

/** Throws a `ModelError` if `pairs` are given, and a stored plain translator was trained on others. */
export function checkOwnPairs(stored: StoredModel, pairs?: readonly PlainPair[]): void {
  if (!pairs || wasTrainedOn(stored, pairs)) return;
  throw new ModelError(
    `${stored.file ?? "model"}: it was trained on other pairs; leave them out to go on with its own, ` +
      'or add these with "transfer extend"',
  );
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
export function trainPlainModel(
  pairs: readonly PlainPair[],
  training: PlainSettings & Training<PlainPair> = {},
): Promise<PlainModel> {
  return trainModel(plainKind, pairs, training);
}

/**
 * A copy of a model that translates each of `added` exactly so, and has learned their words and phrases. Throws a
 * `ModelError` if the model was exported.
 */
export function extendPlainModel(
  { stored }: PlainModel,
  added: readonly PlainPair[],
  settings: Pick<PlainSettings, "onProblem"> = {},
): PlainModel {
  return plainKind.restore(extendLearner(plainKind, stored, added, settings).store());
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
  return resumeLearner(plainKind, stored);
}
