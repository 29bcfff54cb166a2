// The roles of a sentence as people type it, with each filler's place in the text.
import { ModelError } from "../nets/errors.ts";
import { wrongKind } from "../nets/stored_model.ts";
import { InputError } from "../text/input_error.ts";
import { joinWords } from "../text/segments.ts";
import { checkLength, type Token } from "../text/words.ts";
import type { PredictedRole, SentenceRoles } from "./answer.ts";
import { ACTION, type Binding, type Frame, type LabelledSentence, type TypedText } from "./frame.ts";
import { readPayload } from "./payload.ts";
import { isRoleModel, type Prediction, type RoleModel } from "./role_model.ts";
import { offsetsOf, placeOf } from "./typed_text.ts";

export type { PredictedRole, SentenceRoles };

/** What `predictRoles` takes. */
export interface PredictOptions {
  /** Reject a sentence whose likeliest intent is less sure than the model's `threshold`, or than this number. */
  reject?: boolean | number;
}

/** The Action of a rejected sentence. */
export const NONE = "none";

/**
 * Gives the roles of a sentence as people type it. One without words has no roles.
 * Throws an `InputError` if it has more than 1,000 words, and a `ModelError` if the model is no role network.
 *
 * @example
 * ```ts
 * import { parseRoleCorpus, predictRoles, trainRoleModel } from "../core.ts";
 *
 * const model = await trainRoleModel(parseRoleCorpus("fly to Oslo\tto=Oslo\nfly from Rome\tfrom=Rome"));
 * const [{ role, filler, start, end }] = predictRoles(model, "Fly to Oslo.").roles;
 * console.log(`${role}=${filler} at ${start}-${end}`);
 * // to=Oslo at 7-11
 * ```
 */
export function predictRoles(
  model: { readonly kind: string },
  sentence: string,
  options: PredictOptions = {},
): SentenceRoles {
  return predictAllRoles(model, [sentence], options)[0];
}

/**
 * `predictRoles` for each of many sentences, in less time. A confidence may differ from that in its last digit.
 *
 * @example
 * ```ts
 * import { parseRoleCorpus, predictAllRoles, trainRoleModel } from "../core.ts";
 *
 * const model = await trainRoleModel(parseRoleCorpus("fly to Oslo\tto=Oslo\nfly from Rome\tfrom=Rome"));
 * console.log(predictAllRoles(model, ["Fly to Oslo.", "Fly from Rome."]).map(({ roles }) => roles[0].role).join());
 * // to,from
 * ```
 */
export function predictAllRoles(
  model: { readonly kind: string },
  sentences: readonly string[],
  options: PredictOptions = {},
): SentenceRoles[] {
  if (!isRoleModel(model)) throw wrongKind(model, "a role network");
  const payloads = sentences.map((sentence) => model.intents && readPayload(sentence, model.intents));
  const typed = sentences.filter((_, at) => !payloads[at]).map((text) => ({
    text,
    tokens: modelTokens(model, text),
  }));
  const predictions = predictAllTyped(model, typed, options);
  let next = 0;
  return payloads.map((payload) => payload ?? placePrediction(predictions[next], typed[next++]));
}

/**
 * What a model answers if a corpus's sentence is typed, with its fillers placed among the corpus's words. The study's
 * networks are given those words, and so is a proposition network.
 */
export function predictLabelled(
  model: Pick<RoleModel, "predict"> & Partial<RoleModel>,
  { words, typed, tree, frame, file }: Pick<LabelledSentence, "words" | "typed"> & Partial<LabelledSentence>,
): Prediction {
  if (model.net && !tree === (model.net === "propositions")) {
    const problem = tree
      ? "holds propositions, on which only a proposition network can be scored"
      : "a proposition network is scored on Universal Propositions or CoNLL-2009";
    throw new InputError(problem, { file });
  }
  if (tree) return model.predict(words, undefined, frame?.map(({ head }) => head!));
  if (!typed || model.net !== "binding") return model.predict(words);
  const own = { text: typed.text, tokens: model.split!(typed.text) };
  const moved = (frame: Frame): Frame =>
    frame.map((binding) =>
      !binding.span ? binding : {
        ...binding,
        filler: typedFiller(binding, own),
        span: undefined,
        offsets: undefined,
        ...placeOf(offsetsOf(binding, own), typed),
        ...binding.frame && { frame: moved(binding.frame) },
      }
    );
  const prediction = predictTyped(model as RoleModel, own);
  return { ...prediction, frame: moved(prediction.frame) };
}

