// What the generators make.
import { type Structure, structureOf } from "../features/structure.ts";
import type { Graph } from "../features/term.ts";

/** A generated sentence. */
export interface Sentence {
  /** Its words. */
  words: string[];
  /** Its root category. */
  structure: Structure;
  /** The sum of the costs of the rules that made it. */
  cost: number;
}

/** How to generate. */
export interface GenerateOptions {
  /** The steps that each sentence may take before a `WorkLimitError` is thrown. */
  workLimit?: number;
}

/** Some words and their category; or, part way through a rule, its mother and remaining daughters. */
export interface Phrase {
  graph: Graph;
  words: readonly string[];
  cost: number;
}

/** A finished phrase as programs are given it. */
export function sentenceOf({ graph, words, cost }: Phrase): Sentence {
  return { words: [...words], structure: structureOf(graph), cost };
}

/** A text that only equal lists of words share. */
export function wordsKey(words: readonly string[]): string {
  return words.length + words.join("\n");
}
