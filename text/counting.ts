// Counting equal items.

/** How often each item occurs, in the order in which they first come. */
export function countEach<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** Each item once, the commonest first. Of two that tie, the earlier comes first. */
export function commonestFirst<Item>(items: Iterable<Item>): Item[] {
  return [...countEach(items)].sort(([, a], [, b]) => b - a).map(([item]) => item);
}

/** The item that occurs most often, the earliest on a tie. */
export function commonest<Item>(items: Iterable<Item>): Item | undefined {
  return commonestFirst(items)[0];
}

/** A number with so many decimals. What rounds to zero loses its sign. */
export function fixed(value: number, digits: number): string {
  return Number(value.toFixed(digits)).toFixed(digits);
}
