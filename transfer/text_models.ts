// The translators that take any text: plain and combined. A mapper with grammars takes only what these accept.
import type { StoredModel } from "../nets/stored_model.ts";
import { COMBINED_KIND, exportCombinedModel, storedPaths } from "./combined/stored.ts";
import { restoreCombinedModel } from "./combined/translator.ts";
import { exportPlainModel, PLAIN_KIND } from "./plain/stored.ts";
import { type PlainModel, restorePlainModel } from "./plain/translator.ts";

/** Whether a stored model is a plain or a combined translator. */
export function isTextModel({ kind }: StoredModel): boolean {
  return kind === PLAIN_KIND || kind === COMBINED_KIND;
}

/** The translator in a stored model. Throws a `ModelError` if the model is of another kind, or damaged. */
export function restoreTextModel(stored: StoredModel): PlainModel {
  return stored.kind === COMBINED_KIND ? restoreCombinedModel(stored) : restorePlainModel(stored);
}

/** Such a translator for use alone. */
export function exportTextModel(stored: StoredModel): StoredModel {
  return stored.kind === COMBINED_KIND ? exportCombinedModel(stored) : exportPlainModel(stored);
}

/** The plain translator inside a combined one. Any other model is given back. */
export function plainPart(stored: StoredModel): StoredModel {
  return stored.kind === COMBINED_KIND ? storedPaths(stored).plain : stored;
}
