// The three stages of a plain translator, one after the other.
import { Analyser } from "../../languages/plain/analysis.ts";
import { openingOf, Writer } from "../../languages/plain/generation.ts";
import { isCapitalised, type PlainToken, scan, textOf } from "../../languages/plain/tokens.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import type { Candidate, Demands, Draft, Drafter, Sentence } from "../translator/drafter.ts";
import type { Link } from "../translator/places.ts";
import type { Knowledge } from "../translator/knowledge.ts";
import { translateMessage } from "../translator/message.ts";
import type { LanguageCodes, Translation } from "../translator/translation.ts";
import { confidenceOf, type Evidence, evidenceOf } from "./confidence.ts";
import { Faithfulness } from "./faithfulness.ts";
import { type Mapped, PlainMapper } from "./mapper.ts";
import { type PlainPassage, sourceOf, stepsOf } from "./passage.ts";
import { type Breadth, BREADTHS } from "./search/breadth.ts";
import { type Guidance, termSpansOf } from "./search/guidance.ts";
import { isUnknownMark, type Read, readTokens } from "./search/reading.ts";
import { PLAIN_KIND, restoreParts } from "./stored.ts";
import type { RestoredTables } from "./stored_tables.ts";

/** A translator that was learned from sentence pairs alone. Use it through `translate`. */
export interface PlainModel {
  /** Which sort of model it is. */
  readonly kind: "transfer/plain" | "transfer/combined";
  /** All that its file holds. */
  readonly stored: StoredModel;
  /** The codes of its languages, if its pairs named them. */
  readonly codes: LanguageCodes;
  /** The translation of a text, with up to `best` − 1 alternatives. */
  translate(text: string, best?: number): Translation;
  /** What each sentence of a text goes through, or would if it were not in memory. */
  trace(text: string): PlainPassage[];
}

/** The translator in a stored model. Throws a `ModelError` if the model is of another kind, or damaged. */
export function restorePlainModel(stored: StoredModel): PlainModel {
  return new PlainTranslator(stored);
}

/** What the search has found for a sentence. */
export interface Searched {
  /** What the mapper read, and how many marks before and after that it left alone. */
  sentence: Read[];
  before: number;
  after: number;
  /** Best first. So many of them were found whatever the number asked for. */
  translations: Mapped[];
  voters: number;
  write(mapped: Mapped): string;
  evidenceOf(mapped: Mapped): Evidence;
  /** Which word some target tokens lose or make up. */
  faultOf(tokens: readonly PlainToken[]): string | undefined;
  steps(mapped: Mapped): PlainPassage["steps"];
}

/** A candidate, with the search's score of it. */
export type Scored = Required<Candidate> & { score: number };

const LISTED_WORDS = 10;

/** Drafts translations phrase by phrase. */
export class PlainTranslator implements PlainModel, Drafter {
  readonly kind: PlainModel["kind"] = PLAIN_KIND;
  readonly knowledge: Knowledge;
  readonly codes: LanguageCodes;
  readonly endings: readonly string[];
  readonly hasPassages = false;
  /** The forms that a source word is known to have. */
  protected otherForms?: (key: string) => string[];
  readonly #analyser: Analyser;
  readonly #targetAnalyser: () => Analyser;
  readonly #tables: RestoredTables;
  readonly #mapper: PlainMapper;
  readonly #faithfulness: Faithfulness;
  readonly #writer: Writer;
  readonly #names: ReadonlySet<string>;
  readonly #confidence: Evidence;
  readonly #breadth: Breadth;

  constructor(readonly stored: StoredModel) {
    const { analysis, tables, network, weights, breadth, confidence, writing, names, knowledge } =
      restoreParts(
        stored,
      );
    this.#analyser = new Analyser(analysis.source, "source");
    let target: Analyser | undefined;
    this.#targetAnalyser = () => target ??= new Analyser(analysis.target, "target");
    this.#tables = tables;
    this.#names = new Set(names);
    this.#mapper = new PlainMapper(tables, network, weights, this.#names);
    this.#faithfulness = new Faithfulness(tables);
    this.#writer = new Writer(writing);
    this.#confidence = confidence;
    this.#breadth = BREADTHS[breadth];
    this.knowledge = knowledge;
    this.codes = knowledge.codes;
    this.endings = this.#analyser.splitter.commonEndings;
  }

  /** What cuts the text of its translations. */
  protected get targetAnalyser(): Analyser {
    return this.#targetAnalyser();
  }

  translate(text: string, best = 1): Translation {
    return translateMessage(this, text, { best });
  }

  trace(text: string): PlainPassage[] {
    const passages: PlainPassage[] = [];
    translateMessage(this, text, { memory: false }, (passage) => passages.push(passage));
    return passages;
  }

  knows(word: string): boolean {
    return this.#tables.lexicon.vocabularies.source.indexOf(word) >= 0;
  }

