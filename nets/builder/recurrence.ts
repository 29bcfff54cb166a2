// Runs layers step by step, with their last output beside their input. The tape then unrolls them in time.
import { axpy } from "../../blas/operations.ts";
import { joinColumns, pickRows } from "../layers/rows.ts";
import type { Tape, Tensor } from "../tape.ts";
import type { Recurrence } from "./layers.ts";
import type { Forward } from "./pass.ts";

/** Feeds the `units` that `inner` gives back to it. All the sequences that are still running take a step together. */
export function recur(inner: Forward, units: number, { decay, throughTime }: Required<Recurrence>): Forward {
  return (pass, input) => {
    const { tape } = pass;
    const output = tape.tensor(input.value.rows, units);
    let last: { context: Tensor; activations: Tensor } | undefined;
    for (const rows of rowsByStep(pass.lengths)) {
      const context = tape.tensor(rows.length, units);
      if (last) {
        const learns = throughTime || pass.exact === true;
        addFirstRows(tape, last.activations, 1, context, learns);
        if (decay > 0) addFirstRows(tape, last.context, decay, context, learns);
      }
      const step = { ...pass, lengths: rows.map(() => 1) };
      const activations = inner(step, joinColumns(tape, pickRows(tape, input, rows), context));
      placeRows(tape, activations, rows, output);
      last = { context, activations };
    }
    return output;
  };
}

/** The longest sequence comes first in each step, so those that go on are the first rows of the step before. */
function rowsByStep(lengths: readonly number[]): number[][] {
  let total = 0;
  const sequences = lengths.map((length) => ({ length, first: (total += length) - length }));
  const steps: number[][] = [];
  for (const { length, first } of sequences.sort((a, b) => b.length - a.length)) {
    for (let step = 0; step < length; step++) (steps[step] ??= []).push(first + step);
  }
  return steps;
}

/** to += factor · from, for as many rows as `to` has */
function addFirstRows(tape: Tape, from: Tensor, factor: number, to: Tensor, passesErrors: boolean): void {
  const { length } = to.value.data;
  axpy(factor, from.value.data.subarray(0, length), to.value.data);
  if (passesErrors) tape.record(() => axpy(factor, to.gradient.data, from.gradient.data.subarray(0, length)));
}

function placeRows(tape: Tape, from: Tensor, rows: readonly number[], to: Tensor): void {
  rows.forEach((row, at) => to.value.row(row).set(from.value.row(at)));
  tape.record(() => rows.forEach((row, at) => axpy(1, to.gradient.row(row), from.gradient.row(at))));
}
