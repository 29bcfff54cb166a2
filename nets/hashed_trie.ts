// Counted sequences of words, for look-up alone. A node has a hash of its last word and its parent in place of that
// word, and nodes are in the order of their hashes, so neither the sequences nor their order can be read off.
import { hashOn } from "./hashing.ts";

/** The parent of the sequences of one word. */
export const ROOT = -1;

/** A float holds a hash of 24 bits exactly. */
const HASHES = 2 ** 24;
const HASH_MASK = HASHES - 1;

/** A trie as it is stored: level by level, with the children of each node side by side. */
export interface StoredTrie<Numbers = number[]> {
  /** How many children each node has. The nodes that are left over come first, and are the root's. */
  fanouts: Numbers;
  hashes: Numbers;
  counts: Numbers;
}

/** A trie as it is counted. A node has its parent among `firsts` and its last word among `seconds`. */
export type CountedTrie = Record<"firsts" | "seconds" | "counts", ArrayLike<number>>;

/** Each step can be undone within 24 bits, so two words never have one hash under one parent. */
function hashOf(parent: number, word: number): number {
  const once = Math.imul(word + hashOn(parent, 1), 0x9e3779) & HASH_MASK;
  return Math.imul(once ^ once >>> 12, 0x85ebcb) & HASH_MASK;
}

/** The stored form of a trie whose words are to be `renumbered`, and the counted node at each of its places. */
export function hashTrie(
  { firsts, seconds, counts }: CountedTrie,
  renumbered: (word: number) => number,
): { trie: StoredTrie; nodes: number[] } {
  // The children of a node are a linked list. Both arrays are indexed by the node plus 1, to make room for the root.
  const [lastChild, sibling] = [0, 1].map(() => new Int32Array(firsts.length + 1).fill(ROOT));
  for (let node = 0; node < firsts.length; node++) {
    sibling[node + 1] = lastChild[firsts[node] + 1];
    lastChild[firsts[node] + 1] = node;
  }
  const trie: StoredTrie = { fanouts: [], hashes: [], counts: [] };
  const nodes: number[] = [];
  // A child's hash and its node make one number, which sorts by the hash.
  const children = new Float64Array(firsts.length);
  for (let parent = ROOT; parent < nodes.length; parent++) {
    let count = 0;
    for (
      let node = lastChild[parent === ROOT ? 0 : nodes[parent] + 1];
      node !== ROOT;
      node = sibling[node + 1]
    ) {
      children[count++] = hashOf(parent, renumbered(seconds[node])) * firsts.length + node;
    }
    if (parent !== ROOT) trie.fanouts.push(count);
    if (count > 1) children.subarray(0, count).sort();
    for (let nth = 0; nth < count; nth++) {
      const hash = children[nth] / firsts.length | 0, node = children[nth] - hash * firsts.length | 0;
      nodes.push(node);
      trie.hashes.push(hash);
      trie.counts.push(counts[node]);
    }
  }
  return { trie, nodes };
}

/** Whether stored numbers, all whole and none negative, make a trie: each node must come after its parent. */
export function isTrie({ fanouts, hashes, counts }: StoredTrie<ArrayLike<number>>): boolean {
  let firstChild = fanouts.length;
  for (let node = fanouts.length - 1; node >= 0; node--) {
    if ((firstChild -= fanouts[node]) <= node) return false;
  }
  return hashes.length === fanouts.length && counts.length === fanouts.length;
}

/** Finds the nodes of a stored trie. */
export class HashedTrie {
  /** The count of each node. */
  readonly counts: Int32Array;
  /** The first child of each node, which is indexed by the node plus 1. It is where those of the node before end. */
  readonly #firsts: Int32Array;
  readonly #hashes: Int32Array;
  /** Hashes spread evenly, so a hash points at a place among siblings. This is the first of them that may have it. */
  readonly #nearest: Int32Array;

  constructor({ fanouts, hashes, counts }: StoredTrie<ArrayLike<number>>) {
    const { length } = fanouts;
    this.counts = new Int32Array(counts);
    this.#hashes = new Int32Array(hashes);
    const [firsts, nearest] = [
      this.#firsts = new Int32Array(length + 2),
      this.#nearest = new Int32Array(length),
    ];
    firsts[length + 1] = length;
    for (let node = length - 1; node >= ROOT; node--) {
      const end = firsts[node + 2], first = firsts[node + 1] = node === ROOT ? 0 : end - fanouts[node];
      for (let place = first, child = first; place < end; place++) {
        while (child < end && placeOf(hashes[child], first, end) < place) child++;
        nearest[place] = child;
      }
    }
  }

  /** The children of a node are those from here up to the first of the next node. */
  firstChild(parent: number): number {
    return this.#firsts[parent + 1];
  }

  /** The node that has one more word than `parent`, or -1. */
  child(parent: number, word: number): number {
    const first = this.#firsts[parent + 1], end = this.#firsts[parent + 2];
    if (first === end) return -1;
    const hash = hashOf(parent, word), hashes = this.#hashes;
    for (let node = this.#nearest[placeOf(hash, first, end)]; node < end; node++) {
      if (hashes[node] >= hash) return hashes[node] === hash ? node : -1;
    }
    return -1;
  }
}

function placeOf(hash: number, first: number, end: number): number {
  return first + (hash / HASHES * (end - first) | 0);
}
