// Roles as JSON gives them: a list of objects or of `[start, end, role]`, or an object from roles to fillers.
import { InputError, type Place } from "../../text/input_error.ts";
import { isRecord } from "../../text/json.ts";
import { entityRole } from "../entities.ts";
import { MAX_DEPTH } from "../frame.ts";
import { isFilled } from "./source.ts";

/** A role as a file marks it, before its words are found. */
export interface Mark {
  role: string;
  /** The value that the corpus gives it. */
  filler?: string;
  /** What the corpus says that the offsets hold. */
  text?: string;
  start?: number;
  end?: number;
  marker?: string;
  marks?: Mark[];
}

const KEYS = {
  role: [
    "role",
    "entity",
    "slot",
    "label",
    "labels",
    "type",
    "tag",
    "entity_type",
    "entity_group",
    "slot_name",
  ],
  filler: ["filler", "value"],
  text: ["text", "word"],
  start: ["start", "start_offset", "startoffset", "start_char", "begin", "startpos"],
  end: ["end", "end_offset", "endoffset", "end_char", "exclusive_end"],
  marks: ["roles", "frame", "slots", "entities", "spans"],
};
const KNOWN_KEYS = new Set([...Object.values(KEYS).flat(), "marker", "answer"]);

/** Whether an item of a list marks a role. */
export function isMark(item: unknown): boolean {
  if (Array.isArray(item)) return item.length >= 3 && [item[0], item[1]].every(isOffset);
  const keys = isRecord(item) ? Object.keys(item).map((key) => key.toLowerCase()) : [];
  const has = (names: string[]) => keys.some((key) => names.includes(key));
  return has(KEYS.role) && has([...KEYS.start, ...KEYS.filler, ...KEYS.text]);
}

/** Reads the roles of one sentence, and adds the keys that mean nothing to us to `unusedKeys`. */
export function readMarks(roles: object, place: Place, unusedKeys: Set<string>, depth = 0): Mark[] {
  if (depth > MAX_DEPTH) throw new InputError(`frames nest deeper than ${MAX_DEPTH}`, place);
  const items: unknown[] = Array.isArray(roles)
    ? roles.map((item) =>
      Array.isArray(item) ? { start: item[0], end: item[1], role: item[2], text: item[3] } : item
    )
    : Object.entries(roles).flatMap(([role, fillers]) =>
      [fillers].flat().filter(isFilled).map((filler) =>
        isRecord(filler) ? { ...filler, role } : { role, filler }
      )
    );
  return items.flatMap((item) => {
    const fields = new Map(
      Object.entries(isRecord(item) ? item : {}).map(([key, value]) => [key.toLowerCase(), value]),
    );
    for (const key of fields.keys()) if (!KNOWN_KEYS.has(key)) unusedKeys.add(key);
    if (fields.get("answer") === "reject") return [];
    const field = (keys: string[]) => keys.map((key) => fields.get(key)).find(isFilled);
    const [start, end] = [KEYS.start, KEYS.end].map(field);
    const [filler, text, marker] = [KEYS.filler, KEYS.text, ["marker"]].map((keys) => textOf(field(keys)));
    const names = [field(KEYS.role)].flat().map(textOf);
    for (const key of KEYS.role.filter((key) => isFilled(fields.get(key))).slice(1)) unusedKeys.add(key);
    const hasOffsets = isOffset(start) && isOffset(end);
    if (names.includes(undefined) || !hasOffsets && (start ?? end ?? !(filler ?? text))) {
      throw new InputError('each role needs a "role", and a "filler" or a "start" and an "end"', place);
    }
    const inner = field(KEYS.marks);
    const marks = typeof inner === "object" ? readMarks(inner!, place, unusedKeys, depth + 1) : undefined;
    const offsets = hasOffsets && { start: Number(start), end: Number(end) };
    return names.map((name) => ({ role: name!, filler, text, ...offsets, marker, marks }));
  });
}

/** An entity of Rasa's, with its entity, role and group made into one role. */
export function withEntityRole(item: unknown): unknown {
  if (!isRecord(item)) return item;
  const { entity, role, group, ...rest } = item;
  const name = textOf(entity);
  return name
    ? { ...rest, role: entityRole({ entity: name, role: textOf(role), group: textOf(group) }) }
    : item;
}

/** A value as text, if it is a text, a number or a truth value. */
export function textOf(value: unknown): string | undefined {
  return typeof value === "object" || !isFilled(value) ? undefined : String(value).trim().normalize("NFC");
}

function isOffset(value: unknown): boolean {
  return /^-?\d+$/.test(textOf(value) ?? "");
}
