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
import { storingAs } from "../nets/training.ts";
import type { LanguagePair, TransferCorpus } from "./corpus.ts";
import { factoredFamily } from "./factored/family.ts";
import type { NamedPair } from "./pairs/pairing.ts";
import { fingerprintOf, keepPairs, type KeptPairs, keptPairs, KeptPairsSchema } from "./kept_pairs.ts";
import { inGrammarsOf } from "./added_words.ts";
import { restoreLanguage } from "../languages/grammars/language.ts";
import { LanguageSourceSchema } from "../languages/grammars/source.ts";
import type { Mapper, MapperFamily, MapperKind, MapperLearner, MapperSettings } from "./mapper.ts";
import { paperFamily } from "./paper/family.ts";
import {
  type Knowledge,
  KnowledgeSchema,
  type KnowledgeSettings,
  learnKnowledge,
  lessonsOf,
  newKnowledge,
} from "./translator/knowledge.ts";
import type { LanguageCodes } from "./translator/translation.ts";
import type { PlainPair } from "./plain/corpus.ts";

/** Which mapper to train, and how. */
export interface TransferSettings extends MapperSettings, KnowledgeSettings {
  /** The paper's mapper, or the factored one, which is the default. */
  net?: MapperKind;
}

/** A trained mapper, with what its file remembers. */
export interface TransferModel {
  /** Which sort of model it is. */
  readonly kind: `transfer/${MapperKind}`;
  /** The mapper itself. */
  mapper: Mapper;
  /** The grammars, if it was trained on a table of sentences. */
  languages?: LanguagePair;
  /** The codes of its languages, if they are the bundled ones or its pairs named them. */
  readonly codes: LanguageCodes;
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

const BUNDLED_CODES = new Map<string | undefined, string>([["english", "en"], ["german", "de"]]);

const Corpus = v.object({
  pairs: v.optional(KeptPairsSchema),
  languages: v.optional(v.object({ source: LanguageSourceSchema, target: LanguageSourceSchema })),
  /** A mapper without grammars has none. */
  knowledge: v.optional(KnowledgeSchema),
});
type StoredCorpus = v.InferOutput<typeof Corpus>;

/** A mapper for use alone: without its training pairs, or anything that only training needs. */
export function exportTransferModel(stored: StoredModel): StoredModel {
  const { family, corpus: { languages, knowledge } } = open(stored);
  const alone = forUseAlone({
    ...stored,
    details: { ...stored.details as object, corpus: { languages, knowledge } },
  });
  return family.pack(alone);
}

/** Aligns the pairs and sets up an untrained mapper, for `train`. */
export function createMapperLearner(
  { pairs, languages }: TransferCorpus,
  { net = "factored", codes, glossary, ...settings }: TransferSettings = {},
): MapperLearner {
  if (pairs.length === 0) throw new TrainingError("there are no pairs to train on");
  if (!Object.hasOwn(FAMILIES, net)) throw new TrainingError(`"${net}" is not one of paper, factored`);
  return remembering(FAMILIES[net].create(pairs, settings), {
    pairs: keepPairs(pairs),
    languages: sourcesOf(languages),
    knowledge: languages && knowledgeOf(sourcesOf(languages)!, pairs, { codes, glossary }),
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
    knowledge: corpus.knowledge
      ? withPairs(corpus.knowledge, added, known)
      : languages && knowledgeOf(sourcesOf(languages)!, [...known, ...added]),
  });
}

/** The mapper in a stored model. Throws a `ModelError` if the model is of another kind, or damaged. */
export function restoreTransferModel(stored: StoredModel): TransferModel {
  const { family, corpus } = open(stored);
  const mapper = family.load(stored);
  return {
    kind: `transfer/${mapper.kind}`,
    mapper,
    languages: storedLanguages(stored),
    codes: corpus.knowledge?.codes ?? {},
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

/** What the steps around a stored mapper with grammars know. */
export function storedKnowledge(stored: StoredModel): Knowledge {
  const { knowledge } = open(stored).corpus;
  if (!knowledge) throw damagedModel(stored, "its memory is missing");
  return knowledge;
}

/** What those steps learn from the sentences of some pairs. */
export function knowledgeOf(
  { source, target }: Record<keyof LanguagePair, { bundled?: string }>,
  pairs: readonly NamedPair[],
  { codes, glossary }: KnowledgeSettings = {},
): Knowledge {
  const named = {
    source: BUNDLED_CODES.get(source.bundled) ?? codes?.source,
    target: BUNDLED_CODES.get(target.bundled) ?? codes?.target,
  };
  return withPairs(newKnowledge(sentencePairsOf(pairs), { codes: named, glossary }), pairs, []);
}

/** The sentences of those pairs that have them. */
export function sentencePairsOf(pairs: readonly NamedPair[]): PlainPair[] {
  return pairs.flatMap(({ sourceText: source, targetText: target, context, form }) =>
    source && target ? [{ source, target, context, form }] : []
  );
}

function withPairs(
  knowledge: Knowledge,
  added: readonly NamedPair[],
  known: readonly NamedPair[],
): Knowledge {
  const [pairs, earlier] = [added, known].map(sentencePairsOf);
  return learnKnowledge(knowledge, pairs, lessonsOf(pairs, knowledge), lessonsOf(earlier, knowledge));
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
  if (!family) throw wrongKind(stored, "a mapper");
  return { family, name, corpus: storedDetails(stored, v.object({ corpus: Corpus })).corpus };
}

function remembering(learner: MapperLearner, corpus: StoredCorpus): MapperLearner {
  const withCorpus = (stored: StoredModel) => ({
    ...stored,
    details: { ...stored.details as object, corpus },
  });
  return Object.assign(storingAs(learner, withCorpus), { mapper: () => learner.mapper() });
}
