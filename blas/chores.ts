// The long steps of a network, each as a name and some numbers, so that either of two threads can do it. All that a
// chore reads and writes lies in one slab. Like the routines, chores check nothing.
import { kernels } from "./backend.ts";
import { FLOAT, type Slab } from "./simd/memory.ts";
import type { Address, Routines } from "./simd/routines.ts";

/** Which factors of a product are transposed. */
export const [NN, NT, TN] = [0, 1, 2];
/** With no more rows than this, a matrix product would repack the weights for the sake of too little. */
const MOST_SINGLY = 3;

/** C = op(A) op(B) + beta C, where C has so many rows and columns. */
function multiply(
  slab: Slab,
  form: number,
  a: Address,
  b: Address,
  beta: number,
  c: Address,
  rows: number,
  columns: number,
  inner: number,
): void {
  if (rows * columns * inner === 0) return slab.routines.scale(beta, c, FLOAT * rows * columns);
  const right = form === NT ? slab.matrixAt(b, columns, inner) : slab.matrixAt(b, inner, columns);
  if (form !== TN && rows <= MOST_SINGLY) {
    for (let row = 0; row < rows; row++, a += FLOAT * inner, c += FLOAT * columns) {
      kernels().gemv(
        form === NN,
        1,
        right,
        slab.matrixAt(a, 1, inner).data,
        beta,
        slab.matrixAt(c, 1, columns).data,
      );
    }
    return;
  }
  const left = form === TN ? slab.matrixAt(a, inner, rows) : slab.matrixAt(a, rows, inner);
  kernels().gemm(form === TN, form === NT, 1, left, right, beta, slab.matrixAt(c, rows, columns));
}

/** C = A Bᵀ, plus a `bias` on every row unless that is 0. */
function project(
  slab: Slab,
  a: Address,
  b: Address,
  bias: Address,
  c: Address,
  rows: number,
  columns: number,
  inner: number,
): void {
  multiply(slab, NT, a, b, 0, c, rows, columns, inner);
  if (bias) slab.routines.addStrided(bias, 0, c, FLOAT * columns, rows, FLOAT * columns);
}

/** The numbers that an LSTM keeps for each unit and row between `recur` and `retrace`: four gates, a cell, two states. */
export const KEPT_BY_LSTM = 7;

/**
 * Runs an LSTM over a batch, in the order of time steps, longest sequence first. The sequences still running at a step
 * are then the first of the step before, and one matrix product serves them all. `counts` lists how many each step has,
 * and then 0. `order` lists their rows in `inputs`, which has the gates' net inputs, and in `outputs`.
 */
function recur(
  slab: Slab,
  weights: Address,
  units: number,
  counts: Address,
  order: Address,
  rows: number,
  kept: Address,
  inputs: Address,
  outputs: Address,
): void {
  const { words, routines: { advanceCells, scale, copy } } = slab;
  const width = FLOAT * units;
  const [cells, states] = [kept + 4 * rows * width, kept + 5 * rows * width];
  for (let step = counts / FLOAT, start = 0, last = 0; start < rows; last = start, start += words[step++]) {
    const [count, gates] = [words[step], kept + 4 * start * width];
    if (start > 0) multiply(slab, NT, states + last * width, weights, 0, gates, count, 4 * units, units);
    else {
      scale(0, gates, 4 * count * width);
      scale(0, cells, count * width);
    }
    for (let nth = 0; nth < count; nth++) {
      const row = words[order / FLOAT + start + nth];
      const [before, own] = [(last + nth) * width, (start + nth) * width];
      advanceCells(
        kept + 4 * own,
        inputs + 4 * row * width,
        cells + before,
        cells + own,
        states + own,
        width,
      );
      copy(states + own, outputs + row * width, width);
    }
  }
}

/** Undoes `recur`: sets the gradient of its inputs, and adds to that of its weights. `work` has room for 3 states a row. */
function retrace(
  slab: Slab,
  weights: Address,
  units: number,
  counts: Address,
  order: Address,
  rows: number,
  kept: Address,
  dInputs: Address,
  dOutputs: Address,
  dWeights: Address,
  work: Address,
): void {
  const { words, routines: { retraceCells, scale, copy } } = slab;
  const width = FLOAT * units;
  const [cells, states, earlier] = [4, 5, 6].map((part) => kept + part * rows * width);
  const widest = words[counts / FLOAT];
  const [dCarried, dCells, zeros] = [0, 1, 2].map((part) => work + part * widest * width);
  scale(0, work, 3 * widest * width);
  for (let step = words.indexOf(0, counts / FLOAT) - 1, start = rows; start > 0; step--) {
    const count = words[step];
    start -= count;
    const last = start - words[step - 1];
    for (let nth = 0; nth < count; nth++) {
      const [row, own] = [words[order / FLOAT + start + nth], (start + nth) * width];
      const [gates, before] = [kept + 4 * own, start > 0 ? cells + (last + nth) * width : zeros];
      const carried = nth * width;
      retraceCells(
        gates,
        before,
        cells + own,
        dOutputs + row * width,
        dCarried + carried,
        dCells + carried,
        width,
      );
      copy(gates, dInputs + 4 * row * width, 4 * width);
    }
    if (start === 0) break;
    multiply(slab, NN, kept + 4 * start * width, weights, 0, dCarried, count, units, 4 * units);
    copy(states + last * width, earlier + start * width, count * width);
  }
  const skipped = widest * width;
  multiply(slab, TN, kept + 4 * skipped, earlier + skipped, 1, dWeights, 4 * units, units, rows - widest);
}

function routine<Name extends keyof Routines>(
  name: Name,
): (slab: Slab, ...numbers: Parameters<Routines[Name]>) => void {
  return (slab, ...numbers) => Reflect.apply(slab.routines[name], undefined, numbers);
}

/** Every chore, by its name. */
export const CHORES = {
  multiply,
  project,
  recur,
  retrace,
  addStrided: routine("addStrided"),
  adam: routine("adam"),
  sumPaths: routine("sumPaths"),
};

type Numbers<Work> = Work extends (slab: Slab, ...numbers: infer Rest) => void ? Rest : never;

/** A chore's name, and what it is called with after the slab. */
export type Chore = {
  [Name in keyof typeof CHORES]: [Name, ...Numbers<typeof CHORES[Name]>];
}[keyof typeof CHORES];

/** Does a chore in this thread. */
export function doChore(slab: Slab, chore: Chore): void {
  Reflect.apply(CHORES[chore[0]], undefined, (chore as unknown[]).with(0, slab));
}
