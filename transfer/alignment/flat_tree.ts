// A structure as arrays, for the inner loops of the aligner and the factored mapper.
import { type FStructure, nodesOf } from "../../languages/fstructure.ts";

/** A structure's nodes in `nodesOf` order, so that a parent always comes before its children. */
export interface FlatTree {
  nodes: FStructure[];
  /** Each node's parent; -1 for the root. */
  parents: number[];
  /** Each node's distance from the root. */
  depths: number[];
}

/** Numbers the nodes of a structure. */
export function flatten(structure: FStructure): FlatTree {
  const nodes = nodesOf(structure);
  const parents: number[] = [];
  const depths: number[] = [];
  // Places are counted, not looked up by identity, since one object may stand at several of them.
  const waiting = [-1];
  nodes.forEach((node, index) => {
    const parent = waiting.pop()!;
    parents.push(parent);
    depths.push(parent < 0 ? 0 : depths[parent] + 1);
    for (let i = 0; i < node.children.length; i++) waiting.push(index);
  });
  return { nodes, parents, depths };
}

/** The lowest node that is, or lies above, both `a` and `b`. */
export function commonAncestor({ parents }: FlatTree, a: number, b: number): number {
  while (a !== b) {
    if (a > b) a = parents[a];
    else b = parents[b];
  }
  return a;
}
