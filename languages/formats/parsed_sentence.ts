// A sentence as a treebank has it: the tokens that are written, and the words of its tree.
import type { Place } from "../../text/input_error.ts";
import { readFeatures } from "./conllu_rows.ts";
import type { FStructure } from "../fstructure.ts";

/** A node of a sentence's tree. What the treebank does not give is an empty text. */
export interface ParsedWord {
  /** How it is written by itself. */
  form: string;
  /** Its dictionary form. */
  lemma: string;
  /** Its part of speech, such as `NOUN`. */
  upos: string;
  /** Its features, as in `Gender=Fem|Number=Sing`. */
  features: string;
  /** The number of the word that it depends on, from 1, or 0 for the root. */
  head: number;
  /** Its relation to that word, such as `nsubj`. */
  relation: string;
  /** The parser's probability of both its head and its relation. */
  confidence?: number;
  /** The MISC column of a word that was read from a file. */
  misc?: string;
  /** Its cells beyond the tenth column, if the file had any. */
  extra?: string[];
}

/** What is written as one piece. It is several words if it is a contraction, as French "du" is "de le". */
export interface WrittenToken {
  /** How it is written. */
  form: string;
  /** How many words it stands for. */
  words: number;
  /** Whether a space follows. */
  spaceAfter: boolean;
  /** The MISC column of a contraction that was read from a file. */
  misc?: string;
}

/** A sentence with its tree. */
export interface ParsedSentence {
  /** Its tokens, in order. */
  tokens: WrittenToken[];
  /** Its words, in order. */
  words: ParsedWord[];
  /** The comments above it in a file, each with its `#`. */
  comments?: string[];
}

/** The most words in a sentence that is parsed, generated or learned from. */
export const MOST_WORDS = 500;

/** A word of which only the form is known. */
export function bareWord(form: string): ParsedWord {
  return { form, lemma: "", upos: "", features: "", head: 0, relation: "" };
}

/** A sentence as it is written. */
export function textOf({ tokens }: Pick<ParsedSentence, "tokens">): string {
  return tokens.map(({ form, spaceAfter }) => spaceAfter ? `${form} ` : form).join("").trimEnd();
}

/** Each token with its words. */
export function wordsByToken({ tokens, words }: ParsedSentence): [WrittenToken, ParsedWord[]][] {
  let next = 0;
  return tokens.map((token) => [token, words.slice(next, next += token.words)]);
}

/** A sentence's tree, as mappers and generators take it. A word without a lemma stands there as its form. */
export function treeOf({ words }: ParsedSentence): FStructure {
  return nodesOfWords(words)[words.findIndex(({ head }) => head === 0)];
}

/** The node of each word, with those that depend on it as its children. `places` are for messages. */
export function nodesOfWords(words: readonly ParsedWord[], places: readonly Place[] = []): FStructure[] {
  const nodes = words.map(({ form, lemma, upos, features, relation }, at): FStructure => ({
    role: relation,
    head: lemma || form,
    category: upos,
    features: readFeatures(features, places[at]),
    children: [],
    position: at + 1,
  }));
  words.forEach(({ head }, at) => nodes[head - 1]?.children.push(nodes[at]));
  return nodes;
}

/** Whether a text has nothing but punctuation. */
export function isPunctuation(form: string): boolean {
  return /^\p{P}+$/u.test(form);
}
