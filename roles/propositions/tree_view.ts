// A tree as the small networks look at it.
import type { ParsedWord } from "../../languages/formats/parsed_sentence.ts";
import type { Letters } from "../../languages/learned/letters.ts";
import { dependentsOf } from "./proposition.ts";

/** The words of a tree, with their forms and lemmas as they are looked up. */
export interface TreeView {
  words: readonly ParsedWord[];
  forms: string[];
  /** A word without a lemma has its form here. */
  lemmas: string[];
  dependents: number[][];
}

/** The view of some parsed words. */
export function viewOf(words: readonly ParsedWord[], letters: Letters): TreeView {
  return {
    words,
    forms: words.map(({ form }) => letters.key(form)),
    lemmas: words.map(({ lemma, form }) => letters.key(lemma || form)),
    dependents: dependentsOf(words),
  };
}
