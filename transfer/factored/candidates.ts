// The answers that training has shown for a word, a category or a feature. Only those are offered.
import * as v from "npm:valibot@1.6.0";

/** A key met this often has shown about all the answers that it has. */
const FAMILIAR = 50;
const MOST_RECALLED = 5000;

const CandidateList = v.object({ cases: v.number(), answers: v.pipe(v.array(v.string()), v.nonEmpty()) });

/** How often a key was met and its answers, commonest first. */
export type CandidateList = v.InferOutput<typeof CandidateList>;

/** Candidates as they are stored. */
export const StoredCandidates = v.array(v.tuple([v.string(), CandidateList]));

/** The list of each key. */
export type Candidates = ReadonlyMap<string, CandidateList>;

/** Where to look answers up, how many of the commonest to take, and the least share of cases that one needs. */
export type CandidateKey = readonly [key: string, most: number, leastShare?: number];

/** Counts answers under keys. */
export class CandidateCounts {
  readonly #counts = new Map<string, { counts: Map<string, number>; leastShare: number }>();

  /** Counts one answer under each of the keys. */
  add(answer: string, ...keys: CandidateKey[]): void {
    for (const [key, , leastShare = 0] of keys) {
      const { counts } = this.#counts.get(key) ??
        this.#counts.set(key, { counts: new Map(), leastShare }).get(key)!;
      counts.set(answer, (counts.get(answer) ?? 0) + 1);
    }
  }

  /** The answers so far, and after them those that only the `earlier` candidates have. */
  candidates(earlier: Candidates = new Map()): Candidates {
    const candidates = new Map(earlier);
    for (const [key, { counts, leastShare }] of this.#counts) {
      const cases = [...counts.values()].reduce((sum, count) => sum + count);
      const answers = [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!)
        .filter((answer, rank) => rank === 0 || counts.get(answer)! >= leastShare * cases);
      candidates.set(key, { cases, answers: [...new Set([...answers, ...earlier.get(key)?.answers ?? []])] });
    }
    return candidates;
  }
}

const recalled = new WeakMap<Candidates, Map<string, unknown>>();

/** What `work` makes of the candidates. It is remembered under `key`, for the first few thousand keys. */
export function recall<Result>(candidates: Candidates, key: string, work: () => Result): Result {
  const results = recalled.get(candidates) ?? recalled.set(candidates, new Map()).get(candidates)!;
  const known = results.get(key) as Result | undefined;
  if (known) return known;
  const result = work();
  if (results.size < MOST_RECALLED) results.set(key, result);
  return result;
}

/** How often a key was met. */
export function casesOf(candidates: Candidates, [key]: CandidateKey): number {
  return candidates.get(key)?.cases ?? 0;
}

/** Whether a key was met so often that nothing beyond its own candidates need be offered. */
export function isFamiliar(candidates: Candidates, key: CandidateKey): boolean {
  return casesOf(candidates, key) >= FAMILIAR;
}

/** The commonest answers under each key, from the most specific key to the first familiar one. */
export function offer(candidates: Candidates, ...keys: CandidateKey[]): Set<string> {
  const offered = new Set<string>();
  for (const [key, most] of keys) {
    const list = candidates.get(key);
    if (!list) continue;
    for (let i = 0; i < list.answers.length && i < most; i++) offered.add(list.answers[i]);
    if (list.cases >= FAMILIAR) break;
  }
  return offered;
}
