// The tokeniser. How it cuts is data, which every model stores, so that a model goes on cutting text as it was
// trained to. What a model knows of words, or has learned of where they end, comes in as a `Lexicon`.
import * as v from "npm:valibot@1.6.0";
import { type SentenceSettings, SentenceSettingsSchema } from "./sentences.ts";
import {
  KindSchema,
  partOf,
  PatternSchema,
  type Piece,
  type PieceKind,
  spacedTokens,
  type Token,
} from "./tokens.ts";

/** How a text is cut. Patterns are the sources of regular expressions with the flag `u`, and no groups that capture. */
export interface TokeniserSettings {
  /** Whether accents are composed first. Offsets count in the text as it is after this and the respellings. */
  composes?: boolean;
  /** What is replaced before cutting: in every text, or only in one that matches `when`. */
  respellings?: { pattern: string; by: string; when?: string }[];
  /** A stretch that stays whole if the lexicon knows it. No token crosses its edges. */
  whole?: string;
  /** What a token looks like. The first that matches at a place is taken, and what none matches is left out. */
  rules: [kind: PieceKind, pattern: string][];
  /** Two words are one if the lexicon knows them with this between them, as `billy_club`. */
  joiner?: string;
  /** An unknown word is split at the first of these signs if the lexicon knows both halves, as "I" and "d". */
  elision?: string;
  /** Whether a text of nothing but marks, such as ":-)", is cut at its spaces alone. A lexicon must know a piece. */
  keepsLoneMarks?: boolean;
  /** Where sentences end, if more than one is read at a time. */
  sentences?: SentenceSettings;
}

/** Checks a tokeniser's settings in a model file. */
export const TokeniserSchema: v.GenericSchema<TokeniserSettings> = v.object({
  composes: v.optional(v.boolean()),
  respellings: v.optional(
    v.array(v.object({ pattern: PatternSchema, by: v.string(), when: v.optional(PatternSchema) })),
  ),
  whole: v.optional(PatternSchema),
  rules: v.pipe(v.array(v.strictTuple([KindSchema, PatternSchema])), v.nonEmpty()),
  joiner: v.optional(v.string()),
  elision: v.optional(PatternSchema),
  keepsLoneMarks: v.optional(v.boolean()),
  sentences: v.optional(SentenceSettingsSchema),
});

/** What a model has to say about tokens. */
export interface Lexicon {
  /** Whether it has a word or a mark. */
  knows?(word: string): boolean;
  /** Whether it takes a stretch whole though it does not have it, as a grammar takes an address. */
  guesses?(stretch: string): boolean;
  /** The word that a piece makes with the token before it, if the two are one. */
  join?(previous: Token, next: Token): string | false;
  /** The parts of a word. */
  split?(word: Token): Token[];
}

/** The longest known word that is looked for in a run of letters without spaces. */
const LONGEST_IN_RUN = 12;
const WORDLIKE = /[\p{L}\p{N}]/u;

/** Cuts texts into tokens. */
export class Tokeniser {
  readonly #respellings: { pattern: RegExp; by: string; when: RegExp }[];
  readonly #whole?: RegExp;
  readonly #rules: RegExp;
  readonly #elision?: RegExp;

