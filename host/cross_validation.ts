// Cross-validation of a model of any kind, with the folds spread over the cores.
import { contiguousFolds } from "../models/folds.ts";
import type { Kind } from "../models/kind.ts";
import { combinedKind } from "../models/kinds/combined.ts";
import { kindOf } from "../models/registry.ts";
import { trainModel } from "../models/training.ts";
import type { CombinedLanguages } from "../transfer/combined/languages.ts";
import type { CombinedPair, CombinedSettings } from "../transfer/combined/learner.ts";
import type { TextEvaluation } from "../transfer/evaluation.ts";
import type { TextScores } from "../languages/text_scores.ts";
import { defineJob } from "./workers/job.ts";
import { type ParallelOptions, runJobs } from "./workers/parallel.ts";

/** What a cross-validation gives. */
export interface CrossValidation<Answer, Scores> {
  /** Over all the examples. */
  scores: Scores;
  /** Over those of each fold. */
  folds: Scores[];
  /** For each example, the answer of the model that did not see it. */
  answers: Answer[];
}

const foldJob = defineJob(
  import.meta.url,
  "fold",
  async (fold: { kind: string; training: unknown[]; heldOut: unknown[]; settings: object }) => {
    const kind = kindOf(fold);
    return kind.run(await trainModel(kind, fold.training, fold.settings), fold.heldOut);
  },
);

/**
 * Cuts the examples into `count` folds, and answers each with a model of one of the `KINDS` that was trained on the
 * others. Throws a `RangeError` unless `count` is a whole number of 2 or more, and an `InputError` if there are more
 * folds than examples.
 *
 * @example
 * ```ts
 * import { crossValidate, KINDS, parseRoleCorpus } from "../mod.ts";
 *
 * const corpus = parseRoleCorpus("text,intent\nhi there,greet\nhi you,greet\nbye now,leave\nbye then,leave");
 * console.log((await crossValidate(KINDS.roles, corpus, 2, {})).scores.actionAccuracy);
 * // 100
 * ```
 */
export async function crossValidate<Example, Answer, Scores, Settings extends object>(
  kind: Kind<unknown, Example, Answer, Scores, Settings>,
  examples: readonly Example[],
  count: number,
  settings: NoInfer<Settings> & { epochs?: number },
  options: ParallelOptions = {},
): Promise<CrossValidation<Answer, Scores>> {
  const places = kind.folds?.(examples, count, settings) ?? contiguousFolds(examples, count);
  const folds = places.map((fold) => fold.map((at) => examples[at]));
  const portable = Object.entries(kind.portable?.(settings) ?? settings)
    .filter(([, value]) => typeof value !== "function");
  const runs = places.map((fold, at) => {
    const held = new Set(fold);
    const training = examples.filter((_, place) => !held.has(place));
    return { kind: kind.names[0], training, heldOut: folds[at], settings: Object.fromEntries(portable) };
  });
  const given = await runJobs(foldJob, runs, options) as Answer[][];
  const answers = new Array<Answer>(examples.length);
  places.forEach((fold, at) => fold.forEach((place, nth) => answers[place] = given[at][nth]));
  return {
    scores: kind.score(examples, answers),
    folds: folds.map((fold, at) => kind.score(fold, given[at])),
    answers,
  };
}

/** `crossValidate` for a combined translator. Its languages should not have been learned from the pairs. */
export async function crossValidateCombined(
  pairs: readonly CombinedPair[],
  languages: CombinedLanguages,
  count: number,
  settings: CombinedSettings & { epochs?: number } = {},
  options: ParallelOptions = {},
): Promise<TextEvaluation & { folds: TextScores[] }> {
  const { scores, folds } = await crossValidate(
    combinedKind,
    pairs,
    count,
    { ...settings, languages },
    options,
  );
  return { ...scores, folds: folds.map((fold) => fold.scores) };
}
