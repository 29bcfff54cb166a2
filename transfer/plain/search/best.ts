// The best distinct translations among all that a search's paths and their rivals make up.
import type { Path } from "./beam.ts";

/** A translation, as the last phrase of each of its paths. */
export interface Derivation {
  score: number;
  steps: Path[];
}

interface Tail {
  score: number;
  /** Tells one sequence of words from another. */
  hash: number;
  last: Path | undefined;
  before: Tail | undefined;
}

/** The distinct ways to reach a path, best first. Each is found only when it is asked for (Huang and Chiang 2005). */
class Ranking {
  readonly #found: Tail[] = [];
  /** For each of the ways that are merged: how many of its tails have been taken, and the next. */
  readonly #taken: number[];
  readonly #next: (Tail | undefined)[];
  /** The way whose next tail was taken last, and has yet to be replaced. */
  #last = -1;

  constructor(
    ways: readonly Path[],
    private readonly tailOf: (way: number, nth: number) => Tail | undefined,
  ) {
    this.#taken = ways.map(() => 0);
    this.#next = ways.map((_, way) => tailOf(way, 0));
  }

  nth(nth: number): Tail | undefined {
    const found = this.#found, next = this.#next;
    while (found.length <= nth) {
      if (this.#last >= 0) next[this.#last] = this.tailOf(this.#last, ++this.#taken[this.#last]);
      let best: Tail | undefined;
      this.#last = -1;
      for (let way = 0; way < next.length; way++) {
        const tail = next[way];
        if (tail && (!best || tail.score > best.score)) {
          best = tail;
          this.#last = way;
        }
      }
      if (!best) return undefined;
      const { hash } = best;
      if (!found.some((other) => other.hash === hash)) found.push(best);
    }
    return found[nth];
  }
}

const NO_WORDS: Tail = { score: 0, hash: 0, last: undefined, before: undefined };

/** Up to `most` translations, best first. */
export function bestDerivations(ends: readonly Path[], most: number): Derivation[] {
  const rankings = new Map<Path, Ranking>();
  const tailOf = (path: Path, nth: number): Tail | undefined => {
    if (!path.parent) return nth === 0 ? NO_WORDS : undefined;
    let ranking = rankings.get(path);
    if (!ranking) {
      const ways = [path, ...path.rivals];
      ranking = new Ranking(ways, (way, nth) => extended(tailOf(ways[way].parent!, nth), ways[way]));
      rankings.set(path, ranking);
    }
    return nth < most ? ranking.nth(nth) : undefined;
  };
  const all = new Ranking(ends, (way, nth) => tailOf(ends[way], nth));
  const derivations: Derivation[] = [];
  for (let tail; derivations.length < most && (tail = all.nth(derivations.length));) {
    const steps: Path[] = [];
    for (let at = tail; at.last; at = at.before!) steps.push(at.last);
    derivations.push({ score: tail.score, steps: steps.reverse() });
  }
  return derivations;
}

function extended(before: Tail | undefined, last: Path): Tail | undefined {
  if (!before) return undefined;
  const option = last.option!, { words } = option.entry;
  let { hash } = before;
  for (let at = 0; at < words.length; at++) {
    // Copies share a word, and differ in where they come from.
    hash =
      Math.imul(hash, 0x9e3779b1) + words[at] + (option.tokens[at].text ? option.originOf(at) << 20 : 0) | 0;
  }
  return { score: before.score + last.score - last.parent!.score, hash, last, before };
}
