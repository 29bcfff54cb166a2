// Cross-validation of a mapper or a translator, with the folds spread over the cores.
import { decodeModel } from "../models/migration/migrate.ts";
import { encodeModel } from "../nets/codec.ts";
import { train } from "../nets/training.ts";
import type { CombinedLanguages } from "../transfer/combined/languages.ts";
import type { CombinedPair } from "../transfer/combined/learner.ts";
import { storedSides, storeLanguages } from "../transfer/combined/stored.ts";
import { type CombinedTraining, trainCombinedModel } from "../transfer/combined/training.ts";
import type { TransferCorpus } from "../transfer/corpus.ts";
import {
  evaluateTexts,
  evaluation,
  type TextEvaluation,
  type TransferEvaluation,
} from "../transfer/evaluation.ts";
import { contiguousFolds } from "../transfer/folds.ts";
import type { FStructure, StructurePair } from "../languages/fstructure.ts";
import { FAMILIES, type TransferSettings } from "../transfer/models.ts";
import type { PlainPair } from "../transfer/plain/corpus.ts";
import { type PlainTraining, trainPlainModel } from "../transfer/plain/training.ts";
import type { Scores } from "../transfer/scoring.ts";
import type { TextScores } from "../languages/text_scores.ts";
import { defineJob, type ParallelOptions, runJobs } from "./parallel.ts";

/** Which mapper `crossValidate` trains, and how. */
export interface FoldSettings extends TransferSettings {
  /** Train each fold for exactly this many epochs. */
  epochs?: number;
}

/** For each fold: the other folds' pairs to train on, and its own sources to translate. */
function holdingOut<Pair extends { source: unknown }, Settings>(
  folds: readonly Pair[][],
  settings: Settings,
): { training: Pair[]; sources: Pair["source"][]; settings: Settings }[] {
  return folds.map((held) => ({
    training: folds.flatMap((fold) => fold === held ? [] : fold),
    sources: held.map(({ source }) => source),
    settings,
  }));
}

const foldJob = defineJob(
  import.meta.url,
  "transfer fold",
  async (fold: { training: StructurePair[]; sources: FStructure[]; settings: FoldSettings }) => {
    const { net = "factored", epochs, ...settings } = fold.settings;
    const learner = FAMILIES[net].create(fold.training, settings);
    await train(learner, { epochs });
    const mapper = learner.mapper();
    return fold.sources.map((source) => mapper.map(source));
  },
);

/**
 * Cuts the corpus into contiguous folds, maps each with a mapper trained on the others, and scores all the
 * results together. Throws a `RangeError` unless `count` is a whole number of 2 or more, and an `InputError` if
 * there are more folds than sentences.
 */
export async function crossValidate(
  corpus: TransferCorpus,
  count: number,
  settings: FoldSettings = {},
  options: ParallelOptions = {},
): Promise<TransferEvaluation & { folds: Scores[] }> {
  const folds = contiguousFolds(corpus.pairs, count);
  const outputs = await runJobs(foldJob, holdingOut(folds, settings), options);
  return {
    ...evaluation({ ...corpus, pairs: folds.flat() }, outputs.flat()),
    folds: folds.map((pairs, i) => evaluation({ pairs }, outputs[i]).scores),
  };
}

/** The languages are those of a combined translator, as the bytes of a model. */
type TextSettings = CombinedTraining & { languages?: Uint8Array };

const textFoldJob = defineJob(
  import.meta.url,
  "text fold",
  async (fold: { training: CombinedPair[]; sources: string[]; settings: TextSettings }) => {
    const { languages, ...settings } = fold.settings;
    const model = languages
      ? await trainCombinedModel(fold.training, storedSides(decodeModel(languages)), settings)
      : await trainPlainModel(fold.training, settings);
    return fold.sources.map((source) => model.translate(source).text);
  },
);

/** Like `crossValidate`, for a plain translator. */
export function crossValidatePlain(
  pairs: readonly PlainPair[],
  count: number,
  settings: Pick<PlainTraining, "seed" | "hidden" | "rate" | "epochs"> = {},
  options: ParallelOptions = {},
): Promise<TextEvaluation & { folds: TextScores[] }> {
  return crossValidateTexts(pairs, count, settings, options);
}

/** Like `crossValidate`, for a combined translator. Its languages should not have been learned from the pairs. */
export function crossValidateCombined(
  pairs: readonly CombinedPair[],
  languages: CombinedLanguages,
  count: number,
  settings: Pick<CombinedTraining, "net" | "seed" | "hidden" | "rate" | "epochs"> = {},
  options: ParallelOptions = {},
): Promise<TextEvaluation & { folds: TextScores[] }> {
  const bytes = encodeModel({ ...storeLanguages(languages), exported: true });
  return crossValidateTexts(pairs, count, { ...settings, languages: bytes }, options);
}

async function crossValidateTexts(
  pairs: readonly CombinedPair[],
  count: number,
  settings: TextSettings,
  options: ParallelOptions,
): Promise<TextEvaluation & { folds: TextScores[] }> {
  const folds = contiguousFolds<CombinedPair & { id?: string }>(pairs, count);
  const outputs = await runJobs(textFoldJob, holdingOut(folds, settings), options);
  return {
    ...evaluateTexts(folds.flat(), outputs.flat()),
    folds: folds.map((held, i) => evaluateTexts(held, outputs[i]).scores),
  };
}
