// The plain translators of format 2, which kept their tables just as they were counted.
import * as v from "npm:valibot@1.6.0";
import { PairCounts } from "../../nets/pair_index.ts";
import { damagedModel, storedDetails, type StoredModel, storedTensor } from "../../nets/stored_model.ts";
import { pairKey } from "../../languages/plain/generation.ts";
import { storeTables } from "../../transfer/plain/stored_tables.ts";
import type { Tables } from "../../transfer/plain/tables.ts";

const Words = v.array(v.string());
const Details = v.looseObject({
  words: v.object({ source: Words, target: Words }),
  writing: v.looseObject({ forms: v.array(v.tuple([v.string(), v.string()])) }),
});

/** A plain translator with its words sorted, and its phrases, n-grams and pairs of words hashed. */
export function migratePlainTables(stored: StoredModel): StoredModel {
  const details = storedDetails(stored, Details);
  const counted = countedTables(stored, details.words.source.length, details.words.target.length);
  const { words, tensors } = storeTables(details.words, counted);
  const weights = [...stored.tensors].filter(([name]) => !Object.hasOwn(counted, name.split(".")[0]));
  const forms = details.writing.forms.map(([key, text]) => [key.includes(" ") ? pairKey(key) : key, text])
    .sort();
  const writing = { ...details.writing, forms };
  return { ...stored, details: { ...details, words, writing }, tensors: new Map([...weights, ...tensors]) };
}

function countedTables(stored: StoredModel, sources: number, targets: number): Tables {
  const sizeOf = (name: string) => stored.tensors.get(`${name}.counts`)?.columns ?? 0;
  /** Every number must point at something, and a trie's node at an earlier one, or a walk might never end. */
  const column = (name: string, part: string, least: number, limit: number | "earlier") => {
    const { data } = storedTensor(stored, `${name}.${part}`, 1, sizeOf(name));
    const fits = (number: number, at: number) =>
      Number.isInteger(number) && number >= least && number < (limit === "earlier" ? at : limit);
    if (!data.every(fits)) throw damagedModel(stored, `tensor "${name}.${part}" has a number out of range`);
    return new Int32Array(data);
  };
  const table = (name: string, firsts: number | "earlier", seconds: number, leastSecond = 0) =>
    new PairCounts(
      column(name, "firsts", firsts === "earlier" ? -1 : 0, firsts),
      column(name, "seconds", leastSecond, seconds),
      column(name, "counts", 0, 2 ** 31),
    );
  return {
    links: table("links", sources, targets),
    origins: table("origins", sources, targets),
    sourcePhrases: table("sourcePhrases", "earlier", sources),
    targetPhrases: table("targetPhrases", "earlier", targets),
    phrases: table("phrases", sizeOf("sourcePhrases"), sizeOf("targetPhrases")),
    phraseOrigins: [...column("phrases", "origins", 0, 2 ** 24)],
    targetGrams: table("targetGrams", "earlier", targets, -2),
  };
}
