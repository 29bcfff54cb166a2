// What is particular to one sort of model. All else is written once, over any `Kind`.
import type { StoredModel } from "../nets/stored_model.ts";
import type { Learner } from "../nets/training.ts";

/** A sort of `Model`, which learns from `Example`s as its `Settings` say, and whose `Answer`s get `Scores`. */
export interface Kind<Model, Example, Answer, Scores, Settings> {
  /** What its models and their files give as their `kind`. */
  readonly names: readonly string[];
  /** What a message calls such a model. */
  readonly noun: string;
  /** What it is for, if it can be served. */
  readonly serves?: "roles" | "translations";
  /** After an epoch, it is measured on about so many of the development examples; on all if left out. */
  readonly mostMeasured?: number;
  /** Rebuilds a model. Throws a `ModelError` if it is damaged. */
  restore(stored: StoredModel): Model;
  /** The model for use alone: without its training examples, or anything that only training needs. */
  export(model: Model): StoredModel;
  /** An untrained model, which is going to be trained for `epochs` if that is given. */
  learn(examples: readonly Example[], settings: Settings, epochs?: number): Learner;
  /** Goes on where a model stopped. The examples may be left out where its file keeps them. */
  resume?(stored: StoredModel, examples?: readonly Example[]): Learner;
  /** Sets a model up to learn further examples without losing what it knows. */
  extend?(stored: StoredModel, added: readonly Example[], settings: Settings): Learner;
  /** The settings that a model was trained with, if its details do not have them as `settings`. */
  settingsOf?(stored: StoredModel): object;
  /** The model's answer to each example. */
  run(model: Model, examples: readonly Example[]): Answer[];
  /** Scores an answer to each example. One that is in no fold of a cross-validation has none. */
  score(examples: readonly Example[], answers: readonly Answer[]): Scores;
  /** The one figure by which the best epoch of its own learner is chosen. Higher is better. */
  measure(learner: Learner, dev: readonly Example[]): number;
  /** Which examples each of `count` folds holds out, by their places. They are contiguous if this is left out. */
  folds?(examples: readonly Example[], count: number, settings: Settings): number[][];
  /** The settings as they can be sent to a worker, if some are more than data and callbacks. */
  portable?(settings: Settings): Settings;
}
