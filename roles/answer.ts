// What a program is told of a typed sentence.
import type { RankedIntent } from "./role_model.ts";

/** A role of a typed sentence. */
export interface PredictedRole {
  /** Such as `Agent` or `city`. */
  role: string;
  /** Words of the sentence, their lemma, or a label such as an intent. */
  filler: string;
  /** Its words as they were typed, if it has any. */
  text?: string;
  /** What a program acts on, if it has words: the filler, which a `ValueReader` may turn into a number or a date. */
  value?: string | number;
  /** From a `ValueReader`: what the value is, such as `number`, `money`, `date`, `time` or `duration`. */
  type?: string;
  /** From a `ValueReader`: the unit of an amount. */
  unit?: string;
  /** Where its words start, if it has any: `sentence.slice(start, end)` gives them. */
  start?: number;
  /** Where its words end. */
  end?: number;
  /** In a proposition: the word that heads them, and where it stands. */
  head?: { text: string; start: number; end: number };
  /** How sure the network is, from 0 to 1. */
  confidence: number;
  /** A sign before the filler, such as the `*` of COGS. */
  marker?: string;
  /** The filler's own roles, where frames nest. */
  roles?: PredictedRole[];
}

/** What a model makes of a typed sentence. As JSON it is a line of a corpus. */
export interface SentenceRoles {
  /** The sentence, as it was given. */
  sentence: string;
  /** Its roles, in the order of its words. An intent comes first, as the role `Action`. */
  roles: PredictedRole[];
  /** Its words that were in no training sentence. */
  unknown: string[];
  /** Where Actions are intents: the ten likeliest, the likeliest first. */
  ranking?: RankedIntent[];
  /** The roles whose examples, under this intent, are about the past, so that their "Monday" is the last one. */
  past?: string[];
  /** Whether it was rejected. Its one role is then the Action `none`. */
  rejected?: boolean;
  /** Whether it named its intent and entities outright, as `/greet{"city": "Rome"}` does. */
  payload?: boolean;
}
