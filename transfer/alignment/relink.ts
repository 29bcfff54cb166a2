// Mends an alignment by how words go together over the whole corpus.
//
// The aligner trusts roles and shape, so where two languages differ in just those, it links the wrong words: in
// "like to come" and "gerne kommen" both roots look alike. But "like" and "gerne" only ever occur together.
import { append } from "../../grammar/collections.ts";
import { countEach } from "../../text/counting.ts";

/** A link is moved to a word that has none only if it is this strong, and this much stronger than it was. */
const [STRONG, STRONGER] = [0.6, 0.3];

/** A word is all but always translated if it has this many cases, and a link in this share of them. */
const [FREQUENT, ALWAYS] = [10, 0.9];

/** The heads of one pair, and for each target head the source head that it is linked to. */
export interface LinkedWords {
  sources: readonly string[];
  targets: readonly string[];
  anchors: number[];
  /** Each target head's parent; -1 for the root. */
  parents: readonly number[];
  /** The same for each source head. */
  sourceParents: readonly number[];
}

/** Moves and swaps `anchors` in place, wherever that makes each link concerned stronger. */
export function relink(pairs: readonly LinkedWords[]): void {
  const dice = diceOf(pairs);
  const translated = alwaysTranslated(pairs);
  for (const { sources, targets, anchors, parents, sourceParents } of pairs) {
    const strength = (target: number, source: number) => dice(sources[source], targets[target]);
    for (const a of targets.keys()) {
      for (const b of targets.keys()) {
        const isCrossed = strength(a, anchors[b]) > Math.max(STRONG, strength(a, anchors[a])) &&
          strength(b, anchors[a]) > Math.max(STRONG, strength(b, anchors[b]));
        if (isCrossed) [anchors[a], anchors[b]] = [anchors[b], anchors[a]];
      }
    }
    for (const source of sources.keys()) {
      if (anchors.includes(source)) continue;
      const isSpare = (target: number) =>
        anchors.indexOf(anchors[target]) !== anchors.lastIndexOf(anchors[target]);
      const gains = targets.map((_, target) =>
        isSpare(target) && strength(target, source) >= STRONG
          ? strength(target, source) - strength(target, anchors[target])
          : 0
      );
      const most = Math.max(...gains);
      if (most >= STRONGER) anchors[gains.indexOf(most)] = source;
      else if (translated.has(sources[source])) {
        // It has a rare translation here, as "nicht" has in "no": the spare word that its partner needs least.
        const [spare] = [...targets.keys()].filter(isSpare)
          .sort((a, b) => strength(a, anchors[a]) - strength(b, anchors[b]));
        if (spare !== undefined) anchors[spare] = source;
      }
    }
    // One word does not give the same word twice: one comes with its parent, as "dem" does in "im Mai". It is the one
    // that does not hang where the source word does, or else the deeper.
    const depthOf = (target: number): number => target < 0 ? 0 : 1 + depthOf(parents[target]);
    const isInPlace = (target: number) => anchors[parents[target]] === sourceParents[anchors[target]];
    targets.forEach((head, target) => {
      const twin = targets.findIndex((other, i) =>
        i !== target && other === head && anchors[i] === anchors[target]
      );
      if (twin < 0 || parents[target] < 0) return;
      const worse = +isInPlace(twin) - +isInPlace(target) || depthOf(target) - depthOf(twin);
      if (worse > 0) anchors[target] = anchors[parents[target]];
    });
  }
}

function alwaysTranslated(pairs: readonly LinkedWords[]): Set<string> {
  const cases = countEach(pairs.flatMap(({ sources }) => sources));
  const linked = countEach(
    pairs.flatMap(({ sources, anchors }) => sources.filter((_, at) => anchors.includes(at))),
  );
  return new Set(
    [...linked].filter(([word, count]) => count >= Math.max(FREQUENT, ALWAYS * cases.get(word)!)).map((
      [word],
    ) => word),
  );
}

/** Dice's coefficient of the pairs in which a source word stands and those in which a target word does. */
function diceOf(pairs: readonly LinkedWords[]): (source: string, target: string) => number {
  const [ofSource, ofTarget] = [new Map<string, number[]>(), new Map<string, number[]>()];
  pairs.forEach(({ sources, targets }, pair) => {
    for (const word of new Set(sources)) append(ofSource, word, pair);
    for (const word of new Set(targets)) append(ofTarget, word, pair);
  });
  const known = new Map<string, number>();
  return (source, target) => {
    const key = `${source}\t${target}`;
    if (!known.has(key)) {
      const [left, right] = [ofSource.get(source)!, ofTarget.get(target)!];
      const shared = left.length < right.length
        ? left.filter((pair) => pairs[pair].targets.includes(target))
        : right.filter((pair) => pairs[pair].sources.includes(source));
      known.set(key, 2 * shared.length / (left.length + right.length));
    }
    return known.get(key)!;
  };
}
