import type { StoredModel } from "../../nets/stored_model.ts";

/** A role network of format 1 or 2, in today's format. */
export function migrateRoleNetwork(stored: StoredModel): StoredModel {
  return stored;
}
