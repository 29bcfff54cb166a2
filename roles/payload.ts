// What a button sends in Rasa, in place of words: `/greet`, `/greet@0.8` or `/greet{"city": "Rome"}`.
import { isRecord } from "../text/json.ts";
import type { PredictedRole, SentenceRoles } from "./answer.ts";
import { entityRole } from "./entities.ts";
import { ACTION } from "./frame.ts";

const PAYLOAD = /^(\s*\/([^{@]+)(?:@([\d.]+))?)(\{.*\})?\s*$/s;

/** What a text says outright, if it is the payload of one of some `intents`. Its entities span all its JSON, as in Rasa. */
export function readPayload(sentence: string, intents: readonly string[]): SentenceRoles | undefined {
  const [, head, name, sure = "1", json = "{}"] = PAYLOAD.exec(sentence) ?? [];
  const intent = name?.trim();
  const entities = intents.includes(intent) && parsed(json);
  if (!isRecord(entities)) return;
  const confidence = Number.isNaN(+sure) ? 0 : Math.min(1, +sure);
  const roles = Object.entries(entities).flatMap(([entity, values]) =>
    [values].flat().map((given): PredictedRole => {
      const filler = typeof given === "string" ? given : JSON.stringify(given);
      const value = typeof given === "number" ? given : filler;
      const [start, end] = [head.length, head.length + json.length];
      return { role: entityRole({ entity }), filler, text: json, value, start, end, confidence: 1 };
    })
  );
  return {
    sentence,
    roles: [{ role: ACTION, filler: intent, confidence }, ...roles],
    unknown: [],
    ranking: [{ intent, confidence }],
    payload: true,
  };
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
