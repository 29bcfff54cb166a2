// Values that are worked out once their variables are known: tuples, sets, their joins, and formulas.
import { InputError } from "../../text/input_error.ts";
import { numberIn } from "../collections.ts";
import { constant, fill, hole, type Lambda } from "../logic/expression.ts";
import { Cell, freeze, newWalk } from "./cell.ts";
import { Kind, NO_KEYS, NO_PARTS, Term } from "./term.ts";
import { equalValues } from "./unify.ts";

/** Works out every pending value that some cells hold, as far as its variables allow. */
export function compute(roots: readonly Cell[]): void {
  const pending: Cell[] = [];
  const walk = newWalk();
  for (const root of roots) findPending(root.current, walk, pending);
  for (const cell of pending) {
    const { kind, label } = cell.term;
    const value = kind === Kind.Formula ? formula(label as Lambda, cell.parts) : collection(kind, cell.parts);
    if (value !== cell) cell.forward = value;
  }
}

function findPending(cell: Cell, walk: number, pending: Cell[]): void {
  if (cell.untouched || cell.visit === walk) return;
  cell.visit = walk;
  const { parts } = cell;
  for (let i = 0; i < parts.length; i++) findPending(parts[i].current, walk, pending);
  if (cell.term.pending) pending.push(cell);
}

/** What a join becomes once none of its parts is a variable. */
const JOINED = new Map([[Kind.Concatenation, Kind.Tuple], [Kind.Union, Kind.Set]]);

/** A tuple or set, or the concatenation or union of some. */
export function collection(written: Kind, given: readonly Cell[]): Cell {
  let kind = written;
  let parts = given.map((part) => part.current);
  if (JOINED.has(kind)) {
    parts = flatten(parts, kind);
    if (!parts.some((part) => part.term.kind === Kind.Variable)) {
      kind = JOINED.get(kind)!;
      parts = flatten(parts, kind);
    } else if (parts.length === 1) return parts[0];
  }
  // A written set of structures keeps equal ones: that is how a role that repeats is printed.
  const isRepeatedRole = written === Kind.Set && parts.every(({ term }) => term.kind === Kind.Structure);
  if ((kind === Kind.Set || kind === Kind.Union) && !isRepeatedRole) {
    parts = parts.filter((part, i) => parts.findIndex((other) => equalValues(part, other)) === i);
    parts.sort((a, b) => a.term.hash - b.term.hash);
  }
  const walk = newWalk();
  const pending = parts.some((part) => holdsVariable(part, walk));
  const cell = Cell.of(new Term(kind, null, NO_PARTS, NO_KEYS, pending), parts);
  if (pending) return cell;
  const { roots: [finished] } = freeze([cell]);
  return finished.closed ? new Cell(finished) : cell;
}

function flatten(parts: Cell[], kind: Kind): Cell[] {
  return parts.flatMap((part) => part.term.kind === kind ? part.parts.map((item) => item.current) : [part]);
}

function holdsVariable(cell: Cell, walk: number): boolean {
  const { kind, pending } = cell.term;
  if (kind === Kind.Variable || pending) return true;
  if (cell.visit === walk || (kind !== Kind.Structure && kind !== Kind.List)) return false;
  cell.visit = walk;
  return cell.parts.some((part) => holdsVariable(part.current, walk));
}

/** The reduced formula in which `values` fill the holes of `lambda`. Unknown values stay holes. */
export function formula(lambda: Lambda, values: readonly Cell[]): Cell {
  const unknown: Cell[] = [];
  const holeFor = ({ current }: Cell) => hole(numberIn(unknown, current));
  const fillers = values.map(({ current }) => {
    const { kind, label } = current.term;
    if (kind === Kind.Variable) return { expression: hole(0), holes: [holeFor(current)] };
    if (kind === Kind.Atom) return { expression: constant(String(label)), holes: [] };
    if (kind !== Kind.Formula) {
      throw new InputError("a formula's variable holds neither a formula nor an atom");
    }
    return {
      expression: (label as Lambda).expression,
      holes: current.untouched ? [] : current.parts.map(holeFor),
    };
  });
  const { reduced, holes } = fill(lambda.expression, fillers);
  const term = new Term(Kind.Formula, reduced, NO_PARTS, NO_KEYS, holes.length > 0);
  return term.pending ? Cell.of(term, holes.map((index) => unknown[index])) : new Cell(term);
}
