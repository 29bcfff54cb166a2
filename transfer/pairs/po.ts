// Sentence pairs in a gettext catalogue: each msgid and its msgstr.
import { InputError } from "../../text/input_error.ts";
import { headerValue, readCatalogue } from "../documents/gettext_entries.ts";
import { declaredForms, textOf, TWO_FORMS } from "../documents/gettext_plurals.ts";
import { COUNTS } from "../documents/locales.ts";
import { languageCodeOf } from "../translator/plurals.ts";
import { type PairOptions, type PairRows, reportUnused, type SentenceRow } from "./rows.ts";

/** Reads the entries that gettext itself would use: not the fuzzy, obsolete or untranslated ones. */
export function readPo(text: string, file: string, options: PairOptions): PairRows {
  if (options.columns) throw new InputError("a gettext catalogue has no columns to name", { file });
  const catalogue = readCatalogue({ text, file }, options);
  const forms = declaredForms(catalogue, { text, file });
  const unused: string[] = [];
  const rows = catalogue.entries.flatMap((entry): SentenceRow[] => {
    const { context, translations, flags, fields: [{ line }] } = entry;
    const why = flags.includes("fuzzy") ? "fuzzy" : translations.some(Boolean) ? undefined : "untranslated";
    if (why) unused.push(why);
    return why ? [] : translations.flatMap((target, at) => {
      const { source, ...form } = textOf(
        entry,
        at,
        forms ?? (translations.length > 1 ? TWO_FORMS : [COUNTS]),
      );
      return target
        ? { line, source: source.trim(), target: target.trim(), ...context && { context }, ...form }
        : [];
    });
  });
  reportUnused("entries", [...unused, ...Array<string>(catalogue.obsolete).fill("obsolete")], file, options);
  const language = (name: string) => languageCodeOf(headerValue(catalogue, name));
  return {
    rows,
    file,
    format: "PO",
    // Messages are in English unless the header says otherwise.
    codes: { source: language("X-Source-Language") ?? "en", target: language("Language") },
    understood: "a gettext catalogue with msgid as the source and msgstr as the target",
  };
}
