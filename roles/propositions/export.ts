// A proposition network for others to have. Its parts look words up in indexes, which are sealed, and its lists of
// words are dropped. Its networks' input features become hashes, and are sorted by those.
import * as v from "npm:valibot@1.6.0";
import { NO_EDIT } from "../../languages/learned/edits.ts";
import { withSortedParts } from "../../languages/learned/export.ts";
import { hiddenName } from "../../languages/learned/input_features.ts";
import { Parts } from "../../languages/learned/parts.ts";
import { storedDetails, type StoredModel } from "../../nets/stored_model.ts";
import { sealOf, sealTable } from "../seal.ts";
import { Labeller } from "./labeller.ts";
import { PropositionDetails } from "./model.ts";

/** A proposition network that gives the same answers, without its samples or any word of its corpus in clear. */
export function exportPropositionModel(stored: StoredModel): StoredModel {
  const { sealed, ...whole } = storedDetails(stored, PropositionDetails);
  if (sealed) return stored;
  const parts = new Parts(stored);
  const { tags, opensWithCapital, hasLemmas, hasPunctuation } = new Labeller(parts, whole.settings).lexicon;
  const { tables } = storedDetails(stored, v.object({ tables: v.record(v.string(), v.unknown()) }));
  // The salt differs from model to model, and yet the same model always gives the same file.
  const salt = sealOf("").key(JSON.stringify(whole));
  const seal = sealOf(salt);
  for (const [name, list] of Object.entries(tables)) {
    const [, network, part] = /^(.*)\.(inputs|edits)$/.exec(name) ?? [];
    if (!network) continue;
    // The beginnings and endings that several words change alike must be tried on any new word.
    const regular = part === "edits" ? tables[`${network}.regular`] as [string, string[]][] : [];
    const clear = new Set([NO_EDIT, ...regular.flatMap(([, edits]) => edits)]);
    tables[name] = (list as string[]).map((item) => clear.has(item) ? item : hiddenName(item, salt));
  }
  const indexes = [...parts.indexes].map(([name, index]) => [
    name,
    sealTable([...index].map(([key, value]) => [key, JSON.stringify(value)]), name, seal),
  ]);
  const has = { lemmas: hasLemmas, punctuation: hasPunctuation };
  const details = {
    ...whole,
    samples: [],
    sampleAnswers: [],
    tables: {
      ...tables,
      lexicon: { tags, entries: [], opensWithCapital, has },
      contractions: [],
      "senses.uses": [],
    },
    sealed: { salt, indexes: Object.fromEntries(indexes) },
  };
  return withSortedParts({ ...stored, details });
}
