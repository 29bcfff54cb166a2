// The whole system of the paper's introduction: a parser, a mapper and a generator, one after the other.
import { ModelError } from "../../nets/errors.ts";
import type { LanguagePair } from "../corpus.ts";
import { type FStructure, nodesOf, ORDER_FEATURE, structureKey } from "../fstructure.ts";
import type { Language } from "../languages/language.ts";
import type { Mapper } from "../mapper.ts";
import type { TransferModel } from "../models.ts";

/** What one sentence went through. */
export interface Passage {
  /** The structure that the parser gave the mapper. */
  source: FStructure;
  /** The mapper's structures that the grammar had no sentence for, best first. */
  rejected: FStructure[];
  /** The structure that was put into words, if any was. */
  target?: FStructure;
  /** The features of `target` that did not fit its words, and that the grammar chose afresh. */
  overruled: string[];
}

/** A line of text, translated. */
export interface Translation {
  /** The translation, or an empty text if there is none. */
  text: string;
  /** Why there is none, or what is doubtful about it. Each starts with its stage: parse, transfer or generation. */
  warnings: string[];
  /** One for each sentence that was parsed. */
  passages: Passage[];
}

/** How many of the mapper's structures are offered to the grammar. */
const MOST_CANDIDATES = 12;

/** Between two sentences. A short capitalised word before a full stop is taken for a title, as in "Dr. Weber". */
const SENTENCE_BREAK = /(?<=[?!]|(?<!(?:^|\s)\p{Lu}(?:\p{Ll}?[rsf]{1,2}|rof)?)\.)\s+(?=\p{Lu})/u;

const trainedOn = new WeakMap<TransferModel, Set<string>>();

/**
 * Translates a line of one or more sentences. Throws a `ModelError` if the model was not trained on a table of
 * sentences, and so has no grammars.
 */
export function translate(model: TransferModel, text: string): Translation {
  const languages = languagesOf(model);
  const sentences = text.trim().split(SENTENCE_BREAK).filter(Boolean);
  const parts = sentences.map((sentence) => translateSentence(model, languages, sentence));
  return {
    text: parts.every(({ text }) => text) ? parts.map(({ text }) => text).join(" ") : "",
    warnings: parts.flatMap(({ warnings }) => warnings),
    passages: parts.flatMap(({ passages }) => passages),
  };
}

/** A model's grammars. Throws a `ModelError` if it has none. */
export function languagesOf({ languages, stored }: TransferModel): LanguagePair {
  if (languages) return languages;
  throw new ModelError(
    `${
      stored.file ?? "model"
    }: trained on structures, so it has no grammars; train on a table of sentence pairs`,
  );
}

function translateSentence(model: TransferModel, languages: LanguagePair, sentence: string): Translation {
  const parsed = languages.source.parse(sentence);
  if ("failure" in parsed) return { text: "", warnings: [`parse: ${parsed.failure}`], passages: [] };
  const [source] = parsed.structures;
  const untaught = untaughtWords(model.mapper, languages, source);
  const copied = nodesOf(source).map(({ head }) => head)
    .filter((head) => !languages.source.grammar.knows(head)).concat(model.mapper.unknownWords(source));
  const seen = wasTrainedOn(model, source);
  const rejected: FStructure[] = [];
  for (const candidate of model.mapper.candidates(source)) {
    if (rejected.length === MOST_CANDIDATES) break;
    const target = seen ? candidate : outOfContext(candidate);
    const generated = languages.target.generate(target);
    if ("sentence" in generated && !inventsName(languages.target, generated.sentence, copied)) {
      const { sentence: text, overruled } = generated;
      const warnings = untaught ? [`transfer: ${untaught}, so the translation is a guess`] : [];
      return { text, warnings, passages: [{ source, rejected, target, overruled }] };
    }
    rejected.push(target);
  }
  const best = languages.target.generate(rejected[0]);
  const failure = "failure" in best ? best.failure : `"${best.sentence}" has a word that the grammar lacks`;
  const warning = untaught ? `transfer: ${untaught}` : `generation: ${failure}`;
  return { text: "", warnings: [warning], passages: [{ source, rejected, overruled: [] }] };
}

/** Names and numbers are copied, so only words of the source's own lexicon need to have been taught. */
function untaughtWords(mapper: Mapper, { source, target }: LanguagePair, structure: FStructure): string {
  const isName = (word: string) =>
    /^[\p{Lu}\d]/u.test(word) && (!source.grammar.knows(word) || target.grammar.knows(word));
  const words = mapper.unknownWords(structure).filter((word) => !isName(word));
  return words.length > 0 ? `no training pair has ${words.map((word) => `"${word}"`).join(" or ")}` : "";
}

/** A grammar takes any unknown word with a capital for a name, but only one that was `copied` can be. */
function inventsName(target: Language, sentence: string, copied: string[]): boolean {
  const isAccountedFor = (word: string) => target.grammar.knows(word) || copied.includes(word);
  return target.words(sentence).some((spellings) => !spellings.some(isAccountedFor));
}

function wasTrainedOn(model: TransferModel, source: FStructure): boolean {
  if (!trainedOn.has(model)) {
    trainedOn.set(
      model,
      new Set(model.pairs().map(({ source }) => structureKey(source))),
    );
  }
  return trainedOn.get(model)!.has(structureKey(source));
}

/**
 * A marked word order, and the gender of a pronoun for a thing, depend on the sentences before. The mapper sees
 * none of those, so in a new sentence it can only have guessed, and the grammar's unmarked choice is safer.
 */
function outOfContext(structure: FStructure): FStructure {
  const features = new Map(structure.features);
  features.delete(ORDER_FEATURE);
  if (features.get("animate") === "no") features.delete("gender");
  return { ...structure, features, children: structure.children.map(outOfContext) };
}
