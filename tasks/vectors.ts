// The word vectors that a call names.
import { readWordVectors } from "../host/word_vectors.ts";
import type { WordVectors } from "../nets/word_vectors.ts";
import { note } from "./terminal.ts";

/** Reads the file of `--vectors`, if there is one, and tells the user what is kept. */
export async function namedVectors(path?: string): Promise<WordVectors | undefined> {
  if (path === undefined) return;
  const vectors = await readWordVectors(path);
  note(
    `Read ${path}: kept its first ${
      vectors.hashes.length.toLocaleString("en")
    } words, with ${vectors.size} numbers each`,
  );
  return vectors;
}
