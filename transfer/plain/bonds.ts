// Words of the two sides that always come together though they are not linked, as "cannot" and "nicht" may, since a word
// is given one partner where it has two. This is how a negation is kept in languages that have no list of them.
import { PairCounts } from "../../nets/pair_index.ts";
import { countEach } from "../../text/counting.ts";
import { FIRST_WORDS, type Sides } from "./words.ts";

/** The two must meet in so many pairs, and in this share of those that have the source word, and the other in no further pair. */
const LEAST = { pairs: 10, share: 0.95 };

/** The bonded words of some pairs. `linksOf` tells how often two words were linked. */
export function bondsOf(
  pairs: readonly Sides<number[]>[],
  linksOf: (source: number, target: number) => number,
): Sides<number[]> {
  const [sources, targets] = (["source", "target"] as const).map((side) =>
    pairs.map((pair) => [...new Set(pair[side])])
  );
  const [ofSource, ofTarget] = [sources, targets].map((own) => countEach(own.flat()));
  const together = new PairCounts();
  sources.forEach((words, at) => {
    for (const source of words) {
      const count = ofSource.get(source)!;
      // What nearly every pair has goes with whatever else they all have.
      if (source < FIRST_WORDS.length || count < LEAST.pairs || count > LEAST.share * pairs.length) continue;
      for (const target of targets[at]) {
        if (Math.abs(ofTarget.get(target)! - count) <= (1 - LEAST.share) * count) {
          together.count(source, target);
        }
      }
    }
  });
  const bonds = together.counts.flatMap((count, at) => {
    const [source, target] = [together.firsts[at], together.seconds[at]];
    const isBond = count >= LEAST.share * ofSource.get(source)! && count === ofTarget.get(target);
    return isBond && linksOf(source, target) < LEAST.share * count ? [[source, target]] : [];
  }).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return { source: bonds.map(([source]) => source), target: bonds.map(([, target]) => target) };
}
