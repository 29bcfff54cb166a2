// Words for scripts without spaces: letters that keep each other's company are joined, round after round.
import { countEach } from "../../text/counting.ts";

const ROUNDS = 4;
/** Two units must meet so often, and so many times as often as they would by chance. */
const LEAST_COUNT = 4;
const LEAST_ODDS = 6;
/** Two units are joined if their meetings are this share of their occurrences, by the geometric mean. */
const LEAST_ATTRACTION = 0.12;

/** Two neighbours with a space between them, and how strongly they attract each other. */
export type Joins = ReadonlyMap<string, number>;

/** Learns which neighbours to join in each round from runs of unspaced letters. */
export function learnJoins(runs: readonly string[]): Joins[] {
  const rounds: Joins[] = [];
  let units = runs.map(lettersOf);
  while (runs.length > 0 && rounds.length < ROUNDS) {
    const all = units.flat();
    const alone = countEach(all);
    const together = countEach(units.flatMap((run) => run.slice(1).map((unit, i) => `${run[i]} ${unit}`)));
    const joins = new Map<string, number>();
    for (const [pair, count] of together) {
      const [left, right] = pair.split(" ");
      const product = alone.get(left)! * alone.get(right)!;
      const attraction = count / Math.sqrt(product);
      if (
        count >= Math.max(leastCountOf(left.at(-1)! + right[0]), LEAST_ODDS * product / all.length) &&
        attraction >= LEAST_ATTRACTION
      ) {
        joins.set(pair, Math.round(100 * attraction));
      }
    }
    rounds.push(joins);
    units = units.map((run) => joined(run, joins));
  }
  return rounds;
}

/** How often two letters must meet. Scripts that spell whole words need once, and a word starts where one of them does. */
function leastCountOf(letters: string): number {
  if (/^(?:\p{scx=Katakana}{2}|\p{sc=Han}{2})$/u.test(letters)) return 1;
  return /\p{scx=Katakana}|\p{sc=Han}$/u.test(letters) ? Infinity : LEAST_COUNT;
}

/** A run of unspaced letters as words. */
export function chunksOf(run: string, rounds: readonly Joins[]): string[] {
  return rounds.reduce(joined, lettersOf(run));
}

function lettersOf(run: string): string[] {
  return run.match(/\P{M}\p{M}*/gu) ?? [];
}

/** Joins each two neighbours, unless the second is drawn more strongly to the one after it. */
function joined(units: string[], joins: Joins): string[] {
  const attraction = (at: number) => joins.get(`${units[at]} ${units[at + 1]}`) ?? 0;
  const result: string[] = [];
  for (let at = 0; at < units.length; at++) {
    const joinsNext = attraction(at) > 0 && attraction(at) >= attraction(at + 1);
    result.push(joinsNext ? units[at] + units[++at] : units[at]);
  }
  return result;
}
