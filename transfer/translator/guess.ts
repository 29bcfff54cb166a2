// For the sentences that a model's grammars refuse: a plain translator, learned from the same pairs.
import { ModelError } from "../../nets/errors.ts";
import { nestedModel, withNested } from "../../nets/nested_models.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import type { TrainingControl } from "../../nets/training.ts";
import type { TransferModel } from "../models.ts";
import { joinTranslations } from "../plain/joining.ts";
import { sentencesOf, textOf } from "../../languages/plain/tokens.ts";
import { PlainLearner } from "../plain/learner.ts";
import { exportPlainModel, PLAIN_KIND } from "../plain/stored.ts";
import { type PlainModel, restorePlainModel } from "../plain/translator.ts";
import type { Translation } from "./translation.ts";

/** Ends the warning about a sentence that was guessed. */
export const GUESSED = "guessed without the grammars";

const guessers = new WeakMap<TransferModel, PlainModel>();

/** A model's guesser: the one that it was exported with, or else one that is trained now, once. */
export function guesserOf(model: TransferModel, onEpoch?: TrainingControl["onEpoch"]): PlainModel {
  if (!guessers.has(model)) {
    const stored = keptGuesser(model.stored) ?? trainGuesser(model, onEpoch);
    if (!stored) {
      throw new ModelError(`${model.stored.file ?? "model"}: it has no sentence pairs to guess from`);
    }
    guessers.set(model, restorePlainModel(stored));
  }
  return guessers.get(model)!;
}

/** The stored model with its guesser inside, since its export will have no pairs to train one on. */
export function withGuesser(model: TransferModel): StoredModel {
  const { stored } = model;
  if (!model.languages || (!keptGuesser(stored) && sentencePairs(model).length === 0)) return stored;
  return withNested(stored, "guesser", exportPlainModel(guesserOf(model).stored));
}

/** Translates each sentence of a text `byGrammar` where that gives anything, and otherwise by a guess. */
export function translateOrGuess(
  text: string,
  best: number,
  byGrammar: (text: string) => Translation,
  guesser: () => PlainModel,
): Translation {
  const whole = byGrammar(text);
  if (whole.text || !text.trim()) return whole;
  const sentences = sentencesOf(text).map(textOf);
  const parts = sentences.map((sentence) => {
    const strict = sentences.length > 1 ? byGrammar(sentence) : whole;
    if (strict.text) return strict;
    const guess = guesser().translate(sentence, best);
    const refusals = strict.warnings.map((warning) => `${warning}; ${GUESSED}`);
    return { ...guess, warnings: [...refusals, ...guess.warnings], passages: strict.passages };
  });
  const ranked = parts.map((part) => ({ ranked: [part, ...part.alternatives ?? []], before: "" }));
  return {
    ...joinTranslations(ranked, best),
    warnings: parts.flatMap(({ warnings }) => warnings),
    passages: parts.flatMap(({ passages }) => passages),
  };
}

function keptGuesser(stored: StoredModel): StoredModel | undefined {
  return nestedModel(stored, "guesser", PLAIN_KIND);
}

function trainGuesser(model: TransferModel, onEpoch: TrainingControl["onEpoch"]): StoredModel | undefined {
  const pairs = sentencePairs(model);
  if (pairs.length === 0) return undefined;
  const learner = PlainLearner.create(pairs);
  // Not by `train`, since translating does not wait for a promise.
  for (let epoch = 1, lastEpoch = learner.plannedEpochs; epoch <= lastEpoch; epoch++) {
    const loss = learner.trainEpoch();
    onEpoch?.({ epoch, lastEpoch, loss });
  }
  return learner.store();
}

function sentencePairs(model: TransferModel) {
  return model.pairs().flatMap(({ sourceText: source, targetText: target }) =>
    source && target ? [{ source, target }] : []
  );
}
