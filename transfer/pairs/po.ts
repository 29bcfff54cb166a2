// Sentence pairs in a gettext catalogue: each msgid and its msgstr.
import PO from "npm:pofile@1.1.4";
import { BadRows } from "../../text/bad_rows.ts";
import { countEach } from "../../text/counting.ts";
import { InputError, located } from "../../text/input_error.ts";
import { type Line, splitLines } from "../../text/lines.ts";
import { languageCodeOf } from "../translator/plurals.ts";
import type { PairOptions, PairRows, SentenceRow } from "./rows.ts";

/** A comment, or a string with or without a keyword. The library passes over any other line without a word. */
const WELL_FORMED = /^\s*(#.*|((msgctxt|msgid|msgid_plural|msgstr(\[\d{1,2}\])?)\s*)?"([^"\\]|\\.)*"\s*)$/;

/** Reads the entries that gettext itself would use: not the fuzzy, obsolete or untranslated ones. */
export function readPo(text: string, file: string, options: PairOptions): PairRows {
  if (options.columns) throw new InputError("a gettext catalogue has no columns to name", { file });
  const bad = new BadRows();
  const unused: string[] = [];
  const rows = bad.map(paragraphsOf(text), (lines) => {
    const wrong = lines.find(({ text }) => !WELL_FORMED.test(text));
    if (wrong) {
      throw new InputError("expected msgid, msgstr or a string in quotes", { file, line: wrong.line });
    }
    // The empty entry in front is the header, which the library expects.
    const { items } = PO.parse(`msgid ""\nmsgstr ""\n\n${lines.map(({ text }) => text).join("\n")}`);
    return items.flatMap(({ msgctxt, msgid, msgid_plural, msgstr, flags, obsolete }): SentenceRow[] => {
      const isFuzzy = Object.keys(flags).some((flag) => flag.trim() === "fuzzy");
      const why = obsolete
        ? "obsolete"
        : isFuzzy
        ? "fuzzy"
        : msgstr.some(Boolean)
        ? undefined
        : "untranslated";
      if (why) unused.push(why);
      // Every form after the first is some plural.
      return why ? [] : msgstr.map((target, form) => ({
        line: lines[0].line,
        source: (form > 0 || msgstr.length === 1 ? msgid_plural ?? msgid : msgid).trim(),
        target: target.trim(),
        ...msgctxt && { context: msgctxt },
        ...msgid_plural && { form },
      }));
    });
  }).flat();
  bad.settle(rows.length, options);
  const counts = [...countEach(unused)].map(([why, count]) => `${count} ${why}`);
  if (counts.length > 0) options.onWarning?.(located(`entries not used: ${counts.join(", ")}`, { file }));
  const header = (name: string) => languageCodeOf(new RegExp(`"${name}: *([\\w@-]+)`).exec(text)?.[1]);
  return {
    rows,
    file,
    format: "PO",
    // Messages are in English unless the header says otherwise.
    codes: { source: header("X-Source-Language") ?? "en", target: header("Language") },
    understood: "a gettext catalogue with msgid as the source and msgstr as the target",
  };
}

/** The runs of lines between blank ones. Each is read by itself, so that an entry keeps its line. */
function paragraphsOf(text: string): Line[][] {
  const paragraphs: Line[][] = [[]];
  for (const line of splitLines(text)) {
    if (line.text.trim()) paragraphs.at(-1)!.push(line);
    else paragraphs.push([]);
  }
  return paragraphs.filter((lines) => lines.length > 0);
}
