// The features that a grammar declares to be its own to choose, with `% overrule` and `% contextual`.
import { indexed } from "../../grammar/grammar.ts";
import { type Grammar, readGrammar } from "../../grammar/mod.ts";
import type { Declarations } from "../../grammar/notation/directives.ts";
import type { FStructure } from "../fstructure.ts";

/** What holds for a grammar that declares nothing. */
const DEFAULT_GRAMMAR = `
% overrule order case gender
% overrule pform reflexive animate person
% contextual order
% contextual gender if animate=no
S ->`;

let defaults: Declarations | undefined;

/** Ever longer lists of the features that may be chosen afresh when a structure has no sentence as it is. */
export function overrulable(grammar: Grammar): string[][] {
  const { overrule } = declarationsOf(grammar);
  return overrule.length > 0 ? overrule.map((_, level) => overrule.slice(0, level + 1).flat()) : [[]];
}

/**
 * A copy without the features that depend on earlier sentences. A mapper sees none of those, so it can only have
 * guessed, and the grammar's unmarked choice is safer.
 */
export function outOfContext(grammar: Grammar, structure: FStructure): FStructure {
  const features = new Map(structure.features);
  for (const { feature, condition } of declarationsOf(grammar).contextual) {
    if (!condition || structure.features.get(condition.feature) === condition.value) features.delete(feature);
  }
  return {
    ...structure,
    features,
    children: structure.children.map((child) => outOfContext(grammar, child)),
  };
}

function declarationsOf(grammar: Grammar): Declarations {
  const { declarations } = indexed(grammar);
  if (declarations.overrule.length + declarations.contextual.length > 0) return declarations;
  return defaults ??= indexed(readGrammar(DEFAULT_GRAMMAR)).declarations;
}
