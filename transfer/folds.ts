// How a corpus divides into the folds of a cross-validation.
import { append } from "../grammar/collections.ts";
import { InputError } from "../text/input_error.ts";
import { withoutVariant } from "./pairs/pairing.ts";

/** Divides pairs into contiguous folds of nearly equal size. The variants of a sentence stay in one fold. */
export function contiguousFolds<Pair extends { id?: string }>(
  pairs: readonly Pair[],
  count: number,
): Pair[][] {
  if (!Number.isInteger(count) || count < 2) {
    throw new RangeError(`the number of folds must be a whole number of 2 or more, not ${count}`);
  }
  const groups = new Map<string | number, Pair[]>();
  pairs.forEach((pair, i) => append(groups, pair.id === undefined ? i : withoutVariant(pair.id), pair));
  if (groups.size < count) throw new InputError(`${count} folds need more sentences than ${groups.size}`);
  const folds = Array.from({ length: count }, (): Pair[] => []);
  [...groups.values()].forEach((group, i) => {
    for (const pair of group) folds[Math.floor(i * count / groups.size)].push(pair);
  });
  return folds;
}
