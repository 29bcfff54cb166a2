// Creating, resuming and restoring any of the three role networks.
import { TrainingError } from "../nets/errors.ts";
import { checkTrainable, type StoredModel, wrongKind } from "../nets/stored_model.ts";
import type { WordVectors } from "../nets/word_vectors.ts";
import { bindingLearner, resumeBindingLearner } from "./binding/learner.ts";
import { BindingModel } from "./binding/model.ts";
import type { LabelledSentence } from "./frame.ts";
import { withSpans } from "./locate.ts";
import { ROLE_NETS, roleKindOf, type RoleLearner, type RoleModel, type RoleNet } from "./role_model.ts";
import type { StudyDesign } from "./study/designs.ts";
import { resumeStudyLearner, studyLearner } from "./study/learner.ts";
import { loadStudyModel } from "./study/model.ts";

/** How a role network is built. Of the study's design, the binding network has `hidden`, `rate` and `momentum`. */
export interface RoleSettings extends Partial<StudyDesign> {
  /** Which network; the binding network if left out. */
  net?: RoleNet;
  /** Seed of every random choice; 1 if left out. */
  seed?: number;
  /** Whether the binding network also trains on sentences recombined from the corpus; it does if left out. */
  recombine?: boolean;
  /** Typed sentences that have none of the corpus's intents. The binding network learns to reject their like. */
  outOfScope?: readonly string[];
  /** Word vectors that were learned elsewhere, for the binding network. The model keeps them. */
  vectors?: WordVectors;
}

/**
 * An untrained role network, to be trained epoch by epoch.
 *
 * @example
 * ```ts
 * import { createRoleLearner, parseRoleCorpus } from "../core.ts";
 *
 * const corpus = parseRoleCorpus("dogs bark\tAgent=dogs\nwatch dogs\tTheme=dogs");
 * const learner = createRoleLearner(corpus, { net: "srn" });
 * const [first, second] = [learner.trainEpoch(), learner.trainEpoch()];
 * console.log(second < first);
 * // true
 * ```
 */
export function createRoleLearner(
  sentences: readonly LabelledSentence[],
  { net = "binding", ...settings }: RoleSettings = {},
): RoleLearner {
  if (!ROLE_NETS.includes(net)) throw new TrainingError(`"${net}" is not one of ${ROLE_NETS.join(", ")}`);
  if (net !== "binding" && settings.outOfScope) {
    throw new TrainingError("only the binding network learns what is out of scope");
  }
  if (net !== "binding" && settings.vectors) {
    throw new TrainingError("only the binding network takes word vectors");
  }
  const located = withSpans(sentences);
  return net === "binding" ? bindingLearner(located, settings) : studyLearner(located, { ...settings, net });
}

/**
 * Goes on training a stored role network, with the settings that it was given at first.
 *
 * @example
 * ```ts
 * import { parseRoleCorpus, resumeRoleLearner, train, trainRoleModel } from "../core.ts";
 *
 * const corpus = parseRoleCorpus("dogs bark\tAgent=dogs\nwatch dogs\tTheme=dogs");
 * const model = await trainRoleModel(corpus, { net: "srn", epochs: 5 });
 * console.log((await train(resumeRoleLearner(model.store(), corpus), { epochs: 3 })).epoch);
 * // 8
 * ```
 */
export function resumeRoleLearner(stored: StoredModel, sentences: readonly LabelledSentence[]): RoleLearner {
  const resume = netOf(stored) === "binding" ? resumeBindingLearner : resumeStudyLearner;
  checkTrainable(stored);
  return resume(stored, withSpans(sentences));
}

/** Rebuilds a role network. Throws a `ModelError` if the model is of another kind, or damaged. */
export function restoreRoleModel(stored: StoredModel): RoleModel {
  return netOf(stored) === "binding" ? new BindingModel(stored) : loadStudyModel(stored);
}

function netOf(stored: StoredModel): RoleNet {
  const net = ROLE_NETS.find((net) => stored.kind === roleKindOf(net));
  if (!net) throw wrongKind(stored, "a role network");
  return net;
}
