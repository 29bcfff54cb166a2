// F-structures as Wang and Waibel define them (section 2): a head, terminal features and sub-structures.

/** A phrase or sentence. Shared sub-structures are written out at each place, as the paper writes them. */
export interface FStructure {
  /** Its grammatical relation to its parent, such as `subj`; for a whole sentence, `sentence` or `root`. */
  role: string;
  /** Its head word, in root form. */
  head: string;
  /** Its phrasal category (`NP`), or a treebank's part of speech. Empty where the source gives none. */
  category: string;
  /** Its terminal features: each name has one value. */
  features: Map<string, string>;
  /** Its immediate sub-structures. A role may repeat. */
  children: FStructure[];
  /** Where its head stands in the sentence, if known: it orders CoNLL-U output and is no part of equality. */
  position?: number;
}

/** A structure and its translation. */
export interface StructurePair {
  /** What is translated. */
  source: FStructure;
  /** What it should be mapped to. */
  target: FStructure;
}

/** The one terminal feature that records word order alone. Equality and scoring pass over it. */
export const ORDER_FEATURE = "order";

/** A node's terminal features as (name, value), without the one for word order. */
export function comparedFeatures({ features }: FStructure): [string, string][] {
  return [...features].filter(([name]) => name !== ORDER_FEATURE);
}

/** A structure and all that it contains, parents before their children. */
export function nodesOf(structure: FStructure): FStructure[] {
  const nodes: FStructure[] = [];
  const stack = [structure];
  for (let node = stack.pop(); node; node = stack.pop()) {
    nodes.push(node);
    for (let i = node.children.length - 1; i >= 0; i--) stack.push(node.children[i]);
  }
  return nodes;
}

/** A text that two structures share exactly when they are equal. */
export function structureKey(structure: FStructure): string {
  const { role, head, children } = structure;
  const pairs = comparedFeatures(structure).map((pair) => JSON.stringify(pair)).sort();
  return `[${JSON.stringify([role, head])}${pairs.join("")}${children.map(structureKey).sort().join("")}]`;
}

/** Whole-structure equality (footnote 10): heads, roles and every terminal feature, in any order. */
export function sameStructure(a: FStructure, b: FStructure): boolean {
  return structureKey(a) === structureKey(b);
}
