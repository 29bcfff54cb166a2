// What is decided about each filler once it has a role: its marker, whose frame it is in, and what it borrows.
import type { Matrix } from "../../blas/matrix.ts";
import { add, tanh } from "../../nets/layers/elementwise.ts";
import { Linear } from "../../nets/layers/linear.ts";
import { NOWHERE, Pointer, type Walkers } from "../../nets/layers/pointer.ts";
import { pickRows } from "../../nets/layers/rows.ts";
import { argmax, softmaxLoss } from "../../nets/layers/softmax.ts";
import { type Parameter, type Parameters, uniform } from "../../nets/parameters.ts";
import type { Tape, Tensor } from "../../nets/tape.ts";
import { ACTION } from "../frame.ts";
import type { Inventory } from "./inventory.ts";
import { type Filler, isWithin, type Layout, moved } from "./layout.ts";

const FILLER_SIZE = 48;
const POINTER_SIZE = 16;
/** A network that has gone astray could have each of 1,000 fillers walk to all the others. */
const MOST_WALKS = 5000;

/** A filler that looks for more to borrow, and the last that it found. Both are rows of the fillers. */
interface Search {
  borrower: number;
  found: number;
  role: string;
}

/** The layers that turn a row of fillers into a frame for each, which may share any number of them. */
export class Nesting {
  readonly #inventory: Inventory;
  readonly #context: Linear;
  readonly #roles: Parameter;
  readonly #marker: Linear;
  readonly #head: Pointer;
  readonly #borrowed: Pointer;
  readonly #borrowedAs: Linear;
  /** Only where a frame of the corpus borrows several fillers. */
  readonly #onward?: { borrower: Linear; found: Linear; roles: Parameter };
  /** Only where the corpus writes a frame in another order than its words. */
  readonly #follows?: Record<"own" | "borrowed", Linear>;

