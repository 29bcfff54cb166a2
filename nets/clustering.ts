// Hierarchical clustering, the usual way to see which words a network has come to treat alike.
import { agnes, type Cluster } from "npm:ml-hclust@4.0.0";

/** A tree of clusters. A leaf has the index of its word and no children. */
export interface Dendrogram {
  /** The distance at which its children were joined; 0 for a leaf. */
  height: number;
  /** For a leaf, the index of its vector. */
  word?: number;
  /** The clusters that were joined. */
  children: Dendrogram[];
}

/**
 * Joins one or more vectors by Ward's method. The time grows with the square of their number, or faster.
 *
 * @example
 * ```ts
 * import { clusterVectors } from "../core.ts";
 *
 * console.log(clusterVectors([[0, 0], [3, 4]]).height);
 * // 5
 * ```
 */
export function clusterVectors(vectors: readonly ArrayLike<number>[]): Dendrogram {
  if (vectors.length === 0) throw new RangeError("there are no vectors to cluster");
  if (vectors.length === 1) return { height: 0, word: 0, children: [] };
  const plain = ({ height, index, children }: Cluster): Dendrogram =>
    children.length === 0 ? { height, word: index, children: [] } : { height, children: children.map(plain) };
  return plain(agnes(vectors.map((vector) => Array.from(vector)), { method: "ward" }));
}

/** The indices of the words under a node, in the order of the tree. */
export function leavesOf({ word, children }: Dendrogram): number[] {
  return word === undefined ? children.flatMap(leavesOf) : [word];
}

/**
 * Undoes the last joins until there are `count` clusters, and gives the indices of the words of each.
 *
 * @example
 * ```ts
 * import { clusterVectors, cutDendrogram } from "../core.ts";
 *
 * const clusters = cutDendrogram(clusterVectors([[0], [10], [1]]), 2);
 * console.log(clusters.map((cluster) => cluster.sort()).sort());
 * // [ [ 0, 2 ], [ 1 ] ]
 * ```
 */
export function cutDendrogram(tree: Dendrogram, count: number): number[][] {
  const clusters = [tree];
  while (clusters.length < count) {
    const joined = clusters.filter(({ children }) => children.length > 0);
    const [widest] = joined.sort((a, b) => b.height - a.height);
    if (!widest) break;
    clusters.splice(clusters.indexOf(widest), 1, ...widest.children);
  }
  return clusters.map(leavesOf);
}
