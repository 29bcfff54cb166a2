// Counted sequences of words, for look-up alone. A node has a hash of its last word and its parent in place of that
// word, and nodes are in the order of their hashes, so neither the sequences nor their order can be read off.
import { hashOn } from "./hashing.ts";
import { PairIndex } from "./pair_index.ts";

/** The parent of the sequences of one word. */
export const ROOT = -1;

/** A float holds a hash of 24 bits exactly. */
const HASH_MASK = 2 ** 24 - 1;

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
  for (let parent = ROOT; parent < nodes.length; parent++) {
    const children: { node: number; hash: number }[] = [];
    for (let node = lastChild[(nodes[parent] ?? ROOT) + 1]; node !== ROOT; node = sibling[node + 1]) {
      children.push({ node, hash: hashOf(parent, renumbered(seconds[node])) });
    }
    if (parent !== ROOT) trie.fanouts.push(children.length);
    for (const { node, hash } of children.sort((a, b) => a.hash - b.hash)) {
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
  /** The parent of each node. */
  readonly parents: Int32Array;
  /** The count of each node. */
  readonly counts: Int32Array;
  readonly #nodes: PairIndex;

  constructor({ fanouts, hashes, counts }: StoredTrie<ArrayLike<number>>) {
    this.parents = new Int32Array(fanouts.length).fill(ROOT);
    for (let node = fanouts.length - 1, end = fanouts.length; node >= 0; end -= fanouts[node--]) {
      if (fanouts[node] > 0) this.parents.fill(node, end - fanouts[node], end);
    }
    this.counts = Int32Array.from(counts);
    this.#nodes = new PairIndex(this.parents, hashes);
  }

  /** The node that has one more word than `parent`, or -1. */
  child(parent: number, word: number): number {
    return this.#nodes.indexOf(parent, hashOf(parent, word));
  }
}
