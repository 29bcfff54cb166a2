// The values in a message, each whole. What is only a part of one, or of something that cannot be read, has no value.
import { touchesUnspaced } from "../../text/segments.ts";
import { hasOnlySmallWords, type ValueLanguage } from "./languages.ts";
import { momentsIn } from "./moments.ts";
import { quantitiesIn } from "./quantities.ts";
import type { Found, Library } from "./results.ts";

/** The library's time grows fast with length, so it reads a stretch at a time, with a margin on each side. */
const WINDOW = { stretch: 240, margin: 80 };

/** The values of a text, in order. They do not overlap. */
export function valuesIn(typed: string, language: ValueLanguage, library: Library, now: Date): Found[] {
  // The library lowers the case, which makes İ longer. An address has no values in it.
  const text = typed.replaceAll("İ", "I")
    .replace(
      /[!-~]+/g,
      (word) => word.length > 60 || /:\/\/|\w@\w+\./.test(word) ? "x".repeat(word.length) : word,
    );
  const all: Found[] = [];
  for (let from = 0; from < text.length; from += WINDOW.stretch) {
    const offset = Math.max(0, from - WINDOW.margin);
    const part = text.slice(offset, from + WINDOW.stretch + WINDOW.margin);
    const quantities = quantitiesIn(part, language, library);
    // "Twenty five" is no time of day, and nor is 二点五, two point five.
    const isNumber = ({ start, end }: Found) =>
      /[ 点]./.test(part.slice(start, end)) &&
      quantities.some((one) => one.type === "number" && one.start === start && one.end === end);
    for (
      const one of [...momentsIn(part, language, library, now).filter((one) => !isNumber(one)), ...quantities]
    ) {
      const own = part.slice(one.start, one.end);
      const start = offset + one.start + own.search(/\S|$/);
      if (from <= start && start < from + WINDOW.stretch) {
        all.push({ ...one, start, end: start + own.trim().length });
      }
    }
  }
  const kept: Found[] = [];
  for (const one of all.sort((a, b) => (b.end - b.start) - (a.end - a.start))) {
    if (kept.every(({ start, end }) => end <= one.start || one.end <= start)) kept.push(one);
  }
  return joined(kept.sort((a, b) => a.start - b.start), text, language)
    .map((one) => isAmbiguous(one, text) ? inDoubt(one, one) : one);
}

/** "10m" may be metres, minutes, months or millions, and of "2.3 k" the library may read only the number. */
function isAmbiguous({ start, end }: Found, text: string): boolean {
  return cuts(text, start) || cuts(text, end) || /^[\d.,]+ ?m$|\d\s+k$/i.test(text.slice(start, end));
}

/** Whether a place lies inside a word, or inside digits with marks between them, as in 555-0100 and v1.2.3. */
function cuts(text: string, at: number): boolean {
  const [before, after] = [text.slice(Math.max(0, at - 2), at), text.slice(at, at + 2)];
  if (/\d[-.,:/]$/.test(before) && /^\d/.test(after) || /\d$/.test(before) && /^[-.,:/]\d/.test(after)) {
    return true;
  }
  if (/[A-Za-z]-$/.test(before) && /^\d/.test(after)) return true;
  return /[\p{L}\p{N}]$/u.test(before) && /^[\p{L}\p{N}]/u.test(after) && !touchesUnspaced(before, after);
}

/** "1 hour and 30 minutes" is one duration. "Five thirty" and "5 feet 3 inches" are one value too, but which? */
function joined(values: Found[], text: string, language: ValueLanguage): Found[] {
  const whole: Found[] = [];
  for (const next of values) {
    const last = whole.at(-1);
    const gap = text.slice(last?.end, next.start);
    const types = `${last?.type} ${next.type}`;
    const isSum = types === "duration duration" && +last!.value! > +next.value! &&
      /^\s*\p{L}{0,3}\s*$/u.test(gap) && hasOnlySmallWords(gap, language) &&
      !/\b(for|to|in|by|of|on|at|de|en)\b/i.test(gap);
    if (isSum) {
      whole[whole.length - 1] = {
        ...last!,
        end: next.end,
        value: +last!.value! + +next.value!,
        past: undefined,
      };
    } else if (
      /^(number (number|duration|time)|measure (measure|number))$/.test(types) && /^[ 个]?$/.test(gap)
    ) {
      whole[whole.length - 1] = inDoubt(last!, next);
    } else whole.push(next);
  }
  return whole;
}

function inDoubt({ start, type }: Found, { end }: Found): Found {
  return { start, end, type };
}
