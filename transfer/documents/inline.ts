// A message's inline codes become numbered tags, which a translator carries over, and then become codes again.
import { isIcu } from "../translator/icu.ts";

const TAG = /(<\/?\d+\s*\/?>)/;

/** Writes text so that it stays text in XML and HTML. */
export function escapeMarkup(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** The codes of one message. */
export class Codes {
  readonly #markup = new Map<string, string>();
  readonly #numbers = new Map<string, number[]>();
  /** The source's numbers that a translation has yet to use, by their keys. */
  readonly #unused: Map<string, number[]>;
  #count: number;

  /** A translation is given the codes of its `source`, whose numbers it shares where their keys are the same. */
  constructor(source?: Codes) {
    this.#unused = source ? structuredClone(source.#numbers) : new Map();
    this.#count = source ? source.#count : 0;
  }

  /** Text. What only looks like a numbered tag is kept as a code. */
  text(text: string): string {
    return text.split(TAG).map((part, at) => at % 2 === 0 ? part : this.lone(part, escapeMarkup(part))).join(
      "",
    );
  }

  /** The tag for a code that holds nothing to translate. */
  lone(key: string, markup: string): string {
    const tag = `<${this.#numberOf(key)}/>`;
    this.#markup.set(tag, markup);
    return tag;
  }

  /** The tags for a pair of codes, around what lies between them. */
  around(key: string, [open, close]: [string, string], inner: () => string): string {
    const number = this.#numberOf(key);
    this.#markup.set(`<${number}>`, open).set(`</${number}>`, close);
    return `<${number}>${inner()}</${number}>`;
  }

  /** A translation with the codes in the place of their tags, and its text escaped. */
  written(translation: string, escape: (text: string) => string = escapeMarkup): string {
    return translation.split(TAG).map((part) => this.#markup.get(part) ?? escape(part)).join("");
  }

  /** Why a translation would not be well-formed, or would lose a code. An ICU message may repeat one in its branches. */
  faultOf(translation: string): string | undefined {
    const tags = translation.split(TAG).filter((_, at) => at % 2 === 1);
    const open: string[] = [];
    const isNested = tags.every((tag) =>
      tag.startsWith("</") ? open.pop() === tag.replace("/", "") : tag.endsWith("/>") || open.push(tag)
    );
    const count = isIcu(translation) ? new Set(tags).size : tags.length;
    const areAll = count === this.#markup.size && new Set(tags).size === count &&
      tags.every((tag) => this.#markup.has(tag));
    return isNested && open.length === 0 && areAll ? undefined : "does not keep the inline codes";
  }

  #numberOf(key: string): number {
    const number = this.#unused.get(key)?.shift() ?? ++this.#count;
    if (!this.#numbers.get(key)?.push(number)) this.#numbers.set(key, [number]);
    return number;
  }
}

/** Whether a text has words outside its numbered tags. */
export function hasWords(text: string): boolean {
  return /\p{L}/u.test(text);
}
