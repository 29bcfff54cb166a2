// Trains a proposition network. It is a learned parser with further parts, and learns as one does.
import { type LanguageSettings, PartsLearner } from "../../languages/learned/learner.ts";
import { TrainingError } from "../../nets/errors.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { InputError } from "../../text/input_error.ts";
import { isUnlabelled } from "../formats/propositions.ts";
import type { LabelledSentence } from "../frame.ts";
import { roleKindOf, type RoleLearner, type RoleModel } from "../role_model.ts";
import { Labeller } from "./labeller.ts";
import { PropositionModel, samplesOfTrees } from "./model.ts";
import { type AnnotatedTree, propositionsOf } from "./proposition.ts";

/** A proposition network in training. */
export class PropositionLearner extends PartsLearner<Labeller> implements RoleLearner {
  readonly #samples: ReturnType<typeof samplesOfTrees>;

  /** Throws an `InputError` for a sentence without a tree. */
  constructor(sentences: readonly LabelledSentence[], settings: LanguageSettings) {
    super(annotatedTrees(sentences), settings, {
      kind: roleKindOf("propositions"),
      epochsFor,
      build: (parts, settings) => new Labeller(parts, settings),
    });
    this.#samples = samplesOfTrees(sentences);
  }

  override store(): StoredModel {
    const stored = super.store();
    return { ...stored, details: { ...stored.details as object, ...this.#samples } };
  }

  model(): RoleModel {
    return new PropositionModel(this.store());
  }
}

function annotatedTrees(sentences: readonly LabelledSentence[]): AnnotatedTree[] {
  const trees = sentences.map((sentence) => {
    const { tree, frame, file, line } = sentence;
    if (tree) return { ...tree, propositions: isUnlabelled(sentence) ? undefined : propositionsOf(frame) };
    const problem =
      "the proposition network learns from trees, as Universal Propositions and CoNLL-2009 have them";
    throw new InputError(problem, { file, line });
  });
  if (!sentences.some(({ frame }) => frame.some(({ frame }) => frame))) {
    throw new TrainingError("there are no arguments to train on");
  }
  return trees;
}

/** Roles are sparser than arcs, and take more passes than a parser alone. */
function epochsFor(words: number): number {
  return Math.max(6, Math.min(40, Math.round(20 * Math.sqrt(25_000 / words))));
}
