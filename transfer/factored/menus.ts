// The answers that training has shown for a word, a category or a feature. Only those are offered.
import * as v from "valibot";

/** Menus as they are stored: each key with its answers, commonest first. */
export const StoredMenus = v.array(v.tuple([v.string(), v.array(v.string())]));

/** Lists of answers by key, commonest first. */
export type Menus = ReadonlyMap<string, readonly string[]>;

/** Counts answers under keys. */
export class MenuCounts {
  readonly #counts = new Map<string, Map<string, number>>();

  /** Counts one answer under each of the keys. */
  add(answer: string, ...keys: MenuKey[]): void {
    for (const [key] of keys) {
      const counts = this.#counts.get(key) ?? this.#counts.set(key, new Map()).get(key)!;
      counts.set(answer, (counts.get(answer) ?? 0) + 1);
    }
  }

  /** The answers so far. */
  menus(): Map<string, string[]> {
    return new Map(
      [...this.#counts].map(([key, counts]) => [
        key,
        [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!),
      ]),
    );
  }
}

/** Where to look answers up, and how many of the commonest to take there. */
export type MenuKey = readonly [key: string, most: number];

/** The commonest answers under each key, each once. */
export function offer(menus: Menus, ...keys: MenuKey[]): Set<string> {
  const answers = new Set<string>();
  for (const [key, most] of keys) {
    const menu = menus.get(key) ?? [];
    for (let i = 0; i < menu.length && i < most; i++) answers.add(menu[i]);
  }
  return answers;
}

/** The menus of a `later` count, and after their answers those that only an `earlier` one has. */
export function mergeMenus(later: Menus, earlier: Menus = new Map()): Menus {
  const merged = new Map(later);
  for (const [key, answers] of earlier) merged.set(key, [...new Set([...later.get(key) ?? [], ...answers])]);
  return merged;
}
