// A language's plural categories, as CLDR names them, and the forms of gettext that they stand for.

const CATEGORIES: readonly Intl.LDMLPluralRule[] = ["zero", "one", "two", "few", "many", "other"];
/** Every form is taken by some count below this. */
const COUNTS = 200;

/** The plural categories of a language in CLDR's order, or nothing if its code is not known. */
export function pluralCategoriesOf(
  locale: string | undefined,
  type: Intl.PluralRuleType = "cardinal",
): string[] | undefined {
  const own = rulesOf(locale, type)?.resolvedOptions().pluralCategories;
  return own && CATEGORIES.filter((category) => own.includes(category));
}

/**
 * The `form` of a plural category: its place among those that small whole numbers take, as gettext counts them. One for
 * fractions or millions has the last. It is nothing if the language or the category is not known.
 *
 * @example
 * ```ts
 * import { pluralFormOf } from "../../core.ts";
 *
 * console.log(pluralFormOf("ru", "few"));
 * // 1
 * ```
 */
export function pluralFormOf(locale: string | undefined, category: string): number | undefined {
  const rules = rulesOf(locale, "cardinal");
  if (!rules || !CATEGORIES.some((own) => own === category)) return undefined;
  const taken = new Set(Array.from({ length: COUNTS }, (_, count) => rules.select(count)));
  const forms: string[] = CATEGORIES.filter((own) => taken.has(own));
  return forms.includes(category) ? forms.indexOf(category) : forms.length - 1;
}

/** A code as BCP 47 writes it, from one such as gettext's `pt_BR` or `sr@latin`. Nothing, if it is no code. */
export function languageCodeOf(typed: string | undefined): string | undefined {
  try {
    return /^[a-z]{2,3}(?![a-z])/i.test(typed ?? "")
      ? Intl.getCanonicalLocales(typed!.trim().replace(/[.@].*/, "").replaceAll("_", "-"))[0]
      : undefined;
  } catch {
    return undefined;
  }
}

function rulesOf(locale: string | undefined, type: Intl.PluralRuleType): Intl.PluralRules | undefined {
  const code = languageCodeOf(locale);
  return code && Intl.PluralRules.supportedLocalesOf(code).length > 0
    ? new Intl.PluralRules(code, { type })
    : undefined;
}
