// The time that a message's dates are reckoned from.
import { InputError } from "../../text/input_error.ts";

const OFFSET = /(?:Z|([+-])(\d\d):?(\d\d)?)$/i;

/**
 * A date whose local fields show the clock of the message's writer. That is in `timezone`, else in the zone that
 * `now` is written with, else in this machine's. Throws an `InputError` for a time or a zone that is none.
 */
export function writersClock(now: Date | string | number = new Date(), timezone?: string): Date {
  const isText = typeof now === "string";
  // A date alone would be read as midnight in Greenwich, which is the day before in America.
  const time = new Date(isText && now.length === 10 ? `${now}T00:00` : now);
  if (Number.isNaN(+time) || isText && !/^\d{4}-\d\d-\d\d/.test(now)) {
    throw new InputError(`${JSON.stringify(now)} is not a time such as 2030-01-31T09:00`);
  }
  const written = isText ? OFFSET.exec(now.slice(10))?.[0] : undefined;
  const zone = timezone ?? written;
  const there = zone === undefined ? time : inZone(time, zone);
  // A time without a zone is what the writer's clock shows already.
  return isText && !written ? time : there;
}

/** A time as `2030-01-31 09:00:00`, by its local fields. */
export function clockText(time: Date): string {
  return new Date(+time - 60_000 * time.getTimezoneOffset()).toISOString().slice(0, 19).replace("T", " ");
}

function inZone(time: Date, zone: string): Date {
  const [offset, sign, hours = 0, minutes = 0] = OFFSET.exec(zone) ?? [];
  if (offset === zone) {
    const shift = (sign === "-" ? -60_000 : 60_000) * (60 * +hours + +minutes);
    return new Date(new Date(+time + shift).toISOString().slice(0, -1));
  }
  try {
    // Swedish writes times as ISO does.
    return new Date(time.toLocaleString("sv", { timeZone: zone }).replace(" ", "T"));
  } catch {
    throw new InputError(`${JSON.stringify(zone)} is not a time zone such as Europe/Berlin or +01:00`);
  }
}
