// What is decided about each filler once it has a role: its marker, whose frame it is in, and what it borrows.
import type { Matrix } from "../../blas/matrix.ts";
import { add, tanh } from "../../nets/layers/elementwise.ts";
import { Linear } from "../../nets/layers/linear.ts";
import { NOWHERE, Pointer } from "../../nets/layers/pointer.ts";
import { pickRows } from "../../nets/layers/rows.ts";
import { argmax, softmaxLoss } from "../../nets/layers/softmax.ts";
import { type Parameter, type Parameters, uniform } from "../../nets/parameters.ts";
import type { Tape, Tensor } from "../../nets/tape.ts";
import type { Inventory } from "./inventory.ts";
import { type Filler, isWithin, type Layout } from "./layout.ts";

const FILLER_SIZE = 48;
const POINTER_SIZE = 16;

/** The layers that turn a row of fillers into nested frames. */
export class Nesting {
  readonly #inventory: Inventory;
  readonly #context: Linear;
  readonly #roles: Parameter;
  readonly #marker: Linear;
  readonly #head: Pointer;
  readonly #borrowed: Pointer;
  readonly #borrowedAs: Linear;

  /** Declares the parameters, for word states of `width` numbers. */
  constructor(parameters: Parameters, inventory: Inventory, width: number) {
    this.#inventory = inventory;
    this.#context = new Linear(parameters, "filler.context", width, FILLER_SIZE, uniform(0.02));
    this.#roles = parameters.dense("filler.roles", inventory.roles.length, FILLER_SIZE, uniform(1));
    this.#marker = new Linear(parameters, "marker", FILLER_SIZE, inventory.markers.length);
    this.#head = new Pointer(parameters, "head", FILLER_SIZE, POINTER_SIZE);
    this.#borrowed = new Pointer(parameters, "borrowed", FILLER_SIZE, POINTER_SIZE);
    this.#borrowedAs = new Linear(parameters, "borrowed.role", FILLER_SIZE, inventory.borrowedRoles.length);
  }

  /** The loss on the fillers of `layouts`, given the state at the first word of each. */
  loss(tape: Tape, states: Tensor, layouts: readonly Layout[]): number {
    const { markers, borrowedRoles } = this.#inventory;
    const fillers = layouts.flatMap(({ fillers }) => fillers);
    const items = this.#describe(tape, states, fillers);
    const markerTargets = fillers.map(({ marker }) => markers.indexOf(marker));
    const roleTargets = fillers.map(({ borrowedAs }) => borrowedRoles.indexOf(borrowedAs));
    return softmaxLoss(tape, this.#marker.forward(tape, items), markerTargets) +
      this.#head.loss(tape, items, pointerTargets(layouts, "head")) +
      this.#borrowed.loss(tape, items, pointerTargets(layouts, "borrowed")) +
      softmaxLoss(tape, this.#borrowedAs.forward(tape, items), roleTargets);
  }

  /** Completes the fillers of one sentence. Returns the probability of the head that each was given. */
  complete(tape: Tape, states: Tensor, fillers: Filler[]): number[] {
    const { markers, borrowedRoles, nested } = this.#inventory;
    const items = this.#describe(tape, states, fillers);
    const marks = this.#marker.forward(tape, items).value;
    const roles = this.#borrowedAs.forward(tape, items).value;
    const lenders = this.#borrowed.probabilities(tape, items);
    fillers.forEach((filler, i) => {
      filler.marker = markers[argmax(marks.row(i))];
      const [role, lender] = [borrowedRoles[argmax(roles.row(i))], argmax(lenders.row(i))];
      if (role && lender !== i) [filler.borrowed, filler.borrowedAs] = [lender, role];
    });
    return nested ? attach(fillers, this.#head.probabilities(tape, items)) : fillers.map(() => 1);
  }

  #describe(tape: Tape, states: Tensor, fillers: readonly Filler[]): Tensor {
    const roles = pickRows(tape, this.#roles, fillers.map(({ role }) => this.#inventory.roles.indexOf(role)));
    return tanh(tape, add(tape, roles, this.#context.forward(tape, states)));
  }
}

/** Where each filler points, counted from the first filler of the batch rather than of its sentence. */
function pointerTargets(layouts: readonly Layout[], pointer: "head" | "borrowed"): number[] {
  const targets: number[] = [];
  for (const { fillers } of layouts) {
    const first = targets.length;
    for (const filler of fillers) {
      targets.push(filler[pointer] === NOWHERE ? NOWHERE : first + filler[pointer]);
    }
  }
  return targets;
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
