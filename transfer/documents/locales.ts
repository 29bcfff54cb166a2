// Which language a file is in, and which of a plural's two English forms each of that language's forms translates.
import { languageCodeOf, pluralCategoriesOf, pluralFormOf } from "../translator/plurals.ts";
import { shield } from "../translator/syntax.ts";
import type { SourceText } from "./document.ts";

/** The counts that are tried to learn what a plural form is for. */
export const COUNTS: readonly number[] = Array.from({ length: 200 }, (_, count) => count);

/** Whether two codes name one language in one script, as `de` and `de-AT` do, and `zh-CN` and `zh-TW` do not. */
export function isSameLanguage(one: string, other: string): boolean {
  const [first, second] = [one, other].map((typed) => {
    const code = languageCodeOf(typed);
    if (!code) return typed;
    const { language, script } = new Intl.Locale(code).maximize();
    return `${language === "no" ? "nb" : language}-${script}`;
  });
  return first === second;
}

/** The language that a path names, as `de.json`, `app.pt_BR.json`, `de/app.json` and `values-pt-rBR/strings.xml` do. */
export function languageOfPath(path: string): string | undefined {
  const [name, folder = ""] = path.split(/[\\/]/).reverse();
  const android = /^values-(?:b\+([a-zA-Z\d+]+)|([a-z]{2,3})(?:-r([A-Z]{2}))?)(?:-|$)/.exec(folder);
  const names = android ? [android.slice(1).filter(Boolean).join("-").replaceAll("+", "-")] : [
    /(?:^|[._-])([a-z]{2}(?:[_-][A-Z][A-Za-z]{1,3})*)\.\w+$/.exec(name)?.[1],
    /^[a-z]{2}(?:[_-][A-Za-z]{2,4})*$/.exec(folder)?.[0],
  ];
  return names.map(languageCodeOf).find((code) => pluralCategoriesOf(code));
}

/**
 * The source of the plural form that some `counts` take. It is the singular for the form of 1, unless that is also the
 * form of 21 and the singular is "One file", with no place for the number, or it is the language's only form.
 */
export function sourceFor(counts: readonly number[], singular: string, plural: string): string {
  if (!counts.includes(1) || counts.length === COUNTS.length) return plural;
  const [own, other] = [singular, plural].map((text) => shield(text).syntax.size);
  return counts.at(-1) === 1 || own >= other ? singular : plural;
}

/** What is translated for a category of a language, given the source's texts by their categories. */
export function categoryText(
  sources: ReadonlyMap<string, string>,
  category: string,
  locale: string | undefined,
  type: Intl.PluralRuleType = "cardinal",
): SourceText & { from: string } {
  const other = sources.has("other") ? "other" : [...sources.keys()].at(-1)!;
  let from = sources.has(category) ? category : other;
  if (type === "ordinal" || !pluralCategoriesOf(locale)?.includes(category)) {
    return { from, source: sources.get(from)! };
  }
  if (from === "one") {
    const rules = new Intl.PluralRules(locale);
    const counts = COUNTS.filter((count) => rules.select(count) === category);
    if (sourceFor(counts, sources.get(from)!, sources.get(other)!) !== sources.get(from)) from = other;
  }
  return { from, source: sources.get(from)!, form: pluralFormOf(locale, category) };
}
