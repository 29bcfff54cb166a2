/**
 * Numbers, dates, times and amounts as values, read by Microsoft's Recognizers-Text. That library is large, so this
 * module stands apart from the core: in the npm package it is `deepstruct/values`.
 *
 * @module
 */
import { InputError } from "../text/input_error.ts";
import type { SentenceRoles } from "./predict.ts";
import { unclaimed, withClaims } from "./values/claims.ts";
import { writersClock } from "./values/clock.ts";
import { valuesIn } from "./values/found.ts";
import { hasOnlySmallWords, lacksOf, VALUE_LANGUAGES } from "./values/languages.ts";
import type { Library } from "./values/results.ts";

/** What `valueReader` gives. */
export interface ValueReader {
  /**
   * Gives a sentence's roles their typed values, and adds the values that no role claims. "Tomorrow" is reckoned from
   * `now`: in `timezone`, such as `Asia/Tokyo`, else in the zone that an ISO time is written with, else in local time.
   * Throws an `InputError` for a time or a zone that is none.
   */
  (sentence: SentenceRoles, now?: Date | string | number, timezone?: string): SentenceRoles;
  /** What it cannot read in its language, if anything, as a sentence for its user. */
  readonly lacks?: string;
}

/**
 * Loads the reader of values for `en`, `es`, `fr`, `pt` or `zh`. It reads numbers, amounts, dates, times and
 * durations in the whole sentence, and a role takes the whole value that it overlaps.
 *
 * @example
 * ```ts
 * import { parseRoleCorpus, predictRoles, trainRoleModel, valueReader } from "../mod.ts";
 *
 * const model = await trainRoleModel(parseRoleCorpus("pay $20 tomorrow\tsum=$20 day=tomorrow"));
 * const withValues = await valueReader("en");
 * const { roles } = withValues(predictRoles(model, "pay $20 tomorrow"), new Date(2030, 0, 31));
 * console.log(roles.map(({ type, value }) => `${type} ${value}`).join(", "));
 * // money 20, date 2030-02-01
 * ```
 */
export async function valueReader(code = "en"): Promise<ValueReader> {
  const language = VALUE_LANGUAGES.get(code);
  if (!language) {
    throw new InputError(`values are read in ${[...VALUE_LANGUAGES.keys()].join(", ")}, not in "${code}"`);
  }
  // The file is named because the package's own choice for browsers is a script that exports nothing.
  const library: Library = await import(
    "npm:@microsoft/recognizers-text-suite@1.3.1/dist/recognizers-text-suite.umd.js"
  );
  const read: ValueReader = (predicted, now, timezone) => {
    const clock = writersClock(now, timezone);
    const { sentence, past = [], rejected, payload } = predicted;
    if (rejected || payload) return predicted;
    const alone = (text: string) =>
      valuesIn(text, language, library, clock)
        .find(({ start, end }) => hasOnlySmallWords(`${text.slice(0, start)} ${text.slice(end)}`, language));
    const reading = { sentence, language, past, alone, values: valuesIn(sentence, language, library, clock) };
    const roles = [...withClaims(predicted.roles, reading), ...unclaimed(predicted.roles, reading)];
    return { ...predicted, roles: roles.sort((a, b) => (a.start ?? -1) - (b.start ?? -1)) };
  };
  return Object.assign(read, { lacks: lacksOf(code) });
}
