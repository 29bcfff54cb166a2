// The routes of LibreTranslate's HTTP API that its clients need.
import { InputError } from "../../text/input_error.ts";
import { answerTo } from "../../transfer/documents/drafts.ts";
import { EXTENSIONS, formatOfName } from "../../transfer/documents/formats.ts";
import { isSameLanguage } from "../../transfer/documents/locales.ts";
import { languageCodeOf } from "../../transfer/translator/plurals.ts";
import { drafterOf, isMapper, translate, type Translator } from "../../transfer/translator/translate.ts";
import type { FilledFile, startFillingBytes } from "../document_bytes.ts";
import { savedText } from "../files.ts";
import { type Attachment, isAttachment } from "./downloads.ts";
import { type Api, Refusal } from "./request.ts";

/** What reads and writes documents. */
export interface Documents {
  startFillingBytes: typeof startFillingBytes;
}

type Fields = Record<string, unknown>;

interface Result {
  text: string;
  confidence: number;
  fromMemory: boolean;
  alternatives: string[];
  warnings: string[];
}

/** The most characters in each text of a request. */
const MAX_CHARACTERS = 5000;
const MAX_ALTERNATIVES = 10;
/** A body may hold many texts, or a file. */
const MAX_BYTES = 2 ** 20;
const FILE_FORMATS = [".txt", ...EXTENSIONS.keys()];
/** LibreTranslate's older codes, which it still takes. */
const ALIASES = new Map([["pb", "pt-BR"], ["zt", "zh-Hant"]]);

