// What a translator is given beside its pairs.
import { readText } from "../../host/files.ts";
import { readSentencePairs } from "../../host/pairs.ts";
import { InputError } from "../../text/input_error.ts";
import { checkLengths, splitLines } from "../../text/lines.ts";
import type { Term } from "../../transfer/translator/translation.ts";
import { warn } from "../terminal.ts";

/** The terms in a file of pairs. Throws an `InputError` if one lacks a side. */
export function readGlossary(file: string): Term[] {
  return readSentencePairs([file], { onWarning: warn }).map(({ source, target, line }) => {
    if (source.trim() && target.trim()) return { source, target };
    throw new InputError("a term needs its source and its translation", { file, line });
  });
}

/** The lines of a file that are not blank. Throws an `InputError` if there is none. */
export function readTargetText(file: string): string[] {
  const lines = splitLines(readText(file)).filter(({ text }) => text.trim());
  checkLengths(lines, file);
  if (lines.length === 0) throw new InputError("holds no sentences", { file });
  return lines.map(({ text }) => text);
}
