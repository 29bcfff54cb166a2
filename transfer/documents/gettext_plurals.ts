// What a catalogue's `Plural-Forms` says: how many forms there are, and which counts take each.
import pluralForms from "npm:@tannin/plural-forms@1.1.0";
import { InputError } from "../../text/input_error.ts";
import type { SourceText } from "./document.ts";
import { type Catalogue, type Entry, headerValue } from "./gettext_entries.ts";
import { COUNTS, sourceFor } from "./locales.ts";

/** For each form, the small counts that take it. */
export type Forms = readonly (readonly number[])[];

/** What gettext assumes where a catalogue does not say. */
export const TWO_FORMS: Forms = [[1], COUNTS.filter((count) => count !== 1)];

/** The package's types are those of its module, and not of the CommonJS file that is loaded. */
const compile = pluralForms as unknown as (expression: string) => (count: number) => number;

const MOST_FORMS = 20;
const RULE = /^nplurals\s*=\s*(\d+)\s*;\s*plural\s*=([n\d\s?:|&=!<>+*/%()-]{1,1000})(?:;|$)/;

/** The forms that a rule such as `nplurals=2; plural=n != 1;` gives, or nothing if it is malformed. */
export function formsOf(rule: string): Forms | undefined {
  const [, count, expression] = RULE.exec(rule) ?? [];
  if (!(Number(count) >= 1 && Number(count) <= MOST_FORMS)) return undefined;
  try {
    const taken = COUNTS.map(compile(expression));
    if (!taken.every((form) => Number.isInteger(form) && form >= 0 && form < Number(count))) return undefined;
    return Array.from({ length: Number(count) }, (_, form) => COUNTS.filter((own) => taken[own] === form));
  } catch {
    return undefined;
  }
}

/** The forms that a header declares, unless it is a template's. Throws an `InputError` if it needs a rule and has a bad one. */
export function declaredForms(
  catalogue: Catalogue,
  { text, file }: { text: string; file: string },
): Forms | undefined {
  const rule = headerValue(catalogue, "Plural-Forms");
  if (!rule || rule.includes("INTEGER")) return undefined;
  const forms = formsOf(rule);
  if (forms || catalogue.entries.every(({ plural }) => plural === undefined)) return forms;
  const line = text.slice(0, text.search(/Plural-Forms:/i)).split(/\r\n?|\n/).length;
  throw new InputError("Plural-Forms is malformed, or gives a form that nplurals does not have", {
    file,
    line,
  });
}

/** What one of an entry's `msgstr` translates. */
export function textOf({ id, plural }: Entry, form: number, forms: Forms): SourceText {
  return plural === undefined ? { source: id } : { source: sourceFor(forms[form] ?? [], id, plural), form };
}
