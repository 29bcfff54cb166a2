// A combined translator as a stored model. It holds whole models: a plain translator, a mapper and its languages.
import * as v from "npm:valibot@1.6.0";
import { nestedModel, withNested } from "../../nets/nested_models.ts";
import { damagedModel, storedDetails, type StoredModel, wrongKind } from "../../nets/stored_model.ts";
import { restoreLanguage } from "../../languages/grammars/language.ts";
import { LanguageSourceSchema } from "../../languages/grammars/source.ts";
import { exportLanguage } from "../../languages/learned/export.ts";
import { LANGUAGE_KIND, restoreLearnedLanguage } from "../../languages/learned/language.ts";
import { exportTransferModel } from "../models.ts";
import { exportPlainModel, PLAIN_KIND } from "../plain/stored.ts";
import type { Sides } from "../plain/words.ts";
import { type CombinedLanguages, isLearned, type TreeLanguage } from "./languages.ts";
import { VOTING, type Voting } from "./weights.ts";

/** The `kind` of a stored combined translator. */
export const COMBINED_KIND = "transfer/combined";

const Details = v.object({
  /** The kind of its mapper, if it has one. */
  mapperKind: v.optional(v.string()),
  grammars: v.partial(v.object({ source: LanguageSourceSchema, target: LanguageSourceSchema })),
  voting: v.object(v.entriesFromList(Object.keys(VOTING) as (keyof Voting)[], v.number())),
});

/** The models that learn from the pairs. There is no mapper if a side is plain. */
export interface Paths {
  plain: StoredModel;
  mapper?: StoredModel;
}

/** A stored model that has its languages, and lacks its paths. */
export function storeLanguages(languages: CombinedLanguages, voting = VOTING): StoredModel {
  const grammars: v.InferOutput<typeof Details>["grammars"] = {};
  let stored: StoredModel = {
    kind: COMBINED_KIND,
    details: { grammars, voting },
    tensors: new Map(),
  };
  for (const side of ["source", "target"] as const) {
    const language = languages[side];
    if (isLearned(language)) stored = withNested(stored, side, language.stored);
    else if (language) grammars[side] = language.source;
  }
  return stored;
}

/** A stored model with these paths in the place of any that it had. */
export function withPaths(stored: StoredModel, { plain, mapper }: Paths): StoredModel {
  const details = { ...stored.details as object, mapperKind: mapper?.kind };
  const withPlain = withNested({ kind: COMBINED_KIND, details, tensors: stored.tensors }, "plain", plain);
  return mapper ? withNested(withPlain, "mapper", mapper) : withPlain;
}

/** The paths of a stored model. Throws a `ModelError` if it is of another kind, or damaged. */
export function storedPaths(stored: StoredModel): Paths {
  const { mapperKind } = combinedDetails(stored);
  const plain = nestedModel(stored, "plain", PLAIN_KIND);
  const mapper = mapperKind === undefined ? undefined : nestedModel(stored, "mapper", mapperKind);
  if (!plain || (mapperKind !== undefined && !mapper)) throw damagedModel(stored, "a part of it is missing");
  return { plain, mapper };
}

/** The plain translator inside a combined one. Any other model is given back. */
export function plainPart(stored: StoredModel): StoredModel {
  return stored.kind === COMBINED_KIND ? storedPaths(stored).plain : stored;
}

/** The languages of a stored model. */
export function storedSides(stored: StoredModel): Partial<Sides<TreeLanguage>> {
  const { grammars } = combinedDetails(stored);
  const restore = (side: "source" | "target") => {
    const [learned, grammar] = [nestedModel(stored, side, LANGUAGE_KIND), grammars[side]];
    if (learned) return restoreLearnedLanguage(learned);
    return grammar && restoreLanguage(grammar);
  };
  return { source: restore("source"), target: restore("target") };
}

/** What a stored model says about itself. */
export function combinedDetails(stored: StoredModel): v.InferOutput<typeof Details> {
  if (stored.kind !== COMBINED_KIND) throw wrongKind(stored, "a translator with learned languages");
  return storedDetails(stored, Details);
}

/** A combined translator for use alone: without its training pairs and optimisers. */
export function exportCombinedModel(stored: StoredModel): StoredModel {
  const { plain, mapper } = storedPaths(stored);
  const paths = { plain: exportPlainModel(plain), mapper: mapper && exportTransferModel(mapper) };
  let exported = withPaths(stored, paths);
  for (const side of ["source", "target"]) {
    const language = nestedModel(stored, side, LANGUAGE_KIND);
    if (language) exported = withNested(exported, side, exportLanguage(language));
  }
  return { ...exported, exported: true };
}
