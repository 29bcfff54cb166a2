// Mappers, translators and languages of formats 1 and 2, and the models inside them.
import * as v from "npm:valibot@1.6.0";
import { nestedModel, withNested } from "../../nets/nested_models.ts";
import { storedDetails, type StoredModel } from "../../nets/stored_model.ts";
import { keptPairs, KeptPairsSchema } from "../../transfer/kept_pairs.ts";
import { knowledgeOf } from "../../transfer/models.ts";
import { migrateLanguageTables } from "./language.ts";
import { migrateFactored, migratePaper, type NamedLanguages, withNamedLanguages } from "./mappers.ts";
import { migratePlainTables } from "./plain.ts";

const Named = v.looseObject({ bundled: v.optional(v.string()) });
const Mapper = v.looseObject({
  corpus: v.looseObject({
    pairs: v.optional(KeptPairsSchema),
    languages: v.optional(v.object({ source: Named, target: Named })),
  }),
});
const Combined = v.object({ mapperKind: v.optional(v.picklist(["transfer/factored", "transfer/paper"])) });

/** A mapper, translator or language of format 1 or 2, in today's format. Any other model is given back. */
export function migrateTranslator(stored: StoredModel, named?: NamedLanguages): StoredModel {
  switch (stored.kind) {
    case "transfer/factored":
      return migrateInner(migrateFactored(withKnowledge(withNamedLanguages(stored, named))), {
        guesser: "transfer/plain",
      });
    case "transfer/paper":
      return migrateInner(migratePaper(withKnowledge(withNamedLanguages(stored, named))), {
        guesser: "transfer/plain",
      });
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

/** A mapper with grammars remembers the sentences that it keeps. */
function withKnowledge(stored: StoredModel): StoredModel {
  const { corpus, ...details } = storedDetails(stored, Mapper);
  if (!corpus.languages) return stored;
  const knowledge = knowledgeOf(corpus.languages, corpus.pairs ? keptPairs(corpus.pairs, stored) : []);
  return { ...stored, details: { ...details, corpus: { ...corpus, knowledge } } };
}

/** Migrates the models inside one, where it has them. `kinds` has the kind of each by its name. */
function migrateInner(stored: StoredModel, kinds: Record<string, string>): StoredModel {
  return Object.entries(kinds).reduce((outer, [name, kind]) => {
    const inner = nestedModel(outer, name, kind);
    return inner ? withNested(outer, name, migrateTranslator(inner)) : outer;
  }, stored);
}
