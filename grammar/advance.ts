// The step that parsing and generation share: one daughter of a rule meets a finished phrase.
import { type Cell, freeze, thaw } from "./features/cell.ts";
import { compute } from "./features/compute.ts";
import type { Graph } from "./features/term.ts";
import { clashesAtOnce, unify } from "./features/unify.ts";

/** The cells of `state` once its root `index` has been unified with `category`, if it can be. */
export function meet(state: Graph, index: number, category: Graph): Cell[] | undefined {
  return mayMeet(state, index, category) ? unified(state, index, category) : undefined;
}

/** The quick half of `meet`, which finds most clashes. */
export function mayMeet(state: Graph, index: number, category: Graph): boolean {
  return !clashesAtOnce(state.root(index), state, category.root(), category);
}

/** Its other half. */
export function unified(state: Graph, index: number, category: Graph): Cell[] | undefined {
  const cells = thaw(state);
  return unify(cells[index], thaw(category)[0]) ? undefined : cells;
}

/** Freezes a mother and its remaining daughters. With none left, the mother's values are worked out first. */
export function conclude(cells: readonly Cell[]): Graph {
  if (cells.length === 1) compute(cells);
  return freeze(cells);
}

/** What is left of a rule, a mother and daughters, when its first daughter is a phrase of `category`. */
export function advance(state: Graph, category: Graph): Graph | undefined {
  const cells = meet(state, 1, category);
  cells?.splice(1, 1);
  return cells && conclude(cells);
}
