// A role network for use alone.
import { forUseAlone, type StoredModel } from "../nets/stored_model.ts";
import { withRoundedWeights } from "./binding/model.ts";
import { kindOf } from "./role_model.ts";

/** A role network for use alone: without its sample sentences, or anything that only training needs. */
export function exportRoleModel(stored: StoredModel): StoredModel {
  const slim = stored.kind === kindOf("binding") ? withRoundedWeights(stored) : stored;
  const { sampleAnswers: _, ...details } = slim.details as { sampleAnswers?: unknown };
  return forUseAlone({ ...slim, details: { ...details, samples: [] } });
}
