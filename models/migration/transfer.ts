// Mappers, translators and languages of formats 1 and 2, and the models inside them.
import * as v from "npm:valibot@1.6.0";
import { nestedModel, withNested } from "../../nets/nested_models.ts";
import { storedDetails, type StoredModel } from "../../nets/stored_model.ts";
import { migrateLanguageTables } from "./language.ts";
import { migrateFactored, migratePaper, type NamedLanguages, withNamedLanguages } from "./mappers.ts";
import { migratePlainTables } from "./plain.ts";

const Combined = v.object({ mapperKind: v.optional(v.picklist(["transfer/factored", "transfer/paper"])) });

/** A mapper, translator or language of format 1 or 2, in today's format. Any other model is given back. */
export function migrateTranslator(stored: StoredModel, named?: NamedLanguages): StoredModel {
  switch (stored.kind) {
    case "transfer/factored":
      return migrateInner(migrateFactored(withNamedLanguages(stored, named)), { guesser: "transfer/plain" });
    case "transfer/paper":
      return migrateInner(migratePaper(withNamedLanguages(stored, named)), { guesser: "transfer/plain" });
    case "transfer/plain":
      return migratePlainTables(stored);
    case "language":
      return migrateLanguageTables(stored);
    case "transfer/combined": {
      const { mapperKind: mapper } = storedDetails(stored, Combined);
      const kinds = { source: "language", target: "language", plain: "transfer/plain" };
      return migrateInner(stored, { ...kinds, ...mapper && { mapper } });
    }
    default:
      return stored;
  }
}

/** Migrates the models inside one, where it has them. `kinds` has the kind of each by its name. */
function migrateInner(stored: StoredModel, kinds: Record<string, string>): StoredModel {
  return Object.entries(kinds).reduce((outer, [name, kind]) => {
    const inner = nestedModel(outer, name, kind);
    return inner ? withNested(outer, name, migrateTranslator(inner)) : outer;
  }, stored);
}
