// Reads labelled sentences in whichever format they come.
import { basename, dirname } from "node:path";
import { cleanText, isFolder, readText } from "../../grammar/text/files.ts";
import { InputError } from "../../grammar/text/input_error.ts";
import { looksLikeJson } from "../../grammar/text/json.ts";
import type { LabelledSentence } from "../frame.ts";
import { fromCogsRows, looksLikeCogs } from "./cogs.ts";
import { looksLikeColumns, parseColumns } from "./columns.ts";
import { parseJsonLines } from "./json_lines.ts";
import { sentenceRows } from "./sentence_rows.ts";
import { readSeqFolder, SEQ_FILES } from "./seq_folder.ts";
import { fromRoleRows } from "./table.ts";

/**
 * Reads a role table, a folder of `seq.in` and `seq.out`, BIO in columns, COGS or JSON Lines.
 * Throws an `InputError` that names the file and line of the first fault.
 */
export function readRoleCorpus(path: string): LabelledSentence[] {
  if (isFolder(path)) return notEmpty(readSeqFolder(path), path);
  const text = readText(path);
  return SEQ_FILES.includes(basename(path)) ? readRoleCorpus(dirname(path)) : parseRoleCorpus(text, path);
}

/** Like `readRoleCorpus`, for the text of a file. `file` is the name that messages give it. */
export function parseRoleCorpus(text: string, file?: string): LabelledSentence[] {
  return notEmpty(parseAnyFormat(cleanText(text), file), file);
}

function parseAnyFormat(text: string, file?: string): LabelledSentence[] {
  if (looksLikeJson(text)) return parseJsonLines(text, file);
  if (looksLikeColumns(text)) return parseColumns(text, file);
  const rows = sentenceRows(text);
  return looksLikeCogs(rows) ? fromCogsRows(rows, file) : fromRoleRows(rows, file);
}

function notEmpty(sentences: LabelledSentence[], file?: string): LabelledSentence[] {
  if (sentences.length === 0) throw new InputError("holds no labelled sentences", { file: file ?? "input" });
  return sentences;
}
