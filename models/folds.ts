// How examples divide into the folds of a cross-validation. A fold is a list of their places.
import { append } from "../grammar/collections.ts";
import { Random } from "../nets/random.ts";
import { InputError } from "../text/input_error.ts";

/** What an example shares with those that must stay in its fold. One without is in no fold. */
type Grouping<Example> = (example: Example, at: number) => string | number | undefined;

/** Folds of nearly equal size, each a stretch of the examples. */
export function contiguousFolds<Example>(
  examples: readonly Example[],
  count: number,
  groupOf: Grouping<Example> = (_, at) => at,
): number[][] {
  return foldsOf(groupsOf(examples.entries(), groupOf), count, (at, all) => Math.floor(at * count / all));
}

/** Folds round which the examples of each class are dealt at random. */
export function stratifiedFolds<Example>(
  examples: readonly Example[],
  count: number,
  { seed, classOf, groupOf }: { seed: number; classOf(example: Example): string; groupOf: Grouping<Example> },
): number[][] {
  const dealt = new Random(seed).shuffle([...examples.entries()])
    .sort(([, a], [, b]) => +(classOf(a) > classOf(b)) - +(classOf(a) < classOf(b)));
  return foldsOf(groupsOf(dealt, groupOf), count, (at) => at % count);
}

function groupsOf<Example>(examples: Iterable<[number, Example]>, groupOf: Grouping<Example>): number[][] {
  const groups = new Map<string | number, number[]>();
  for (const [at, example] of examples) {
    const group = groupOf(example, at);
    if (group !== undefined) append(groups, group, at);
  }
  return [...groups.values()];
}

function foldsOf(groups: number[][], count: number, foldOf: (at: number, all: number) => number): number[][] {
  if (!Number.isInteger(count) || count < 2) {
    throw new RangeError(`the number of folds must be a whole number of 2 or more, not ${count}`);
  }
  if (groups.length < count) {
    throw new InputError(`${count} folds need more different sentences than ${groups.length}`);
  }
  const folds = Array.from({ length: count }, (): number[] => []);
  groups.forEach((group, at) => group.forEach((place) => folds[foldOf(at, groups.length)].push(place)));
  return folds;
}
