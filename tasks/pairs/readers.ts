// Which sort of model a call of `transfer` is about, and its reader.
import { holdsStructures } from "../../host/pairs.ts";
import { TRANSFER_SORTS } from "../../models/on_demand.ts";
import { type AnyKind, KINDS, type Model, sortOf } from "../../models/registry.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { type PairFlags, type PairReader, PLAIN, SIDES } from "./reader.ts";
import { namesLearned, sentencePairs } from "./sentences.ts";
import { structurePairs } from "./structures.ts";

type TransferSort = typeof TRANSFER_SORTS[number];

const READERS: Record<TransferSort, PairReader<Model, unknown, unknown>> = {
  mapper: structurePairs,
  plain: sentencePairs(false),
  combined: sentencePairs(true),
};

/** The sort of a stored model, or else of the new one that a call asks for, with its kind and its reader. */
export function readerFor(
  stored: StoredModel | undefined,
  paths: readonly string[] = [],
  flags: PairFlags = {},
): { sort: TransferSort; kind: AnyKind; reader: PairReader<Model, unknown, unknown> } {
  const sort = stored ? sortOf(stored, TRANSFER_SORTS) : askedSort(paths, flags);
  return { sort, kind: KINDS[sort], reader: READERS[sort] };
}

/** Sentences are plain unless the flags name their languages. */
function askedSort(paths: readonly string[], flags: PairFlags): TransferSort {
  const named = SIDES.map((side) => flags[`${side}-language`]);
  if (named.some(namesLearned)) return "combined";
  if (named.includes(PLAIN)) return "plain";
  const areStructures = paths.length === 2 && paths.some(holdsStructures);
  return paths.length === 0 || areStructures || named.every(Boolean) ? "mapper" : "plain";
}
