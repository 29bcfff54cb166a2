import type { Graph } from "./term.ts";

/** Entries with one hash are a linked list. This is no literal for the reason that `termsOf` gives in cell.ts. */
class Entry<V> {
  constructor(readonly graph: Graph, readonly use: number, readonly value: V, readonly next?: Entry<V>) {}
}

/** A map whose keys are graphs, each with a number that tells apart uses of one graph. */
export class GraphMap<V> {
  readonly #slots = new Map<number, Entry<V>>();

  /** The value for a key, which `create` makes the first time. */
  obtain(graph: Graph, use: number, create: () => V): V {
    const hash = (graph.hash + use) & 0x3fffffff;
    for (let entry = this.#slots.get(hash); entry; entry = entry.next) {
      if (entry.use === use && entry.graph.equals(graph)) return entry.value;
    }
    const value = create();
    this.#slots.set(hash, new Entry(graph, use, value, this.#slots.get(hash)));
    return value;
  }
}
