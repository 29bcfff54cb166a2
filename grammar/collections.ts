// The containers that charts are made of, and their lazy results.

/** Adds `value` to the list that `map` keeps under `key`. */
export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

/** The index of an item in a list, at whose end it is put if it is not there yet. */
export function numberIn<T>(list: T[], item: T): number {
  const index = list.indexOf(item);
  return index >= 0 ? index : list.push(item) - 1;
}

/** A priority queue. `order` is negative when its first argument should come out first. */
export class Heap<T> {
  readonly #items: T[] = [];

  constructor(private readonly order: (a: T, b: T) => number) {}

  push(item: T): void {
    const items = this.#items;
    let at = items.length;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (!(this.order(item, items[parent]) < 0)) break;
      items[at] = items[parent];
      at = parent;
    }
    items[at] = item;
  }

  pop(): T | undefined {
    const items = this.#items;
    if (items.length <= 1) return items.pop();
    const first = items[0];
    const last = items.pop()!;
    let at = 0;
    for (let child = 1; child < items.length; child = 2 * at + 1) {
      if (child + 1 < items.length && this.order(items[child + 1], items[child]) < 0) child++;
      if (this.order(items[child], last) >= 0) break;
      items[at] = items[child];
      at = child;
    }
    items[at] = last;
    return first;
  }
}

/** The first `limit` items, without asking for one more. */
export function* take<T>(items: Iterable<T>, limit: number): Generator<T> {
  if (limit <= 0) return;
  for (const item of items) {
    yield item;
    if (--limit === 0) return;
  }
}
