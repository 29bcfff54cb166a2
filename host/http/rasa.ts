// The routes of Rasa's HTTP API that parse a message and describe the server.
// @ts-types="npm:@types/d3-array@3.2.2"
import { bisectLeft } from "npm:d3-array@3.2.5";
import { basename } from "node:path";
import { textHash } from "../../nets/hashing.ts";
import { entityOf } from "../../roles/entities.ts";
import { ACTION } from "../../roles/frame.ts";
import {
  modelTokens,
  predictAllRoles,
  type PredictedRole,
  predictRoles,
  rejectionThreshold,
  type SentenceRoles,
} from "../../roles/predict.ts";
import type { RoleModel } from "../../roles/role_model.ts";
import type { ValueReader } from "../../roles/values.ts";
import { writersClock } from "../../roles/values/clock.ts";
import { InputError } from "../../text/input_error.ts";
import { type Api, Refusal } from "./request.ts";

/** What Rasa calls the intent of a message that it is not sure of. */
const FALLBACK = "nlu_fallback";
/** Clients ask for it to choose how to call, so it is that of the API which is followed. */
const RASA_VERSION = "3.6.0";
/** A text of so many characters takes about a millisecond, and cannot have too many words. */
const LONGEST_BATCHED = 300;
const REASONS = new Map([
  [400, "BadRequest"],
  [404, "NotFound"],
  [405, "MethodNotAllowed"],
  [408, "RequestTimeout"],
  [413, "PayloadTooLarge"],
  [503, "ServiceUnavailable"],
  [504, "GatewayTimeout"],
]);

/** `POST /model/parse`, `GET /version` and `GET /status`. Throws a `ModelError` if the model is to reject sentences and cannot. */
export function rasaApi(
  model: RoleModel,
  { reject = false, withValues }: { reject?: boolean | number; withValues?: ValueReader },
): Api {
  const { file = "model", details } = model.store();
  const threshold = rejectionThreshold(model, reject);
  let expected = new Map<string, SentenceRoles>();

  function parse(
    { text, reference_time, timezone }: Record<string, unknown>,
    query: URLSearchParams,
  ): object {
    if (typeof text !== "string") throw new Refusal(400, 'the body needs a "text"');
    if (query.has("emulation_mode")) throw new Refusal(400, "emulation_mode is not supported");
    const now = clockOf(reference_time ?? Date.now(), timezone);
    const predicted = expected.get(text) ?? predictRoles(model, text);
    expected.delete(text);
    const { roles, ranking } = withValues?.(predicted, now) ?? predicted;
    const actions = roles.filter(({ role }) => role === ACTION);
    const ranked = (ranking ?? actions.map(({ filler, confidence }) => ({ intent: filler, confidence })))
      .map(({ intent, confidence }) => ({ name: intent, confidence }));
    const fallback = (ranked[0]?.confidence ?? 0) < threshold && { name: FALLBACK, confidence: threshold };
    const offset = inCodePoints(text);
    return {
      text,
      intent: fallback || {
        name: actions.map(({ filler }) => filler).join("+") || null,
        confidence: actions.length > 0 ? Math.min(...actions.map(({ confidence }) => confidence)) : 0,
      },
      entities: flattened(roles).filter(({ role, start }) => role !== ACTION && start !== undefined).map((
        { role, start, end, text, value, type, unit, confidence, head, predicate },
      ) => ({
        ...entityOf(role),
        start: offset(start!),
        end: offset(end!),
        text,
        value,
        confidence_entity: confidence,
        extractor: "deepstruct",
        ...type && { additional_info: { type, unit } },
        ...head && predicate && {
          head: { text: head.text, start: offset(head.start), end: offset(head.end) },
          predicate: {
            sense: predicate.filler,
            start: offset(predicate.start!),
            end: offset(predicate.end!),
          },
        },
      })),
      text_tokens: modelTokens(model, text).map(({ start, end }) => [offset(start), offset(end)]),
      intent_ranking: fallback ? [fallback, ...ranked] : ranked,
    };
  }

  return {
    post: new Map([["/model/parse", parse]]),
    get: new Map<string, unknown>([
      ["/version", {
        version: RASA_VERSION,
        minimum_compatible_version: RASA_VERSION,
      }],
      ["/status", {
        model_file: basename(file),
        model_id: textHash(JSON.stringify(details)),
        num_active_training_jobs: 0,
      }],
    ]),
    batches: model.predictAll && {
      isShort: ({ text }) => typeof text === "string" && text.length <= LONGEST_BATCHED,
      expect(posts) {
        const texts = posts.map(({ text }) => text as string);
        expected = new Map(predictAllRoles(model, texts).map((roles, at) => [texts[at], roles]));
      },
    },
    takesForms: false,
    failure: ({ status, message }) => (
      {
        status: "failure",
        message,
        reason: REASONS.get(status) ?? "ParsingError",
        details: {},
        help: null,
        code: status,
      }
    ),
  };
}

/** Duckling takes milliseconds, which clients often send as a string. */
function clockOf(time: unknown, timezone: unknown): Date {
  try {
    const now = typeof time === "number" || /^\d{11,}$/.test(`${time}`) ? Number(time) : `${time}`;
    return writersClock(now, timezone === undefined || timezone === null ? undefined : `${timezone}`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new Refusal(400, `"reference_time" or "timezone": ${error.reason}`);
  }
}

/** Each role with the one in whose frame it is. */
function flattened(
  roles: PredictedRole[],
  predicate?: PredictedRole,
): (PredictedRole & { predicate?: PredictedRole })[] {
  return roles.flatMap((role) => [{ ...role, predicate }, ...flattened(role.roles ?? [], role)]);
}

/** Rasa counts as Python does, so an emoji is one and not two. */
function inCodePoints(text: string): (offset: number) => number {
  const pairs = [...text.matchAll(/[^\0-\uFFFF]/gu)].map(({ index }) => index);
  return (offset) => offset - bisectLeft(pairs, offset);
}
