// Dates, times and durations.
import { clockText } from "./clock.ts";
import type { Found, Library, Resolution, Result, Value } from "./results.ts";
import type { ValueLanguage } from "./languages.ts";

const WEEK = 7 * 24 * 3600 * 1000;
/** The library would take "5pm EST" for five o'clock here. */
const ZONE =
  /^ ?\(?(?:(?:UTC|GMT|[CEW]ES?T|[A-Z]{1,2}[SD]T|[CEMP]T)\b|(?:utc|gmt|cet|[cemp][sd]t)\b(?<! est))/;

/** The moments in a text, reckoned from the local fields of `now`. */
export function momentsIn(text: string, language: ValueLanguage, library: Library, now: Date): Found[] {
  const { culture, digitDatesOf, half, lastWeekday } = language;
  const read =
    (digitDatesOf ? text.replace(/(?!(?<=\d)h(?!\p{L}))\p{L}/gu, ({ length }) => "x".repeat(length)) : text)
      .replace(/(?<![\d.,:])([01]?\d)[ .]([0-5]\d ?[ap]\.?m\b)/gi, "$1:$2");
  const results = library.recognizeDateTime(read, digitDatesOf ?? culture, 0, now, false) as Result[];
  return results.flatMap(({ start, end: last, typeName, resolution }): Found[] => {
    const [own, rest] = [text.slice(start, last + 1), text.slice(last + 1)];
    const place = { start, end: last + 1, type: typeName.split(".").at(-1)!, isMoment: true };
    // Four digits are more often a sum than a year.
    if (place.type === "daterange" && /^\d+$/.test(own.trim())) return [];
    const isPart = half && rest.search(half) === 0 || place.type.includes("time") && ZONE.test(rest);
    const readings = (isPart ? [] : resolution?.values ?? []).filter(isResolved)
      .map((reading) => lastWeekday?.test(own) ? latest(reading, now) : reading);
    const clock = clockText(now);
    const compared = ({ type = "" }: Resolution, time = "") =>
      time.localeCompare(clock.slice(type.startsWith("time") ? 11 : 0).slice(0, time.length), "en");
    // "Friday" and "5 o'clock" have several readings.
    const next = readings.find((one) => compared(one, one.end ?? one.value) >= 0) ?? readings[0];
    const previous = readings.findLast((one) => compared(one, one.start ?? one.value) <= 0) ?? readings[0];
    return [{ ...place, ...next && { ...valueOf(next), past: valueOf(previous) } }];
  });
}

function isResolved({ value, start, end }: Resolution): boolean {
  const times = [value, start, end].filter((time) => time !== undefined);
  return times.length > 0 && times.every((time) => /^\d[\d.: -]*$/.test(time) && !time.startsWith("0001"));
}

/** On a Thursday the library's "last Monday" is ten days back. */
function latest(reading: Resolution, now: Date): Resolution {
  const first = reading.value ?? reading.start ?? reading.end!;
  const aWeekOn = (time?: string) =>
    time && new Date(Date.parse(time.slice(0, 10)) + WEEK).toISOString().slice(0, 10) + time.slice(10);
  if (!/^\d{4}-/.test(first) || aWeekOn(first)!.slice(0, 10) >= clockText(now).slice(0, 10)) return reading;
  const { value, start, end } = reading;
  const isOneDay = !start || !end || start.slice(0, 10) === end.slice(0, 10);
  return isOneDay ? { ...reading, value: aWeekOn(value), start: aWeekOn(start), end: aWeekOn(end) } : reading;
}

function valueOf({ type = "", value, start = "..", end = ".." }: Resolution): Value {
  if (type === "duration") return { type, value: Number(value), unit: "Second" };
  return { type, value: (value ?? `${start}/${end}`).replaceAll(" ", "T") };
}
