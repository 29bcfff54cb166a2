// For the sentences that a model's grammars refuse: a plain translator, learned from the same pairs.
import { ModelError } from "../../nets/errors.ts";
import { nestedModel, withNested } from "../../nets/nested_models.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import type { TrainingControl } from "../../nets/training.ts";
import { sentencePairsOf, type TransferModel } from "../models.ts";
import { PlainLearner } from "../plain/learner.ts";
import { exportPlainModel, PLAIN_KIND } from "../plain/stored.ts";
import { PlainTranslator } from "../plain/translator.ts";

const guessers = new WeakMap<TransferModel, PlainTranslator>();

/** A model's guesser: the one that it was exported with, or else one that is trained now, once. */
export function guesserOf(model: TransferModel, onEpoch?: TrainingControl["onEpoch"]): PlainTranslator {
  if (!guessers.has(model)) {
    const stored = keptGuesser(model.stored) ?? trainGuesser(model, onEpoch);
    if (!stored) {
      throw new ModelError(`${model.stored.file ?? "model"}: it has no sentence pairs to guess from`);
    }
    guessers.set(model, new PlainTranslator(stored));
  }
  return guessers.get(model)!;
}

/** The stored model with its guesser inside, since its export will have no pairs to train one on. */
export function withGuesser(model: TransferModel): StoredModel {
  const { stored } = model;
  if (!model.languages || (!keptGuesser(stored) && sentencePairsOf(model.pairs()).length === 0)) {
    return stored;
  }
  return withNested(stored, "guesser", exportPlainModel(guesserOf(model).stored));
}

function keptGuesser(stored: StoredModel): StoredModel | undefined {
  return nestedModel(stored, "guesser", PLAIN_KIND);
}

function trainGuesser(model: TransferModel, onEpoch: TrainingControl["onEpoch"]): StoredModel | undefined {
  const pairs = sentencePairsOf(model.pairs());
  if (pairs.length === 0) return undefined;
  const learner = PlainLearner.create(pairs, { codes: model.codes });
  // Not by `train`, since translating does not wait for a promise.
  for (let epoch = 1, lastEpoch = learner.plannedEpochs; epoch <= lastEpoch; epoch++) {
    const loss = learner.trainEpoch();
    onEpoch?.({ epoch, lastEpoch, loss });
  }
  return learner.store();
}
