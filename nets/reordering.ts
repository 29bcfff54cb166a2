// Training numbers things as it meets them, so its lists begin with its first sentences. An export puts them in order.
import { Matrix } from "../blas/matrix.ts";

/** Compares texts by their code units, which is the same in every locale. */
export function compareTexts(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** The places of some texts in their sorted order, but with the first `fixed` ones where they are. */
export function sortedOrder(texts: readonly string[], fixed = 0): number[] {
  const places = [...texts.keys()];
  return places.slice(0, fixed).concat(places.slice(fixed).sort((a, b) => compareTexts(texts[a], texts[b])));
}

/** For each old place, where an `order` of them puts it. */
export function newPlaces(order: readonly number[]): Int32Array {
  const places = new Int32Array(order.length);
  order.forEach((old, place) => places[old] = place);
  return places;
}

/** The rows of a matrix, in an `order` of their places. */
export function reorderedRows(matrix: Matrix, order: readonly number[]): Matrix {
  const result = new Matrix(order.length, matrix.columns);
  order.forEach((old, row) => result.row(row).set(matrix.row(old)));
  return result;
}

/**
 * Sorts items by their keys, except that those which share a key stay in the order that they have. So whatever looks
 * items up by a key breaks its ties as before.
 */
export function sortedApartFromRivals<Item>(
  items: readonly Item[],
  keysOf: (item: Item) => string[],
): Item[] {
  const keys = items.map(keysOf);
  const holders = new Map<string, number[]>();
  keys.forEach((own, item) => own.forEach((key) => holders.get(key)?.push(item) ?? holders.set(key, [item])));
  const sorted: Item[] = [];
  const isPlaced = new Uint8Array(items.length);
  for (const first of [...holders.keys()].sort()) {
    const [linked, rivals] = [new Set([first]), [] as number[]];
    for (const key of linked) {
      for (const item of holders.get(key)!) {
        if (isPlaced[item]) continue;
        isPlaced[item] = 1;
        rivals.push(item);
        for (const other of keys[item]) linked.add(other);
      }
    }
    for (const item of rivals.sort((a, b) => a - b)) sorted.push(items[item]);
  }
  return sorted;
}
