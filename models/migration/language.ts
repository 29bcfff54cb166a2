// The learned languages of format 2, which kept their n-grams and all their input features in clear.
import * as v from "npm:valibot@1.6.0";
import { storeNgrams } from "../../nets/ngram_model.ts";
import { storedDetails, type StoredModel } from "../../nets/stored_model.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";
import { fluencyWords } from "../../languages/learned/generation/fluency.ts";
import { keptName } from "../../languages/learned/input_features.ts";
import { Letters } from "../../languages/learned/letters.ts";
import { Parts, Texts } from "../../languages/learned/parts.ts";

const Numbers = v.array(v.pipe(v.number(), v.integer(), v.minValue(-2)));
const Grams = v.pipe(
  v.tuple([Numbers, Numbers, Numbers]),
  v.check(
    ([firsts, ...others]) =>
      firsts.every((gram, at) => gram >= -1 && gram < at) &&
      others.every(({ length }) => length === firsts.length),
    "its n-grams do not fit together",
  ),
);
const Details = v.looseObject({
  tables: v.looseObject({
    fluency: Grams,
    lexicon: v.looseObject({ entries: v.array(v.looseTuple([v.string()])) }),
  }),
});

/** A language with its n-grams hashed, and those input features that span words. */
export function migrateLanguageTables(stored: StoredModel): StoredModel {
  const details = storedDetails(stored, Details);
  const { lexicon, fluency: [firsts, seconds, counts] } = details.tables;
  const letters = new Letters(new Parts(stored));
  const keys = lexicon.entries.map(([form]) => letters.key(form));
  // Words were numbered in the order of the lexicon.
  const [before, now] = [new Vocabulary(["", ...keys]), fluencyWords(keys)];
  const fluency = storeNgrams({ firsts, seconds, counts }, (word) => now.indexOf(before.items[word]));
  const tables: Record<string, unknown> = { ...details.tables, fluency };
  for (const [name, list] of Object.entries(tables)) {
    if (name.endsWith(".inputs") && v.is(Texts, list)) tables[name] = list.map(keptName);
  }
  return { ...stored, details: { ...details, tables } };
}
