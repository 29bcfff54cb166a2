// The best tree over scored arcs, which may cross: the maximum spanning arborescence (Chu and Liu 1965, Edmonds 1967).
import type { Matrix } from "../blas/matrix.ts";

/** Stands for an arc that is ruled out. It is finite, so that differences of scores stay numbers. */
const WORST = -1e6;

/**
 * Each node's parent in the tree with the highest total score, or -1 for its one root. Row i of the square matrix has
 * the scores of i's parents, and on the diagonal that of i being the root. It takes time in the square of the size.
 */
export function bestTree({ rows: size, data }: Matrix): number[] {
  return greedyTree(size, data) ?? contractedTree(size, data);
}

/** Each node's best parent, if those make a tree with one root, as they mostly do. */
function greedyTree(size: number, data: Float32Array): number[] | undefined {
  const parents: number[] = [];
  for (let node = 0, start = 0; node < size; node++, start += size) {
    let best = 0;
    for (let parent = 1; parent < size; parent++) {
      if (data[start + parent] > data[start + best]) best = parent;
    }
    parents.push(best === node ? -1 : best);
  }
  const reachesRoot = (node: number) => {
    for (let steps = 0; steps < size && node >= 0; steps++) node = parents[node];
    return node < 0;
  };
  if (parents.indexOf(-1) === parents.lastIndexOf(-1) && parents.every(reachesRoot)) return parents;
}

function contractedTree(size: number, data: Float32Array): number[] {
  // Node `size` stands above the root. Its arcs cost so much that a second one never pays.
  const width = size + 1;
  const scores = new Float64Array(size * width);
  for (let node = 0; node < size; node++) {
    for (let parent = 0; parent < size; parent++) {
      const score = data[node * size + parent] > WORST ? data[node * size + parent] : WORST;
      if (parent === node) scores[node * width + size] = score + 2 * WORST * size;
      scores[node * width + parent] = parent === node ? -Infinity : score;
    }
  }
  const groups = Array.from({ length: size }, (_, node): Group => ({
    scores: scores.subarray(node * width, (node + 1) * width),
    entries: new Int32Array(width).fill(node),
    nodes: [node],
    circle: [],
    parent: -1,
  }));
  const parents = new Array<number>(size);
  for (const group of contractCircles(groups)) {
    enter(group, group.entries[group.parent], group.parent, parents);
  }
  return parents.map((parent) => parent === size ? -1 : parent);
}

/** A node, or a circle of groups that counts as one node. */
interface Group {
  /** For each parent outside the group: the score of its best arc into the group, and the node that it enters. */
  scores: Float64Array;
  entries: Int32Array;
  nodes: number[];
  circle: Group[];
  /** The node that the best of those arcs comes from, or -1 until it is chosen. */
  parent: number;
}

/** Follows each node's best arc upwards, and merges any circle that this closes. Gives the outermost groups. */
function contractCircles(groupOf: Group[]): Set<Group> {
  for (let node = 0; node < groupOf.length; node++) {
    const path: Group[] = [];
    for (let group = groupOf[node]; group && group.parent < 0;) {
      const { scores } = group;
      group.parent = 0;
      for (let i = 1; i < scores.length; i++) if (scores[i] > scores[group.parent]) group.parent = i;
      path.push(group);
      group = groupOf[group.parent];
      const start = path.indexOf(group);
      if (start < 0) continue;
      group = merged(path.splice(start));
      for (const member of group.nodes) groupOf[member] = group;
    }
  }
  return new Set(groupOf);
}

/** An arc into a circle scores what it gains over the circle's own arc that it displaces. */
function merged(circle: Group[]): Group {
  const width = circle[0].scores.length;
  const [scores, entries] = [new Float64Array(width).fill(-Infinity), new Int32Array(width)];
  for (const member of circle) {
    const displaced = member.scores[member.parent];
    for (let parent = 0; parent < width; parent++) {
      const gain = member.scores[parent] - displaced;
      if (gain <= scores[parent]) continue;
      scores[parent] = gain;
      entries[parent] = member.entries[parent];
    }
  }
  const nodes = circle.flatMap(({ nodes }) => nodes);
  for (const node of nodes) scores[node] = -Infinity;
  return { scores, entries, nodes, circle, parent: -1 };
}

/** Takes the arc from `parent` to `node` into a group. Each other member of its circle keeps its own arc. */
function enter(group: Group, node: number, parent: number, parents: number[]): void {
  parents[node] = parent;
  for (const member of group.circle) {
    if (member.nodes.includes(node)) enter(member, node, parent, parents);
    else enter(member, member.entries[member.parent], member.parent, parents);
  }
}
