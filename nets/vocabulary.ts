/** Numbers a set of strings from 0, in the order in which they were first added. */
export class Vocabulary {
  readonly #indices = new Map<string, number>();
  readonly #items: string[] = [];

  /** Starts with `items`, each once. */
  constructor(items: Iterable<string> = []) {
    for (const item of items) this.add(item);
  }

  /** The strings, by index. */
  get items(): readonly string[] {
    return this.#items;
  }

  /** How many strings there are. */
  get size(): number {
    return this.#items.length;
  }

  /** The index of `item`, which is added if it is new. */
  add(item: string): number {
    let index = this.#indices.get(item);
    if (index === undefined) this.#indices.set(item, index = this.#items.push(item) - 1);
    return index;
  }

  /** The index of `item`, or -1. */
  indexOf(item: string): number {
    return this.#indices.get(item) ?? -1;
  }
}
