// A user's network in a model file.
import * as v from "npm:valibot@1.6.0";
import { forUseAlone, type StoredModel } from "../stored_model.ts";
import { DesignSchema } from "./design.ts";

/** The `kind` under which a user's network is stored. */
export const NETWORK_KIND = "network";

const finite = v.pipe(v.number(), v.finite());

/** How a network learns. */
export const SettingsSchema = v.strictObject({
  optimiser: v.picklist(["sgd", "adam"]),
  rate: v.pipe(finite, v.gtValue(0)),
  momentum: v.pipe(finite, v.minValue(0), v.ltValue(1)),
  batch: v.pipe(finite, v.integer(), v.minValue(1)),
  weightDecay: v.pipe(finite, v.minValue(0)),
});

/** Every setting of a network that has learned. */
export type Settings = v.InferOutput<typeof SettingsSchema>;

const names = [v.string(), v.array(v.string())];
const Sample = v.object({
  input: v.union([...names, v.array(v.number())]),
  target: v.optional(v.union([...names, v.array(v.nullable(v.number()))])),
  name: v.optional(v.string()),
});

/** What the file holds beside the tensors. A network that never had a learner has no settings. */
export const DetailsSchema = v.object({
  design: DesignSchema,
  settings: v.partial(SettingsSchema),
  history: v.array(v.number()),
  /** A few of the training sequences, for the inspector. */
  samples: v.array(v.array(Sample)),
});

/** A network apart from its tensors. */
export type Details = v.InferOutput<typeof DetailsSchema>;

/** A network for use alone: without its sample patterns, or anything that only training needs. */
export function exportNetwork(stored: StoredModel): StoredModel {
  return forUseAlone({ ...stored, details: { ...stored.details as object, samples: [] } });
}
