import type { StoredModel } from "../../nets/stored_model.ts";

/** A mapper, translator or language of format 1 or 2, in today's format. */
export function migrateTranslator(stored: StoredModel): StoredModel {
  return stored;
}
