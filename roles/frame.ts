// A sentence's deep structure: which filler plays which role.
import type { ParsedSentence } from "../languages/formats/parsed_sentence.ts";
import type { Token } from "../text/tokens.ts";

/** The role of a frame's head: the verb's lemma, or the intent of a request. */
export const ACTION = "Action";

/** How deep frames may nest in a corpus. */
export const MAX_DEPTH = 200;

/** A stretch of a sentence, in words counted from 0. */
export interface Span {
  /** Its first word. */
  start: number;
  /** The word after its last. */
  end: number;
}

/** A part of a text, as `slice` takes it. */
export type Offsets = [start: number, end: number];

/** A sentence as it was typed, and where each of its words stands. */
export interface TypedText {
  /** With its punctuation. */
  text: string;
  /** One for each word. */
  tokens: readonly Token[];
}

/** A role and what fills it. */
export interface Binding {
  /** Such as `Agent`, `city` or `nmod.beside`. */
  role: string;
  /** Words of the sentence, their lemma (`take` for "took"), or a label such as an intent. */
  filler: string;
  /** The words that express the filler, where there are any and they are known. */
  span?: Span;
  /** In a proposition, the word that heads them, from 0. Fillers are then scored by it. */
  head?: number;
  /** Where the typed text has it, if that is more or less than those words: "Acme Inc." has its stop. */
  offsets?: Offsets;
  /** A sign that the notation puts before the filler, such as the `*` of COGS. */
  marker?: string;
  /** The filler's own roles, where frames nest. */
  frame?: Frame;
  /** In a prediction, how sure the network is, from 0 to 1. */
  confidence?: number;
}

/** The roles of a sentence. Their order carries no meaning, and a role may occur twice. */
export type Frame = Binding[];

/** A sentence with its right frame. */
export interface LabelledSentence {
  /** Its words, with their case kept. */
  words: string[];
  /** Its text, if that is more than its words with spaces between. */
  typed?: TypedText;
  /** Its roles. */
  frame: Frame;
  /** Its tree, in a corpus of propositions. Its frame then has an Action for each predicate, with that one's roles. */
  tree?: ParsedSentence;
  /** The file that it was read from. */
  file?: string;
  /** The line on which it starts. */
  line?: number;
  /** Whether the corpus gave the spans, as tags or offsets. Fillers are then scored by position, not by text. */
  tagged?: boolean;
  /** The part of a test set that it belongs to, such as a case of COGS. */
  group?: string;
  /** For a word that stands alone, as in a dictionary: the kind of entry. Like entries are interchangeable. */
  entry?: string;
  /** The words that were typed as one with the word before, until a filler's edge parted them: "'s" of "Smith's". */
  glued?: number[];
  /** What its corpus gives besides sentences. They all share it, so that any part of the corpus has it. */
  lists?: WordLists;
}

/** What a user says about fillers apart from examples. A list or pattern that is named as a role is of that role. */
export interface WordLists {
  /** Phrases, the filler that each stands for and, if the corpus says so, in which entity. */
  synonyms: [phrase: string, filler: string, entity?: string][];
  /** Named lists of phrases. */
  lookups: [name: string, phrases: string[]][];
  /** Named regular expressions. */
  patterns: [name: string, source: string][];
}

/** Every binding of a frame, each before those nested in it. */
export function allBindings(frame: Frame): Binding[] {
  return frame.flatMap((binding) => binding.frame ? [binding, ...allBindings(binding.frame)] : binding);
}

/** Sorts bindings as their words come in the sentence, with those that have no words first. */
export function inSentenceOrder(frame: Frame): Frame {
  return frame.toSorted((a, b) => (a.span?.start ?? -1) - (b.span?.start ?? -1));
}

/** A frame's Action heads it, so where a corpus nests the other roles in its one Action, they are taken out. */
export function withActionOpened(frame: Frame): Frame {
  const actions = frame.filter(({ role }) => role === ACTION);
  if (actions.length !== 1) return frame;
  const { frame: inner = [], ...action } = actions[0];
  return frame.flatMap((binding) => binding === actions[0] ? [action, ...inner] : binding);
}

/** The name of a role as a corpus spells it, with `Action` in any letter case recognised. */
export function roleName(spelled: string): string {
  return spelled.toLowerCase() === ACTION.toLowerCase() ? ACTION : spelled;
}
