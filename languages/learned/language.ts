// A language that was learned from a treebank: its parser and its generator.
import * as v from "npm:valibot@1.6.0";
import { storedDetails, type StoredModel, wrongKind } from "../../nets/stored_model.ts";
import { InputError } from "../../text/input_error.ts";
import { type FStructure, nodesOf } from "../fstructure.ts";
import { Parser } from "./analysis/parser.ts";
import { Boundaries } from "./analysis/boundaries.ts";
import { Contractions } from "./contractions.ts";
import { Fluency, type SentenceFluency } from "./generation/fluency.ts";
import { Inflector } from "./generation/inflector.ts";
import { Joiner } from "./generation/joiner.ts";
import { nodesFor } from "./generation/nodes.ts";
import { Orderer } from "./generation/orderer.ts";
import { Letters } from "./letters.ts";
import { Lexicon } from "./lexicon.ts";
import { Parts } from "./parts.ts";
import { bareWord, MOST_WORDS, type ParsedSentence } from "../formats/parsed_sentence.ts";

/** The `kind` of a stored language. */
export const LANGUAGE_KIND = "language";

/** One way to put a tree into words. */
export interface ScoredSentence {
  /** The sentence. */
  text: string;
  /** The log probability of its order and forms, plus a share of that of its n-grams. Higher is better. */
  score: number;
}

/** A parser and a generator for one language. */
export interface LearnedLanguage {
  /** Which sort of model it is. */
  readonly kind: "language";
  /** All that its file holds. */
  readonly stored: StoredModel;
  /** The sentences of running text. A blank line always ends one. */
  sentences(text: string): string[];
  /**
   * The tree of one sentence, given as text, as its words, or as a treebank has it. Throws an `InputError` if it is
   * empty, or has more than 500 words.
   */
  parse(sentence: string | readonly string[] | ParsedSentence): ParsedSentence;
  /** `parse` for each of many sentences, in less time. A confidence may differ from that in its last digits. */
  parseAll(sentences: readonly (string | readonly string[] | ParsedSentence)[]): ParsedSentence[];
  /**
   * Up to `best` sentences for a tree of lemmas and features, best first. The order of its nodes does not matter.
   * Throws an `InputError` if it has more than 500.
   */
  generate(tree: FStructure, best?: number): ScoredSentence[];
}

type Parsable = Parameters<LearnedLanguage["parse"]>[0];

const Positive = v.pipe(v.number(), v.integer(), v.minValue(1));
/** What a model that is made of `Parts` says of its training. */
export const Details = v.object({
  settings: v.object({ seed: v.number(), hidden: Positive, rate: v.number(), plannedEpochs: Positive }),
  history: v.array(v.number()),
});

/** What a stored language says of its training. */
export type LanguageDetails = v.InferOutput<typeof Details>;

/** So many orders, and forms for each, are always tried, so that the best does not depend on how many are asked for. */
const LEAST_BEAM = { orders: 8, forms: 2 };
/** No sentence within the limit has more characters than this. */
export const MOST_CHARACTERS = 40 * MOST_WORDS;

/** The stages that put a tree into words. */
interface Generator {
  orderer: Orderer;
  fluency: Fluency;
  inflector: Inflector;
  joiner: Joiner;
}

/** The stages of a language, which are learned or loaded together. */
export class Stages implements Omit<LearnedLanguage, "stored"> {
  readonly kind = LANGUAGE_KIND;
  readonly lexicon: Lexicon;
  readonly #parts: Parts;
  readonly #boundaries: Boundaries;
  readonly #contractions: Contractions;
  readonly #parser: Parser;
  #generator?: Generator;

  /** If it is made `forParsing`, its generator is built, and found damaged, only when first used. */
  constructor(parts: Parts, settings: LanguageDetails["settings"], forParsing = false) {
    const letters = new Letters(parts);
    this.#parts = parts;
    this.lexicon = new Lexicon(parts, letters);
    this.#boundaries = new Boundaries(parts, letters);
    this.#contractions = new Contractions(parts, letters);
    this.#parser = new Parser(parts, this.lexicon, settings);
    if (!forParsing) this.#generating();
  }

