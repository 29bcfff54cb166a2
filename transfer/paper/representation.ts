// Section 2, F-structure Representations: lexical vectors, terminal feature vectors and HF-vectors.
// All are 0-1 vectors, so each is given as the names of the units that are on.
import { Vocabulary } from "../../nets/vocabulary.ts";
import { comparedFeatures, type FStructure } from "../../languages/fstructure.ts";

/** The head of a structure that has none. No text that is read can hold this character. */
export const NIL = "\0";

/** The terminal feature that carries a structure's own category, as `(CAT V)` does in the paper. */
export const CATEGORY_FEATURE = "\0category";

/** A terminal feature and its value. */
export type Feature = [name: string, value: string];

/**
 * A two-dimensional lexicon (footnote 2). Words fill the square one border at a time, so that n words need
 * 2·⌈√n⌉ units and a new word never moves an old one.
 */
export class WordCode extends Vocabulary {
  /** Every unit of a lexical vector. */
  get units(): string[] {
    return Array.from({ length: Math.ceil(Math.sqrt(this.size)) }, (_, i) => lexicalUnits(i, i)).flat();
  }

  /** A word's lexical vector: one unit for its row and one for its column. An unknown word has neither. */
  vector(word: string): string[] {
    const index = this.indexOf(word);
    return index < 0 ? [] : lexicalUnits(...cellOf(index));
  }
}

/** Not the paper's: a lexicon in which each word has a unit of its own, and so shares no weights with another. */
export class LocalWordCode extends WordCode {
  override get units(): string[] {
    return this.items.flatMap((word) => this.vector(word));
  }

  override vector(word: string): string[] {
    return this.indexOf(word) < 0 ? [] : [`word ${word}`];
  }
}

/** The row and the column of the word that has a number. */
export function cellOf(index: number): [row: number, column: number] {
  const border = Math.floor(Math.sqrt(index));
  const along = index - border * border;
  return along < border ? [along, border] : [border, along - border];
}

/** The names of a row's unit and a column's. */
export function lexicalUnits(row: number, column: number): string[] {
  return [`row ${row}`, `column ${column}`];
}

/** What a structure's terminal feature vector codes. */
export function terminalFeatures(structure: FStructure): Feature[] {
  const features = comparedFeatures(structure);
  return structure.category ? [...features, [CATEGORY_FEATURE, structure.category]] : features;
}

/** The unit of a terminal feature vector that stands for one feature-value pair. */
export function featureUnit(feature: Feature): string {
  return JSON.stringify(["feature", ...feature]);
}

/** An HF-vector: the lexical vector of the head, then the terminal feature vector. */
export function hfVector(lexicon: WordCode, structure: FStructure): string[] {
  return [...lexicon.vector(structure.head), ...terminalFeatures(structure).map(featureUnit)];
}
