// The containers that charts are made of, and their lazy results.

/** Adds `value` to the list that `map` keeps under `key`. */
export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

/** A priority queue. `order` is negative when its first argument should come out first. */
export class Heap<T> {
  readonly #items: T[] = [];

  constructor(private readonly order: (a: T, b: T) => number) {}

  push(item: T): void {
    const items = this.#items;
    let at = items.length;
    for (; at > 0 && this.order(item, items[(at - 1) >> 1]) < 0; at = (at - 1) >> 1) {
      items[at] = items[(at - 1) >> 1];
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
