// What translating gives.
import type { FStructure } from "../../languages/fstructure.ts";

/** What one sentence went through. */
export interface Passage {
  /** The structure that the parser gave the mapper. */
  source: FStructure;
  /** The mapper's structures that the grammar had no sentence for, best first. */
  rejected: FStructure[];
  /** The structure that was put into words, if any was. */
  target?: FStructure;
  /** The features of `target` that did not fit its words, and that the grammar chose afresh. */
  overruled: string[];
}

/** A line of text, translated. */
export interface Translation {
  /** The translation, or an empty text if there is none. */
  text: string;
  /**
   * From 0 to 1: an estimate of the chance that it is right, or for a plain translator or a guess, the chrF to expect.
   * A low one also gives a warning.
   */
  confidence: number;
  /** The next best translations, best first, if more than one was asked for. */
  alternatives?: { text: string; confidence: number }[];
  /** Why there is none, or what is doubtful about it. Each starts with its stage: parse, transfer or generation. */
  warnings: string[];
  /** One for each sentence that was parsed. */
  passages: Passage[];
}
