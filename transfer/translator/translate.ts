// Translating with a model of any kind that can.
import { ModelError } from "../../nets/errors.ts";
import { wrongKind } from "../../nets/stored_model.ts";
import type { EpochReport } from "../../nets/training.ts";
import type { LanguagePair } from "../corpus.ts";
import { FAMILIES, type TransferModel } from "../models.ts";
import type { PlainModel } from "../plain/translator.ts";
import { translateByGrammar } from "./by_grammar.ts";
import { guesserOf, translateOrGuess } from "./guess.ts";
import type { Translation } from "./translation.ts";

/** A model that translates: a mapper with its grammars, or a plain or combined translator. */
export type Translator = TransferModel | PlainModel;

/** What `translate` takes. */
export interface TranslateOptions {
  /** How many translations are wanted, the first included; 1 if left out. There may be fewer. */
  best?: number;
  /** With a model that has grammars: translate a sentence that they refuse as a plain translator would, and warn. */
  guess?: boolean;
  /** The first guess with a model trains what guesses, unless it was exported. This is called after each epoch. */
  onEpoch?: (report: EpochReport) => void;
}

/**
 * Translates a line of one or more sentences. Throws a `ModelError` if the model was not trained on sentences.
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
  const { best = 1, guess } = options;
  if (!Number.isInteger(best) || best < 1) {
    throw new RangeError(`best must be a whole number of 1 or more, not ${best}`);
  }
  if (!isMapper(model)) return model.translate(text, best);
  const languages = languagesOf(model);
  const byGrammar = (text: string) => translateByGrammar(model, languages, text, best);
  return guess
    ? translateOrGuess(text, best, byGrammar, () => guesserOf(model, options.onEpoch))
    : byGrammar(text);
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