  sentences(line: string): Sentence[] {
    return this.#analyser.scanner.sentences(line).map((tokens) => (
      { text: textOf(tokens), draft: (demands) => this.#draft(tokens, demands) }
    ));
  }

  link(source: string, target: string): Link[] {
    // Compounds stay whole, so that no tag lands inside a word.
    return this.#faithfulness.link(this.#read(source), this.targetAnalyser.analyse(target, () => false));
  }

  /** Searches for the translations of a sentence, unless it has nothing to translate. */
  search(
    text: string | PlainToken[],
    { best, thorough, negations, terms = [], form }: Partial<Demands>,
  ): Searched | undefined {
    const all = this.#read(text);
    const tokens = all.map(({ token }) => token);
    // Marks that the pairs never had stay at the ends where they are.
    const before = all.findIndex((read) => !isUnknownMark(read));
    const end = all.findLastIndex((read) => !isUnknownMark(read)) + 1;
    if (before < 0) return undefined;
    const spans = (terms.length > 0 ? termSpansOf(terms, tokens, this.targetAnalyser) : [])
      .map((span) => ({ ...span, start: span.start - before, end: Math.min(span.end, end) - before }));
    const sentence = all.slice(before, end).map((read, at): Read =>
      spans.some(({ start, end }) => at >= start && at < end) ? { ...read, treatment: "term" } : read
    );
    const given = [
      ...spans.flatMap(({ forms }) => forms.flat()),
      ...terms.flatMap(({ target }) => scan(target)),
    ].map(({ key }) => key);
    const guidance: Guidance = {
      near: this.#tables.matches.of(sentence.map(({ word }) => word)),
      formed: (word) => form === undefined ? 0 : this.#tables.formOdds(form, word),
      terms: spans,
      negations: thorough ? negations : undefined,
      allows: thorough ? (source, target) => !this.#faithfulness.faultOf(source, target, given) : undefined,
    };
    const { translations, voters, options } = this.#mapper.map(
      sentence,
      guidance,
      thorough ? BREADTHS.wide : this.#breadth,
      best,
    );
    return {
      sentence,
      before,
      after: all.length - end,
      translations,
      voters,
      write: (mapped) =>
        this.#writer.write(
          [...tokens.slice(0, before), ...mapped.tokens, ...tokens.slice(end)],
          openingOf(tokens),
        ),
      evidenceOf: (mapped) => evidenceOf(mapped, sentence, guidance.near.likeness),
      faultOf: (own) => this.#faithfulness.faultOfWhole(sentence, own, given),
      steps: (mapped) => stepsOf(mapped, options),
    };
  }

  /** The candidates of a sentence, given as its tokens, for which the search has found something. */
  protected candidatesOf(_scanned: PlainToken[], searched: Searched): Iterable<Required<Candidate>> {
    return this.written(searched);
  }

  /** The search's translations as distinct texts. A later one is never called likelier. */
  protected *written(
    { translations, sentence, write, evidenceOf, faultOf, steps }: Searched,
  ): Generator<Scored> {
    const texts = new Set<string>();
    let least = 1;
    for (const mapped of translations) {
      const text = write(mapped);
      if (texts.size === texts.add(text).size) continue;
      const confidence = least = Math.min(least, confidenceOf(evidenceOf(mapped), this.#confidence));
      const source = () => sourceOf(sentence, this.#tables.lexicon.vocabularies.source.items);
      yield {
        text,
        confidence,
        score: mapped.score,
        fault: () => faultOf(mapped.tokens),
        trace: () => ({ text, confidence, source: source(), steps: steps(mapped) }),
      };
    }
  }

  #read(text: string | PlainToken[]): Read[] {
    const tokens = this.#analyser.analyse(text, (key) => this.knows(key));
    return readTokens(tokens, this.#tables, this.#analyser, this.#names, this.otherForms);
  }

  #draft(scanned: PlainToken[], demands: Demands): Draft {
    const searched = this.search(scanned, demands);
    if (!searched) {
      return { candidates: [{ text: textOf(scanned), confidence: 1 }], warnings: [], passages: [] };
    }
    if (searched.translations.length === 0) {
      return {
        candidates: [],
        warnings: ["transfer: no translation has both its terms and its brackets"],
        passages: [],
      };
    }
    // A new word with a capital inside a sentence is a name, as a rule, and copying that is no loss.
    const hasNoSign = this.#analyser.splitter.capitalisesNouns || this.#analyser.isTitle(scanned);
    const unknown = searched.sentence.filter(({ treatment, token: { kind, text } }, at) =>
      treatment === "unknown" && kind === "word" &&
      (at === 0 || !isCapitalised(text) || hasNoSign)
    );
    const warnings = copyWarnings([...new Set(unknown.map(({ token }) => `"${token.text}"`))]);
    return { candidates: this.candidatesOf(scanned, searched), warnings, passages: [] };
  }
}

function copyWarnings(words: readonly string[]): string[] {
  const listed = words.length > LISTED_WORDS
    ? `${words.slice(0, LISTED_WORDS).join(", ")} or ${words.length - LISTED_WORDS} more`
    : words.join(" or ");
  return listed
    ? [`transfer: no training pair has ${listed}, so ${words.length > 1 ? "they are" : "it is"} copied`]
    : [];
}
