// Feature structures at work. A graph thaws into cells, which unification may change, and cells freeze
// into a new graph. Only the cells that are looked into are made, so untouched parts cost nothing.
import { Graph, Kind, NO_PARTS, placeOfKey, Term } from "./term.ts";

/** One use of a graph, with a cell for each of its shared terms. */
interface Scope {
  graph: Graph;
  cells: (Cell | undefined)[];
}

/** A value that can be unified in place. */
export class Cell {
  /** The cell that took its place when the two were unified. */
  forward: Cell | undefined = undefined;
  keys: readonly number[];
  /** Its parts, once they have been looked at. From then on `term` gives only its kind and label. */
  opened: Cell[] | undefined = undefined;
  /** The last walk that reached it. */
  visit = 0;
  /** While freezing: `ONCE`, `SHARED`, or its index among the shared terms. */
  slot = 0;

  constructor(readonly term: Term, private readonly scope?: Scope) {
    this.keys = term.keys;
  }

  /** A cell of the given kind, label and parts. */
  static of(model: Term, parts: Cell[], keys = model.keys): Cell {
    const cell = new Cell(model);
    cell.opened = parts;
    cell.keys = keys;
    return cell;
  }

  /** The cell that stands for this one now. */
  get current(): Cell {
    let cell = this.forward;
    if (cell === undefined) return this;
    while (cell.forward !== undefined) cell = cell.forward;
    return cell;
  }

  get parts(): Cell[] {
    return this.opened ??= cellsOf(this.term.parts, this.scope);
  }

  /** Whether it is still exactly its term, with nothing inside that unification could have reached. */
  get untouched(): boolean {
    return this.opened === undefined && this.term.closed;
  }

  /** A structure's value for a feature. */
  get(key: number): Cell | undefined {
    const at = placeOfKey(this.keys, key);
    return at < 0 ? undefined : this.parts[at].current;
  }
}

function cellsOf(terms: readonly Term[], scope: Scope | undefined): Cell[] {
  const cells = new Array<Cell>(terms.length);
  for (let i = 0; i < terms.length; i++) {
    const term = terms[i];
    cells[i] = term.kind === Kind.Atom
      ? (term.cell ??= new Cell(term)) as Cell
      : term.kind === Kind.Reference
      ? scope!.cells[term.label as number] ??= new Cell(scope!.graph.shared[term.label as number], scope)
      : new Cell(term, scope);
  }
  return cells;
}

/** Fresh cells for the roots of a graph. */
export function thaw(graph: Graph): Cell[] {
  return cellsOf(graph.roots, { graph, cells: new Array(graph.shared.length) });
}

let walks = 0;

/** A number for `Cell.visit` that no earlier walk has used. */
export function newWalk(): number {
  return ++walks;
}

const ONCE = -1;
const SHARED = -2;
/** One term for each index, so that two references to one value can be compared with `===`. */
const references: Term[] = [];

/** The graph of what the cells hold now. Equal contents give equal graphs. */
export function freeze(roots: readonly Cell[]): Graph {
  const walk = newWalk();
  for (const root of roots) findShared(root.current, walk);
  const shared = NO_PARTS.slice();
  return new Graph(termsOf(roots, shared), shared.length > 0 ? shared : NO_PARTS);
}

function findShared(cell: Cell, walk: number): void {
  // Atoms and finished computed values cannot change, so it means nothing to share one.
  const { kind, pending } = cell.term;
  if (kind === Kind.Atom) return;
  if (cell.visit === walk) {
    if (kind < Kind.Tuple || pending || !cell.untouched) cell.slot = SHARED;
    return;
  }
  cell.visit = walk;
  cell.slot = ONCE;
  if (cell.untouched) return;
  const parts = cell.parts;
  for (let i = 0; i < parts.length; i++) findShared(parts[i].current, walk);
}

// V8 notes where each array and object literal is made. Once those of one place have lived long, as a grammar's do, it makes all later ones
// in its old space, where they keep every finished chart from being collected. It takes no note of `map`, `slice` and classes.
function termsOf(cells: readonly Cell[], shared: Term[]): Term[] {
  return cells.map(({ current: cell }) => {
    if (cell.term.kind === Kind.Atom) return cell.term;
    if (cell.slot === SHARED) {
      cell.slot = shared.push(cell.term) - 1;
      shared[cell.slot] = termOf(cell, shared);
    }
    return cell.slot === ONCE
      ? termOf(cell, shared)
      : references[cell.slot] ??= new Term(Kind.Reference, cell.slot);
  });
}

function termOf(cell: Cell, shared: Term[]): Term {
  const { term, opened } = cell;
  if (opened === undefined) return term;
  return new Term(term.kind, term.label, termsOf(opened, shared), cell.keys, term.pending);
}
