// What the role networks have in common, as commands, scripts and the inspector see them.
import type { ParsedSentence } from "../languages/formats/parsed_sentence.ts";
import type { StoredModel } from "../nets/stored_model.ts";
import type { Learner } from "../nets/training.ts";
import type { Token } from "../text/words.ts";
import type { Frame, LabelledSentence, TypedText } from "./frame.ts";

/** A role network: the study's Model 1 or Model 2, the binding network, or the proposition network. */
export type RoleNet = "srn" | "modified" | "binding" | "propositions";

/** The names of the role networks. */
export const ROLE_NETS: readonly RoleNet[] = ["srn", "modified", "binding", "propositions"];

/** The `kind` under which a role network is stored. */
export function roleKindOf(net: RoleNet): `roles/${RoleNet}` {
  return `roles/${net}`;
}

/** What a network makes of a sentence. */
export interface Prediction {
  /** The roles, in the order of the sentence, each with its confidence. */
  frame: Frame;
  /** The words that were in no training sentence. */
  unknown: string[];
  /** For a word that stands alone, the kind of entry that the corpus gave it. */
  entry?: string;
  /** Where Actions are intents: the ten likeliest, the likeliest first. */
  ranking?: RankedIntent[];
  /** The roles whose examples, under this intent, are about the past. */
  past?: string[];
  /** From a proposition network: its parse, by which head words became phrases. */
  tree?: ParsedSentence;
  /** From a proposition network that was told the predicates: their frames. */
  given?: Frame;
}

/** An intent that a sentence may have. */
export interface RankedIntent {
  /** Its name. */
  intent: string;
  /** The probability that the sentence has it. */
  confidence: number;
}

/** An output unit that is not silent. */
export interface ActiveOutput {
  /** What the unit stands for, such as `Agent=dog` or `B-city`. */
  label: string;
  /** From 0 to 1. */
  activation: number;
}

/** The network as it stands at one word. */
export interface TraceStep {
  /** The word, as it was given. */
  word: string;
  /** Whether the word was in a training sentence. */
  known: boolean;
  /** The activations of the hidden units. */
  hidden: number[];
  /** The outputs of 0.05 or more, strongest first. */
  outputs: ActiveOutput[];
}

/** A trained network that maps words to roles. It ignores letter case when it looks a word up. */
export interface RoleModel {
  /** Which sort of model it is. */
  readonly kind: `roles/${RoleNet}`;
  /** Which network it is. */
  readonly net: RoleNet;
  /** A few of its training sentences, to show it at work. */
  readonly samples: readonly string[];
  /** Whether a word was in a training sentence. */
  knows(word: string): boolean;
  /** The confidence in the likeliest intent below which a sentence is best rejected, if the model has intents. */
  readonly threshold?: number;
  /** The names of its intents, if it has any. */
  readonly intents?: readonly string[];
  /** Splits a typed sentence as the model's corpus was split. */
  split(sentence: string): Token[];
  /**
   * The roles of a sentence. `typed` gives patterns and commas their say, and a proposition network also labels the words
   * at the places of `predicates`. No call affects a later one.
   */
  predict(words: readonly string[], typed?: TypedText, predicates?: readonly number[]): Prediction;
  /** What `predict` gives for each of several sentences, but for rounding, if the model is faster on several at once. */
  predictAll?(sentences: readonly { words: readonly string[]; typed?: TypedText }[]): Prediction[];
  /** One step for each word. */
  trace(words: readonly string[]): TraceStep[];
  /** What its file holds. */
  store(): StoredModel;
  /** The study's own measures, which only its two networks have: the RMS error and the count of wrong units. */
  measure?(sentences: readonly LabelledSentence[]): { rms: number; errors: number };
}

/** Whether a model is a role network. */
export function isRoleModel(model: { kind: string }): model is RoleModel {
  return ROLE_NETS.some((net) => model.kind === roleKindOf(net));
}

/** A role network in training. */
export interface RoleLearner extends Learner {
  /** The model as it is now. Further training may change it. */
  model(): RoleModel;
}

const LEAST_ACTIVATION = 0.05;

/** The `outputs` of a trace step, from every unit's label and activation. */
export function activeOutputs(labels: readonly string[], activations: ArrayLike<number>): ActiveOutput[] {
  return labels.map((label, unit) => ({ label, activation: activations[unit] }))
    .filter(({ activation }) => activation >= LEAST_ACTIVATION)
    .sort((a, b) => b.activation - a.activation);
}
