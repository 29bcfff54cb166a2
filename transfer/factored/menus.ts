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
  add(answer: string, ...keys: string[]): void {
    for (const key of keys) {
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

/** The `most` commonest answers under each key, each once. */
export function offer(menus: Menus, most: number, ...keys: string[]): Set<string> {
  const answers = new Set<string>();
  for (const key of keys) {
    const menu = menus.get(key) ?? [];
    for (let i = 0; i < menu.length && i < most; i++) answers.add(menu[i]);
  }
  return answers;
}