  sentences(text: string): string[] {
    return text.split(/\n\s*\n/).map(tidy).filter(Boolean).flatMap((paragraph) =>
      this.#boundaries.sentences(paragraph)
    );
  }

  parse(given: Parsable): ParsedSentence {
    return this.parseAll([given])[0];
  }

  parseAll(all: readonly Parsable[]): ParsedSentence[] {
    const sentences = all.map((given) =>
      typeof given === "string" ? this.#wordsOf(tidy(given)) : "words" in given ? given : {
        tokens: given.map((form) => ({ form, words: 1, spaceAfter: true })),
        words: given.map(bareWord),
      }
    );
    for (const { words } of sentences) checkLength(words.length);
    const parsed = this.#parser.parse(sentences.map(({ words }) => words.map(({ form }) => form)));
    return sentences.map((sentence, nth) => ({
      ...sentence,
      words: parsed[nth].map((word, at) => ({ ...sentence.words[at], ...word })),
    }));
  }

  generate(tree: FStructure, best = 1): ScoredSentence[] {
    checkLength(nodesOf(tree).length);
    const [root] = nodesFor(tree, this.lexicon.letters);
    const { orderer, inflector, joiner } = this.#generating();
    const orders = orderer.orders(root, Math.max(LEAST_BEAM.orders, best));
    const sentences: ScoredSentence[] = [];
    const inflected = inflector.inflect(orders, Math.max(LEAST_BEAM.forms, Math.ceil(best / 2)));
    for (const { nodes, forms, score } of inflected.sort((a, b) => b.score - a.score)) {
      const text = joiner.write(nodes, forms);
      if (!sentences.some((other) => other.text === text)) sentences.push({ text, score });
      if (sentences.length >= best) break;
    }
    return sentences;
  }

  /** How well the words of a sentence run together. */
  fluencyOf(text: string): SentenceFluency {
    return this.#generating().fluency.of(
      this.#wordsOf(tidy(text).slice(0, MOST_CHARACTERS)).words.map(({ form }) => form),
    );
  }

  #generating(): Generator {
    if (this.#generator) return this.#generator;
    const [parts, { lexicon }] = [this.#parts, this];
    const [orderer, fluency] = [new Orderer(parts, lexicon.letters), new Fluency(parts, lexicon)];
    const inflector = new Inflector(parts, lexicon, fluency);
    return this.#generator = {
      orderer,
      fluency,
      inflector,
      joiner: new Joiner(parts, lexicon, this.#contractions),
    };
  }

  #wordsOf(text: string): ParsedSentence {
    if (text.length > MOST_CHARACTERS) {
      throw new InputError(`the sentence has ${text.length} characters, and the limit is ${MOST_CHARACTERS}`);
    }
    const tokens = this.#boundaries.tokens(text);
    const words = this.#contractions.expand(tokens.map(({ form }) => form));
    return {
      tokens: tokens.map((token, at) => ({ ...token, words: words[at].length })),
      words: words.flat().map(bareWord),
    };
  }
}

/** The language in a stored model. Throws a `ModelError` if the model is of another kind, or damaged. */
export function restoreLearnedLanguage(stored: StoredModel, forParsing = false): LearnedLanguage & Stages {
  return Object.assign(new Stages(new Parts(stored), languageDetails(stored).settings, forParsing), {
    stored,
  });
}

/** The settings and the losses of a stored language. */
export function languageDetails(stored: StoredModel): LanguageDetails {
  if (stored.kind !== LANGUAGE_KIND) throw wrongKind(stored, 'a language from "language train"');
  return storedDetails(stored, Details);
}

/** Control characters would break the columns of CoNLL-U, so they count as spaces. */
export function tidy(text: string): string {
  return text.normalize("NFC").replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/** Throws an `InputError` for a sentence of no words, or of too many to parse. */
export function checkLength(words: number): void {
  if (words === 0) throw new InputError("the sentence has no words");
  if (words > MOST_WORDS) {
    throw new InputError(`the sentence has ${words} words, and the limit is ${MOST_WORDS}`);
  }
}
