// Users' text files, whole or line by line: in NFC, without a BOM, whatever their line ends. They are UTF-8
// unless they declare another encoding.
import { decoderFor, encodingOf } from "../text/encoding.ts";
import { InputError } from "../text/input_error.ts";
import { cleanText, type Line } from "../text/lines.ts";

/** The largest file that is read whole, in bytes. */
export const MAX_FILE_BYTES = 256 * 2 ** 20;

/** The longest line that is streamed, in characters. */
export const MAX_LINE_LENGTH = 2 ** 20;

/** What messages call the input when no file is named. */
export const STANDARD_INPUT = "stdin";

/** The paths of the files that have been read, so that a command can refuse to write over any of them. */
export const filesRead: Set<string> = new Set();

/** Reads a whole text file. Throws an `InputError` if it is missing, too large or not in its encoding. */
export function readText(path: string): string {
  return cleanText(readSavedText(path));
}

/** Like `readText`, with accents and line ends as they were saved, which is how offsets into a text count them. */
export function readSavedText(path: string): string {
  return savedText(readBytes(path), path);
}

/** The text in a file's bytes, as `readSavedText` gives it. */
export function savedText(bytes: Uint8Array, file: string): string {
  return decoderFor(encodingOf(bytes), file)(bytes).replace(/^\uFEFF/, "");
}

/** Reads a whole file of any kind. Throws an `InputError` if it is missing or too large. */
export function readBytes(path: string): Uint8Array {
  try {
    if (Deno.statSync(path).size > MAX_FILE_BYTES) {
      throw new InputError(`larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`, { file: path });
    }
    filesRead.add(path);
    return Deno.readFileSync(path);
  } catch (error) {
    throw unreadable(error, path);
  }
}

/**
 * Yields the lines of a file as they arrive, or of standard input if `path` is left out or is `-`. With `asSaved`,
 * accents stay as they are.
 */
export async function* readLines(path?: string, { asSaved = false } = {}): AsyncGenerator<Line> {
  const composed = (text: string) => asSaved ? text : text.normalize("NFC");
  const fromStdin = path === undefined || path === "-";
  const file = fromStdin ? STANDARD_INPUT : path;
  if (!fromStdin) filesRead.add(path);
  let decode: ReturnType<typeof decoderFor> | undefined;
  let pending = "";
  let line = 0;
  try {
    for await (const chunk of (fromStdin ? Deno.stdin : await Deno.open(path)).readable) {
      const isFirst = !decode;
      decode ??= decoderFor(encodingOf(chunk), file);
      pending += isFirst ? decode(chunk, true).replace(/^\uFEFF/, "") : decode(chunk, true);
      // A "\r" at the very end waits for the next chunk, which may start with its "\n".
      const lines = pending.split(/\r\n|\n|\r(?!$)/);
      pending = lines.pop()!;
      for (const text of lines) yield { text: composed(text), line: ++line };
      if (pending.length > MAX_LINE_LENGTH) {
        throw new InputError(`line is longer than ${MAX_LINE_LENGTH} characters`, { file, line: line + 1 });
      }
    }
    pending += decode?.(new Uint8Array()) ?? "";
  } catch (error) {
    throw unreadable(error, file);
  }
  if (pending) yield { text: composed(pending.replace(/\r$/, "")), line: line + 1 };
}

/** The bytes in a file; 0 for a pipe. */
export function fileSize(path: string): number {
  try {
    return Deno.statSync(path).size;
  } catch (error) {
    throw unreadable(error, path);
  }
}

/** Whether anything is at a path. Loading node:fs for this would slow every command's start. */
export function exists(path: string): boolean {
  return statOf(path) !== undefined;
}

/** Whether a path names a folder. */
export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory ?? false;
}

/** Says why a file could not be opened or read, as an `InputError` that names it. Other errors pass through. */
export function unreadable(error: unknown, file: string): unknown {
  if (error instanceof Deno.errors.NotFound) return new InputError("no such file or folder", { file });
  const reason = error instanceof Error && /^(.*) \(os error \d+\)/.exec(error.message)?.[1];
  return reason ? new InputError(`cannot be read: ${reason.toLowerCase()}`, { file }) : error;
}

function statOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}
