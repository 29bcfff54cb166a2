// Numbers, alone or with a unit. The library is given their digits in one notation, since it guesses at others.
import type { Found, Library, Result } from "./results.ts";
import type { ValueLanguage } from "./languages.ts";

/** Digits with marks between them, or in groups of three with spaces between. */
const DIGITS =
  /(?<![\d.,:/]|\d[ \u00A0\u202F])\d{1,3}(?:[ \u00A0\u202F'’]\d{3})+(?:[.,]\d+)?(?![\d:/])|\d+(?:[.,]\d+)+/g;
const GROUPED = /^[1-9]\d{0,2}(\D)(?:\d{2,3}\1)*\d{3}$/;

type Recognizer = (text: string, culture: string, options: 0, orInEnglish: boolean) => Result[];

/** Of two readings of the same words, the earlier counts. */
const RECOGNIZERS = [
  ["money", "recognizeCurrency"],
  ["percentage", "recognizePercentage"],
  ["temperature", "recognizeTemperature"],
  ["measure", "recognizeDimension"],
  ["number", "recognizeNumber"],
  ["ordinal", "recognizeOrdinal"],
] as const;

/** The quantities in a text. They may overlap. */
export function quantitiesIn(text: string, language: ValueLanguage, library: Library): Found[] {
  const plain = text.replace(DIGITS, (digits) => plainDigits(digits, language)).replace(
    /[-−](?=\p{Sc})/gu,
    " ",
  );
  const read = language.half ? plain.replace(language.half, ({ length }) => " ".repeat(length)) : plain;
  return RECOGNIZERS.flatMap(([type, recognizer]) =>
    (library[recognizer] as Recognizer)(read, language.culture, 0, false).flatMap((result) => {
      const { value, unit, isoCurrency = unit } = result.resolution ?? {};
      // Languages that write a decimal comma get one back.
      const number = parseFloat(String(value).replace(",", "."));
      // "Last" is no place in a list, and "5 pm" no length.
      if (!Number.isFinite(number) || type === "ordinal" && number < 1 || unit === "Picometer") return [];
      const found = {
        start: result.start,
        end: result.end + 1,
        type,
        value: number,
        ...isoCurrency && { unit: isoCurrency },
      };
      return completed(found, text, language);
    })
  );
}

/** The same number without its grouping, and as long as before. Digits that are no number stay as they are. */
function plainDigits(digits: string, { decimalMark }: ValueLanguage): string {
  const [, whole, mark, fraction] = /^(.*)(\D)(\d+)$/s.exec(digits)!;
  const isWhole = GROUPED.test(digits) && (mark !== decimalMark || whole.includes(mark));
  const hasFraction = /[.,]/.test(mark) && !whole.includes(mark) &&
    (/^\d+$/.test(whole) || GROUPED.test(whole));
  if (!isWhole && !hasFraction) return digits;
  return (whole.replace(/\D/g, "") + (isWhole ? "" : decimalMark) + fraction).padStart(digits.length, "0");
}

/** A quantity with the sign and the half that stand beside it, or without a value if that is in doubt. */
function completed(found: Found & { value: number }, text: string, language: ValueLanguage): Found {
  let { start, end, value } = found;
  const own = text.slice(start, end);
  // An account number would lose a digit, and 1.200 may be a thousand times what the language takes it for.
  const isCode = found.type === "number" &&
    /^(0\d+|\+?\d{16,}|\+\d{7,})$/.test(text.slice(text[start - 1] === "+" ? start - 1 : start, end));
  const mayBeGrouped = ["number", "money"].includes(found.type) &&
    new RegExp(`(?<![\\d.,] ?)[1-9]\\d{0,2}[${language.decimalMark}]\\d\\d0(?![\\d.,])`).test(own);
  if (isCode || mayBeGrouped) return { start, end, type: found.type };
  const half = language.half &&
    [...text.matchAll(language.half)].find(({ index }) => start < index && index <= end);
  if (half) {
    end = Math.max(end, half.index + half[0].length);
    // Half of what, in "two million and a half"?
    if (value % 1000 === 0) return { start, end, type: found.type };
    value += Math.sign(value) / 2;
  }
  const before = /(?<![^\s(:=])[-−]$/.exec(text.slice(0, start)) ??
    language.minus?.exec(text.slice(0, start));
  const after = language.belowZero?.exec(text.slice(end));
  if (before || after) value = -Math.abs(value);
  return { ...found, start: start - (before?.[0].length ?? 0), end: end + (after?.[0].length ?? 0), value };
}
