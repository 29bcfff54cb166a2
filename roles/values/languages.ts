// The languages that values are read in, with the few words that Recognizers-Text misses or misreads.

/** A language of values. */
export interface ValueLanguage {
  /** The library's name for it. */
  culture: string;
  /** Whose dates in digits stand in, where the library reads none in this language. */
  digitDatesOf?: string;
  decimalMark: "." | ",";
  /** At the end of the text before a number, or at the start of that after it: what makes it negative. */
  minus?: RegExp;
  belowZero?: RegExp;
  /** "And a half", where the library would multiply by it. */
  half?: RegExp;
  /** A weekday that is the last such day, and not that of last week. */
  lastWeekday?: RegExp;
  /** The words that a filler may have beside its value, and that may join two parts of a duration. */
  small: string;
}

/** By their codes. */
export const VALUE_LANGUAGES: ReadonlyMap<string, ValueLanguage> = new Map([
  ["en", {
    culture: "en-us",
    decimalMark: ".",
    belowZero: /^ below (zero|freezing)/i,
    lastWeekday: /^(?!.*week).*\b(last|past|previous) (mon|tue|wed|thu|fri|sat|sun)/i,
    small: "a about an and approximately around at between by exactly for from in of on the to until",
  }],
  ["es", {
    culture: "es-es",
    decimalMark: ",",
    minus: /(?<!(\b(al|lo|o)|\d) )\bmenos $/i,
    belowZero: /^ bajo cero/i,
    half: / y medi[oa]\b/gi,
    lastWeekday: /^(?!.*semana)(?=.*(pasado|[uú]ltimo)).*(lunes|martes|rcoles|jueves|viernes|bado|domingo)/i,
    small: "a al de del desde durante el en entre hasta la las los para por sobre unas unos y",
  }],
  ["fr", {
    culture: "fr-fr",
    decimalMark: ",",
    minus: /(?<!(\b(au|du|ou)|\d) )\bmoins $/i,
    belowZero: /^ (sous|en dessous de) zéro/i,
    half: / et demie?\b/gi,
    lastWeekday: /^(?!.*semaine)(?=.*(dernier|passé)).*((lun|mar|mercre|jeu|vendre|same)di|dimanche)/i,
    small: "à a au d de du en entre environ et l la le les pendant pour vers",
  }],
  ["pt", {
    culture: "pt-br",
    digitDatesOf: "fr-fr",
    decimalMark: ",",
    minus: /(?<!(\b(ao|pelo|ou)|\d) )\bmenos $/i,
    belowZero: /^ (abaixo de zero|negativos?)/i,
    half: / e mei[oa]\b/gi,
    small: "a à às as até cerca da das de do e em entre na no o para pelas por umas uns",
  }],
  ["zh", { culture: "zh-cn", decimalMark: ".", small: "在 于 从 到 约 大约 左右 的 零" }],
]);

/** Whether a text has no word but a language's small ones. */
export function hasOnlySmallWords(text: string, { small }: ValueLanguage): boolean {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).every((word) => small.split(" ").includes(word));
}

/** What cannot be read in the language with some code, if anything, as a sentence for its user. */
export function lacksOf(code: string): string | undefined {
  if (!VALUE_LANGUAGES.get(code)?.digitDatesOf) return;
  return `in "${code}", dates and times are read only if they are written in digits, and durations are not read`;
}
