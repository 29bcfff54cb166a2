// Creating, resuming and restoring any of the role networks.
import { ModelError, TrainingError } from "../nets/errors.ts";
import { checkTrainable, type StoredModel, wrongKind } from "../nets/stored_model.ts";
import type { WordVectors } from "../nets/word_vectors.ts";
import { InputError } from "../text/input_error.ts";
import { bindingLearner, resumeBindingLearner } from "./binding/learner.ts";
import { BindingModel } from "./binding/model.ts";
import type { LabelledSentence } from "./frame.ts";
import { withSpans } from "./locate.ts";
import { PropositionLearner } from "./propositions/learner.ts";
import { PropositionModel } from "./propositions/model.ts";
import { ROLE_NETS, roleKindOf, type RoleLearner, type RoleModel, type RoleNet } from "./role_model.ts";
import type { StudyDesign } from "./study/designs.ts";
import { resumeStudyLearner, studyLearner } from "./study/learner.ts";
import { loadStudyModel } from "./study/model.ts";

/**
 * How a role network is built. Of the study's design, the binding network has `hidden`, `rate` and `momentum`, and the
 * proposition network the first two.
 */
export interface RoleSettings extends Partial<StudyDesign> {
  /** Which network. If left out, it is the proposition network for sentences with trees, and otherwise the binding one. */
  net?: RoleNet;
  /** Seed of every random choice; 1 if left out. */
  seed?: number;
  /** Whether the binding network also trains on sentences recombined from the corpus; it does if left out. */
  recombine?: boolean;
  /** Typed sentences that have none of the corpus's intents. The binding network learns to reject their like. */
  outOfScope?: readonly string[];
  /** Word vectors that were learned elsewhere, for the binding or proposition network. The model keeps them. */
  vectors?: WordVectors;
}

/**
 * An untrained role network, to be trained epoch by epoch. A proposition network fits its rate to the `epochs`.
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
  { net = usualNet(sentences), ...settings }: RoleSettings = {},
  epochs?: number,
): RoleLearner {
  if (!ROLE_NETS.includes(net)) throw new TrainingError(`"${net}" is not one of ${ROLE_NETS.join(", ")}`);
  if (net !== "binding" && settings.outOfScope) {
    throw new TrainingError("only the binding network learns what is out of scope");
  }
  if (net === "propositions") return new PropositionLearner(sentences, { ...settings, epochs });
  if (net !== "binding" && settings.vectors) {
    throw new TrainingError("the study's networks take no word vectors");
  }
  const located = asTagged(sentences);
  return net === "binding" ? bindingLearner(located, settings) : studyLearner(located, { ...settings, net });
}

/** The network that a corpus gets unless another is asked for. */
export function usualNet(sentences: readonly LabelledSentence[]): RoleNet {
  return sentences[0]?.tree ? "propositions" : "binding";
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
  checkResumable(stored);
  const resume = netOf(stored) === "binding" ? resumeBindingLearner : resumeStudyLearner;
  return resume(stored, asTagged(sentences));
}

/** Throws a `ModelError` that gives the reason if a role network cannot be trained further. */
export function checkResumable(stored: StoredModel): void {
  if (netOf(stored) !== "propositions") return checkTrainable(stored);
  throw new ModelError(`${stored.file ?? "model"}: a proposition network cannot be resumed; train a new one`);
}

/** Rebuilds a role network. Throws a `ModelError` if the model is of another kind, or damaged. */
export function restoreRoleModel(stored: StoredModel): RoleModel {
  if (netOf(stored) === "propositions") return new PropositionModel(stored);
  return netOf(stored) === "binding" ? new BindingModel(stored) : loadStudyModel(stored);
}

/** The sentences as the networks other than the proposition network take them. */
function asTagged(sentences: readonly LabelledSentence[]): readonly LabelledSentence[] {
  const { tree, file } = sentences[0] ?? {};
  if (tree) throw new InputError("holds propositions, which only the proposition network learns", { file });
  return withSpans(sentences);
}

function netOf(stored: StoredModel): RoleNet {
  const net = ROLE_NETS.find((net) => stored.kind === roleKindOf(net));
  if (!net) throw wrongKind(stored, "a role network");
  return net;
}
