// Training and extending a combined translator, for scripts.
import { checkTrainable } from "../../nets/stored_model.ts";
import { train } from "../../nets/training.ts";
import { extendMapperLearner } from "../models.ts";
import { devChrF, extendPlainModel, type PlainTraining } from "../plain/training.ts";
import { restorePlainModel } from "../plain/translator.ts";
import type { CombinedLanguages } from "./languages.ts";
import { CombinedLearner, type CombinedPair, type CombinedSettings, treePairs } from "./learner.ts";
import { storedPaths, withPaths } from "./stored.ts";
import { type CombinedModel, restoreCombinedModel } from "./translator.ts";

/** What `trainCombinedModel` takes. */
export interface CombinedTraining extends CombinedSettings, PlainTraining {}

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
export async function trainCombinedModel(
  pairs: readonly CombinedPair[],
  languages: CombinedLanguages,
  { dev, epochs, onEpoch, signal, ...settings }: CombinedTraining = {},
): Promise<CombinedModel> {
  const learner = CombinedLearner.create(pairs, languages, settings);
  const score = dev && devChrF(learner, dev, restoreCombinedModel);
  return restoreCombinedModel((await train(learner, { epochs, onEpoch, signal, score })).model);
}

/**
 * A copy of a model that translates each of `added` exactly so, and has learned their words, phrases and trees. Rejects
 * with a `ModelError` if the model was exported.
 */
export async function extendCombinedModel(
  { stored, sides }: CombinedModel,
  added: readonly CombinedPair[],
  { seed, onProblem, onEpoch }: Pick<CombinedTraining, "seed" | "onProblem" | "onEpoch"> = {},
): Promise<CombinedModel> {
  checkTrainable(stored);
  const paths = storedPaths(stored);
  const plain = extendPlainModel(restorePlainModel(paths.plain), added, { onProblem }).stored;
  const pairs = treePairs(added, sides, onProblem) ?? [];
  const mapper = paths.mapper && pairs.length > 0
    ? (await train(extendMapperLearner(paths.mapper, { pairs }, { seed }), { onEpoch })).model
    : paths.mapper;
  return restoreCombinedModel(withPaths(stored, { plain, mapper }));
}
