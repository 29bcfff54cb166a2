import nlu from "../../examples/assistant/nlu.yml" with { type: "text" };
import { parseRoleCorpus } from "../../roles/formats/corpus.ts";
import { trainRoleModel } from "../../models/kinds/roles.ts";
import type { RoleModel } from "../../roles/role_model.ts";

/** A Rasa file with six intents, entity roles, a synonym, a lookup list and a regex. */
export const NLU = nlu;

let trained: Promise<RoleModel> | undefined;

/** A model of that file, trained once for each file of tests. */
export function assistant() {
  return trained ??= trainRoleModel(parseRoleCorpus(NLU, "nlu.yml"));
}