  /** Declares the parameters, for word states of `width` numbers. */
  constructor(parameters: Parameters, inventory: Inventory, width: number) {
    const { roles, markers, borrowedRoles, borrowsSeveral, follows } = this.#inventory = inventory;
    const linear = (name: string, outputs: number) => new Linear(parameters, name, FILLER_SIZE, outputs);
    this.#context = new Linear(parameters, "filler.context", width, FILLER_SIZE, uniform(0.02));
    this.#roles = parameters.dense("filler.roles", roles.length, FILLER_SIZE, uniform(1));
    this.#marker = linear("marker", markers.length);
    this.#head = new Pointer(parameters, "head", FILLER_SIZE, POINTER_SIZE);
    this.#borrowed = new Pointer(parameters, "borrowed", FILLER_SIZE, POINTER_SIZE);
    this.#borrowedAs = linear("borrowed.role", borrowedRoles.length);
    if (borrowsSeveral) {
      this.#onward = {
        borrower: linear("onward.borrower", FILLER_SIZE),
        found: linear("onward.found", FILLER_SIZE),
        roles: parameters.dense("onward.roles", borrowedRoles.length, FILLER_SIZE, uniform(1)),
      };
    }
    if (follows.length > 1) {
      this.#follows = {
        own: linear("follows", follows.length),
        borrowed: linear("borrowed.follows", follows.length),
      };
    }
  }

  /** The loss on the fillers of `layouts`, given the state at the first word of each. */
  loss(tape: Tape, states: Tensor, layouts: readonly Layout[]): number {
    const { markers, borrowedRoles, follows } = this.#inventory;
    const fillers = inOneRow(layouts);
    const items = this.#describe(tape, states, fillers);
    const choose = (layer: Linear | undefined, vectors: Tensor, classes: string[], names: string[]) =>
      layer
        ? softmaxLoss(
          tape,
          layer.forward(tape, vectors),
          names.map((one) => Math.max(0, classes.indexOf(one))),
        )
        : 0;
    const borrow = (links: Partial<Filler["borrowed"][number]>[], walkers?: Walkers) =>
      this.#borrowed.loss(tape, items, links.map(({ at = NOWHERE }) => at), walkers) +
      choose(this.#borrowedAs, walkers?.vectors ?? items, borrowedRoles, links.map(({ role = "" }) => role)) +
      choose(
        this.#follows?.borrowed,
        walkers?.vectors ?? items,
        follows,
        links.map(({ follows = "" }) => follows),
      );
    const searches = !this.#onward
      ? []
      : fillers.flatMap(({ borrowed }, borrower) =>
        borrowed.map(({ at, role }, nth) => ({ borrower, found: at, role, next: borrowed[nth + 1] ?? {} }))
      );
    return choose(this.#marker, items, markers, fillers.map(({ marker }) => marker)) +
      this.#head.loss(tape, items, fillers.map(({ head }) => head)) +
      borrow(fillers.map(({ borrowed }) => borrowed[0] ?? {})) +
      choose(this.#follows?.own, items, follows, fillers.map(({ follows }) => follows)) +
      (searches.length > 0
        ? borrow(searches.map(({ next }) => next), this.#walkers(tape, items, searches))
        : 0);
  }

  /** Completes the fillers of one sentence. Returns the probability of the head that each was given. */
  complete(tape: Tape, states: Tensor, fillers: Filler[]): number[] {
    const { markers, borrowedRoles, follows, nested, hasOneAction } = this.#inventory;
    const items = this.#describe(tape, states, fillers);
    const chosen = (layer: Linear | undefined, vectors: Tensor, classes: string[]) => {
      const scores = layer?.forward(tape, vectors).value;
      return (row: number) => scores ? classes[argmax(scores.row(row))] : "";
    };
    const [markerOf, ownOrder] = [
      chosen(this.#marker, items, markers),
      chosen(this.#follows?.own, items, follows),
    ];
    fillers.forEach((filler, i) => [filler.marker, filler.follows] = [markerOf(i), ownOrder(i)]);
    // A filler walks to the last one that it borrows, and from each on leftwards to the next.
    const borrow = (borrowers: number[], walkers?: Walkers): Search[] => {
      const roleOf = chosen(this.#borrowedAs, walkers?.vectors ?? items, borrowedRoles);
      const order = chosen(this.#follows?.borrowed, walkers?.vectors ?? items, follows);
      const lenders = this.#borrowed.probabilities(tape, items, walkers);
      return borrowers.flatMap((borrower, row) => {
        const [role, found] = [roleOf(row), argmax(lenders.row(row))];
        if (!role || found === borrower || walkers && found >= walkers.starts[row]) return [];
        fillers[borrower].borrowed.push({ at: found, role, follows: order(row) });
        return { borrower, found, role };
      });
    };
    let searches = borrow([...fillers.keys()]);
    for (let walks = 0; this.#onward && searches.length > 0 && walks < MOST_WALKS; walks += searches.length) {
      searches = borrow(searches.map(({ borrower }) => borrower), this.#walkers(tape, items, searches));
    }
    if (!nested) return fillers.map(() => 1);
    const heads = this.#head.probabilities(tape, items);
    const action = hasOneAction ? fillers.findIndex(({ role }) => role === ACTION) : NOWHERE;
    if (action !== NOWHERE) heads.row(action).forEach((_, at, row) => row[at] = at === action ? row[at] : -1);
    return attach(fillers, heads);
  }

  #describe(tape: Tape, states: Tensor, fillers: readonly Filler[]): Tensor {
    const roles = pickRows(tape, this.#roles, fillers.map(({ role }) => this.#inventory.roles.indexOf(role)));
    return tanh(tape, add(tape, roles, this.#context.forward(tape, states)));
  }

  #walkers(tape: Tape, items: Tensor, searches: readonly Search[]): Walkers {
    const { borrower, found, roles } = this.#onward!;
    const starts = searches.map(({ found }) => found);
    const sum = add(
      tape,
      borrower.forward(tape, pickRows(tape, items, searches.map(({ borrower }) => borrower))),
      found.forward(tape, pickRows(tape, items, starts)),
      pickRows(tape, roles, searches.map(({ role }) => this.#inventory.borrowedRoles.indexOf(role))),
    );
    return { vectors: tanh(tape, sum), starts };
  }
}

/** The fillers of a batch, counted from its first rather than from that of their sentence. */
function inOneRow(layouts: readonly Layout[]): Filler[] {
  const all: Filler[] = [];
  for (const { fillers } of layouts) {
    const first = all.length;
    for (const filler of fillers) all.push(moved(filler, 0, (at) => at === NOWHERE ? at : first + at));
  }
  return all;
}

/** The surest fillers choose their heads first, and none may choose one inside its own frame. */
function attach(fillers: Filler[], heads: Matrix): number[] {
  const chances = fillers.map((_, i) => heads.row(i)[argmax(heads.row(i))]);
  for (const i of [...fillers.keys()].sort((a, b) => chances[b] - chances[a])) {
    const row = heads.row(i);
    let head = argmax(row);
    // A head that is ruled out is marked -1. A filler that points at itself has none.
    while (head !== i && row[head] >= 0 && isWithin(fillers, head, i)) {
      row[head] = -1;
      head = argmax(row);
    }
    chances[i] = row[head];
    if (head !== i && row[head] >= 0) fillers[i].head = head;
  }
  return chances;
}