/** Like the model's own `predict`, but it takes an empty sentence, and may reject one. */
export function predictTyped(
  model: RoleModel,
  typed: TypedText,
  options?: PredictOptions,
): Prediction & { rejected?: boolean } {
  return predictAllTyped(model, [typed], options)[0];
}

/** `predictTyped` for each of several sentences. */
export function predictAllTyped(
  model: RoleModel,
  sentences: readonly TypedText[],
  { reject = false }: PredictOptions = {},
): ReturnType<typeof rejecting>[] {
  const threshold = rejectionThreshold(model, reject);
  const asked = sentences.filter(({ tokens }) => tokens.length > 0).map((typed) => ({
    words: wordsOf(typed.tokens),
    typed,
  }));
  for (const { words } of asked) checkLength(words);
  const predictions = model.predictAll?.(asked) ??
    asked.map(({ words, typed }) => model.predict(words, typed));
  let next = 0;
  return sentences.map(({ tokens }) =>
    rejecting(
      tokens.length > 0
        ? predictions[next++]
        : { frame: [], unknown: [], ...threshold > 0 && { ranking: [] } },
      threshold,
    )
  );
}

/** A prediction, or the Action `none` if its likeliest intent is less sure than `threshold`. */
export function rejecting(prediction: Prediction, threshold: number): Prediction & { rejected?: boolean } {
  const confidence = prediction.ranking ? prediction.ranking[0]?.confidence ?? 0 : 1;
  if (confidence >= threshold) return prediction;
  return {
    ...prediction,
    frame: [{ role: ACTION, filler: NONE, confidence: 1 - confidence }],
    rejected: true,
  };
}

/** The confidence below which to reject. Throws a `ModelError` if the model has no intents to be unsure of. */
export function rejectionThreshold(model: RoleModel, reject: boolean | number): number {
  if (reject === false) return 0;
  if (model.threshold !== undefined) return reject === true ? model.threshold : reject;
  throw new ModelError(
    "the model cannot reject: it has no threshold; train a binding network on a corpus with intents",
  );
}

/** Splits a typed sentence into the words that a model reads. */
export function modelTokens(model: RoleModel, sentence: string): Token[] {
  return model.split(sentence);
}

/** A prediction in terms of the typed sentence that it was made from. */
export function placePrediction(
  { frame, unknown, ranking, past, rejected }: ReturnType<typeof predictTyped>,
  typed: TypedText,
): SentenceRoles {
  return {
    sentence: typed.text,
    roles: placeRoles(frame, typed),
    unknown,
    ...ranking &&
      { ranking: ranking.map(({ intent, confidence }) => ({ intent, confidence: roundedOff(confidence) })) },
    ...past && !rejected && { past },
    ...rejected && { rejected },
  };
}

/** The words of tokens, with their accents composed as a corpus's are. */
export function wordsOf(tokens: readonly Token[]): string[] {
  return tokens.map(({ word }) => word.normalize("NFC"));
}

function roundedOff(confidence: number): number {
  return Math.round(confidence * 1e4) / 1e4;
}

function placeRoles(frame: Frame, typed: TypedText): PredictedRole[] {
  const placeWord = ({ start, end }: Token) => ({ text: typed.text.slice(start, end), start, end });
  return frame.map((binding) => {
    const { role, span, head, confidence = 1, marker, frame } = binding;
    const filler = typedFiller(binding, typed);
    const [start, end] = span ? offsetsOf(binding, typed) : [];
    return {
      role,
      filler,
      ...span && { text: typed.text.slice(start, end), value: filler, start, end },
      ...head !== undefined && { head: placeWord(typed.tokens[head]) },
      confidence: roundedOff(confidence),
      ...marker && { marker },
      ...frame && { roles: placeRoles(frame, typed) },
    };
  });
}

/** A filler that is a copy of its words gets back the punctuation between and beside them. */
function typedFiller(binding: Binding, typed: TypedText): string {
  const { span, offsets, filler } = binding;
  if (!span || span.end - span.start === 1 && !offsets) return filler;
  const text = typed.text.slice(...offsetsOf(binding, typed));
  if (text === filler && text === text.normalize("NFC")) return filler;
  const words = wordsOf(typed.tokens.slice(span.start, span.end));
  return [words.join(" "), joinWords(words)].includes(filler) ? text.normalize("NFC") : filler;
}
