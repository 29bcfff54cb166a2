// Translating with a model of any kind that can.
import { ModelError } from "../../nets/errors.ts";
import { wrongKind } from "../../nets/stored_model.ts";
import type { LanguagePair } from "../corpus.ts";
import { FAMILIES, type TransferModel } from "../models.ts";
import type { PlainModel, PlainTranslator } from "../plain/translator.ts";
import type { Drafter } from "./drafter.ts";
import { grammarDrafter } from "./grammar_drafter.ts";
import { translateMessage } from "./message.ts";
import type { TranslateOptions, Translation } from "./translation.ts";

/** A model that translates: a mapper with its grammars, or a plain or combined translator. Each has its `codes`. */
export type Translator = TransferModel | PlainModel;

const drafters = new WeakMap<TransferModel, Drafter>();

/**
 * Translates a message of one or more sentences and lines. What training had comes back from memory. Otherwise the best
 * candidate is given that keeps the negations, words, numbers and glossary terms, and if none does the text is empty
 * and a warning says why. Throws a `ModelError` if the model was not trained on sentences.
 *
 * Placeholders, code, an access key, line breaks and the spaces at the edges are kept. A sentence with paired tags, such
 * as `<1>…</1>` or `<b>…</b>`, is translated whole, and they go around what their words have become, nested as they
 * were. Lone tags, such as `<2/>`, are placeholders that keep their order. An ICU message keeps its arguments, and its
 * plurals get the categories of `locale`.
 *
 * @example
 * ```ts
 * import { conferenceModel, translate } from "../../mod.ts";
 *
 * console.log(translate(await conferenceModel(), "Can I help you?").text);
 * // Kann ich Ihnen helfen?
 * ```
 */
export function translate(
  model: { readonly kind: string },
  text: string,
  options: TranslateOptions = {},
): Translation {
  if (!isTranslator(model)) throw wrongKind(model, "a translator");
  return translateMessage(drafterOf(model), text, options);
}

/**
 * `translate` for each of many messages, with the very same results. A message that recurs is translated once.
 *
 * @example
 * ```ts
 * import { conferenceModel, translateAll } from "../../mod.ts";
 *
 * console.log(translateAll(await conferenceModel(), ["Hello.", "Can I help you?"]).map(({ text }) => text).join(" "));
 * // Hallo. Kann ich Ihnen helfen?
 * ```
 */
export function translateAll(
  model: { readonly kind: string },
  texts: readonly string[],
  options: TranslateOptions = {},
): Translation[] {
  const known = new Map([...new Set(texts)].map((text) => [text, translate(model, text, options)]));
  return texts.map((text) => ({ ...known.get(text)! }));
}

/** What drafts a model's translations. Throws a `ModelError` if it was not trained on sentences. */
export function drafterOf(model: Translator): Drafter {
  if (!isMapper(model)) return model as PlainTranslator;
  if (!drafters.has(model)) drafters.set(model, grammarDrafter(model, languagesOf(model)));
  return drafters.get(model)!;
}

/** Whether a translator is a mapper. */
export function isMapper(model: Translator): model is TransferModel {
  return Object.keys(FAMILIES).some((net) => model.kind === `transfer/${net}`);
}

function isTranslator(model: { kind: string }): model is Translator {
  return model.kind.startsWith("transfer/");
}

/** A model's grammars. Throws a `ModelError` if it has none. */
export function languagesOf({ languages, stored }: TransferModel): LanguagePair {
  if (languages) return languages;
  const name = stored.file ?? "model";
  throw new ModelError(
    `${name}: trained on structures, so it has no grammars; train on a table of sentences`,
  );
}
