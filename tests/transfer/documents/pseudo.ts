// Fills documents with stand-in translations, so that a test sees what a format does and not what a model learned.
import type { SourceText } from "../../../transfer/documents/document.ts";
import { type DocumentOptions, startFilling } from "../../../transfer/documents/fill.ts";
import { trainPlainModel } from "../../../models/kinds/plain.ts";

/** A translator that names no language. */
export const model = await trainPlainModel([{ source: "a", target: "b" }], { epochs: 1 });

/** Puts a text between guillemets, after its plural form. One that has the word "secret" is withheld. */
export function pseudo({ source, form }: SourceText): string {
  return source.includes("secret") ? "" : source.replace(/\S(?:[^]*\S)?/, (text) => `${form ?? ""}«${text}»`);
}

/** What `translateDocument` gives if `change` is the translator. */
export function filled(file: string, text: string, options: Partial<DocumentOptions> = {}, change = pseudo) {
  const { questions, finish } = startFilling(model, text, { file, ...options });
  return finish(questions.map((question) => {
    const texts = question.texts.map(change);
    return texts.includes("")
      ? { warnings: ["withheld"] }
      : { draft: { texts, confidence: 0.5, fromMemory: false }, warnings: [] };
  }));
}
