// Unification: the one operation behind parsing and generation.
import { Cell } from "./cell.ts";
import { type Graph, Kind, sameLabel, SLASH, Term } from "./term.ts";

/** Where and why unification failed. A side is missing when only the other has a slash. */
export interface Clash {
  /** The keys of the features that lead to the two values; a position in a list is negative, from -1. */
  path: number[];
  left?: Cell;
  right?: Cell;
}

/** Makes two cells one. Returns nothing if that worked; otherwise both are spoilt. */
export function unify(left: Cell, right: Cell): Clash | undefined {
  const a = left.current;
  const b = right.current;
  if (a === b) return;
  if (b.term.kind === Kind.Variable) return forward(b, a);
  switch (a.term.kind) {
    case Kind.Variable:
      return forward(a, b);
    case Kind.Atom:
    case Kind.Choice:
      return unifyAtoms(a, b);
    case Kind.Structure:
      return b.term.kind === Kind.Structure ? unifyStructures(a, b) : clash(a, b);
    case Kind.List:
      return b.term.kind === Kind.List && a.parts.length === b.parts.length ? unifyLists(a, b) : clash(a, b);
    case Kind.OpenSet:
      if (b.term.kind !== Kind.OpenSet) return clash(a, b);
      a.opened = [...a.parts, ...b.parts];
      return forward(b, a);
    default:
      return equalValues(a, b) ? undefined : clash(a, b);
  }
}

function forward(from: Cell, to: Cell): undefined {
  from.forward = to;
}

function clash(left: Cell, right: Cell): Clash {
  return { path: [], left, right };
}

function unifyAtoms(a: Cell, b: Cell): Clash | undefined {
  if (!overlap(a.term, b.term)) return clash(a, b);
  if (a.term.kind === Kind.Atom) {
    if (b.term.kind === Kind.Choice) b.forward = a;
  } else if (b.term.kind === Kind.Atom || a.term.parts.length === 0) a.forward = b;
  else {
    const common = a.term.parts.filter((atom) => overlap(atom, b.term));
    a.forward = b.forward = new Cell(common.length > 1 ? new Term(Kind.Choice, null, common) : common[0]);
  }
}

/** Whether an atom or choice has a value in common with another term. */
export function overlap(a: Term, b: Term): boolean {
  if (a.kind === Kind.Atom) return b.kind === Kind.Choice ? overlap(b, a) : sameLabel(a, b);
  if (b.kind !== Kind.Atom && b.kind !== Kind.Choice) return false;
  const { parts } = a;
  if (b.kind === Kind.Choice) return parts.length === 0 || parts.some((atom) => overlap(b, atom));
  for (let i = 0; i < parts.length; i++) if (parts[i].hash === b.hash && sameLabel(parts[i], b)) return true;
  return parts.length === 0;
}

function unifyStructures(a: Cell, b: Cell): Clash | undefined {
  const { keys: leftKeys, parts: leftParts } = a;
  const { keys: rightKeys, parts: rightParts } = b;
  if ((leftKeys[0] === SLASH) !== (rightKeys[0] === SLASH)) {
    return { path: [SLASH], left: a.get(SLASH), right: b.get(SLASH) };
  }
  // The two are merged before their values are, so that a cycle meets one cell and ends.
  b.forward = a;
  addMissing(a, rightKeys, rightParts);
  for (let i = 0, j = 0; i < leftKeys.length && j < rightKeys.length;) {
    if (leftKeys[i] < rightKeys[j]) i++;
    else if (leftKeys[i] > rightKeys[j]) j++;
    else {
      const failure = unify(leftParts[i], rightParts[j++]);
      if (failure) return within(leftKeys[i], failure);
      i++;
    }
  }
}

/** Gives a structure those of the features that it lacks. */
export function addMissing(cell: Cell, newKeys: readonly number[], newParts: readonly Cell[]): void {
  const { keys: oldKeys, parts: oldParts } = cell;
  let missing = 0;
  for (let i = 0, j = 0; j < newKeys.length; j++) {
    while (i < oldKeys.length && oldKeys[i] < newKeys[j]) i++;
    if (i === oldKeys.length || oldKeys[i] !== newKeys[j]) missing++;
  }
  if (missing === 0) return;
  const keys = new Array<number>(oldKeys.length + missing);
  const parts = new Array<Cell>(keys.length);
  for (let i = 0, j = 0, at = 0; at < keys.length; at++) {
    const old = j === newKeys.length || (i < oldKeys.length && oldKeys[i] <= newKeys[j]);
    keys[at] = old ? oldKeys[i] : newKeys[j];
    parts[at] = old ? oldParts[i++] : newParts[j];
    if (j < newKeys.length && keys[at] === newKeys[j]) j++;
  }
  cell.keys = keys;
  cell.opened = parts;
}

function unifyLists(a: Cell, b: Cell): Clash | undefined {
  b.forward = a;
  for (let i = 0; i < a.parts.length; i++) {
    const failure = unify(a.parts[i], b.parts[i]);
    if (failure) return within(-1 - i, failure);
  }
}

function within(step: number, failure: Clash): Clash {
  failure.path.unshift(step);
  return failure;
}

/** Values that still agree at this depth are taken to differ, so that comparing cycles ends. */
const COMPARED_DEPTH = 200;

/** Equality without unification, as tuples, sets and formulas are compared. A variable equals only itself. */
export function equalValues(left: Cell, right: Cell, depth = 0): boolean {
  const a = left.current;
  const b = right.current;
  if (a === b) return true;
  const { kind, pending } = a.term;
  if (kind === Kind.Variable || depth > COMPARED_DEPTH) return false;
  if (!sameLabel(a.term, b.term) || pending !== b.term.pending) return false;
  if (a.untouched && b.untouched && a.term.depth === 1) return b.term.depth === 1;
  if (a.parts.length !== b.parts.length || a.keys.some((key, i) => key !== b.keys[i])) return false;
  return kind === Kind.Set || kind === Kind.Union
    ? a.parts.every((member) => b.parts.some((other) => equalValues(member, other, depth + 1)))
    : a.parts.every((part, i) => equalValues(part, b.parts[i], depth + 1));
}

/** Finds most clashes between two structures without making a cell: those of atoms near the top. */
export function clashesAtOnce(a: Term, left: Graph, b: Term, right: Graph, depth = 2): boolean {
  const { keys: leftKeys } = a;
  const { keys: rightKeys } = b;
  if ((leftKeys[0] === SLASH) !== (rightKeys[0] === SLASH)) return true;
  for (let i = 0, j = 0; i < leftKeys.length && j < rightKeys.length;) {
    if (leftKeys[i] < rightKeys[j]) i++;
    else if (leftKeys[i] > rightKeys[j]) j++;
    else {
      const x = left.resolve(a.parts[i++]);
      const y = right.resolve(b.parts[j++]);
      if (x === y || x.kind === Kind.Variable || y.kind === Kind.Variable) continue;
      if (x.kind === Kind.Atom && y.kind === Kind.Atom) {
        if (x.hash !== y.hash) return true;
      } else if (x.kind <= Kind.Choice) {
        if (!overlap(x, y)) return true;
      } else if (x.kind === Kind.Structure) {
        if (y.kind !== Kind.Structure) return true;
        if (depth > 0 && clashesAtOnce(x, left, y, right, depth - 1)) return true;
      }
    }
  }
  return false;
}
