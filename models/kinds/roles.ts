// The role networks: the study's two, the binding network and the proposition network.
import { TrainingError } from "../../nets/errors.ts";
import { exportRoleModel } from "../../roles/export.ts";
import { ACTION, type LabelledSentence } from "../../roles/frame.ts";
import {
  createRoleLearner,
  restoreRoleModel,
  resumeRoleLearner,
  type RoleSettings,
} from "../../roles/models.ts";
import {
  type Prediction,
  ROLE_NETS,
  roleKindOf,
  type RoleLearner,
  type RoleModel,
} from "../../roles/role_model.ts";
import { predictLabelled } from "../../roles/predict.ts";
import { type RoleScores, scorePredictions, scoreRoles } from "../../roles/scoring.ts";
import { wordKey } from "../../text/words.ts";
import { stratifiedFolds } from "../folds.ts";
import type { Kind } from "../kind.ts";
import { type Training, trainModel } from "../training.ts";

/** The kind of the role networks. */
export const roleKind: Kind<RoleModel, LabelledSentence, Prediction, RoleScores, RoleSettings> = {
  names: ROLE_NETS.map(roleKindOf),
  noun: "a role network",
  serves: "roles",
  restore: restoreRoleModel,
  export: (model) => exportRoleModel(model.store()),
  learn: createRoleLearner,
  resume(stored, sentences) {
    if (!sentences) throw new TrainingError("a role network does not keep its sentences, so give them again");
    return resumeRoleLearner(stored, sentences);
  },
  run: (model, sentences) => sentences.map((sentence) => predictLabelled(model, sentence)),
  score: (sentences, predictions) => scorePredictions(predictions, sentences),
  measure(learner: RoleLearner, dev) {
    const { f1, frameAccuracy, support, propositions } = scoreRoles(learner.model(), dev);
    if (propositions) return propositions.found.semantic.f1;
    return support > 0 ? (f1 + frameAccuracy) / 2 : frameAccuracy;
  },
  folds: (sentences, count, { seed = 1 }) =>
    stratifiedFolds(sentences, count, {
      seed,
      classOf: ({ frame }) => frame.find(({ role }) => role === ACTION)?.filler ?? "",
      groupOf: ({ words }) => wordKey(words.join(" ")),
    }),
};

/**
 * Trains a role network. Throws an `InputError` for a sentence that it cannot learn.
 *
 * @example
 * ```ts
 * import { parseRoleCorpus, scoreRoles, trainRoleModel } from "../../core.ts";
 *
 * const corpus = parseRoleCorpus("dogs bark\tAgent=dogs\nwatch dogs\tTheme=dogs");
 * const model = await trainRoleModel(corpus, { net: "modified" });
 * console.log(scoreRoles(model, corpus).frameAccuracy);
 * // 100
 * ```
 */
export function trainRoleModel(
  sentences: readonly LabelledSentence[],
  training: RoleSettings & Training<LabelledSentence> = {},
): Promise<RoleModel> {
  return trainModel(roleKind, sentences, training);
}
