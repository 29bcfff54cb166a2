// Layers that treat each number by itself.
import { addressOf } from "../../blas/simd/memory.ts";
import type { Tape, Tensor } from "../tape.ts";

/** The sum of tensors of one shape. */
export function add(tape: Tape, ...given: Tensor[]): Tensor {
  const terms = given.map((term, at) => at === 0 ? tape.enter(term) : tape.bring(term));
  const { rows, columns, data: { length, byteLength } } = terms[0].value;
  if (terms.some(({ value }) => value.data.length !== length)) {
    throw new RangeError(`cannot add ${terms.map(({ value }) => value.shape).join(" and ")}`);
  }
  const output = tape.result(rows, columns);
  const { axpy, copy } = tape.slab.routines;
  copy(addressOf(terms[0].value), addressOf(output.value), byteLength);
  for (const { value } of terms.slice(1)) axpy(1, addressOf(value), addressOf(output.value), byteLength);
  tape.record(() => {
    for (const { gradient } of terms) axpy(1, addressOf(output.gradient), addressOf(gradient), byteLength);
  });
  return output;
}

/** max(0, x) */
export function relu(tape: Tape, input: Tensor): Tensor {
  return activated(tape, input, "rectify", "throughRectifier");
}

/** tanh x */
export function tanh(tape: Tape, input: Tensor): Tensor {
  return activated(tape, input, "squash", "throughSquash");
}

/** Zeroes a `share` of the numbers and scales the rest up, if the tape has a source of noise. */
export function dropout(tape: Tape, given: Tensor, share: number): Tensor {
  if (!tape.noise || share === 0) return given;
  const { value, gradient } = tape.enter(given);
  const output = tape.tensor(value.rows, value.columns);
  const [{ addKept }, size, seed] = [tape.slab.routines, value.data.byteLength, tape.noise.bits()];
  addKept(addressOf(value), addressOf(output.value), size, share, seed);
  tape.record(() => addKept(addressOf(output.gradient), addressOf(gradient), size, share, seed));
  return output;
}

function activated(
  tape: Tape,
  given: Tensor,
  forward: "rectify" | "squash",
  backward: "throughRectifier" | "throughSquash",
): Tensor {
  const { value, gradient } = tape.enter(given);
  const output = tape.result(value.rows, value.columns);
  const [{ routines }, y, size] = [tape.slab, addressOf(output.value), value.data.byteLength];
  routines[forward](addressOf(value), y, size);
  tape.record(() => routines[backward](y, addressOf(output.gradient), addressOf(gradient), size));
  return output;
}