/** Throws a `ModelError` if the model translates no text. Without `documents`, HTML and files cannot be answered. */
export function libreTranslateApi(model: Translator, given?: [string, string], documents?: Documents): Api {
  translate(model, "");
  const names = isMapper(model) ? [model.languages?.source.name, model.languages?.target.name] : [];
  const [from, to] = given ?? [model.codes.source, model.codes.target].map(listedCode);
  const [source, target] = [from, to].map((code, side) => ({
    code: code ?? ["source", "target"][side],
    name: names[side] ?? nameOf(code) ?? code ?? ["source", "target"][side],
  }));

  function checkLanguages(fields: Fields): void {
    for (
      const [asked, own] of [[fields.source === "auto" ? source.code : fields.source, from], [
        fields.target,
        to,
      ]] as const
    ) {
      if (typeof asked !== "string" || own && !isSameLanguage(ALIASES.get(asked) ?? asked, own)) {
        throw new Refusal(400, `${JSON.stringify(asked)} is not supported`);
      }
    }
  }

  /** The model has one source language. The confidence is the percentage of a text's words that it knows in that. */
  function detected(texts: string[]): { confidence: number; language: string } {
    const words = texts.join(" ").toLowerCase().replace(/<[^<>]*>/g, " ").match(/[\p{L}\p{M}]+/gu) ?? [];
    const known = words.filter((word) => drafterOf(model).knows(word));
    return { confidence: Math.round(100 * known.length / Math.max(1, words.length)), language: source.code };
  }

  function fill(document: Attachment): FilledFile {
    const { questions, options, finish } = documents!.startFillingBytes(model, document, { locale: to });
    return finish(questions.map((question) => answerTo(model, question, options)));
  }

  function translateText(q: string, best: number): Result {
    const { alternatives = [], ...translation } = translate(model, q, { best });
    return { ...translation, alternatives: alternatives.map(({ text }) => text) };
  }

  function translateHtml(q: string): Result {
    // The mark says that the text is UTF-8 by now, whatever it declares.
    const { text, confidence, drafted, left, warnings } = fill({
      file: "q.html",
      bytes: new TextEncoder().encode(`\uFEFF${q}`),
    });
    return { text: text.slice(1), confidence, fromMemory: drafted + left === 0, alternatives: [], warnings };
  }

  function translateTexts(fields: Fields): object {
    const { q, format, alternatives } = required(fields, "q", "source", "target");
    const texts = textsOf(q);
    checkLanguages(fields);
    if (format && format !== "text" && format !== "html") {
      throw new Refusal(400, "Invalid request: format is text or html");
    }
    const more = typeof alternatives === "object" && alternatives ? NaN : Number(alternatives ?? 0);
    if (!Number.isInteger(more) || more > MAX_ALTERNATIVES) {
      throw new Refusal(400, `Invalid request: alternatives is a number from 0 to ${MAX_ALTERNATIVES}`);
    }
    const results = texts.map((text) =>
      format === "html" ? translateHtml(text) : translateText(text, 1 + Math.max(0, more))
    );
    const each = <Value>(value: (result: Result) => Value) =>
      Array.isArray(q) ? results.map(value) : value(results[0]);
    const language = fields.source === "auto" && detected(texts);
    return {
      translatedText: each(({ text }) => text),
      ...language && { detectedLanguage: each(() => language) },
      ...more > 0 && { alternatives: each(({ alternatives }) => alternatives) },
      confidence: each(({ confidence }) => confidence),
      fromMemory: each(({ fromMemory }) => fromMemory),
      warnings: each(({ warnings }) => warnings),
    };
  }

  function translateFile(fields: Fields): Attachment {
    const { file: sent } = required(fields, "file", "source", "target");
    if (!isAttachment(sent) || !(formatOfName(sent.file) || /\.txt$/i.test(sent.file))) {
      throw new Refusal(
        400,
        `Invalid request: file format not supported; send one of ${FILE_FORMATS.join(", ")}`,
      );
    }
    checkLanguages(fields);
    const { file, bytes } = sent;
    try {
      if (formatOfName(file)) return { file, bytes: fill(sent).bytes };
      // A file has no place for a warning, so a line that is withheld stays as it is.
      const text = savedText(bytes, file).replace(/[^\r\n]+/g, (line) => translate(model, line).text || line);
      return { file, bytes: new TextEncoder().encode(text) };
    } catch (error) {
      throw error instanceof InputError ? new Refusal(400, error.message) : error;
    }
  }

  return {
    post: new Map<string, (fields: Fields) => unknown>([
      ["/translate", translateTexts],
      ["/translate_file", translateFile],
      ["/detect", (fields) => [detected(textsOf(required(fields, "q").q))]],
      ["/suggest", () => {
        throw new Refusal(403, "this server takes no suggestions");
      }],
    ]),
    get: new Map<string, unknown>([
      ["/languages", [{ ...source, targets: [target.code] }, { ...target, targets: [] }]],
      ["/frontend/settings", {
        charLimit: MAX_CHARACTERS,
        frontendTimeout: 500,
        apiKeys: false,
        keyRequired: false,
        suggestions: false,
        filesTranslation: true,
        supportedFilesFormat: FILE_FORMATS,
        language: { source, target },
      }],
    ]),
    takesForms: true,
    maxBytes: MAX_BYTES,
    failure: ({ message }) => ({ error: message }),
  };
}

/** A code as LibreTranslate lists it: without a region, but for Brazil, and Chinese with its script. */
function listedCode(code: string | undefined): string | undefined {
  if (!code || code === "pt-BR") return code;
  const locale = new Intl.Locale(code);
  return [locale.language, locale.language === "zh" ? locale.maximize().script : locale.script].filter(
    Boolean,
  ).join("-");
}

function nameOf(code: string | undefined): string | undefined {
  const own = languageCodeOf(code);
  return own && new Intl.DisplayNames(["en"], { type: "language", fallback: "none" }).of(own);
}

function required(fields: Fields, ...names: string[]): Fields {
  const missing = names.find((name) => !fields[name]);
  if (missing) throw new Refusal(400, `Invalid request: missing ${missing} parameter`);
  return fields;
}

function textsOf(q: unknown): string[] {
  const texts: unknown[] = Array.isArray(q) ? q : [q];
  if (!texts.every((text) => typeof text === "string")) {
    throw new Refusal(400, "Invalid request: q is not text");
  }
  if (texts.some((text) => [...text].length > MAX_CHARACTERS)) {
    throw new Refusal(
      400,
      `Invalid request: a text is longer than the limit of ${MAX_CHARACTERS} characters`,
    );
  }
  return texts;
}
