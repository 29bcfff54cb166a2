// Sentence pairs from a text in any of the formats, or from two texts that go line by line.
import { InputError } from "../../text/input_error.ts";
import { checkLengths, cleanText, splitLines } from "../../text/lines.ts";
import { rootNameOf } from "../documents/xml.ts";
import type { SideNames } from "./columns.ts";
import { readPo } from "./po.ts";
import type { PairOptions, PairRows } from "./rows.ts";
import { readTable } from "./table.ts";
import { readTmx } from "./tmx.ts";
import { readXliffPairs } from "./xliff.ts";

/**
 * Reads a table, a TMX or XLIFF file or a gettext catalogue. `sides` are the languages that a table's header may name. Throws an
 * `InputError` that lists the bad rows, or says how to settle what could be read in two ways.
 */
export function readPairRows(
  text: string,
  file: string,
  options: PairOptions = {},
  sides?: SideNames,
): PairRows {
  const clean = cleanText(text);
  const format = pairFormatOf(clean);
  // A whole XML file may be one line, so there the limit is that of a segment.
  if (format === "table") checkLengths(splitLines(clean), file);
  return notEmpty(
    { table: readTable, TMX: readTmx, XLIFF: readXliffPairs, PO: readPo }[format](
      clean,
      file,
      options,
      sides,
    ),
  );
}

/** Which kind of file of pairs a text is. */
export function pairFormatOf(text: string): Exclude<PairRows["format"], "lines" | "keys"> {
  if (rootNameOf(text) === "xliff") return "XLIFF";
  if (/^\s*<(\?xml|!DOCTYPE|!--|tmx)[\s>]/i.test(text)) return "TMX";
  return /^msgid\s+"/m.test(text) ? "PO" : "table";
}

/** Pairs each line of one text with the same line of another. Throws an `InputError` unless they have as many. */
export function pairLines(
  source: { file: string; text: string },
  target: { file: string; text: string },
): PairRows {
  const [sources, targets] = [source, target].map(({ file, text }) => {
    const lines = splitLines(text);
    checkLengths(lines, file);
    return lines.map(({ text }) => text.trim());
  });
  // Blank lines need not match where they are the only difference, as between paragraphs or at the top.
  const [filledSources, filledTargets] = [sources, targets].map((lines) =>
    [...lines.keys()].filter((at) => lines[at])
  );
  const inStep = sources.length === targets.length || filledSources.at(-1) === filledTargets.at(-1);
  if (!inStep && filledSources.length !== filledTargets.length) {
    throw new InputError(
      `has ${sources.length} lines, but ${target.file} has ${targets.length}; each line needs its translation on the same line`,
      { file: source.file },
    );
  }
  const places = inStep
    ? sources.map((_, at) => [at, at])
    : filledSources.map((at, i) => [at, filledTargets[i]]);
  const rows = places.map(([from, to]) => ({
    line: from + 1,
    source: sources[from],
    target: targets[to] ?? "",
  }))
    .filter(({ source, target }) => source || target);
  const understood = `two text files, paired ${
    inStep ? "line by line" : "in order without their blank lines"
  }`;
  return notEmpty({ rows, file: source.file, format: "lines", understood });
}

function notEmpty(pairs: PairRows): PairRows {
  if (pairs.rows.length === 0) throw new InputError("holds no sentence pairs", { file: pairs.file });
  return pairs;
}
