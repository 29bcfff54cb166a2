// A role network for use alone. It gives the same answers, and holds no word of its training in clear: see `seal.ts`.
// Whatever was listed in the order of the corpus is sorted by its hashes, and the weights with it.
import type { Matrix } from "../blas/matrix.ts";
import { forUseAlone, type StoredModel } from "../nets/stored_model.ts";
import { sealAffixes } from "./binding/affixes.ts";
import type { Details } from "./binding/details.ts";
import { sealLemmas } from "./binding/lemmas.ts";
import { sealLists } from "./binding/lists.ts";
import type { PhraseCount } from "./binding/phrases.ts";
import { sealPunctuation } from "./binding/punctuation.ts";
import { bindingDetails, withRoundedWeights } from "./binding/stored.ts";
import { DirectPath } from "./intents/direct_path.ts";
import { exportPropositionModel } from "./propositions/export.ts";
import { roleKindOf } from "./role_model.ts";
import { byKey, type Seal, sealOf } from "./seal.ts";
import { readDetails, type StudyDetails } from "./study/details.ts";

/** A role network without its samples, its optimiser's state, or any word of its training that can be read. */
export function exportRoleModel(stored: StoredModel): StoredModel {
  const sealed = stored.kind === roleKindOf("propositions")
    ? exportPropositionModel(stored)
    : stored.kind === roleKindOf("binding")
    ? exportBinding(stored)
    : exportStudy(stored);
  // A file gives its tensors back in another order, and exporting it again is to change nothing.
  return { ...sealed, tensors: new Map([...sealed.tensors].sort(byKey)) };
}

function exportBinding(stored: StoredModel): StoredModel {
  const whole = bindingDetails(stored);
  const slim = forUseAlone(stored.exported ? stored : withRoundedWeights(stored));
  if (whole.salt !== undefined) return slim;
  const { inventory, intents } = whole;
  const { seal, withoutSamples } = sealFor(whole);
  const words = sealUnits(inventory.words, seal);
  const spellings = sealUnits(inventory.spellings, seal);
  // As `Inputs` numbers them.
  const rows = [
    0,
    ...words.order.map((at) => 1 + at),
    ...spellings.order.map((at) => 1 + words.order.length + at),
  ];
  const direct = intents ? DirectPath.restore(slim, intents.classes.length).sorted().store() : [];
  const details: Details = {
    ...whole,
    ...withoutSamples,
    inventory: {
      ...inventory,
      words: words.keys,
      spellings: spellings.keys,
      entries: inventory.entries.map(([key, kind, text]) => [seal.key(key), kind, seal.mask(text, key)]),
      // Only training reads the counts.
      phrases: inventory.phrases.map((
        [phrase, role],
      ): PhraseCount => [seal.phrase(phrase.split(" ")), role, 1])
        .sort(byKey),
    },
    lemmas: sealLemmas(whole.lemmas, seal),
    affixes: sealAffixes(whole.affixes, seal),
    lists: sealLists(whole.lists, seal),
    punctuation: sealPunctuation(whole.punctuation, seal),
    intents: intents && { ...intents, corpus: 0 },
  };
  return { ...slim, details, tensors: new Map([...reordered(slim, ["inputs"], rows), ...direct]) };
}

/** The fillers of these networks are the names of their outputs, which they must print. */
function exportStudy(stored: StoredModel): StoredModel {
  const { details: whole } = readDetails(stored);
  const slim = forUseAlone(stored);
  if (whole.salt !== undefined) return slim;
  const { seal, withoutSamples } = sealFor(whole);
  const { keys, order } = sealUnits(whole.words, seal);
  const phrases = whole.phrases.map((ofUnit) => ofUnit.map((phrase) => seal.phrase(phrase.split(" "))));
  const details: StudyDetails = { ...whole, ...withoutSamples, words: keys, phrases };
  return {
    ...slim,
    details,
    tensors: reordered(slim, ["wordToHidden.weights", "wordToOutput.weights"], order),
  };
}

/** The salt differs from model to model, and yet the same model always gives the same file. */
function sealFor(details: Details | StudyDetails) {
  const salt = sealOf("").key(JSON.stringify(details));
  return { seal: sealOf(salt), withoutSamples: { samples: [], sampleAnswers: [], salt } };
}

/** The keys of some units' names, sorted, and the unit that each was. */
function sealUnits(names: readonly string[], seal: Seal): { keys: string[]; order: number[] } {
  const sorted = names.map((name, unit): [string, number] => [seal.key(name), unit]).sort(byKey);
  return { keys: sorted.map(([key]) => key), order: sorted.map(([, unit]) => unit) };
}

/** The model's tensors, with the first rows of those that are named put in this order. */
function reordered({ tensors }: StoredModel, names: string[], order: readonly number[]): Map<string, Matrix> {
  return new Map([...tensors].map(([name, tensor]) => {
    if (!names.includes(name)) return [name, tensor];
    const copy = tensor.clone();
    order.forEach((from, to) => copy.row(to).set(tensor.row(from)));
    return [name, copy];
  }));
}
