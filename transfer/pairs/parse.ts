// From the text of a file of pairs to a mapper's corpus.
import type { Warn } from "../../languages/formats/sentence.ts";
import { type LanguagePair, parseRows, sideNames, type TransferCorpus } from "../corpus.ts";
import { readPairRows } from "./read.ts";
import type { PairOptions } from "./rows.ts";

/**
 * Parses a table, TMX or XLIFF file or gettext catalogue of sentence pairs, which messages call `file`. `warn` hears of the rows
 * that do not parse. Throws an `InputError` if most do not, or if the text cannot be read.
 */
export function parsePairTable(
  text: string,
  languages: LanguagePair,
  warn?: Warn,
  file = "table",
  options: PairOptions = {},
): TransferCorpus {
  const reading = { onWarning: warn, ...options };
  return parseRows(readPairRows(text, file, reading, sideNames(languages)), languages, reading);
}
