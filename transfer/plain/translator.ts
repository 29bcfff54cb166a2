// The three stages of a plain translator, one after the other.
import type { StoredModel } from "../../nets/stored_model.ts";
import type { Translation } from "../translator/translation.ts";
import { confidenceOf } from "./confidence.ts";
import { correctionOf } from "./corrections.ts";
import { joinTranslations, type Ranked } from "./joining.ts";
import { Analyser } from "../../languages/plain/analysis.ts";
import { openingOf, Writer } from "../../languages/plain/generation.ts";
import { isCapitalised, type PlainToken, Scanner, textOf } from "../../languages/plain/tokens.ts";
import { PlainMapper } from "./mapper.ts";
import { type PlainPassage, sourceOf, stepsOf } from "./passage.ts";
import { isUnknownMark, type Read, readTokens } from "./search/reading.ts";
import { PLAIN_KIND, restoreParts } from "./stored.ts";

/** A translator that was learned from sentence pairs alone. Use it through `translate`. */
export interface PlainModel {
  /** Which sort of model it is. */
  readonly kind: "transfer/plain" | "transfer/combined";
  /** All that its file holds. */
  readonly stored: StoredModel;
  /** The translation of a text, with up to `best` − 1 alternatives. */
  translate(text: string, best?: number): Translation;
  /** What each sentence of a text goes through. */
  trace(text: string): PlainPassage[];
}

/** The translator in a stored model. Throws a `ModelError` if the model is of another kind, or damaged. */
export function restorePlainModel(stored: StoredModel): PlainModel {
  return new PlainTranslator(stored);
}

/** A sentence's translations, best first, and how the first came about. */
export interface Translated {
  ranked: (Ranked & { score: number })[];
  unknown: string[];
  /** What the mapper read, and how many marks before and after that it left alone. Nothing, if it had no say. */
  read?: { sentence: Read[]; before: number; after: number };
  passage(): PlainPassage;
}

/** Translates sentence by sentence. */
export class PlainTranslator implements PlainModel {
  readonly kind: PlainModel["kind"] = PLAIN_KIND;
  /** What cuts the text of its translations. */
  protected readonly targetScanner: Scanner;
  readonly #analyser: Analyser;
  readonly #mapper: PlainMapper;
  readonly #writer: Writer;
  readonly #names: ReadonlySet<string>;
  readonly #corrections: ReadonlyMap<string, string>;

  constructor(readonly stored: StoredModel) {
    const { analysis, tables, network, weights, writing, names, corrections } = restoreParts(stored);
    this.#analyser = new Analyser(analysis.source, "source");
    this.targetScanner = new Scanner(analysis.target.tokeniser);
    this.#names = new Set(names);
    this.#mapper = new PlainMapper(tables, network, weights, this.#names);
    this.#writer = new Writer(writing);
    this.#corrections = new Map(corrections);
  }

  translate(text: string, best = 1): Translation {
    const sentences = this.#sentencesOf(text).map(({ tokens, before }) => {
      const { ranked, unknown } = this.translateSentence(tokens, best);
      return { ranked, unknown, before };
    });
    const unknown = [...new Set(sentences.flatMap(({ unknown }) => unknown))].map((word) => `"${word}"`);
    const listed = unknown.length > 10
      ? `${unknown.slice(0, 10).join(", ")} or ${unknown.length - 10} more`
      : unknown.join(" or ");
    const warnings = listed
      ? [`transfer: no training pair has ${listed}, so ${unknown.length > 1 ? "they are" : "it is"} copied`]
      : [];
    return { ...joinTranslations(sentences, best), warnings, passages: [] };
  }

  trace(text: string): PlainPassage[] {
    return this.#sentencesOf(text).map(({ tokens }) => this.translateSentence(tokens, 1).passage());
  }

  #taught(text: string): string | undefined {
    if (this.#corrections.size > 0) return correctionOf(this.#corrections, this.#analyser.scanner.scan(text));
  }

  /** What was taught as a whole stays whole. `before` has the line breaks that go before a sentence. */
  #sentencesOf(text: string): { tokens: PlainToken[]; before: string }[] {
    const { scanner } = this.#analyser;
    if (this.#taught(text)) return [{ tokens: scanner.scan(text), before: "" }];
    return [...text.trim().matchAll(/([\r\n]*)([^\r\n]+)/g)].flatMap(([, breaks, line]) =>
      (this.#taught(line) ? [scanner.scan(line)] : scanner.sentences(line))
        .map((tokens, at) => ({ tokens, before: at === 0 ? breaks : "" }))
    );
  }

  /** The `best` translations of one sentence, or up to `most` if the search has them anyway. */
  protected translateSentence(
    scanned: PlainToken[],
    best: number,
    { most = best, otherForms }: { most?: number; otherForms?: (key: string) => string[] } = {},
  ): Translated {
    const { book } = this.#mapper;
    const { source: words } = book.lexicon.vocabularies;
    const tokens = this.#analyser.analyse(scanned, (key) => words.indexOf(key) >= 0);
    const all = readTokens(tokens, book, this.#analyser.splitter, this.#names, otherForms);
    // Marks that the pairs never had stay at the ends where they are.
    const start = all.findIndex((read) => !isUnknownMark(read));
    const end = all.findLastIndex((read) => !isUnknownMark(read)) + 1;
    const taught = this.#taught(textOf(scanned));
    if (taught || start < 0) {
      const only = { text: taught ?? textOf(scanned), confidence: 1 };
      return {
        ranked: [{ ...only, score: 0 }],
        unknown: [],
        passage: () => ({ ...only, source: sourceOf(all, words.items), steps: [] }),
      };
    }
    const sentence = all.slice(start, end);
    const { translations, options } = this.#mapper.map(sentence, best);
    const ranked: Translated["ranked"] = [];
    for (const mapped of translations) {
      const whole = [
        ...tokens.slice(0, start),
        ...mapped.tokens,
        ...tokens.slice(end),
      ];
      const text = this.#writer.write(whole, openingOf(tokens));
      const confidence = Math.min(ranked.at(-1)?.confidence ?? 1, confidenceOf(mapped, sentence));
      if (!ranked.some((other) => other.text === text)) {
        ranked.push({ text, confidence, score: mapped.score });
      }
      if (ranked.length >= most) break;
    }
    // A new word with a capital inside a sentence is a name, as a rule, and copying that is no loss.
    const unknown = sentence.filter(({ treatment, token: { kind, text } }, at) =>
      treatment === "unknown" && kind === "word" &&
      (at === 0 || !isCapitalised(text) || this.#analyser.splitter.capitalisesNouns)
    );
    return {
      ranked,
      unknown: unknown.map(({ token }) => token.text),
      read: { sentence, before: start, after: all.length - end },
      passage: () => ({
        text: ranked[0].text,
        confidence: ranked[0].confidence,
        source: sourceOf(sentence, words.items),
        steps: stepsOf(translations[0], options),
      }),
    };
  }
}
