// Section 5, Generalizability: accuracy on unseen pairs, and what went wrong with the others.
import { percent } from "../../nets/statistics.ts";
import type { TransferCorpus } from "../corpus.ts";
import { type FStructure, nodesOf, sameStructure, type StructurePair } from "../../languages/fstructure.ts";
import type { Mapper } from "../mapper.ts";
import { headsOf } from "./translations.ts";

/** Why a row is wrong. It is counted under the first that applies. */
export const ERROR_CAUSES = ["no parse", "word not learnable", "head", "structure", "features"] as const;

/** One of the causes. */
export type ErrorCause = typeof ERROR_CAUSES[number];

/** How a mapper did on unseen rows. */
export interface Generalization {
  /** Exact structures in percent of all rows. */
  exact: number;
  /** Exact structures in percent of the rows that parse, which is how the authors counted. */
  exactOfParsed: number;
  /** The number of wrong rows for each cause. */
  errors: Record<ErrorCause, number>;
}

/** Scores a mapper that was trained on `training`. */
export function testGeneralization(
  mapper: Mapper,
  training: readonly StructurePair[],
  { pairs, unparsed = [] }: TransferCorpus,
): Generalization {
  const taught = headsOf(training, "target");
  const errors = { "no parse": unparsed.length, "word not learnable": 0, head: 0, structure: 0, features: 0 };
  let exact = 0;
  for (const pair of pairs) {
    const cause = causeOf(pair, mapper.map(pair.source), taught);
    if (cause) errors[cause]++;
    else exact++;
  }
  return {
    exact: percent(exact, pairs.length + unparsed.length),
    exactOfParsed: percent(exact, pairs.length),
    errors,
  };
}

function causeOf(
  { source, target }: StructurePair,
  output: FStructure,
  taught: Set<string>,
): ErrorCause | undefined {
  if (sameStructure(output, target)) return undefined;
  const [sources, wanted, given] = [source, target, output].map((structure) =>
    nodesOf(structure).map(({ head }) => head)
  );
  // A name that is the same in both languages could be copied.
  if (wanted.some((head) => !taught.has(head) && !sources.includes(head))) return "word not learnable";
  // A word that is only missing, or only too many, is an error of structure.
  const lacks = (heads: string[], others: string[]) => others.some((head) => !heads.includes(head));
  if (lacks(given, wanted) && lacks(wanted, given)) return "head";
  return sameStructure(withoutFeatures(output), withoutFeatures(target)) ? "features" : "structure";
}

/** A copy without the named features, or without any. */
export function withoutFeatures(structure: FStructure, names?: readonly string[]): FStructure {
  return {
    ...structure,
    features: new Map([...structure.features].filter(([name]) => names && !names.includes(name))),
    children: structure.children.map((child) => withoutFeatures(child, names)),
  };
}
