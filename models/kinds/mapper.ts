// The mappers of structures, with the grammars that make them translators if they were trained on sentences.
import type { FStructure, StructurePair } from "../../languages/fstructure.ts";
import type { LanguagePair, TransferCorpus } from "../../transfer/corpus.ts";
import { evaluation, type TransferEvaluation } from "../../transfer/evaluation.ts";
import type { MapperLearner, MapperSettings } from "../../transfer/mapper.ts";
import {
  createMapperLearner,
  exportTransferModel,
  extendMapperLearner,
  FAMILIES,
  restoreTransferModel,
  resumeMapperLearner,
  type TransferModel,
  type TransferSettings,
} from "../../transfer/models.ts";
import { type NamedPair, withoutVariant } from "../../transfer/pairs/pairing.ts";
import { scoreMapper } from "../../transfer/scoring.ts";
import { withGuesser } from "../../transfer/translator/guess.ts";
import { contiguousFolds } from "../folds.ts";
import type { Kind } from "../kind.ts";
import { extendModel, type Training, trainModel } from "../training.ts";

/** The kind of the mappers. A pair that lacks a side did not parse: it is not learned, and is scored as wrong. */
export const mapperKind: Kind<
  TransferModel,
  Partial<NamedPair>,
  FStructure | undefined,
  TransferEvaluation,
  TransferSettings & { languages?: LanguagePair }
> = {
  names: Object.keys(FAMILIES).map((net) => `transfer/${net}`),
  noun: "a mapper",
  serves: "translations",
  restore: restoreTransferModel,
  export: (model) => exportTransferModel(withGuesser(model)),
  learn: (pairs, { languages, ...settings }) =>
    createMapperLearner({ pairs: pairs.filter(isParsed), languages }, settings),
  resume: (stored, pairs) => resumeMapperLearner(stored, pairs?.filter(isParsed)),
  extend: (stored, added, { languages, seed }) =>
    extendMapperLearner(stored, { pairs: added.filter(isParsed), languages }, { seed }),
  run: ({ mapper }, pairs) => pairs.map((pair) => isParsed(pair) ? mapper.map(pair.source) : undefined),
  score: (pairs, outputs) =>
    evaluation(
      { pairs: pairs.filter(isParsed), unparsed: pairs.filter((pair) => !isParsed(pair)) },
      outputs.filter((output) => output !== undefined),
    ),
  measure: (learner: MapperLearner, dev) => scoreMapper(learner.mapper(), dev.filter(isParsed)).triples,
  folds: (pairs, count) =>
    contiguousFolds(pairs, count, (pair, at) => isParsed(pair) ? sentenceOf(pair, at) : undefined),
  // A fold's mapper only maps structures.
  portable: ({ languages: _, ...settings }) => settings,
};

/** What the variants of one sentence share. */
export function sentenceOf({ id }: { id?: string }, at: number): string | number {
  return id === undefined ? at : withoutVariant(id);
}

/**
 * Trains a mapper. Throws a `TrainingError` if there are no pairs, or the loss stops being finite.
 *
 * @example
 * ```ts
 * import { formatBrackets, parseBrackets, trainTransferModel } from "../../core.ts";
 *
 * const [source, target] = ["[sentence sleep [subj dog]]", "[sentence sova [subj hund]]"].map((text) => parseBrackets(text));
 * const { mapper } = await trainTransferModel({ pairs: [{ source, target }] });
 * console.log(formatBrackets(mapper.map(source)));
 * // [sentence sova [subj hund]]
 * ```
 */
export function trainTransferModel(
  { pairs, languages }: TransferCorpus,
  training: TransferSettings & Training<StructurePair> = {},
): Promise<TransferModel> {
  return trainModel(mapperKind, pairs, { ...training, languages });
}

/**
 * A copy of a model that has also learned `added`: first the new words alone, then old and new pairs together. Word
 * lists that parsed `added` join the model's own; any other grammar replaces the model's.
 */
export function extendTransferModel(
  { stored }: TransferModel,
  { pairs, languages }: TransferCorpus,
  settings: Pick<MapperSettings, "seed"> = {},
): Promise<TransferModel> {
  return extendModel(mapperKind, stored, pairs, { ...settings, languages });
}

function isParsed(pair: Partial<NamedPair>): pair is NamedPair {
  return pair.source !== undefined && pair.target !== undefined;
}
