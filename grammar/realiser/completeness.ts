// Completeness: a derivation must mention everything that the input says, and say each sub-structure once.
import { Cell, freeze, thaw } from "../features/cell.ts";
import { Graph, Kind, placeOfKey, Term } from "../features/term.ts";
import { addMissing } from "../features/unify.ts";
import { partOfCell } from "./coherence.ts";
import { type Input, type Part, SAID } from "./input.ts";
import type { RuleIndex } from "./rule_index.ts";

/** NaN equals nothing, so two structures that have each been said do not unify. */
const ONCE_ONLY = new Term(Kind.Atom, NaN);

/** A feature of the input that a derivation has not expressed. */
export interface Omission {
  owner: Part;
  key: number;
}

/** What a structure of `graph` that is tied to `owner` leaves out, at any depth. */
export function omissions(input: Input, graph: Graph, structure: Term, owner: Part): Omission[] {
  const found: Omission[] = [];
  for (const [key, given] of owner.features!) {
    const written = structure.get(key);
    const value = written && graph.resolve(written);
    if (value?.kind === Kind.OpenSet && value.parts.length === (given.members?.length ?? 1)) {
      for (const member of value.parts.map((part) => graph.resolve(part))) {
        const part = input.partOf(member);
        if (part) found.push(...omissions(input, graph, member, part));
      }
    } else if (value?.kind === Kind.Structure && given.features) {
      found.push(...omissions(input, graph, value, given));
    } else if (!value || value.kind === Kind.OpenSet) found.push({ owner, key });
    else if (!given.term && !freeze(thaw(new Graph([written], graph.shared))).equals(input.graphOf(given))) {
      found.push({ owner, key });
    }
  }
  return found;
}

/** Adds to `found` the outermost tied structures in a category: those that its features point at. */
function pointedAt(input: Input, cell: Cell, found: Cell[], depth = 4): Cell[] {
  const { kind } = cell.term;
  if (kind !== Kind.Structure && kind !== Kind.List && kind !== Kind.OpenSet) return found;
  const part = partOfCell(input, cell);
  if (part && part !== input.root) found.push(cell);
  else if (depth > 0) {
    const { parts } = cell;
    for (let i = 0; i < parts.length; i++) pointedAt(input, parts[i].current, found, depth - 1);
  }
  return found;
}

/**
 * Closes each structure whose head `daughter` has said and at which none of `others` points. Nothing more can
 * be said of such a structure, so the result is false if it is unfinished. Without this, every unfinished
 * phrase would be built into larger ones (Kay 1996, "Chart generation").
 */
export function closeStructures(
  input: Input,
  index: RuleIndex,
  daughter: Cell,
  others: readonly Cell[],
): boolean {
  const { head, remote } = index;
  const begun = pointedAt(input, daughter.current, []).filter(({ keys }) =>
    placeOfKey(keys, head) >= 0 && placeOfKey(keys, SAID) < 0
  );
  if (begun.length === 0) return true;
  const open: Cell[] = [];
  for (const other of others) pointedAt(input, other.current, open);

  /** A part that the input holds twice may be shared, and said in its other place. */
  const isSeenTo = ({ current }: Cell) => {
    const part = partOfCell(input, current);
    return !part?.features?.has(head) || part.uses > 1 || current.keys.includes(head) ||
      open.includes(current);
  };

  for (const cell of begun) {
    if (open.includes(cell) || cell.get(SAID)) continue;
    for (const [key, given] of partOfCell(input, cell)!.features!) {
      if (remote.has(key) || (given.features && given.uses > 1)) continue;
      const value = cell.get(key);
      if (!value) return false;
      const isSet = value.term.kind === Kind.OpenSet;
      if (isSet && value.parts.length < (given.members?.length ?? 1)) return false;
      if (!(isSet ? value.parts.every(isSeenTo) : isSeenTo(value))) return false;
    }
    addMissing(cell, [SAID], [new Cell(ONCE_ONLY)]);
  }
  return true;
}

/** Whether `phrase` says the head of a structure that the place for it in `state` has already closed. */
export function repeats(index: RuleIndex, state: Graph, place: number, phrase: Graph): boolean {
  const { keys, parts } = state.root(place);
  for (let i = 0; i < keys.length; i++) {
    const own = state.resolve(parts[i]).get(SAID) && phrase.root().get(keys[i]);
    if (own && phrase.resolve(own).get(index.head)) return true;
  }
  return false;
}
