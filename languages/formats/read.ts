// Structures from a text, in any of the formats.
import { splitLines } from "../../text/lines.ts";
import { LineReader, type ReadOptions, type UnreadSentence } from "./line_reader.ts";
import type { Sentence, Warn } from "./sentence.ts";

/** Reads every structure of a text. Throws an `InputError` at the first that is malformed. */
export function parseStructures(text: string, file?: string, warn?: Warn): Sentence[] {
  return readAll(text, file, { warn }).map(orThrow);
}

/** Whether a text starts with a well-formed structure, in any of the formats. */
export function startsWithStructure(text: string): boolean {
  const reader = new LineReader(undefined, {});
  try {
    for (const line of splitLines(text)) {
      const [first] = reader.push(line);
      if (first) return !("error" in first);
    }
    return reader.end().some((first) => !("error" in first));
  } catch {
    return false;
  }
}

/** Every structure of a text, with a malformed one as its error. */
export function readAll(
  text: string,
  file: string | undefined,
  options: ReadOptions,
): (Sentence | UnreadSentence)[] {
  const reader = new LineReader(file, options);
  return splitLines(text).flatMap((line) => reader.push(line)).concat(reader.end());
}

/** The sentence, unless it is an error. */
export function orThrow(sentence: Sentence | UnreadSentence): Sentence {
  if ("error" in sentence) throw sentence.error;
  return sentence;
}
