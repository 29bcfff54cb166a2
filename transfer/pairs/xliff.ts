// Sentence pairs in an XLIFF file. Inline codes become the numbered tags that a translator is given when it fills one.
import { InputError } from "../../text/input_error.ts";
import { checkLengths } from "../../text/lines.ts";
import { readUnits } from "../documents/xliff_units.ts";
import { type PairOptions, type PairRows, reportUnused, type SentenceRow } from "./rows.ts";

/** Reads the segments that have a target, unless their state says that it is not finished. */
export function readXliffPairs(text: string, file: string, options: PairOptions): PairRows {
  if (options.columns) throw new InputError("an XLIFF file has no columns to name", { file });
  const { codes, segments } = readUnits({ text, file });
  const unused: string[] = [];
  const rows = segments.flatMap(({ line, id, context, form, state, parts }): SentenceRow[] => {
    checkLengths(
      parts.flatMap(({ source, target }) => [source, target].map((text) => ({ text, line }))),
      file,
      "segment",
    );
    const whole = parts.filter(({ target }) => target.trim());
    const why = whole.length === 0
      ? "untranslated"
      : /^(new|initial|needs-.*)$/.test(state)
      ? `in the state ${state}`
      : "";
    if (why) unused.push(why);
    return why ? [] : whole.map(({ source, target }) => ({
      line,
      id,
      context,
      form,
      source: source.trim(),
      target: target.trim(),
    }));
  });
  reportUnused("segments", unused, file, options);
  return { rows, file, format: "XLIFF", codes, understood: "an XLIFF file" };
}
