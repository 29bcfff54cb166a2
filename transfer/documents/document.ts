// The one interface of every format: a document gives the messages that lack a translation, and takes their drafts.
import type { LanguageCodes } from "../translator/translation.ts";

/** A text to translate. Its inline codes are numbered tags, such as `<1>…</1>` and `<2/>`. */
export interface SourceText {
  source: string;
  /** The plural form that is wanted, if there are several. */
  form?: number;
}

/** What is filled in whole or not at all: a text, the forms of a plural, or the items of a list. */
export interface Message {
  line: number;
  /** Where it is used: its `msgctxt` or its key. */
  context?: string;
  texts: SourceText[];
  /** Why it cannot be filled, however it is translated. */
  obstacle?: string;
  /** Why the format cannot take a translation of the text at some place in `texts`. */
  faultOf?(translation: string, at: number): string | undefined;
}

/** A message, translated. */
export interface Draft {
  /** One for each of the message's. */
  texts: string[];
  /** That of the least sure of them. */
  confidence: number;
  fromMemory: boolean;
}

/** A document that has been read. */
export interface Document {
  /** The languages that it names. */
  codes: LanguageCodes;
  messages: Message[];
  /** Its text with the drafts in it. A message that has none stays untranslated. */
  filled(drafts: ReadonlyMap<Message, Draft>): string;
}

/** A text, and what messages call it. */
export interface NamedText {
  /** Its path or name. */
  file: string;
  /** All of it. */
  text: string;
}

/** What a format may need to know beside the text. */
export interface Surroundings {
  /** The language of the translations, if it is known. */
  locale?: string;
  /** The translations so far, where those have a file of their own. */
  existing?: NamedText;
}

/** Reads a document of one format. Throws an `InputError` with the line if it is malformed. */
export type DocumentReader = (document: NamedText, surroundings: Surroundings) => Document;

/** How each remark on a draft starts. */
export const REMARK = "deepstruct: ";

/** What a reviewer is told about a draft. */
export function remarkOn({ fromMemory, confidence }: Draft): string {
  return `${REMARK}${fromMemory ? "from memory" : "draft"}, confidence ${confidence.toFixed(2)}`;
}
