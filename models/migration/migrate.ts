// Brings an older file to today's format as it loads. Nothing after this step knows that there were other formats.
import { decodeFile, FORMAT_VERSION, type ModelFile } from "../../nets/codec.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import type { NamedLanguages } from "./mappers.ts";
import { migrateNetwork } from "./networks.ts";
import { migrateRoleNetwork } from "./roles.ts";
import { withTokenisers } from "./tokenisers.ts";
import { migrateTranslator } from "./transfer.ts";

/** The model in the bytes of a file of any format. Messages call it `file`. */
export function decodeModel(
  contents: Uint8Array | ArrayBuffer,
  file = "model",
  named?: NamedLanguages,
): StoredModel {
  return migrate(decodeFile(contents, file), named);
}

/** `decodeModel` for a role network, without the migrations of other sorts. Any other model is left as it is. */
export function decodeRoleNetwork(contents: Uint8Array | ArrayBuffer): StoredModel {
  const { version, stored } = decodeFile(contents, "model");
  return version < FORMAT_VERSION && stored.kind.startsWith("roles/") ? migrateRoleNetwork(stored) : stored;
}

/** A file's model in today's format. Without `named`, a translator of format 1 that names its grammars is refused. */
export function migrate({ version, stored }: ModelFile, named?: NamedLanguages): StoredModel {
  if (version === FORMAT_VERSION) return stored;
  if (stored.kind === "network") return migrateNetwork(stored);
  return stored.kind.startsWith("roles/")
    ? migrateRoleNetwork(stored)
    : migrateTranslator(withTokenisers(stored), named);
}
