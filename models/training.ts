// Training, resuming, extending and scoring a model of any kind.
import { ModelError, TrainingError } from "../nets/errors.ts";
import { checkTrainable, type StoredModel } from "../nets/stored_model.ts";
import { type Learner, train, type TrainingControl } from "../nets/training.ts";
import type { Kind } from "./kind.ts";

/** What every function that trains a model takes, beside that model's own settings. */
export interface Training<Example> extends Omit<TrainingControl, "score"> {
  /** Examples by which the best epoch is chosen. */
  dev?: readonly Example[];
}

/** A model of a kind, trained from the start. */
export async function trainModel<Model, Example, Settings>(
  kind: Kind<Model, Example, unknown, unknown, Settings>,
  examples: readonly Example[],
  { dev, epochs, onEpoch, signal, ...settings }: Settings & Training<Example>,
): Promise<Model> {
  const learner = kind.learn(examples, settings as Settings, epochs);
  const score = dev && devScore(kind, learner, dev);
  return kind.restore((await train(learner, { epochs, onEpoch, signal, score })).model);
}

/** Measures a learner on `dev`, as it is when called. */
export function devScore<Example>(
  kind: Kind<unknown, Example, unknown, unknown, unknown>,
  learner: Learner,
  dev: readonly Example[],
): () => number {
  const stride = Math.max(1, Math.ceil(dev.length / (kind.mostMeasured ?? Infinity)));
  const measured = dev.filter((_, at) => at % stride === 0);
  return () => kind.measure(learner, measured);
}

/** A learner that goes on where a model stopped. Throws a `ModelError` if it cannot. */
export function resumeLearner<Example>(
  kind: Kind<unknown, Example, unknown, unknown, unknown>,
  stored: StoredModel,
  examples?: readonly Example[],
): Learner {
  if (!kind.resume) throw new ModelError(`${stored.file ?? "model"}: ${kind.noun} cannot be resumed`);
  checkTrainable(stored);
  return kind.resume(stored, examples);
}

/** A learner that teaches a model further examples. Throws a `ModelError` if it cannot be extended. */
export function extendLearner<Example, Settings>(
  kind: Kind<unknown, Example, unknown, unknown, Settings>,
  stored: StoredModel,
  added: readonly Example[],
  settings: Settings,
): Learner {
  if (!kind.extend) throw new ModelError(`${stored.file ?? "model"}: ${kind.noun} cannot be extended`);
  checkTrainable(stored);
  if (added.length === 0) throw new TrainingError("there is nothing to add");
  return kind.extend(stored, added, settings);
}

/** A copy of a model that has also learned `added`. */
export async function extendModel<Model, Example, Settings>(
  kind: Kind<Model, Example, unknown, unknown, Settings>,
  stored: StoredModel,
  added: readonly Example[],
  { onEpoch, ...settings }: Settings & Pick<TrainingControl, "onEpoch">,
): Promise<Model> {
  const learner = extendLearner(kind, stored, added, settings as Settings);
  return kind.restore((await train(learner, { onEpoch })).model);
}

/** The settings that a model was trained with. Its `net` is the end of its `kind`. */
export function settingsOf(stored: StoredModel): object {
  const { settings } = (stored.details ?? {}) as { settings?: object };
  return { ...settings, net: stored.kind.split("/").at(-1) };
}

/** How well a model does on examples. */
export function scoreModel<Model, Example, Answer, Scores>(
  kind: Kind<Model, Example, Answer, Scores, unknown>,
  model: Model,
  examples: readonly Example[],
): Scores {
  return kind.score(examples, kind.run(model, examples));
}
