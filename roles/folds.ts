// Scores a way of training on one corpus alone: each sentence is predicted by a model that did not see it.
import { TrainingError } from "../nets/errors.ts";
import { Random } from "../nets/random.ts";
import { wordKey } from "../text/words.ts";
import { ACTION, type LabelledSentence } from "./frame.ts";
import { type RoleTraining, trainRoleModel } from "./models.ts";
import type { Prediction } from "./role_model.ts";
import { type RoleScores, scorePredictions } from "./scoring.ts";

/**
 * Cross-validates in so many `folds`. Each Action's sentences are dealt round the folds, and copies of a sentence
 * stay together. Throws a `TrainingError` if there are fewer different sentences than folds.
 *
 * @example
 * ```ts
 * import { crossValidateRoles, parseRoleCorpus } from "../core.ts";
 *
 * const corpus = parseRoleCorpus("text,intent\nhi there,greet\nhi you,greet\nbye now,leave\nbye then,leave");
 * console.log((await crossValidateRoles(corpus, 2)).actionAccuracy);
 * // 100
 * ```
 */
export async function crossValidateRoles(
  sentences: readonly LabelledSentence[],
  folds: number,
  training: Omit<RoleTraining, "dev" | "signal"> = {},
): Promise<RoleScores> {
  const textOf = ({ words }: LabelledSentence) => wordKey(words.join(" "));
  const actionOf = ({ frame }: LabelledSentence) => frame.find(({ role }) => role === ACTION)?.filler ?? "";
  const dealt = new Random(training.seed ?? 1).shuffle([...sentences])
    .sort((a, b) => +(actionOf(a) > actionOf(b)) - +(actionOf(a) < actionOf(b)));
  const foldOf = new Map([...new Set(dealt.map(textOf))].map((text, at) => [text, at % folds]));
  if (!Number.isInteger(folds) || folds < 2 || folds > foldOf.size) {
    throw new TrainingError(`${foldOf.size} different sentences cannot be dealt into ${folds} folds`);
  }
  const predictions: Prediction[] = [];
  for (let fold = 0; fold < folds; fold++) {
    const isHeldOut = (sentence: LabelledSentence) => foldOf.get(textOf(sentence)) === fold;
    const model = await trainRoleModel(sentences.filter((sentence) => !isHeldOut(sentence)), training);
    sentences.forEach((sentence, at) =>
      isHeldOut(sentence) && (predictions[at] = model.predict(sentence.words))
    );
  }
  return scorePredictions(predictions, sentences);
}
