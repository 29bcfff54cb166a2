// Layers that pick, pool and join rows. Looking up embeddings is picking rows of a table.
import type { Vector } from "../../blas/matrix.ts";
import { LookupTable } from "../parameters.ts";
import type { Tape, Tensor } from "../tape.ts";

/** Row i of the output is row `indices[i]` of `source`, or zeros where the index is negative. */
export function pickRows(tape: Tape, source: Tensor, indices: ArrayLike<number>): Tensor {
  const output = tape.tensor(indices.length, source.value.columns);
  for (let row = 0; row < indices.length; row++) addRow(source, indices[row], 1, output, row);
  tape.record(() => {
    for (let row = 0; row < indices.length; row++) addRowGradient(source, indices[row], 1, output, row);
  });
  return output;
}

/** Row i of the output is the sum or mean of the rows of `source` listed in `groups[i]`, negatives aside. */
export function poolRows(
  tape: Tape,
  source: Tensor,
  groups: readonly ArrayLike<number>[],
  pooling: "sum" | "mean" = "sum",
): Tensor {
  const output = tape.tensor(groups.length, source.value.columns);
  const forEachMember = (action: typeof addRow) =>
    groups.forEach((group, row) => {
      const weight = pooling === "mean" ? 1 / group.length : 1;
      for (let i = 0; i < group.length; i++) action(source, group[i], weight, output, row);
    });
  forEachMember(addRow);
  tape.record(() => forEachMember(addRowGradient));
  return output;
}

/** Puts tensors with the same number of rows side by side. */
export function joinColumns(tape: Tape, ...parts: Tensor[]): Tensor {
  const { rows } = parts[0].value;
  if (parts.some(({ value }) => value.rows !== rows)) {
    throw new RangeError(`cannot join ${parts.map(({ value }) => value.shape).join(" and ")} side by side`);
  }
  const output = tape.tensor(rows, parts.reduce((sum, { value }) => sum + value.columns, 0));
  const forEachPiece = (action: (part: Tensor, partStart: number, start: number, count: number) => void) => {
    for (let row = 0, start = 0; row < rows; row++) {
      for (const part of parts) {
        const { columns } = part.value;
        action(part, row * columns, start, columns);
        start += columns;
      }
    }
  };
  forEachPiece((part, from, to, count) => addRange(part.value.data, from, 1, output.value.data, to, count));
  tape.record(() =>
    forEachPiece((part, to, from, count) =>
      addRange(output.gradient.data, from, 1, part.gradient.data, to, count)
    )
  );
  return output;
}

function addRow(source: Tensor, index: number, weight: number, output: Tensor, row: number): void {
  if (index < 0) return;
  const { rows, columns, data } = source.value;
  if (!(index < rows)) throw new RangeError(`a ${source.value.shape} matrix has no row ${index}`);
  addRange(data, index * columns, weight, output.value.data, row * columns, columns);
}

function addRowGradient(source: Tensor, index: number, weight: number, output: Tensor, row: number): void {
  if (index < 0) return;
  if (source instanceof LookupTable) source.touch(index);
  const { columns, data } = source.gradient;
  addRange(output.gradient.data, row * columns, weight, data, index * columns, columns);
}

/** Rows are short, so a loop beats making two views for `axpy`. */
function addRange(x: Vector, from: number, weight: number, y: Vector, to: number, count: number): void {
  for (let i = 0; i < count; i++) y[to + i] += weight * x[from + i];
}
