// Word vectors from a file, which may have gigabytes: only its start is read.
import { parseWordVectors } from "../nets/vector_text.ts";
import type { WordVectors } from "../nets/word_vectors.ts";
import { InputError } from "../text/input_error.ts";
import { filesRead, MAX_LINE_LENGTH, unreadable } from "./files.ts";

/**
 * Reads the text format of GloVe, word2vec and fastText, gzipped if the name ends in `.gz`, for the setting `vectors`
 * of a binding network or a language. Rejects with an `InputError` that names the file and line.
 */
export async function readWordVectors(path: string): Promise<WordVectors> {
  try {
    filesRead.add(path);
    return await parseWordVectors(linesOf(path), path);
  } catch (error) {
    if (error instanceof TypeError && isGzipped(path)) throw new InputError("not gzipped", { file: path });
    throw unreadable(error, path);
  }
}

function isGzipped(path: string): boolean {
  return /\.gz$/i.test(path);
}

/** word2vec cuts long words in the middle of a letter, so bytes that are not UTF-8 pass. */
async function* linesOf(file: string): AsyncGenerator<string> {
  const { readable } = await Deno.open(file);
  const decoder = new TextDecoder();
  let pending = "";
  for await (
    const bytes of isGzipped(file) ? readable.pipeThrough(new DecompressionStream("gzip")) : readable
  ) {
    const lines = (pending + decoder.decode(bytes, { stream: true })).split("\n");
    pending = lines.pop()!;
    if (bytes.includes(0) || pending.length > MAX_LINE_LENGTH) {
      throw new InputError("not word vectors as text; unpack a zip first, and save a binary model as text", {
        file,
      });
    }
    yield* lines;
  }
  yield pending;
}
