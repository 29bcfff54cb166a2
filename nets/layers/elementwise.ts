// Layers that treat each number by itself.
import { axpy } from "../../blas/operations.ts";
import { hyperbolicTangent } from "../logistic.ts";
import type { Tape, Tensor } from "../tape.ts";

/** The sum of tensors of one shape. */
export function add(tape: Tape, ...terms: Tensor[]): Tensor {
  const output = sameShape(tape, terms[0]);
  for (const term of terms) axpy(1, term.value.data, output.value.data);
  tape.record(() => {
    for (const term of terms) axpy(1, output.gradient.data, term.gradient.data);
  });
  return output;
}

/** max(0, x) */
export function relu(tape: Tape, input: Tensor): Tensor {
  const output = sameShape(tape, input);
  const x = input.value.data;
  const y = output.value.data;
  // Written without branches, which random signs would mispredict half the time.
  for (let i = 0; i < x.length; i++) y[i] = 0.5 * (x[i] + Math.abs(x[i]));
  tape.record(() => {
    const dx = input.gradient.data;
    const dy = output.gradient.data;
    for (let i = 0; i < dx.length; i++) dx[i] += dy[i] * +(y[i] > 0);
  });
  return output;
}

/** tanh x */
export function tanh(tape: Tape, input: Tensor): Tensor {
  const output = sameShape(tape, input);
  const x = input.value.data;
  const y = output.value.data;
  for (let i = 0; i < x.length; i++) y[i] = hyperbolicTangent(x[i]);
  tape.record(() => {
    const dx = input.gradient.data;
    const dy = output.gradient.data;
    for (let i = 0; i < dx.length; i++) dx[i] += dy[i] * (1 - y[i] * y[i]);
  });
  return output;
}

/** Zeroes a `share` of the numbers and scales the rest up, if the tape has a source of noise. */
export function dropout(tape: Tape, input: Tensor, share: number): Tensor {
  const { noise } = tape;
  const threshold = Math.round(share * 256);
  if (!noise || threshold === 0) return input;
  const x = input.value.data;
  const output = sameShape(tape, input);
  const y = output.value.data;
  // One random byte for each number, so that a draw serves four.
  const { buffer, byteOffset, length } = tape.matrix(1, Math.ceil(x.length / 4)).data;
  const draws = new Int32Array(buffer, byteOffset, length);
  for (let i = 0; i < length; i++) draws[i] = noise.bits();
  const bytes = new Uint8Array(buffer, byteOffset, x.length);
  const scale = 256 / (256 - threshold);
  for (let i = 0; i < x.length; i++) y[i] = x[i] * scale * +(bytes[i] >= threshold);
  tape.record(() => {
    const dx = input.gradient.data;
    const dy = output.gradient.data;
    for (let i = 0; i < dx.length; i++) dx[i] += dy[i] * scale * +(bytes[i] >= threshold);
  });
  return output;
}

function sameShape(tape: Tape, { value }: Tensor): Tensor {
  return tape.tensor(value.rows, value.columns);
}
