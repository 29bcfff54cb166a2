import type { Graph } from "./term.ts";

/** A map whose keys are graphs, each with a number that tells apart uses of one graph. */
export class GraphMap<V> {
  readonly #slots = new Map<number, { graph: Graph; use: number; value: V }[]>();

  /** The value for a key, which `create` makes the first time. */
  obtain(graph: Graph, use: number, create: () => V): V {
    const hash = (graph.hash + use) & 0x3fffffff;
    const slot = this.#slots.get(hash);
    if (slot) {
      for (const entry of slot) if (entry.use === use && entry.graph.equals(graph)) return entry.value;
    }
    const entry = { graph, use, value: create() };
    if (slot) slot.push(entry);
    else this.#slots.set(hash, [entry]);
    return entry.value;
  }
}
