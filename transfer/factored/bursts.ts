// A corpus is mostly in the order of its documents or translators, and each of these repeats its own choices. A word
// that is used over and over in one stretch would learn that stretch's translation, against that of all the others.
import { countEach } from "../../text/counting.ts";
import { append } from "../../grammar/collections.ts";
import type { Source } from "./source.ts";

/** How many sentences make a stretch. */
const STRETCH = 100;
/** A stretch may give this many times as many uses of a word as the median of those that have it. */
const MOST_OVER_MEDIAN = 1.5;

/** Gives a test of whether a use of a word is surplus. Ask it of each use once: it passes an evenly spaced sample. */
export function burstFilter(sources: readonly Source[]): (sentence: number, word: string) => boolean {
  const stretches: Map<string, number>[] = [];
  const counts = new Map<string, number[]>();
  for (let first = 0; first < sources.length; first += STRETCH) {
    const words = sources.slice(first, first + STRETCH).flatMap(({ nodes }) => nodes.map(({ word }) => word));
    stretches.push(countEach(words));
    for (const [word, count] of stretches.at(-1)!) append(counts, word, count);
  }
  for (const each of counts.values()) each.sort((a, b) => a - b);
  const credits = new Map<string, number>();
  return (sentence, word) => {
    const each = counts.get(word)!;
    const share = MOST_OVER_MEDIAN * each[each.length >> 1] /
      stretches[Math.floor(sentence / STRETCH)].get(word)!;
    const credit = (credits.get(word) ?? 0.5) + Math.min(1, share);
    credits.set(word, credit % 1);
    return credit < 1;
  };
}
