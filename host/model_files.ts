// Models in files.
import { createHash } from "node:crypto";
import { decodeModel, migrate } from "../models/migration/migrate.ts";
import { decodeFrom, encodeModel, type ReadAt } from "../nets/codec.ts";
import { ModelError } from "../nets/errors.ts";
import type { StoredModel } from "../nets/stored_model.ts";
import { restoreRoleModel } from "../roles/models.ts";
import type { RoleModel } from "../roles/role_model.ts";
import { format1Language } from "../models/migration/format1.ts";
import { type LearnedLanguage, restoreLearnedLanguage } from "../languages/learned/language.ts";
import { restoreTransferModel, type TransferModel } from "../transfer/models.ts";
import type { PlainModel } from "../transfer/plain/translator.ts";
import { type Model, restoreModel } from "../models/model.ts";
import { writeAtomically } from "./atomic_write.ts";
import { fileSize, isFolder } from "./files.ts";

/** Saves a model. An existing file is replaced whole or not at all. */
export function writeModelFile(path: string, model: StoredModel): void {
  writeAtomically(path, encodeModel(model));
}

/** Reads a model. A file that is foreign, damaged or too new is a `ModelError` that names it. */
export function readModelFile(path: string): StoredModel {
  let file: Deno.FsFile | undefined;
  try {
    if (!Deno.statSync(path).isFile) throw new ModelError(`${path}: not a model file`);
    file = Deno.openSync(path);
    return migrate(
      decodeFrom(readerOf(file), file.statSync().size, path, createHash("sha256")),
      format1Language,
    );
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

/** Reads a role network from a file. Throws a `ModelError` that names the file if it cannot be used. */
export function loadRoleModel(path: string): RoleModel {
  return restoreRoleModel(readModelFile(path));
}

/** Saves a role network. An existing file is replaced whole or not at all. */
export function saveRoleModel(path: string, model: RoleModel): void {
  writeModelFile(path, model.store());
}

/** Reads a mapper from a file. Throws a `ModelError` that names the file if it cannot be used. */
export function loadTransferModel(path: string): TransferModel {
  return restoreTransferModel(readModelFile(path));
}

/** Saves a mapper or a plain translator. An existing file is replaced whole or not at all. */
export function saveTransferModel(path: string, { stored }: TransferModel | PlainModel): void {
  writeModelFile(path, stored);
}

/** Reads a language that was learned from a treebank. Throws a `ModelError` that names the file if it cannot be used. */
export function loadLearnedLanguage(path: string): LearnedLanguage {
  return restoreLearnedLanguage(readModelFile(path));
}

/** The model in the bytes of a file. Unlike the core's, it also takes any translator of format 1. */
export async function loadModel(bytes: Uint8Array | ArrayBuffer): Promise<Model> {
  return await restoreModel(decodeModel(bytes, "model", format1Language));
}
