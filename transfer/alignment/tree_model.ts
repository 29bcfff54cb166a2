// A hidden Markov model on a tree. Each node of one tree hides the node of the other tree that it comes from,
// and that place depends on its parent's place through the path between the two.
import { commonAncestor, type FlatTree } from "./flat_tree.ts";

/** Paths are told apart by their steps up and down, as far as this many each way. */
const REACH = 2;
const FAR = (REACH + 1) ** 2;
const PATH_KINDS = FAR + 1;

/** Inference is cubic in the nodes, so larger trees are aligned node by node, without their shape. */
const MOST_NODES = 200;

/** How likely each node of the generated tree is, were it to come from each place or from none. */
export interface Emissions {
  /** Generated nodes by places. Inference turns it into the posterior probabilities. */
  linked: Float64Array;
  /** For each generated node. Such a node stays at its parent's place. Also turned into posteriors. */
  unlinked: Float64Array;
}

/** The kind of path from each node, and in a last row from above the root, to each node. */
export function pathKinds(tree: FlatTree): Uint8Array {
  const size = tree.nodes.length;
  if (size > MOST_NODES) return new Uint8Array();
  const kinds = new Uint8Array((size + 1) * size);
  const kind = (up: number, down: number): number =>
    up > REACH || down > REACH ? FAR : up * (REACH + 1) + down;
  for (let to = 0; to < size; to++) {
    for (let from = 0; from < size; from++) {
      const top = tree.depths[commonAncestor(tree, from, to)];
      kinds[from * size + to] = kind(tree.depths[from] - top, tree.depths[to] - top);
    }
    kinds[size * size + to] = kind(0, tree.depths[to] + 1);
  }
  return kinds;
}

/** Posteriors when every place is as likely as any other: IBM Model 1. */
export function inferWithoutShape({ linked, unlinked }: Emissions): void {
  const places = linked.length / unlinked.length;
  for (let node = 0; node < unlinked.length; node++) {
    let total = unlinked[node];
    for (let at = node * places; at < (node + 1) * places; at++) total += linked[at] / places;
    for (let at = node * places; at < (node + 1) * places; at++) linked[at] /= places * total;
    unlinked[node] /= total;
  }
}

/** The probabilities of the kinds of path, and the counts from which the next ones are estimated. */
export class TreeModel {
  /** At first, a child most likely comes from a child of its parent's place. */
  #probabilities: Float64Array = Float64Array.from(
    { length: PATH_KINDS },
    (_, kind) => kind === 1 ? 0.55 : 0.05,
  );
  #counts = new Float64Array(PATH_KINDS).fill(1);

  /** Ends a round of expectation-maximisation. */
  reestimate(): void {
    const total = this.#counts.reduce((sum, count) => sum + count);
    this.#probabilities = this.#counts.map((count) => count / total);
    this.#counts.fill(1);
  }

  /** The probability of going from each place to each. Places reached by one kind of path share its mass. */
  transitions(kinds: Uint8Array, places: number): Float64Array {
    const moves = new Float64Array(kinds.length);
    const sharers = new Int32Array(PATH_KINDS);
    for (let row = 0; row < kinds.length; row += places) {
      sharers.fill(0);
      for (let at = row; at < row + places; at++) sharers[kinds[at]]++;
      for (let at = row; at < row + places; at++) {
        moves[at] = this.#probabilities[kinds[at]] / sharers[kinds[at]];
      }
    }
    return moves;
  }

  /** Turns emissions into posteriors by the inside-outside algorithm, and counts the paths taken. */
  infer(emissions: Emissions, parents: readonly number[], kinds: Uint8Array): void {
    if (kinds.length === 0) return inferWithoutShape(emissions);
    const { linked, unlinked } = emissions;
    const size = parents.length;
    const places = linked.length / size;
    const states = places + 1;
    const moves = this.transitions(kinds, places);
    // `inside`: a node's descendants, given its place. `upward`: the node as well, given its parent's place.
    const inside = new Float64Array(size * states).fill(1);
    const upward = new Float64Array(size * states);
    for (let node = size - 1; node >= 0; node--) {
      const row = node * places;
      for (let to = 0; to < places; to++) linked[row + to] *= inside[node * states + to];
      for (let from = 0; from < states; from++) {
        let sum = unlinked[node] * inside[node * states + from];
        for (let to = 0; to < places; to++) sum += moves[from * places + to] * linked[row + to];
        upward[node * states + from] = sum;
      }
      if (node > 0) multiplyAndRescale(inside, parents[node] * states, upward, node * states, states);
    }
    const place = new Float64Array(size * states);
    const counts = this.#counts;
    for (let node = 0; node < size; node++) {
      const row = node * places;
      const here = node * states;
      let stays = 0;
      const arrives = new Float64Array(places);
      for (let from = 0; from < states; from++) {
        const above = node > 0 ? place[parents[node] * states + from] : Number(from === places);
        if (above < 1e-9) continue;
        const weight = above / upward[here + from];
        place[here + from] = weight * unlinked[node] * inside[here + from];
        stays += place[here + from];
        for (let to = 0; to < places; to++) {
          const mass = weight * moves[from * places + to] * linked[row + to];
          arrives[to] += mass;
          counts[kinds[from * places + to]] += mass;
        }
      }
      for (let to = 0; to < places; to++) place[here + to] += arrives[to];
      linked.set(arrives, row);
      unlinked[node] = stays;
    }
  }
}

/** Multiplies one row into another and scales its largest entry to 1, so that long products do not vanish. */
function multiplyAndRescale(
  into: Float64Array,
  at: number,
  by: Float64Array,
  from: number,
  length: number,
): void {
  let largest = 0;
  for (let i = 0; i < length; i++) largest = Math.max(largest, into[at + i] *= by[from + i]);
  for (let i = 0; i < length; i++) into[at + i] /= largest;
}
