// A memory of the phrases that filled each role in training. Where one recurs, its words get a gazetteer feature to
// that role.
import { wordKey } from "../../text/words.ts";
import type { Span } from "../frame.ts";
import { CLEAR, type Seal } from "../seal.ts";
import type { Filler, Layout } from "./layout.ts";

/** A phrase as its model's seal has it, the index of a role, and how often it filled that role. */
export type PhraseCount = [phrase: string, role: number, count: number];

/** A phrase that seldom fills a role where it occurs, as "the" may once have been a title, is no gazetteer feature. */
const LEAST_SHARE = 0.1;

/** Finds known phrases in sentences. */
export class Phrases {
  /** By first word, then by length, then by phrase: how often it filled each role. */
  readonly #starts = new Map<string, Map<string, Map<number, number>>[]>();

  constructor(counts: readonly PhraseCount[], private readonly seal: Seal = CLEAR) {
    for (const [phrase, role, count] of counts) {
      const { 0: first, length } = phrase.split(" ");
      if (!this.#starts.has(first)) this.#starts.set(first, []);
      const phrases = this.#starts.get(first)![length] ??= new Map();
      const roles = phrases.get(phrase) ?? new Map<number, number>();
      phrases.set(phrase, roles.set(role, (roles.get(role) ?? 0) + count));
    }
  }

  /** Calls `visit` for each known phrase among `keys`, with how often it filled each role. */
  find(keys: readonly string[], visit: (span: Span, counts: Map<number, number>) => void): void {
    keys.forEach((key, start) =>
      this.#starts.get(this.seal.key(key))?.forEach((phrases, length) => {
        const end = start + length;
        const counts = end <= keys.length && phrases.get(this.seal.phrase(keys.slice(start, end)));
        if (counts) visit({ start, end }, counts);
      })
    );
  }
}

/** Counts the fillers of a corpus. */
export function countPhrases(layouts: readonly Layout[], roleOf: (filler: Filler) => number): PhraseCount[] {
  const keyed = layouts.map(({ words }) => words.map(wordKey));
  const uses = layouts.flatMap(({ fillers }, i) =>
    fillers.map((
      filler,
    ): PhraseCount => [keyed[i].slice(filler.start, filler.end).join(" "), roleOf(filler), 1])
  );
  const all = new Phrases(uses);
  // How often each phrase occurs at all, as a filler or not. Its map of counts identifies it.
  const seen = new Map<Map<number, number>, { phrase: string; times: number }>();
  for (const keys of keyed) {
    all.find(keys, ({ start, end }, counts) => {
      if (!seen.has(counts)) seen.set(counts, { phrase: keys.slice(start, end).join(" "), times: 0 });
      seen.get(counts)!.times++;
    });
  }
  return [...seen].flatMap(([counts, { phrase, times }]) =>
    [...counts].filter(([, count]) => count >= LEAST_SHARE * times)
      .map(([role, count]): PhraseCount => [phrase, role, count])
  );
}
