// Reads the file of a model, without knowing any sort of model.
import { createHash } from "node:crypto";
import { decodeFrom, type ModelFile, type ReadAt } from "../nets/codec.ts";
import { ModelError } from "../nets/errors.ts";
import { fileSize, filesRead, isFolder } from "./files.ts";

/** What a model's file holds, in its own format. */
export function readUnmigrated(path: string): ModelFile {
  let file: Deno.FsFile | undefined;
  try {
    if (!Deno.statSync(path).isFile) throw new ModelError(`${path}: not a model file`);
    filesRead.add(path);
    file = Deno.openSync(path);
    return decodeFrom(readerOf(file), file.statSync().size, path, createHash("sha256"));
  } catch (error) {
    throw error instanceof Deno.errors.NotFound ? new ModelError(`${path}: no such model file`) : error;
  } finally {
    file?.close();
  }
}

/** Whether a path names a file that starts as a model does: with a header's length in eight bytes, and that header. */
export function isModelFile(path: string): boolean {
  if (fileSize(path) === 0 || isFolder(path)) return false;
  const [file, start] = [Deno.openSync(path), new Uint8Array(9)];
  readerOf(file)(0, start);
  file.close();
  return start[7] === 0 && start[8] === "{".charCodeAt(0);
}

function readerOf(file: Deno.FsFile): ReadAt {
  return (offset, into) => {
    file.seekSync(offset, Deno.SeekMode.Start);
    for (let filled = 0; filled < into.length;) {
      const read = file.readSync(into.subarray(filled));
      // What is missing stays zero, and the checks of the header and the checksum report it.
      if (read === null) return;
      filled += read;
    }
  };
}
