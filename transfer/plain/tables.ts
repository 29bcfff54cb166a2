// All that the translator counts in aligned pairs: linked words, phrases and their translations, and n-grams.
import { countNgrams } from "../../nets/ngram_model.ts";
import { PairCounts } from "../../nets/pair_index.ts";
import { countEach } from "../../text/counting.ts";
import type { Links } from "./alignment/align.ts";
import { NO_WORD, type Sides, UNKNOWN_WORD } from "./words.ts";

/** The most words that a phrase has on each side. */
export const LONGEST_PHRASE = { source: 5, target: 6 };
const LONGEST_GRAM = 4;
/** The parent of a phrase of one word. */
export const NO_PHRASE = -1;
/** A phrase pair's origins are the digits of one number, in this base. */
const ORIGIN_BASE = 8;

/** A pair as numbered words, with its links. */
export interface AlignedPair extends Sides<number[]> {
  links: Links;
  /** The plural form that it is an example of. */
  form?: number;
}

/**
 * `links` counts linked source and target words, and `origins` each target word with the one source word that it comes
 * from. `sourcePhrases` and `targetPhrases` are tries, and `phrases` counts their nodes as translations of each other.
 */
export interface Tables
  extends
    Record<"links" | "origins" | "sourcePhrases" | "targetPhrases" | "phrases" | "targetGrams", PairCounts> {
  /** For each phrase pair, where in its source each target word comes from. See `unpackOrigins`. */
  phraseOrigins: number[];
}

/** Counts everything. `targetText` has further sentences of the target side. */
export function countTables(
  pairs: readonly AlignedPair[],
  origins: readonly number[][],
  targetText: readonly number[][] = [],
): Tables {
  const [links, originCounts] = [countLinks(pairs), new PairCounts()];
  pairs.forEach(({ source, target }, pair) =>
    target.forEach((word, j) => originCounts.count(source[origins[pair][j]], word))
  );
  const targets = [...pairs.map(({ target }) => target), ...targetText];
  const counts = countEach(targets.flat());
  const tables: Tables = {
    links,
    origins: originCounts,
    sourcePhrases: new PairCounts(),
    targetPhrases: new PairCounts(),
    phrases: new PairCounts(),
    phraseOrigins: [],
    // Where a word stood that was seen only once, an unknown one may well stand.
    targetGrams: countNgrams(
      targets,
      LONGEST_GRAM,
      (word) => counts.get(word)! > 1 ? word : UNKNOWN_WORD,
    ),
  };
  const leads: number[] = [];
  pairs.forEach((aligned, pair) => countPhrases(tables, aligned, origins[pair], leads));
  return tables;
}

/**
 * For each target word of each pair, the place of the one source word that it comes from: its strongest link. A word
 * without a link goes with the next one that has one, or with the one before if it clings to that.
 */
export function originsOf(pairs: readonly AlignedPair[], joinsLeft: (word: number) => boolean): number[][] {
  const counts = countLinks(pairs);
  const totals = counts.totals(
    counts.firsts,
    counts.firsts.reduce((most, word) => Math.max(most, word), 0) + 1,
  );
  return pairs.map(({ source, target, links }) => {
    const origins = target.map(() => -1);
    const strength = (i: number, j: number) =>
      i < 0 ? 0 : counts.countOf(source[i], target[j]) ** 2 / totals[source[i]];
    for (let at = 0; at < links.length; at += 2) {
      const [i, j] = [links[at], links[at + 1]];
      if (strength(i, j) > strength(origins[j], j)) origins[j] = i;
    }
    for (let j = 1; j < target.length; j++) {
      if (origins[j] < 0 && joinsLeft(target[j])) origins[j] = origins[j - 1];
    }
    let next = origins.findLast((origin) => origin >= 0) ?? 0;
    for (let j = target.length - 1; j >= 0; j--) next = origins[j] = origins[j] < 0 ? next : origins[j];
    return origins;
  });
}

