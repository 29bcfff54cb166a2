// The tree that a sentence is generated from, with nothing left that could tell of its order.
import { formatFeatures } from "../../formats/conllu_rows.ts";
import { type ParsedSentence, treeOf } from "../../formats/parsed_sentence.ts";
import type { FStructure } from "../../fstructure.ts";
import type { Letters } from "../letters.ts";

/** A word that is yet to be placed and inflected. */
export interface Node {
  lemma: string;
  /** What the lemma is looked up by. */
  key: string;
  upos: string;
  features: string;
  relation: string;
  parent?: Node;
  /** In an order that depends only on what they hold. */
  children: Node[];
  /** How many words it and all below it are. */
  size: number;
  /** Where the word stood. Only training looks at this. */
  position: number;
}

/** A tree's nodes, parents before their children. */
export function nodesFor(tree: FStructure, letters: Letters): Node[] {
  const build = ({ head, category, features, role, children, position = 0 }: FStructure): [Node, string] => {
    const built = children.map(build).sort(([, a], [, b]) => a < b ? -1 : +(a > b));
    const node: Node = {
      lemma: head,
      key: letters.key(head),
      upos: category,
      features: formatFeatures(features),
      relation: role,
      children: built.map(([child]) => child),
      size: built.reduce((sum, [{ size }]) => sum + size, 1),
      position,
    };
    for (const child of node.children) child.parent = node;
    return [node, `[${role} ${head} ${category} ${node.features}${built.map(([, text]) => text).join("")}]`];
  };
  const nodes = [build(tree)[0]];
  for (const { children } of nodes) nodes.push(...children);
  return nodes;
}

/** Several networks learn from each sentence. A language in training has `Letters` of its own. */
const taught = new WeakMap<Letters, WeakMap<ParsedSentence, Node[]>>();

/** The nodes of a treebank's sentence, in the order of its words. */
export function nodesOfSentence(sentence: ParsedSentence, letters: Letters): readonly Node[] {
  const known = taught.get(letters) ?? taught.set(letters, new WeakMap()).get(letters)!;
  if (!known.has(sentence)) {
    known.set(
      sentence,
      nodesFor(treeOf(sentence), letters).sort((a, b) => a.position - b.position),
    );
  }
  return known.get(sentence)!;
}
