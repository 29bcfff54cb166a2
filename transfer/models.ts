// Either mapper as a stored model. Beside its networks, that keeps the training pairs and their grammars.
import * as v from "npm:valibot@1.6.0";
import { ModelError, TrainingError } from "../nets/errors.ts";
import {
  checkTrainable,
  damagedModel,
  forUseAlone,
  storedDetails,
  type StoredModel,
  wrongKind,
} from "../nets/stored_model.ts";
import { train, type TrainingControl } from "../nets/training.ts";
import type { LanguagePair, TransferCorpus } from "./corpus.ts";
import { factoredFamily } from "./factored/family.ts";
import type { NamedPair } from "./pairs/pairing.ts";
import type { StructurePair } from "../languages/fstructure.ts";
import { fingerprintOf, keepPairs, type KeptPairs, keptPairs, KeptPairsSchema } from "./kept_pairs.ts";
import { inGrammarsOf } from "./added_words.ts";
import { restoreLanguage } from "../languages/grammars/language.ts";
import { LanguageSourceSchema } from "../languages/grammars/source.ts";
import type { Mapper, MapperFamily, MapperKind, MapperLearner, MapperSettings } from "./mapper.ts";
import { paperFamily } from "./paper/family.ts";
import { scoreMapper } from "./scoring.ts";

/** Which mapper to train, and how. */
export interface TransferSettings extends MapperSettings {
  /** The paper's mapper, or the factored one, which is the default. */
  net?: MapperKind;
}

/** What `trainTransferModel` takes. */
export interface TransferTraining extends TransferSettings, Omit<TrainingControl, "score"> {
  /** Pairs by whose triple F1 the best epoch is chosen. */
  dev?: readonly StructurePair[];
}

/** A trained mapper, with what its file remembers. */
export interface TransferModel {
  /** The mapper itself. */
  mapper: Mapper;
  /** The grammars, if it was trained on a table of sentences. */
  languages?: LanguagePair;
  /** Its training pairs; of a large corpus, an evenly spaced sample. An exported model has none. */
  pairs(): NamedPair[];
  /** All that its file holds. */
  readonly stored: StoredModel;
}

/** The mappers, by the name that `--net` takes. */
export const FAMILIES: Readonly<Record<MapperKind, MapperFamily>> = {
  paper: paperFamily,
  factored: factoredFamily,
};

const Corpus = v.object({
  pairs: v.optional(KeptPairsSchema),
  languages: v.optional(v.object({ source: LanguageSourceSchema, target: LanguageSourceSchema })),
});
type StoredCorpus = v.InferOutput<typeof Corpus>;

/**
 * Trains a mapper. Throws a `TrainingError` if there are no pairs, or the loss stops being finite.
 *
 * @example
 * ```ts
 * import { formatBrackets, parseBrackets, trainTransferModel } from "../core.ts";
 *
 * const [source, target] = ["[sentence sleep [subj dog]]", "[sentence sova [subj hund]]"].map((text) => parseBrackets(text));
 * const { mapper } = await trainTransferModel({ pairs: [{ source, target }] });
 * console.log(formatBrackets(mapper.map(source)));
 * // [sentence sova [subj hund]]
 * ```
 */
export async function trainTransferModel(
  corpus: TransferCorpus,
  { dev, epochs, onEpoch, signal, ...settings }: TransferTraining = {},
): Promise<TransferModel> {
  const learner = createMapperLearner(corpus, settings);
  const { model } = await train(learner, { epochs, onEpoch, signal, score: dev && devScore(learner, dev) });
  return restoreTransferModel(model);
}

/**
 * A copy of a model that has also learned `added`: first the new words alone, then old and new pairs together. Word
 * lists that parsed `added` join the model's own; any other grammar replaces the model's.
 */
export async function extendTransferModel(
  { stored }: TransferModel,
  added: TransferCorpus,
  settings: Pick<MapperSettings, "seed"> = {},
): Promise<TransferModel> {
  return restoreTransferModel((await train(extendMapperLearner(stored, added, settings))).model);
}

/** A mapper for use alone: without its training pairs, or anything that only training needs. */
export function exportTransferModel(stored: StoredModel): StoredModel {
  const { family, corpus: { languages } } = open(stored);
  const alone = forUseAlone({ ...stored, details: { ...stored.details as object, corpus: { languages } } });
  return family.pack(alone);
}

