// Coherence: a derivation may add atoms to the input, but may not contradict it or add a sub-structure.
import { Cell, newWalk } from "../features/cell.ts";
import { Kind, sameLabel, Term } from "../features/term.ts";
import { unify } from "../features/unify.ts";
import { type Input, PART, type Part, SAID } from "./input.ts";

const ANY_ATOM = new Term(Kind.Choice);
const NO_PICKS: readonly number[] = [];

/**
 * Calls `use` with each way of tying the cells from `make` to the input. There are several when a new
 * member of an open set could be any of the input's; as cells change in place, `make` is called for each.
 */
export function forEachTying(
  input: Input,
  make: () => Cell[] | undefined,
  use: (cells: Cell[]) => void,
  picks: readonly number[] = NO_PICKS,
): void {
  const cells = make();
  if (!cells) return;
  const tying = new Tying(input, picks);
  if (cells.every((cell) => tying.visit(cell.current))) return use(cells);
  for (let pick = 0; pick < tying.choices; pick++) forEachTying(input, make, use, [...picks, pick]);
}

/** The part to which a cell is tied. */
export function partOfCell(input: Input, cell: Cell): Part | undefined {
  if (cell.opened === undefined) return input.partOf(cell.term);
  const number = cell.get(PART);
  return number && input.parts[number.term.label as number];
}

/** One pass over some cells, which ties what hangs from a tied structure. Its methods say whether they could. */
class Tying {
  /** If the pass stopped for want of a pick, how many there are to pick from. */
  choices = 0;
  #picked = 0;
  readonly #walk = newWalk();

  constructor(private readonly input: Input, private readonly picks: readonly number[]) {}

  visit(cell: Cell): boolean {
    if (cell.untouched || cell.visit === this.#walk) return true;
    cell.visit = this.#walk;
    const part = partOfCell(this.input, cell);
    const { keys, parts } = cell;
    for (let i = 0; i < parts.length; i++) {
      const value = parts[i].current;
      if (!part) {
        if (!this.visit(value)) return false;
      } else if (keys[i] !== PART && keys[i] !== SAID) {
        if (!this.#tieFeature(part, keys[i], value)) return false;
      }
    }
    return true;
  }

  #tieFeature(owner: Part, key: number, value: Cell): boolean {
    const given = owner.features!.get(key);
    if (given) return this.#tie(value, given);
    // The root is a category, whose other features are the grammar's own affair.
    return owner === this.input.root ? this.visit(value) : supply(value);
  }

  #tie(cell: Cell, given: Part): boolean {
    const { kind } = cell.term;
    if (kind === Kind.OpenSet) return this.#tieMembers(cell, given.members ?? [given]);
    // Computed values are compared when the sentence is whole.
    if (!given.term) return kind === Kind.Variable || kind > Kind.Structure;
    if (kind === Kind.Atom && given.term.kind === Kind.Atom) return sameLabel(cell.term, given.term);
    const tied = kind === Kind.Structure && partOfCell(this.input, cell);
    if (tied) return tied === given && this.visit(cell);
    if (unify(cell, new Cell(given.term))) return false;
    // Now that it is tied, it must be visited again even if this pass has been here.
    cell.visit = 0;
    return this.visit(cell.current);
  }

  #tieMembers(set: Cell, given: readonly Part[]): boolean {
    if (set.parts.length === 0) return true;
    const left = [...given];
    const take = (part: Part | undefined): boolean => {
      const at = part ? left.indexOf(part) : -1;
      if (at >= 0) left.splice(at, 1);
      return at >= 0;
    };
    const identify = ({ current }: Cell) =>
      current.term.kind === Kind.Atom
        ? given.find(({ term }) => term && sameLabel(term, current.term))
        : partOfCell(this.input, current);
    const fresh: Cell[] = [];
    for (const member of set.parts) {
      const part = identify(member);
      if (!part) fresh.push(member);
      else if (!take(part) || !this.visit(member.current)) return false;
    }
    for (const member of fresh) {
      const part = this.#pick([...new Set(left)]);
      if (!take(part) || !this.#tie(member.current, part!)) return false;
    }
    // One order for each set, so that phrases which differ only in word order are packed together.
    if (set.parts.length > 1) set.parts.sort((a, b) => (identify(a)?.id ?? 0) - (identify(b)?.id ?? 0));
    return true;
  }

  #pick(candidates: Part[]): Part | undefined {
    if (candidates.length <= 1) return candidates[0];
    if (this.#picked < this.picks.length) return candidates[this.picks[this.#picked++]];
    this.choices = candidates.length;
  }
}

/** Whether a value may stand where the input has none. A variable is held to atoms from now on. */
function supply(cell: Cell): boolean {
  const { kind } = cell.term;
  if (kind === Kind.Variable) cell.forward = new Cell(ANY_ATOM);
  return kind !== Kind.Structure && (kind !== Kind.OpenSet || cell.parts.length === 0);
}
