// Text as words, numbers, placeholders and symbols, in any script, with what is needed to put it together again.
import { SentenceSplitter } from "../../text/sentences.ts";
import { Tokeniser, type TokeniserSettings } from "../../text/tokeniser.ts";
import type { Piece } from "../../text/tokens.ts";

/** What a token is. A placeholder stands in for what must not be translated: `%s`, a tag, an address. */
export type TokenKind = "word" | "number" | "placeholder" | "symbol";

/** A word, a piece of one, or whatever else stands in a sentence. */
export interface PlainToken {
  /** As it was typed. */
  text: string;
  /** What it is looked up by: in lower case. */
  key: string;
  /** What it is. */
  kind: TokenKind;
  /** Whether it clings to what stands before it, as a comma or an ending does. */
  joinsLeft: boolean;
  /** Whether it clings to what follows, as an opening bracket or the first part of a compound does. */
  joinsRight: boolean;
}

const UNSPACED_SCRIPTS = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan"];
/** A letter of a script that is written without spaces, with its marks. */
const UNSPACED_LETTER = `(?:(?=[${
  UNSPACED_SCRIPTS.map((script) => `\\p{scx=${script}}`).join("")
}])(?!ʼ)\\p{L}\\p{M}*)`;
const STARTS_UNSPACED = new RegExp(`^${UNSPACED_LETTER}`, "u");
const LETTER = `(?:(?!${UNSPACED_LETTER})[\\p{L}\\p{N}][\\p{M}\\u200c\\u200d\\u00ad]*)`;

/** The pattern of what stands in for a piece of a program's syntax while a message is translated. */
export const STAND_IN = String.raw`\{[cdnsv]\d+\}`;

/** Whether a stand-in is for a placeholder that only its order tells from others, as `%s` is and `%1$s` is not. */
export function isPositionalStandIn(text: string): boolean {
  return /^\{[ds]\d/.test(text);
}

/** Whether a stand-in is for a placeholder that a number is going to fill. */
export function isCountStandIn(text: string): boolean {
  return /^\{[dn]\d+\}$/.test(text);
}

const STOP = String.raw`^\s?[.!?]$`;
const SURE_STOP = "^[。！？।؟]$";

/** How a plain language that is learned today cuts text. */
export const PLAIN_TEXT: TokeniserSettings = {
  composes: true,
  rules: [
    ["placeholder", STAND_IN],
    ["number", `\\p{Nd}+(?:[.,:/-]\\p{Nd}+)+|\\p{Nd}+(?!${LETTER})`],
    [
      "word",
      `${UNSPACED_LETTER}+|(?:(?<=\\p{L} )['’](?=\\p{Ll}{1,2}(?![\\p{L}'’])))?${LETTER}+(?:[-'’]${LETTER}+)*`,
    ],
    // A no-break space belongs to its mark, and the parts of an emoji to each other.
    [
      "symbol",
      `[\\u00a0\\u202f]?(?:\\.{2,}|\\p{RI}{2}|[^\\s\\p{L}\\p{N}](?:[\\p{M}\\p{EMod}]|\\u200d\\p{So})*)(?:(?<=[«‹])[\\u00a0\\u202f])?`,
    ],
  ],
  sentences: {
    marks: `${STOP}|${SURE_STOP}`,
    rules: [
      { nextKind: "symbol", touching: true, ends: false },
      { word: ".", mark: SURE_STOP, ends: true },
      { touching: true, ends: false },
      // A full stop after a number, a letter or a short word with a capital may well mark an abbreviation.
      { word: String.raw`^(?:\p{Nd}{1,2}|\p{L}|\p{Lu}\p{Ll}{1,3})$`, mark: "^\\.$", ends: false },
      { word: ".", next: `^(?:[\\p{Lu}\\p{Lo}¿¡]|(?![^\\u0e00-\\u{10ffff}])${UNSPACED_LETTER})`, ends: true },
    ],
    // The search takes more than linear time.
    longest: 60,
  },
};

/** A text in lower case and with one kind of apostrophe. Its length stays the same. */
export function keyOf(text: string): string {
  return text.replaceAll("İ", "i").replaceAll("’", "'").toLowerCase();
}

/** Whether a text starts with a letter of a script that is written without spaces. */
export function isUnspaced(text: string): boolean {
  return text.charCodeAt(0) >= 0xe00 && STARTS_UNSPACED.test(text);
}

/** Whether a text starts with a capital letter. */
export function isCapitalised(text: string): boolean {
  return /^\p{Lu}/u.test(text);
}

/** Of two tokens that touch, the one that clings is the higher here, and otherwise the second. */
const CLINGING = { word: 0, number: 0, placeholder: 1, symbol: 2 };

/** Cuts text as one plain language does. */
export class Scanner {
  readonly #tokeniser: Tokeniser;
  readonly #splitter: SentenceSplitter;

  constructor(settings: TokeniserSettings) {
    this.#tokeniser = new Tokeniser(settings);
    this.#splitter = new SentenceSplitter(settings.sentences);
  }

  /** The tokens of a text. */
  scan(text: string): PlainToken[] {
    return plainTokens(this.#tokeniser.cut(text));
  }

  /** The sentences of a line, and the parts of any that is too long. */
  sentences(text: string): PlainToken[][] {
    const pieces = this.#tokeniser.cut(text);
    const tokens = plainTokens(pieces);
    return this.#splitter.ranges(pieces).map(([from, to]) => tokens.slice(from, to));
  }
}

const scanner = new Scanner(PLAIN_TEXT);

/** The tokens of a text that no stored model is to read. A model has its own `Scanner`. */
export function scan(text: string): PlainToken[] {
  return scanner.scan(text);
}

/** The sentences of such a text. */
export function sentencesOf(text: string): PlainToken[][] {
  return scanner.sentences(text);
}

/** Scanned tokens as text again, with single spaces. */
export function textOf(tokens: readonly PlainToken[]): string {
  return tokens.map(({ text, joinsLeft }, at) =>
    at === 0 || joinsLeft || tokens[at - 1].joinsRight ? text : ` ${text}`
  ).join("");
}

function plainTokens(pieces: readonly Piece[]): PlainToken[] {
  const tokens: PlainToken[] = [];
  pieces.forEach(({ word, start, kind: found }, at) => {
    const kind = found === "mark" || found === "run" ? "symbol" : found;
    const token: PlainToken = { text: word, key: keyOf(word), kind, joinsLeft: false, joinsRight: false };
    if (at > 0 && start === pieces[at - 1].end) {
      if (CLINGING[tokens[at - 1].kind] > CLINGING[kind]) tokens[at - 1].joinsRight = true;
      else token.joinsLeft = true;
    }
    tokens.push(token);
  });
  return tokens;
}
