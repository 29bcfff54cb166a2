// A document goes in, and the same document comes out, filled.
import { InputError, located } from "../../text/input_error.ts";
import { languageCodeOf } from "../translator/plurals.ts";
import { translate, type Translator } from "../translator/translate.ts";
import type { Term } from "../translator/translation.ts";
import { readAndroid } from "./android.ts";
import type { DocumentReader, Draft, Message, NamedText } from "./document.ts";
import { type Answer, answerTo, type DraftOptions, type Question } from "./drafts.ts";
import { type DocumentFormat, EXTENSIONS, formatOfName } from "./formats.ts";
import { readGettext } from "./gettext.ts";
import { readHtml } from "./html.ts";
import { readJson } from "./json.ts";
import { isSameLanguage, languageOfPath } from "./locales.ts";
import { readXliff } from "./xliff.ts";
import { rootNameOf } from "./xml.ts";

/** What `translateDocument` takes. */
export interface DocumentOptions {
  /** The document's name, whose extension says its format. Errors and warnings start with it. */
  file: string;
  /** For JSON and Android: the translations so far, which are kept. The result is this text, with what it lacked. */
  existing?: NamedText;
  /** The language whose plural forms are wanted, if neither the document nor the model names it. */
  locale?: string;
  /** Terms that must be used. */
  glossary?: readonly Term[];
  /** Fill in also what would be withheld for failing a check of its meaning. */
  guess?: boolean;
}

/** A document, filled. Its counts are of messages, of which a plural or a list is one. */
export interface FilledDocument {
  /** The whole document. */
  text: string;
  /** How many were filled as a training pair had them. */
  fromMemory: number;
  /** How many were filled by the translator. */
  drafted: number;
  /** How many are still untranslated. */
  left: number;
  /** That of the least sure draft, or 0 if a message was left. */
  confidence: number;
  /** Why each was left, and what is doubtful about the drafts. Each starts with its file and line. */
  warnings: string[];
}

/** A document between its reading and its writing. */
export interface Filling {
  questions: Question[];
  options: DraftOptions;
  /** Takes an answer to each question. `faultOf` may have a further reason to leave a translation out. */
  finish(answers: readonly Answer[], faultOf?: (translation: string) => string | undefined): FilledDocument;
}

const READERS: Record<DocumentFormat, DocumentReader> = {
  gettext: readGettext,
  xliff: readXliff,
  json: readJson,
  android: readAndroid,
  html: readHtml,
};

/**
 * Fills what is untranslated in a gettext catalogue or an XLIFF file, or translates i18next's or FormatJS's JSON,
 * Android's strings or HTML. Drafts are marked for review where the format can, a message that is withheld stays
 * untranslated, and nothing else changes. Throws an `InputError` with the line if the document is malformed, or if it is
 * in another language than the model's.
 *
 * @example
 * ```ts
 * import { conferenceModel, translateDocument } from "../../mod.ts";
 *
 * const page = "<p>Can I <b>help</b> you?</p>";
 * console.log(translateDocument(await conferenceModel(), page, { file: "page.html" }).text);
 * // <p>Kann ich Ihnen <b>helfen</b>?</p>
 * ```
 */
export function translateDocument(
  model: { readonly kind: string },
  text: string,
  options: DocumentOptions,
): FilledDocument {
  const filling = startFilling(model, text, options);
  return filling.finish(filling.questions.map((question) => answerTo(model, question, filling.options)));
}

/** The format of a document. Throws an `InputError` if its name has none. */
export function formatOf({ file, text }: NamedText): DocumentFormat {
  const format = formatOfName(file);
  if (format) return format === "android" && rootNameOf(text) === "xliff" ? "xliff" : format;
  throw new InputError(`a document's name must end in one of ${[...EXTENSIONS.keys()].join(", ")}`, { file });
}

/** Reads a document, as the first half of `translateDocument`. */
export function startFilling(
  model: { readonly kind: string },
  text: string,
  options: DocumentOptions,
): Filling {
  translate(model, "");
  const { file, glossary, guess } = options;
  const format = formatOf({ file, text });
  const existing = hasOwnFile(format) ? options.existing : undefined;
  const own = (model as Translator).codes.target;
  const usual = own ?? languageCodeOf(options.locale);
  const withoutMark = ({ file, text }: NamedText) => ({ file, text: text.replace(/^\uFEFF/, "") });
  const document = READERS[format](withoutMark({ file, text }), {
    locale: usual,
    existing: existing && withoutMark(existing),
  });
  const named = existing ? languageOfPath(existing.file) : document.codes.target;
  if (own && named && !isSameLanguage(own, named)) {
    throw new InputError(`its language is ${named}, but the model translates into ${own}`, {
      file: existing?.file ?? file,
    });
  }
  const mark = (existing?.text.trim() ? existing.text : text).startsWith("\uFEFF") ? "\uFEFF" : "";
  const { messages } = document;
  return {
    questions: messages.map(({ texts, context, obstacle }) => ({ texts: obstacle ? [] : texts, context })),
    options: { glossary, guess, locale: document.codes.target ?? usual },
    finish(answers, faultOf) {
      const drafts = new Map<Message, Draft>();
      const warnings = messages.flatMap((message, at) => {
        const { draft, warnings } = answers[at];
        const fault = draft?.texts.map((own, nth) => message.faultOf?.(own, nth) ?? faultOf?.(own)).find(
          Boolean,
        );
        const reason = message.obstacle ?? (fault && `the translation ${fault}`);
        if (draft && !reason) drafts.set(message, draft);
        return (reason ? [`check: withheld, since ${reason}`] : warnings)
          .map((warning) => located(warning, { file, line: message.line }));
      });
      const fromMemory = [...drafts.values()].filter((draft) => draft.fromMemory).length;
      const left = messages.length - drafts.size;
      return {
        text: mark + document.filled(drafts),
        fromMemory,
        drafted: drafts.size - fromMemory,
        left,
        confidence: [...drafts.values()].reduce(
          (least, own) => Math.min(least, own.confidence),
          left > 0 ? 0 : 1,
        ),
        warnings,
      };
    },
  };
}

/** Whether a format keeps each language in a file of its own, under the same keys. */
export function hasOwnFile(format: DocumentFormat): boolean {
  return format === "json" || format === "android";
}
