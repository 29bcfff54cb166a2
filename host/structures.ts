// Structures from a file, a folder or standard input.
import { join, parse } from "node:path";
import { located } from "../text/input_error.ts";
import { LineReader, type ReadOptions, type UnreadSentence } from "../languages/formats/line_reader.ts";
import { orThrow, readAll } from "../languages/formats/read.ts";
import type { Sentence, Warn } from "../languages/formats/sentence.ts";
import { isFolder, readLines, readText, STANDARD_INPUT, unreadable } from "./files.ts";

/** The files of a folder that are read; a folder may also hold notes, licences and the like. */
export const STRUCTURE_FILE: RegExp = /\.(pl|conllup?|conll|jsonl?|fs)$/i;

/** Reads every structure of a file or a folder. Throws an `InputError` at the first that is malformed. */
export function readStructures(path: string, warn?: Warn): Sentence[] {
  return readEachStructure(path, warn).map(orThrow);
}

/** Like `readStructures`, with a malformed one as its error. */
export function readEachStructure(path: string, warn?: Warn): (Sentence | UnreadSentence)[] {
  return isFolder(path) ? [...readFolder(path, { warn })] : readAll(readText(path), path, { warn });
}

/**
 * Yields the structures of a file, a folder or standard input one at a time. A malformed one is yielded as
 * its error, and the rest follow.
 */
export async function* streamStructures(
  path?: string,
  options: ReadOptions = {},
): AsyncGenerator<Sentence | UnreadSentence> {
  const fromStdin = path === undefined || path === "-";
  if (!fromStdin && isFolder(path)) return yield* readFolder(path, options);
  const reader = new LineReader(fromStdin ? STANDARD_INPUT : path, options);
  for await (const line of readLines(path)) {
    for (const sentence of reader.push(line)) yield sentence;
  }
  yield* reader.end();
}

/** A file's only sentence, if it has no id, takes the file's name, so that equal names pair up. */
function* readFolder(folder: string, options: ReadOptions): Generator<Sentence | UnreadSentence> {
  for (const name of fileNames(folder)) {
    const file = join(folder, name);
    if (!STRUCTURE_FILE.test(name)) {
      options.warn?.(
        located("skipped: its name does not end in .pl, .conllu, .json, .jsonl or .fs", { file }),
      );
      continue;
    }
    const sentences = readAll(readText(file), file, options);
    if (sentences.length === 1) sentences[0].id ??= parse(name).name.normalize("NFC");
    yield* sentences;
  }
}

/** Without hidden files, and with `s2` before `s10`, so that pairing by order works. */
function fileNames(folder: string): string[] {
  try {
    return [...Deno.readDirSync(folder)].map(({ name }) => name)
      .filter((name) => !name.startsWith("."))
      .sort(new Intl.Collator("en", { numeric: true }).compare);
  } catch (error) {
    throw unreadable(error, folder);
  }
}
