// A learned language for others to have. Its lists have equally common things in the order of the treebank, so its
// rarest words stand there as they did in their sentences. An export sorts them.
import * as v from "npm:valibot@1.6.0";
import { Matrix } from "../../blas/matrix.ts";
import { reorderedRows, sortedApartFromRivals, sortedOrder } from "../../nets/reordering.ts";
import { storedDetails, type StoredModel, storedTensor } from "../../nets/stored_model.ts";
import { languageDetails } from "./language.ts";
import { StoredLexicon } from "./lexicon.ts";
import { Texts } from "./parts.ts";

const Details = v.looseObject({
  tables: v.looseObject({
    lexicon: StoredLexicon,
    contractions: v.array(v.tuple([v.string(), v.string(), v.number()])),
  }),
});

/** A language that gives the same answers, and has nothing in the order of its treebank. */
export function exportLanguage(stored: StoredModel): StoredModel {
  languageDetails(stored);
  return withSortedParts(stored);
}

/** The same for any model that has a language's lexicon, contractions and networks. */
export function withSortedParts(stored: StoredModel): StoredModel {
  const details = storedDetails(stored, Details);
  const { tables } = details;
  const tensors = new Map(stored.tensors);
  const reorder = (name: string, order: number[]) =>
    tensors.set(
      name,
      reorderedRows(storedTensor(stored, name, order.length, tensors.get(name)?.columns ?? 0), order),
    );
  for (const [name, list] of Object.entries(tables)) {
    const [, network, part] = /^(.*)\.(inputs|edits)$/.exec(name) ?? [];
    if (!network || !v.is(Texts, list)) continue;
    // The first edit is the one that changes nothing.
    const order = sortedOrder(list, part === "edits" ? 1 : 0);
    tables[name] = order.map((old) => list[old]);
    if (part === "inputs") reorder(name, order);
    else {
      reorder(`${network}.output.weights`, order);
      const { data: biases } = storedTensor(stored, `${network}.output.bias`, 1, order.length);
      tensors.set(
        `${network}.output.bias`,
        new Matrix(1, order.length, biases.map((_, edit) => biases[order[edit]])),
      );
    }
  }
  tables.lexicon.entries = sortedApartFromRivals(
    tables.lexicon.entries,
    ([form, lemma, , count]) => [`${count} form ${folded(form)}`, `${count} lemma ${folded(lemma || form)}`],
  ).sort((a, b) => b[3] - a[3]);
  tables.contractions = sortedApartFromRivals(
    tables.contractions,
    ([token, words, count]) => [`${count} token ${folded(token)}`, `${count} words ${folded(words)}`],
  ).sort((a, b) => b[2] - a[2]);
  return { ...stored, details, tensors, exported: true };
}

/** The same for any two spellings that a language may look up as one, whichever capitals it has. */
function folded(word: string): string {
  return word.toUpperCase().toLowerCase().replaceAll("\u0307", "").replaceAll("’", "'");
}
