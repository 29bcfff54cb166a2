// The answers that training has shown for a word, a category or a feature. Only those are offered.
import * as v from "npm:valibot@1.6.0";

/** A key met this often has shown about all the answers that it has. */
const FAMILIAR = 50;

const Menu = v.object({ cases: v.number(), answers: v.pipe(v.array(v.string()), v.nonEmpty()) });

/** Menus as they are stored. */
export const StoredMenus = v.array(v.tuple([v.string(), Menu]));

/** For each key, how often it was met and its answers, commonest first. */
export type Menus = ReadonlyMap<string, v.InferOutput<typeof Menu>>;

/** Where to look answers up, how many of the commonest to take, and the least share of cases that one needs. */
export type MenuKey = readonly [key: string, most: number, leastShare?: number];

/** Counts answers under keys. */
export class MenuCounts {
  readonly #counts = new Map<string, { counts: Map<string, number>; leastShare: number }>();

  /** Counts one answer under each of the keys. */
  add(answer: string, ...keys: MenuKey[]): void {
    for (const [key, , leastShare = 0] of keys) {
      const { counts } = this.#counts.get(key) ??
        this.#counts.set(key, { counts: new Map(), leastShare }).get(key)!;
      counts.set(answer, (counts.get(answer) ?? 0) + 1);
    }
  }

  /** The answers so far, and after them those that only the `earlier` menus have. */
  menus(earlier: Menus = new Map()): Menus {
    const menus = new Map(earlier);
    for (const [key, { counts, leastShare }] of this.#counts) {
      const cases = [...counts.values()].reduce((sum, count) => sum + count);
      const answers = [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!)
        .filter((answer, rank) => rank === 0 || counts.get(answer)! >= leastShare * cases);
      menus.set(key, { cases, answers: [...new Set([...answers, ...earlier.get(key)?.answers ?? []])] });
    }
    return menus;
  }
}

/** How often a key was met. */
export function casesOf(menus: Menus, [key]: MenuKey): number {
  return menus.get(key)?.cases ?? 0;
}

/** Whether a key was met so often that nothing beyond its own menu need be offered. */
export function isFamiliar(menus: Menus, key: MenuKey): boolean {
  return casesOf(menus, key) >= FAMILIAR;
}

/** The commonest answers under each key, from the most specific key to the first familiar one. */
export function offer(menus: Menus, ...keys: MenuKey[]): Set<string> {
  const offered = new Set<string>();
  for (const [key, most] of keys) {
    const menu = menus.get(key);
    if (!menu) continue;
    for (let i = 0; i < menu.answers.length && i < most; i++) offered.add(menu.answers[i]);
    if (menu.cases >= FAMILIAR) break;
  }
  return offered;
}
