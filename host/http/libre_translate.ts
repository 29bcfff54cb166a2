// The routes of LibreTranslate's HTTP API that its clients need: `/translate` and `/languages`.
import { decodeHTML, escapeText } from "npm:entities@7.0.1";
import { isMapper, translate, type Translator } from "../../transfer/translator/translate.ts";
import { type Api, Refusal } from "./request.ts";

/** The most characters in one request. */
const MAX_CHARACTERS = 5000;
const MAX_ALTERNATIVES = 10;
const MARKUP = /(<script\b[^]*?<\/script>|<style\b[^]*?<\/style>|<!--[^]*?-->|<[^<>]*>)/i;

interface Result {
  text: string;
  confidence: number;
  fromMemory: boolean;
  alternatives?: string[];
  warnings: string[];
}

/** Throws a `ModelError` if the model translates no text. */
export function libreTranslateApi(model: Translator, given?: [string, string]): Api {
  translate(model, "");
  const names = isMapper(model) ? [model.languages?.source.name, model.languages?.target.name] : [];
  const [from, to] = given ?? [model.codes.source, model.codes.target];

  function translateText(q: string, best = 1): Result {
    const { alternatives = [], ...translation } = translate(model, q, { best });
    return { ...translation, alternatives: alternatives.map(({ text }) => text) };
  }

  /** Each text between two tags is translated by itself. Scripts, styles and comments stay as they are. */
  function translateHtml(html: string): Result {
    const pieces = html.split(MARKUP).map((piece, at) => {
      if (at % 2 === 1 || !piece.trim()) {
        return { text: piece, warnings: [], confidence: 1, fromMemory: true };
      }
      const { text, ...rest } = translateText(decodeHTML(piece).replace(/\s+/g, " ").trim());
      return { text: piece.replace(piece.trim(), () => escapeText(text)), ...rest };
    });
    return {
      text: pieces.map(({ text }) => text).join(""),
      confidence: Math.min(...pieces.map(({ confidence }) => confidence)),
      fromMemory: pieces.every(({ fromMemory }) => fromMemory),
      warnings: pieces.flatMap(({ warnings }) => warnings),
    };
  }

  function answer({ q, source, target, format, alternatives }: Record<string, unknown>): object {
    for (const [name, value] of Object.entries({ q, source, target })) {
      if (!value) throw new Refusal(400, `Invalid request: missing ${name} parameter`);
    }
    const texts: unknown[] = Array.isArray(q) ? q : [q];
    if (!texts.every((text) => typeof text === "string")) {
      throw new Refusal(400, "Invalid request: q is not text");
    }
    if (texts.join().length > MAX_CHARACTERS) {
      throw new Refusal(400, `Invalid request: q is longer than the limit of ${MAX_CHARACTERS} characters`);
    }
    for (const [asked, own] of [[source === "auto" ? from ?? "" : source, from], [target, to]]) {
      if (typeof asked !== "string" || own && asked !== own) {
        throw new Refusal(400, `${JSON.stringify(asked)} is not supported`);
      }
    }
    if (format && format !== "text" && format !== "html") {
      throw new Refusal(400, "Invalid request: format is text or html");
    }
    const more = typeof alternatives === "object" && alternatives ? NaN : Number(alternatives ?? 0);
    if (!Number.isInteger(more) || more < 0 || more > MAX_ALTERNATIVES) {
      throw new Refusal(400, `Invalid request: alternatives is a number from 0 to ${MAX_ALTERNATIVES}`);
    }
    const results = texts.map((text) =>
      format === "html" ? translateHtml(text) : translateText(text, 1 + more)
    );
    const each = <Value>(value: (result: Result) => Value) =>
      Array.isArray(q) ? results.map(value) : value(results[0]);
    return {
      translatedText: each(({ text }) => text),
      ...source === "auto" &&
        { detectedLanguage: each(() => ({ confidence: 100, language: from ?? "source" })) },
      ...more > 0 && { alternatives: each(({ alternatives = [] }) => alternatives) },
      confidence: each(({ confidence }) => confidence),
      fromMemory: each(({ fromMemory }) => fromMemory),
      warnings: each(({ warnings }) => warnings),
    };
  }

  const [source, target] = [from ?? "source", to ?? "target"];
  const languages = [{ code: source, name: names[0] ?? source, targets: [target] }, {
    code: target,
    name: names[1] ?? target,
    targets: [],
  }];
  return {
    post: new Map([["/translate", answer]]),
    get: new Map([["/languages", languages]]),
    takesForms: true,
    failure: ({ message }) => ({ error: message }),
  };
}