/** Scores a learner as it is when called: its triple F1 on `dev`. */
export function devScore(learner: MapperLearner, dev: readonly StructurePair[]): () => number {
  return () => scoreMapper(learner.mapper(), dev).triples;
}

/** Aligns the pairs and sets up an untrained mapper, for `train`. */
export function createMapperLearner(
  { pairs, languages }: TransferCorpus,
  { net = "factored", ...settings }: TransferSettings = {},
): MapperLearner {
  if (pairs.length === 0) throw new TrainingError("there are no pairs to train on");
  if (!Object.hasOwn(FAMILIES, net)) throw new TrainingError(`"${net}" is not one of paper, factored`);
  return remembering(FAMILIES[net].create(pairs, settings), {
    pairs: keepPairs(pairs),
    languages: sourcesOf(languages),
  });
}

/** Goes on training where a model stopped. `pairs` are needed only if it was too large a corpus to keep. */
export function resumeMapperLearner(stored: StoredModel, pairs?: readonly NamedPair[]): MapperLearner {
  const { family, corpus, name } = open(stored);
  const kept = pairsToTrainOn(stored, corpus);
  if (pairs && fingerprintOf(pairs) !== kept.fingerprint) {
    const remedy = kept.complete ? "leave them out to go on with its own" : "give the same ones";
    throw new ModelError(
      `${name}: it was trained on other pairs; ${remedy}, or add these with "transfer extend"`,
    );
  }
  if (!pairs && !kept.complete) {
    throw new ModelError(`${name}: it keeps only a sample of its training pairs, so give them again`);
  }
  return remembering(family.resume(stored, pairs ?? keptPairs(kept, stored)), corpus);
}

/** Sets a trained mapper up to learn further pairs, and their new words, without losing what it knows. */
export function extendMapperLearner(
  stored: StoredModel,
  given: TransferCorpus,
  settings: Pick<MapperSettings, "seed"> = {},
): MapperLearner {
  const { pairs: added, languages } = inGrammarsOf(storedLanguages(stored), given);
  if (added.length === 0) throw new TrainingError("there are no pairs to add");
  const { family, corpus } = open(stored);
  const known = keptPairs(pairsToTrainOn(stored, corpus), stored);
  // All are kept, since no file has this list of pairs for resuming.
  const pairs = keepPairs([...known, ...added], Infinity);
  return remembering(family.extend(stored, known, added, settings), {
    pairs,
    languages: sourcesOf(languages) ?? corpus.languages,
  });
}

/** The mapper in a stored model. Throws a `ModelError` if the model is of another kind, or damaged. */
export function restoreTransferModel(stored: StoredModel): TransferModel {
  const { family, corpus } = open(stored);
  return {
    mapper: family.load(stored),
    languages: storedLanguages(stored),
    pairs: () => corpus.pairs ? keptPairs(corpus.pairs, stored) : [],
    stored,
  };
}

/** The grammars that a stored mapper was trained with, if any. */
export function storedLanguages(stored: StoredModel): LanguagePair | undefined {
  const { languages } = open(stored).corpus;
  return languages &&
    { source: restoreLanguage(languages.source), target: restoreLanguage(languages.target) };
}

function pairsToTrainOn(stored: StoredModel, { pairs }: StoredCorpus): KeptPairs {
  checkTrainable(stored);
  if (!pairs) throw damagedModel(stored, "its training pairs are missing");
  return pairs;
}

function sourcesOf(languages?: LanguagePair): StoredCorpus["languages"] {
  return languages && { source: languages.source.source, target: languages.target.source };
}

function open(stored: StoredModel): { family: MapperFamily; corpus: StoredCorpus; name: string } {
  const name = stored.file ?? "model";
  const family = Object.entries(FAMILIES).find(([net]) => stored.kind === `transfer/${net}`)?.[1];
  if (!family) {
    throw wrongKind(
      stored,
      stored.kind.startsWith("transfer/") ? 'a mapper; use it with "translate"' : "a mapper",
    );
  }
  return { family, name, corpus: storedDetails(stored, v.object({ corpus: Corpus })).corpus };
}

function remembering(learner: MapperLearner, corpus: StoredCorpus): MapperLearner {
  return {
    get history() {
      return learner.history;
    },
    get plannedEpochs() {
      return learner.plannedEpochs;
    },
    trainEpoch: () => learner.trainEpoch(),
    mapper: () => learner.mapper(),
    store() {
      const stored = learner.store();
      return { ...stored, details: { ...stored.details as object, corpus } };
    },
  };
}
