// The translator that joins languages learned from treebanks to a plain translator.
import { decodeFile, encodeModel } from "../../nets/codec.ts";
import type { TrainingControl } from "../../nets/training.ts";
import type { CombinedLanguages } from "../../transfer/combined/languages.ts";
import {
  CombinedLearner,
  type CombinedPair,
  type CombinedSettings,
  extendCombinedLearner,
} from "../../transfer/combined/learner.ts";
import {
  COMBINED_KIND,
  exportCombinedModel,
  storedPaths,
  storedSides,
  storeLanguages,
} from "../../transfer/combined/stored.ts";
import { type CombinedModel, restoreCombinedModel } from "../../transfer/combined/translator.ts";
import type { TextEvaluation } from "../../transfer/evaluation.ts";
import type { Kind } from "../kind.ts";
import { extendModel, settingsOf, type Training, trainModel } from "../training.ts";
import { checkOwnPairs, plainKind } from "./plain.ts";

/** The kind of the combined translator, which is run and scored as a plain one. Workers get its languages as bytes. */
export const combinedKind: Kind<
  CombinedModel,
  CombinedPair,
  string,
  TextEvaluation,
  CombinedSettings & { languages?: CombinedLanguages | Uint8Array }
> = {
  ...plainKind,
  names: [COMBINED_KIND],
  noun: "a combined translator",
  restore: restoreCombinedModel,
  export: ({ stored }) => exportCombinedModel(stored),
  learn: (pairs, { languages = {}, ...settings }) =>
    CombinedLearner.create(
      pairs,
      languages instanceof Uint8Array ? storedSides(decodeFile(languages).stored) : languages,
      settings,
    ),
  resume(stored, pairs) {
    checkOwnPairs(storedPaths(stored).plain, pairs);
    return CombinedLearner.resume(stored, pairs);
  },
  extend: extendCombinedLearner,
  settingsOf(stored) {
    const { plain, mapper = plain } = storedPaths(stored);
    return { ...settingsOf(plain), net: Reflect.get(settingsOf(mapper), "net") };
  },
  portable: ({ languages = {}, ...settings }) => ({
    ...settings,
    languages: languages instanceof Uint8Array
      ? languages
      : encodeModel({ ...storeLanguages(languages), exported: true }),
  }),
};

/**
 * Learns to translate from sentence pairs, with the help of languages that were learned from treebanks. Throws a
 * `TrainingError` if there are no pairs to use, or neither language is a learned one.
 *
 * @example
 * ```ts
 * import { parseTreebank, trainCombinedModel, trainLanguage, translate } from "../../core.ts";
 *
 * const rows = ["1 Hunden hund NOUN _ _ 2 nsubj _ _", "2 sover sova VERB _ _ 0 root _ _"];
 * const target = await trainLanguage(parseTreebank(rows.join("\n").replaceAll(" ", "\t")), { hidden: 16 });
 * const model = await trainCombinedModel([
 *   { source: "The dog sleeps", target: "Hunden sover" },
 *   { source: "The dog runs", target: "Hunden springer" },
 *   { source: "The cat runs", target: "Katten springer" },
 * ], { target });
 * console.log(translate(model, "The cat sleeps").text);
 * // Katten sover
 * ```
 */
export function trainCombinedModel(
  pairs: readonly CombinedPair[],
  languages: CombinedLanguages,
  training: CombinedSettings & Training<CombinedPair> = {},
): Promise<CombinedModel> {
  return trainModel(combinedKind, pairs, { ...training, languages });
}

/**
 * A copy of a model that translates each of `added` exactly so, and has learned their words, phrases and trees. Rejects
 * with a `ModelError` if the model was exported.
 */
export function extendCombinedModel(
  { stored }: CombinedModel,
  added: readonly CombinedPair[],
  settings: Pick<CombinedSettings, "seed" | "onProblem"> & Pick<TrainingControl, "onEpoch"> = {},
): Promise<CombinedModel> {
  return extendModel(combinedKind, stored, added, settings);
}
