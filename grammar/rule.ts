// Categories and rules, as the parser and the generators use them.
import type { Place } from "../text/input_error.ts";
import type { Graph } from "./features/term.ts";

/** A lexical entry made by a program. */
export interface Entry {
  /** Its category in the grammar notation, such as `N[NUM=sg]`. */
  category: string;
  /** The word or words that it stands for. */
  words: string[];
  /** What it adds to the cost of a tree; 0 if left out. */
  cost?: number;
}

/** All the categories of one name. */
export class Nonterminal {
  /** The rules of which it is the mother. */
  readonly rules: Rule[] = [];
  /** The rules of which it is the first daughter. */
  readonly begins: Rule[] = [];
  /** What may stand first in it, one rule away. */
  readonly corners: Nonterminal[] = [];
  /** What it may stand first in, one rule away. */
  readonly cornerOf: Nonterminal[] = [];
  /** The fewest words that it can cover, features aside. */
  shortest = Infinity;

  constructor(readonly name: string, readonly id: number) {}
}

/** One alternative of a rule. */
export interface Rule {
  id: number;
  mother: Nonterminal;
  daughters: (Nonterminal | string)[];
  /** The mother's category, then those of the daughters that are not words. */
  graph: Graph;
  cost: number;
  /** How often a sample takes it, against the others of its category that fit. All of them have one, or none. */
  probability?: number;
  place: Place;
}

/** The fewest words that some daughters can cover, features aside. */
export function shortestOf(daughters: Rule["daughters"]): number {
  let words = 0;
  for (const daughter of daughters) words += typeof daughter === "string" ? 1 : daughter.shortest;
  return words;
}

/** The daughters that are not words. The first is root 1 of its rule's graph, and so on. */
export function categoriesAmong(daughters: Rule["daughters"]): Nonterminal[] {
  return daughters.filter((daughter) => typeof daughter !== "string");
}
