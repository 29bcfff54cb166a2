// Which source node a target node without a counterpart comes with: its parent's, or one of its children's.
// The "day" of "Monday day" heads its phrase, but it is "Monday" that calls for it, not the verb above.
import type { FlatTree } from "./flat_tree.ts";
import type { LinkCounts } from "./link_counts.ts";

const ROUNDS = 4;
/** Before any evidence, how likely a child's source node is beside the parent's. */
const CHILD_ODDS = 0.5;
/** Added to a pair's count and to its source word's, so that a rare word does not gather all that stands near it. */
const [PAIR_PRIOR, WORD_PRIOR] = [0.1, 20];

/** The probability of each source node that a target node may come with. */
type Shares = Map<number, number>;

/**
 * For each node of each target, its counterpart or else the source node whose word most often brings its head along.
 * That is learned by expectation-maximisation, with each node left out of the counts that judge it.
 */
export function findAnchors(
  targets: readonly FlatTree[],
  counterparts: readonly number[][],
  { cells, joint, columns: [sourceWords] }: LinkCounts,
): number[][] {
  const anchors = counterparts.map((row) => [...row]);
  const beliefs = targets.map((): Shares[] => []);
  let counts = new Float64Array(joint.length);
  for (let round = 1; round <= ROUNDS; round++) {
    const next = new Float64Array(joint.length);
    targets.forEach(({ parents }, sentence) => {
      const words = sourceWords.values[sentence];
      counterparts[sentence].forEach((counterpart, node) => {
        const pairWith = (source: number) => cells[sentence][node * words.length + source];
        if (counterpart >= 0) return next[pairWith(counterpart)]++;
        const odds = candidates(parents, counterparts[sentence], anchors[sentence], node);
        for (const [source, prior] of round > 1 ? odds : []) {
          const others = counts[pairWith(source)] - (beliefs[sentence][node].get(source) ?? 0);
          odds.set(source, prior * (others + PAIR_PRIOR) / (sourceWords.counts[words[source]] + WORD_PRIOR));
        }
        const shares = beliefs[sentence][node] = normalised(odds);
        for (const [source, share] of shares) next[pairWith(source)] += share;
        anchors[sentence][node] = [...shares].reduce((best, other) => other[1] > best[1] ? other : best)[0];
      });
    });
    counts = next;
  }
  return anchors;
}

/** The prior odds of each source node. Above the root stands the source's root. */
function candidates(parents: number[], counterparts: number[], anchors: number[], node: number): Shares {
  const odds = new Map([[anchors[parents[node]] ?? 0, 1]]);
  // A node's descendants follow it without a gap.
  for (let below = node + 1; parents[below] >= node; below++) {
    const source = counterparts[below];
    if (parents[below] === node && source >= 0 && !odds.has(source)) odds.set(source, CHILD_ODDS);
  }
  return odds;
}

function normalised(odds: Shares): Shares {
  const total = [...odds.values()].reduce((sum, each) => sum + each);
  return new Map([...odds].map(([source, each]) => [source, each / total]));
}
