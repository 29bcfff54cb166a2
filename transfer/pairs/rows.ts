// What every reader of sentence pairs gives.
import type { BadRowHandling } from "../../text/bad_rows.ts";
import { countEach } from "../../text/counting.ts";
import { located } from "../../text/input_error.ts";
import type { LanguageCodes } from "../translator/translation.ts";

/** A sentence and its translation, as they stand in a file. Either may be empty. */
export interface SentenceRow {
  /** The line on which it starts. */
  line: number;
  /** Its id, if the file gives one. */
  id?: string;
  /** What is translated. */
  source: string;
  /** Its translation. */
  target: string;
  /** Where it is used, as gettext's `msgctxt` says. */
  context?: string;
  /** Which plural form the translation is, from 0, if the message has several. */
  form?: number;
  /** Its file, where rows of several are put together. */
  file?: string;
}

/** The rows of a file, and how they were taken from it. */
export interface PairRows {
  /** The rows, in the order of the file. */
  rows: SentenceRow[];
  /** What messages call the file. */
  file: string;
  /** The kind of file. */
  format: "table" | "TMX" | "XLIFF" | "PO" | "lines" | "keys";
  /** What was taken for the source and the target, in words. */
  understood: string;
  /** The codes of the languages, as far as the file names them. */
  codes?: LanguageCodes;
}

/** How to read a file of pairs. */
export interface PairOptions extends BadRowHandling {
  /**
   * Settles which column is which. Either a meaning for each column from the left (`source`, `target`, `id` or `-`),
   * or the source's and the target's names in the header, or their language codes in a TMX file.
   */
  columns?: readonly string[];
}

/** Counts in one warning the entries, or whatever a file's parts are called, that give no pair, each by its reason. */
export function reportUnused(
  parts: string,
  reasons: readonly string[],
  file: string,
  { onWarning }: PairOptions,
): void {
  const counts = [...countEach(reasons)].map(([why, count]) => `${count} ${why}`);
  if (counts.length > 0) onWarning?.(located(`${parts} not used: ${counts.join(", ")}`, { file }));
}
