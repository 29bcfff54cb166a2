// A model of any kind, as a program or a page takes it: from bytes, and back to them.
import { type Network, restoreNetwork } from "../nets/builder/network.ts";
import { exportNetwork, NETWORK_KIND } from "../nets/builder/stored.ts";
import { decodeModel } from "./migration/migrate.ts";
import { encodeModel } from "../nets/codec.ts";
import type { StoredModel } from "../nets/stored_model.ts";
import { exportRoleModel } from "../roles/export.ts";
import { restoreRoleModel } from "../roles/models.ts";
import type { RoleModel } from "../roles/role_model.ts";
import {
  LANGUAGE_KIND,
  type LearnedLanguage,
  restoreLearnedLanguage,
} from "../languages/learned/language.ts";
import { exportLanguage } from "../languages/learned/export.ts";
import { exportTransferModel, restoreTransferModel, type TransferModel } from "../transfer/models.ts";
import type { PlainModel } from "../transfer/plain/translator.ts";
import { exportTextModel, isTextModel, restoreTextModel } from "../transfer/text_models.ts";
import { withGuesser } from "../transfer/translator/guess.ts";

/**
 * A trained model. A role network has the property `net`, a mapper `mapper`, a plain or combined translator `translate`,
 * a learned language `generate`, and a network of one's own `run`.
 */
export type Model = RoleModel | TransferModel | PlainModel | LearnedLanguage | Network;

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

/** The bytes of a model's file, with all that resuming and extending need. */
export function modelBytes(model: Model | StoredModel): Uint8Array {
  return encodeModel(storedOf(model));
}

/** The bytes of a smaller file that gives the same answers. It has no optimiser state and no training sentences. */
export function exportModel(model: Model | StoredModel): Uint8Array {
  const stored = storedOf(model);
  // A damaged model is refused here, and not where its export is used.
  const restored = restoreModel(stored);
  if ("generate" in restored) return encodeModel(exportLanguage(stored));
  if ("run" in restored) return encodeModel(exportNetwork(stored));
  if ("mapper" in restored) return encodeModel(exportTransferModel(withGuesser(restored)));
  return encodeModel("translate" in restored ? exportTextModel(stored) : exportRoleModel(stored));
}

/** Rebuilds a model of any kind. Throws a `ModelError` if it is damaged. */
export function restoreModel(stored: StoredModel): Model {
  if (stored.kind === LANGUAGE_KIND) return restoreLearnedLanguage(stored);
  if (stored.kind === NETWORK_KIND) return restoreNetwork(stored);
  if (isTextModel(stored)) return restoreTextModel(stored);
  return stored.kind.startsWith("transfer/") ? restoreTransferModel(stored) : restoreRoleModel(stored);
}

/** What a model's file would hold. */
export function storedOf(model: Model | StoredModel): StoredModel {
  return "tensors" in model ? model : "stored" in model ? model.stored : model.store();
}
