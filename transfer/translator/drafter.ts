// The one interface of every translator: it drafts candidates for a sentence. All else is done around it:
//
//   message → memory, else: shield syntax → sentences → memory, else candidates → checks → restore syntax
//
// A drafter sees no access key and no paired tag, and a stand-in such as `{v1}` for each piece of syntax. It must copy
// the stand-ins.
import type { PlainPassage } from "../plain/passage.ts";
import type { FoundTerm } from "./glossary.ts";
import type { Knowledge } from "./knowledge.ts";
import type { Link } from "./places.ts";
import type { Negations } from "./polarity.ts";
import type { Passage, TranslateOptions, Wording } from "./translation.ts";

/** What is particular to one sort of translator. */
export interface Drafter {
  /** What the steps around it have learned from its pairs. */
  readonly knowledge: Knowledge;
  /** The commonest endings of its source words. */
  readonly endings: readonly string[];
  /** Whether its drafts have `passages`, which are wanted even of a sentence that is in memory. */
  readonly hasPassages: boolean;
  /** Whether it has met a source word, given in lower case. */
  knows(word: string): boolean;
  /** The sentences of a line. `syntax` has what each stand-in stands for. */
  sentences(line: string, syntax: ReadonlyMap<string, string>): Sentence[];
  /** Where in a sentence each word of its translation comes from. */
  link(source: string, target: string): Link[];
  /** What guesses at the sentences for which it has no candidate. */
  guesser?(onEpoch: TranslateOptions["onEpoch"]): Drafter;
}

/** A sentence, ready to be translated. */
export interface Sentence {
  text: string;
  draft(demands: Demands): Draft;
}

/** What the checks are going to ask for, so that a search can respect it. */
export interface Demands {
  /** How many candidates are wanted at least. */
  best: number;
  /** Set when all of a first draft failed the checks: look further, and only at what may pass. */
  thorough: boolean;
  negations: Negations;
  terms: readonly FoundTerm[];
  form?: number;
}

/** A sentence's translations. */
export interface Draft {
  /** Best first, and all different. They may be made only as they are asked for. */
  candidates: Iterable<Candidate>;
  /** What is doubtful about them all, or why there is none. */
  warnings: string[];
  passages: Passage[];
}

/** A translation that has yet to be checked. */
export interface Candidate extends Wording {
  /** Which word it loses or makes up, if the drafter can tell of one. */
  fault?(): string | undefined;
  /** How it came about, if that was phrase by phrase. */
  trace?(): PlainPassage;
}
