// The graph that one reading's constraints describe, with its shared and cyclic structure.
import { InputError } from "../../../text/input_error.ts";
import { quoted } from "../sentence.ts";
import type { Term } from "./prolog.ts";

/** What a `var(N)` stands for: an atom, a semantic form, attributes, a set, or a set with attributes. */
export interface Cell {
  atom?: string;
  /** The arguments of a semantic form, whose name is `atom`. */
  args?: Cell[];
  attributes: Map<string, Cell>;
  members: Cell[];
  /** The cell that this one was found equal to, and that now holds its content. */
  mergedInto?: Cell;
}

/** The cell that holds the content of `cell`. */
export function resolve(cell: Cell): Cell {
  let holder = cell;
  while (holder.mergedInto) holder = holder.mergedInto;
  if (holder !== cell) cell.mergedInto = holder;
  return holder;
}

/** Solves `eq` and `in_set` facts and gives `var(0)`. Projections, scope and subsumption are left out. */
export function buildGraph(facts: Term[], file?: string): Cell {
  const variables = new Map<string, Cell>();
  const cellIn = (cells: Map<string, Cell>, key: string): Cell => {
    if (!cells.has(key)) cells.set(key, { attributes: new Map(), members: [] });
    return resolve(cells.get(key)!);
  };
  const cellOf = ({ name, args, line }: Term): Cell => {
    if (name === "var" && args.length === 1) return cellIn(variables, args[0].name);
    if (name === "attr" && args.length === 2) return cellIn(cellOf(args[0]).attributes, args[1].name);
    const cell: Cell = { atom: name, attributes: new Map(), members: [] };
    if (args.length === 0) return cell;
    if (name !== "semform" || args.length !== 4) {
      throw new InputError(`cannot read ${quoted(`${name}(...)`)} as a value`, { file, line });
    }
    return { ...cell, atom: args[0].name, args: args[2].args.map(cellOf) };
  };
  for (const { name, args, line } of facts) {
    if (name !== "eq" && name !== "in_set") continue;
    if (args.length !== 2) throw new InputError(`${name} takes two arguments`, { file, line });
    if (args[0].name === "proj") continue;
    const [left, right] = args.map(cellOf);
    if (name === "in_set") right.members.push(left);
    else merge(left, right, (clash) => new InputError(clash, { file, line }));
  }
  return cellIn(variables, "0");
}

function merge(first: Cell, second: Cell, fail: (clash: string) => Error): void {
  const size = (cell: Cell) => cell.attributes.size + cell.members.length;
  const pending = [[first, second]];
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const [kept, merged] = pair.map(resolve).sort((a, b) => size(b) - size(a));
    if (kept === merged) continue;
    if (kept.atom !== undefined && merged.atom !== undefined && kept.atom !== merged.atom) {
      throw fail(`one value is both ${quoted(kept.atom)} and ${quoted(merged.atom)}`);
    }
    merged.mergedInto = kept;
    kept.atom ??= merged.atom;
    kept.args ??= merged.args;
    for (const member of merged.members) kept.members.push(member);
    for (const [name, value] of merged.attributes) {
      const other = kept.attributes.get(name);
      if (other) pending.push([other, value]);
      else kept.attributes.set(name, value);
    }
  }
}
