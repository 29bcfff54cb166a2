// The roles of a sentence as people type it, with each filler's place in the text.
import { ModelError } from "../nets/errors.ts";
import { wrongKind } from "../nets/stored_model.ts";
import { joinWords } from "../text/segments.ts";
import { checkLength, type Token } from "../text/words.ts";
import { ACTION, type Frame } from "./frame.ts";
import { isRoleModel, type Prediction, type RankedIntent, type RoleModel } from "./role_model.ts";

/** A role of a typed sentence. */
export interface PredictedRole {
  /** Such as `Agent` or `city`. */
  role: string;
  /** Words of the sentence, their lemma, or a label such as an intent. */
  filler: string;
  /** Its words as they were typed, if it has any. */
  text?: string;
  /** What a program acts on, if it has words: the filler, which a `ValueReader` may turn into a number or a date. */
  value?: string | number;
  /** From a `ValueReader`: what the value is, such as `number`, `money`, `date`, `time` or `duration`. */
  type?: string;
  /** From a `ValueReader`: the unit of an amount. */
  unit?: string;
  /** Where its words start, if it has any: `sentence.slice(start, end)` gives them. */
  start?: number;
  /** Where its words end. */
  end?: number;
  /** How sure the network is, from 0 to 1. */
  confidence: number;
  /** A sign before the filler, such as the `*` of COGS. */
  marker?: string;
  /** The filler's own roles, where frames nest. */
  roles?: PredictedRole[];
}

/** What a model makes of a typed sentence. As JSON it is a line of a corpus. */
export interface SentenceRoles {
  /** The sentence, as it was given. */
  sentence: string;
  /** Its roles, in the order of its words. An intent comes first, as the role `Action`. */
  roles: PredictedRole[];
  /** Its words that were in no training sentence. */
  unknown: string[];
  /** Where Actions are intents: the ten likeliest, the likeliest first. */
  ranking?: RankedIntent[];
  /** Whether it was rejected. Its one role is then the Action `none`. */
  rejected?: boolean;
}

/** What `predictRoles` takes. */
export interface PredictOptions {
  /** Reject a sentence whose likeliest intent is less sure than the model's `threshold`, or than this number. */
  reject?: boolean | number;
}

/** The Action of a rejected sentence. */
const NONE = "none";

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
  if (!isRoleModel(model)) throw wrongKind(model, "a role network");
  const tokens = modelTokens(model, sentence);
  return placePrediction(predictWords(model, wordsOf(tokens), options), tokens, sentence);
}

/** Like the model's own `predict`, but it takes an empty sentence, and may reject one. */
export function predictWords(
  model: RoleModel,
  words: readonly string[],
  { reject = false }: PredictOptions = {},
): Prediction & { rejected?: boolean } {
  const threshold = rejectionThreshold(model, reject);
  if (words.length > 0) checkLength(words);
  const prediction = words.length > 0
    ? model.predict(words)
    : { frame: [], unknown: [], ...threshold > 0 && { ranking: [] } };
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

/** A prediction in terms of the typed sentence whose `tokens` it was made from. */
export function placePrediction(
  { frame, unknown, ranking, rejected }: ReturnType<typeof predictWords>,
  tokens: Token[],
  sentence: string,
): SentenceRoles {
  return {
    sentence,
    roles: placeRoles(frame, tokens, sentence),
    unknown,
    ...ranking &&
      { ranking: ranking.map(({ intent, confidence }) => ({ intent, confidence: roundedOff(confidence) })) },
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

/** Gives a frame the offsets of the `tokens` that it was predicted from. */
function placeRoles(frame: Frame, tokens: Token[], sentence: string): PredictedRole[] {
  return frame.map(({ role, filler, span, confidence = 1, marker, frame }) => {
    const own = span ? tokens.slice(span.start, span.end) : [];
    const offsets = span && { start: own[0].start, end: own.at(-1)!.end };
    // A copied phrase gets back the punctuation between its words.
    const words = wordsOf(own);
    const text = offsets && sentence.slice(offsets.start, offsets.end);
    const value = own.length > 1 && [words.join(" "), joinWords(words)].includes(filler)
      ? text!.normalize("NFC")
      : filler;
    return {
      role,
      filler: value,
      ...offsets && { text, value, ...offsets },
      confidence: roundedOff(confidence),
      ...marker && { marker },
      ...frame && { roles: placeRoles(frame, tokens, sentence) },
    };
  });
}
