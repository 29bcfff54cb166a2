// Gives a message's values to the roles that overlap them.
import type { PredictedRole } from "../predict.ts";
import type { Found, Value } from "./results.ts";
import { hasOnlySmallWords, type ValueLanguage } from "./languages.ts";

/** A message whose values have been found. */
export interface Reading {
  sentence: string;
  language: ValueLanguage;
  values: readonly Found[];
  /** The roles that look back. */
  past: readonly string[];
  /** The value that a text is by itself, if it is one. */
  alone(text: string): Found | undefined;
}

/** Some roles with their values. Two fillers of one role that share a value become one. */
export function withClaims(roles: readonly PredictedRole[], reading: Reading): PredictedRole[] {
  const claimed = roles.map((role) => ({
    ...role,
    ...role.text !== undefined && claim(role, roles, reading),
    ...role.roles && { roles: withClaims(role.roles, reading) },
  }));
  return claimed.filter(({ role, start, type }, at) =>
    !type || !claimed.slice(0, at).some((other) => other.role === role && other.start === start)
  );
}

/** The values that no role overlaps, each as a role that is named by its type. */
export function unclaimed(
  roles: readonly PredictedRole[],
  { sentence, values, past }: Reading,
): PredictedRole[] {
  const isClaimed = (found: Found, some: readonly PredictedRole[]): boolean =>
    some.some((role) => overlaps(role, found) || isClaimed(found, role.roles ?? []));
  return values.filter((found) => found.value !== undefined && !isClaimed(found, roles))
    .map((found) => ({
      role: found.type,
      ...placed(found, sentence),
      ...valueOf(found, past.length > 0),
      confidence: 1,
    }));
}

function claim(role: PredictedRole, all: readonly PredictedRole[], reading: Reading): Partial<PredictedRole> {
  const { sentence, language, values, past, alone } = reading;
  const looksBack = past.includes(role.role);
  const own = () => valueOf(alone(role.filler), looksBack);
  // A synonym stands for its value, whatever its words are.
  if (role.filler.toLowerCase() !== role.text!.normalize("NFC").toLowerCase()) return own();
  const [found, ...others] = values.filter((one) => overlaps(role, one));
  if (!found || others.length > 0) return {};
  // "One Direction" is no number.
  const rest = `${sentence.slice(role.start, found.start)} ${sentence.slice(found.end, role.end)}`;
  if (!hasOnlySmallWords(rest, language)) return {};
  const whole = valueOf(found, looksBack);
  // Only the role can tell whether "at 20" is a time, and the number is right either way. "By" of "by Friday" is context.
  const beside = `${sentence.slice(found.start, role.start)} ${sentence.slice(role.end, found.end)}`;
  const isBare = found.isMoment &&
    hasOnlySmallWords(
      beside.replace(/\b\d+ \p{L}+ |\p{L} \d+$/gu, (part) => part.replace(/\d/g, "")),
      language,
    );
  const isOpen = String(whole.value).includes("..") && (found.start < role.start! || role.end! < found.end);
  const bare = isBare || isOpen ? own() : {};
  if (bare.type === "number" ? isBare : bare.type && isOpen) return bare;
  const sharers = all.filter((other) => overlaps(other, found));
  if (sharers.some((other) => other.role !== role.role)) {
    return share(whole, own(), sharers.indexOf(role), sharers.length);
  }
  const isWider = found.start < role.start! || role.end! < found.end;
  return { ...whole.type && isWider && placed(found, sentence), ...whole };
}

/** What one of several roles has of a value: its end of a range, the date or the time, or the number of an amount. */
function share(whole: Partial<Value>, own: Partial<Value>, place: number, sharers: number): Partial<Value> {
  const { type, value } = whole;
  if (typeof value !== "string") return own.value === value ? whole : {};
  const isDay = own.type === "date" || own.type === "daterange";
  if (type === "datetime") {
    const [date, time] = value.split("T");
    return isDay
      ? { type: "date", value: date }
      : own.type === "timerange"
      ? own
      : own.type
      ? { type: "time", value: time }
      : {};
  }
  const isEnd = sharers === 2 && /^(date|time)range$/.test(type!) && !value.includes("..");
  if (isEnd && own.type && own.type !== "daterange") {
    return { type: type!.replace("range", ""), value: value.split("/")[place] };
  }
  return typeof own.value === "string" && type === "datetimerange" ? own : {};
}

function valueOf(found: Found | undefined, looksBack: boolean): Partial<Value> {
  if (found?.value === undefined) return {};
  const { type, value, unit } = looksBack && found.past || found;
  return { type, value, ...unit && { unit } };
}

function placed({ start, end }: Found, sentence: string) {
  const text = sentence.slice(start, end);
  return { filler: text.normalize("NFC"), text, start, end };
}

function overlaps({ start = 0, end = 0 }: PredictedRole, found: Found): boolean {
  return start < found.end && found.start < end;
}