/** The places, within its source, that the `length` target words of a phrase pair come from. */
export function unpackOrigins(packed: number, length: number): number[] {
  const origins: number[] = [];
  for (let left = packed; origins.length < length; left = left / ORIGIN_BASE | 0) {
    origins.push(left % ORIGIN_BASE);
  }
  return origins;
}

function countLinks(pairs: readonly AlignedPair[]): PairCounts {
  const counts = new PairCounts();
  for (const { source, target, links } of pairs) {
    const unlinked = { source: [...source], target: [...target] };
    for (let at = 0; at < links.length; at += 2) {
      counts.count(source[links[at]], target[links[at + 1]]);
      unlinked.source[links[at]] = unlinked.target[links[at + 1]] = NO_WORD;
    }
    for (const word of unlinked.source) if (word !== NO_WORD) counts.count(word, NO_WORD);
    for (const word of unlinked.target) if (word !== NO_WORD) counts.count(NO_WORD, word);
  }
  return counts;
}

/** Counts the pairs of phrases that no link leaves (Koehn, Och and Marcu 2003). */
function countPhrases(
  tables: Tables,
  { source, target, links }: AlignedPair,
  origins: number[],
  leads: number[],
): void {
  // The first and the last place that each word is linked to. Without a link, the first lies beyond the last.
  const [firstTargets, lastTargets] = [source.map(() => target.length), source.map(() => -1)];
  const [firstSources, lastSources] = [target.map(() => source.length), target.map(() => -1)];
  for (let at = 0; at < links.length; at += 2) {
    const i = links[at], j = links[at + 1];
    firstTargets[i] = Math.min(firstTargets[i], j);
    lastTargets[i] = Math.max(lastTargets[i], j);
    firstSources[j] = Math.min(firstSources[j], i);
    lastSources[j] = Math.max(lastSources[j], i);
  }
  const isUnlinked = (j: number) => j >= 0 && j < target.length && lastSources[j] < 0;
  const count = (start: number, end: number, left: number, right: number) => {
    const phrase = tables.phrases.count(
      countPhrase(tables.sourcePhrases, source, start, end),
      countPhrase(tables.targetPhrases, target, left, right),
    );
    let packed = 0, last = start;
    for (let j = left; j <= right; j++) if (origins[j] >= start && origins[j] <= end) last = origins[j];
    for (let j = right; j >= left; j--) {
      if (origins[j] >= start && origins[j] <= end) last = origins[j];
      packed = packed * ORIGIN_BASE + last - start;
    }
    // Boyer and Moore's vote finds the origins that most occurrences have.
    if (phrase === leads.length) leads.push(0);
    if (leads[phrase] === 0) tables.phraseOrigins[phrase] = packed;
    leads[phrase] += tables.phraseOrigins[phrase] === packed ? 1 : -1;
  };
  for (let start = 0; start < source.length; start++) {
    let low = target.length, high = -1;
    for (let end = start; end < Math.min(source.length, start + LONGEST_PHRASE.source); end++) {
      low = Math.min(low, firstTargets[end]);
      high = Math.max(high, lastTargets[end]);
      if (high < 0 || high - low >= LONGEST_PHRASE.target) continue;
      let inside = low;
      while (inside <= high && firstSources[inside] >= start && lastSources[inside] <= end) inside++;
      if (inside <= high) continue;
      // A phrase may take in the unlinked word on either side of it.
      for (let left = low - +isUnlinked(low - 1); left <= low; left++) {
        for (let right = high + +isUnlinked(high + 1); right >= high; right--) {
          if (right - left < LONGEST_PHRASE.target) count(start, end, left, right);
        }
      }
    }
  }
}

function countPhrase(trie: PairCounts, words: number[], first: number, last: number): number {
  let node = NO_PHRASE;
  for (let at = first; at < last; at++) node = trie.count(node, words[at], 0);
  return trie.count(node, words[last]);
}
