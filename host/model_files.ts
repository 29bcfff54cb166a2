// Models in files.
import { decodeModel, migrate } from "../models/migration/migrate.ts";
import type { StoredModel } from "../nets/stored_model.ts";
import type { RoleModel } from "../roles/role_model.ts";
import { format1Language } from "../models/migration/format1.ts";
import type { LearnedLanguage } from "../languages/learned/language.ts";
import type { TransferModel } from "../transfer/models.ts";
import type { PlainModel } from "../transfer/plain/translator.ts";
import { modelBytes, restoreModel } from "../models/model.ts";
import { TRANSFER_SORTS } from "../models/on_demand.ts";
import type { Model, ModelOf, Sort } from "../models/registry.ts";
import type { Network } from "../nets/builder/network.ts";
import { writeAtomically } from "./atomic_write.ts";
import { readUnmigrated } from "./model_bytes.ts";

/** Saves a model of any kind, with all that further training needs. A file is replaced whole or not at all. */
export function writeModelFile(path: string, model: Model | StoredModel): void {
  writeAtomically(path, modelBytes(model));
}

/** Reads a model. A file that is foreign, damaged or too new is a `ModelError` that names it. */
export function readModelFile(path: string): StoredModel {
  return migrate(readUnmigrated(path), format1Language);
}

/**
 * Reads a model from a file: of any sort, or of one of those that are `wanted`. Throws a `ModelError` that names the
 * file if it cannot be used.
 */
export function openModel<Name extends Sort = Sort>(path: string, wanted?: readonly Name[]): ModelOf<Name> {
  return restoreModel(readModelFile(path), wanted);
}

/** `openModel` for a role network. */
export function loadRoleModel(path: string): RoleModel {
  return openModel(path, ["roles"]);
}

/** `openModel` for a mapper or a translator. */
export function loadTransferModel(path: string): TransferModel | PlainModel {
  return openModel(path, TRANSFER_SORTS);
}

/** `openModel` for a language that was learned from a treebank. */
export function loadLearnedLanguage(path: string): LearnedLanguage {
  return openModel(path, ["language"]);
}

/**
 * `openModel` for a network of one's own.
 *
 * @example
 * ```ts
 * import { createNetwork, dense, loadNetwork, saveNetwork } from "../mod.ts";
 *
 * const path = Deno.makeTempFileSync();
 * saveNetwork(path, createNetwork({ inputs: 2, layers: [dense(1)] }));
 * console.log(loadNetwork(path).run([0, 0]));
 * Deno.removeSync(path);
 * // [ 0.5 ]
 * ```
 */
export function loadNetwork(path: string): Network {
  return openModel(path, ["network"]);
}

/** The model in the bytes of a file. Unlike the core's, it also takes any translator of format 1. */
export async function loadModel(bytes: Uint8Array | ArrayBuffer): Promise<Model> {
  return await restoreModel(decodeModel(bytes, "model", format1Language));
}
