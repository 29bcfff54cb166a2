// A model of any kind, as a program or a page takes it: from bytes, and back to them.
import { encodeModel } from "../nets/codec.ts";
import type { StoredModel } from "../nets/stored_model.ts";
import { restoreRoleModel } from "../roles/models.ts";
import type { RoleModel } from "../roles/role_model.ts";
import { decodeModel, decodeRoleNetwork } from "./migration/migrate.ts";
import { storedOf } from "./stored_of.ts";
import { kindOf, KINDS, type Model, type ModelOf, type Sort, sortOf } from "./registry.ts";

/**
 * The model in the bytes of a file. Rejects with a `ModelError` if they are foreign, damaged or too new.
 *
 * @example
 * ```ts
 * import { exportModel, loadModel, parseRoleCorpus, predictRoles, trainRoleModel } from "../core.ts";
 *
 * const bytes = exportModel(await trainRoleModel(parseRoleCorpus("fly to Oslo\tto=Oslo")));
 * console.log(predictRoles(await loadModel(bytes), "Fly to Oslo.").roles[0].filler);
 * // Oslo
 * ```
 */
export async function loadModel(bytes: Uint8Array | ArrayBuffer): Promise<Model> {
  return await restoreModel(decodeModel(bytes));
}

/** `loadModel` for role networks alone, which lets an app's bundler leave the other sorts out. */
export async function loadRoleNetwork(bytes: Uint8Array | ArrayBuffer): Promise<RoleModel> {
  return await restoreRoleModel(decodeRoleNetwork(bytes));
}

/** The bytes of a model's file, with all that resuming and extending need. */
export function modelBytes(model: Model | StoredModel): Uint8Array {
  return encodeModel(storedOf(model));
}

/**
 * The bytes of a smaller file, with no optimiser state and no training sentences. It gives the same answers, except that
 * a plain or combined translator goes without its near matches.
 */
export function exportModel(model: Model | StoredModel): Uint8Array {
  // A damaged model is refused here, and not where its export is used.
  return encodeModel(kindOf(model).export(restoreModel(storedOf(model))));
}

/** Rebuilds a model. Throws a `ModelError` if it is damaged, or of none of the sorts that are `wanted`. */
export function restoreModel<Name extends Sort = Sort>(
  stored: StoredModel,
  wanted?: readonly Name[],
): ModelOf<Name> {
  return KINDS[sortOf(stored, wanted)].restore(stored) as ModelOf<Name>;
}