  constructor(readonly settings: TokeniserSettings) {
    const { respellings = [], whole, rules, elision } = settings;
    this.#respellings = respellings.map(({ pattern, by, when = "" }) => (
      { pattern: new RegExp(pattern, "gu"), by, when: new RegExp(when, "u") }
    ));
    if (whole) this.#whole = new RegExp(whole, "gu");
    this.#rules = new RegExp(rules.map(([, pattern]) => `(${pattern})`).join("|"), "gu");
    if (elision) this.#elision = new RegExp(elision, "u");
  }

  /** The tokens of a text. */
  cut(typed: string, lexicon: Lexicon = {}): Piece[] {
    let text = this.settings.composes ? typed.normalize("NFC") : typed;
    for (const { pattern, by, when } of this.#respellings) {
      if (when.test(text)) text = text.replace(pattern, by);
    }
    const tokens: Piece[] = [];
    const whole = lexicon.knows && this.#whole;
    let reached = 0;
    while (whole) {
      whole.lastIndex = reached;
      const match = whole.exec(text);
      if (!match?.[0]) break;
      const { 0: word, index: start } = match;
      if (start > reached + 1 || text[reached] !== " ") {
        this.#cutByRules(tokens, text.slice(reached, start), reached, lexicon);
      }
      reached = start + word.length;
      if (lexicon.knows!(word) || lexicon.guesses?.(word)) {
        this.#addWord(tokens, { word, start, end: reached, kind: "word" }, lexicon);
      } else this.#cutByRules(tokens, word, start, lexicon);
    }
    this.#cutByRules(tokens, text.slice(reached), reached, lexicon);
    return this.settings.keepsLoneMarks ? withLoneMarks(tokens, text, lexicon) : tokens;
  }

  #cutByRules(tokens: Piece[], text: string, start: number, lexicon: Lexicon): void {
    const pattern = this.#rules;
    for (let from = 0; from < text.length;) {
      pattern.lastIndex = from;
      const match = pattern.exec(text);
      if (!match?.[0]) return;
      const word = match[0];
      const kind = this.settings.rules[match.indexOf(word, 1) - 1][0];
      from = pattern.lastIndex;
      this.#add(tokens, { word, start: start + match.index, end: start + from, kind }, lexicon);
    }
  }

  #add(tokens: Piece[], piece: Piece, lexicon: Lexicon): void {
    if (lexicon.join && tokens.length > 0) {
      const joined = lexicon.join(tokens[tokens.length - 1], piece);
      if (joined) return extendLast(tokens, joined, piece);
    }
    if (piece.kind === "run") addRun(tokens, piece, lexicon);
    else if (piece.kind === "word" && lexicon.split) {
      for (const part of lexicon.split(piece)) this.#addWord(tokens, asWord(part), lexicon);
    } else if (piece.kind === "word") this.#addWord(tokens, piece, lexicon);
    else if (piece.kind !== "mark" || lexicon.knows?.(piece.word)) tokens.push(piece);
  }

  /** Adds a word: joined to the last token or split at its elision, if that makes it known. */
  #addWord(tokens: Piece[], piece: Piece, { knows }: Lexicon): void {
    if (!knows) return void tokens.push(piece);
    const { joiner } = this.settings;
    const joined = joiner && tokens.length > 0 && tokens[tokens.length - 1].word + joiner + piece.word;
    if (joined && knows(joined)) return extendLast(tokens, joined, piece);
    const at = this.#elision ? piece.word.search(this.#elision) : -1;
    const halves = at > 0 && !knows(piece.word) && [partOf(piece, 0, at), partOf(piece, at + 1)];
    if (halves && halves.every(({ word }) => knows(word))) tokens.push(...halves.map(asWord));
    else tokens.push(piece);
  }
}

function asWord({ word, start, end }: Token): Piece {
  return { word, start, end, kind: "word" };
}

function extendLast(tokens: Piece[], word: string, { end }: Token): void {
  const last = tokens[tokens.length - 1];
  last.word = word;
  last.end = end;
}

/** Takes the longest known word each time, or else one letter. */
function addRun(tokens: Piece[], run: Token, { knows }: Lexicon): void {
  const edges = [...run.word.matchAll(/\P{M}/gu)].map(({ index }) => index).concat(run.word.length);
  for (let from = 0; from < edges.length - 1;) {
    let to = Math.min(from + LONGEST_IN_RUN, edges.length - 1);
    while (to > from + 1 && !knows?.(run.word.slice(edges[from], edges[to]))) to--;
    tokens.push(asWord(partOf(run, edges[from], edges[to])));
    from = to;
  }
}

function withLoneMarks(tokens: Piece[], text: string, { knows }: Lexicon): Piece[] {
  const hasWords = tokens.some(({ word }) => word.length > 1 || WORDLIKE.test(word));
  const found = hasWords ? tokens : spacedTokens(text);
  return !knows || found.some(({ word }) => WORDLIKE.test(word) || knows(word)) ? found : [];
}
