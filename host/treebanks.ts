// Treebanks from files.
import type { BadRowHandling } from "../text/bad_rows.ts";
import type { ParsedSentence } from "../transfer/learned/sentence.ts";
import { parseTreebank } from "../transfer/learned/treebank.ts";
import { readText } from "./files.ts";

/** The sentences of a file in CoNLL-U. Throws an `InputError` that lists the malformed ones, unless `skipBad` is set. */
export function readTreebank(path: string, handling?: BadRowHandling): ParsedSentence[] {
  return parseTreebank(readText(path), path, handling);
}
