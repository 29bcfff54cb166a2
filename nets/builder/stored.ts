// A user's network in a model file.
import * as v from "npm:valibot@1.6.0";
import { forUseAlone, type StoredModel } from "../stored_model.ts";
import { type GraphDesign, GraphSchema } from "./graph.ts";
import type { Pattern } from "./patterns.ts";
import { type LearningSettings, SettingsSchema } from "./settings.ts";

/** The `kind` under which a user's network is stored. */
export const NETWORK_KIND = "network";

/** A network apart from its tensors. */
export interface Details {
  design: GraphDesign;
  settings: LearningSettings;
  history: number[];
  /** A few of the training sequences, for the inspector. */
  samples: Pattern[][];
}

const activations = [v.string(), v.array(v.string()), v.array(v.nullable(v.number()))];
const side = v.union([...activations, v.record(v.string(), v.union(activations))]);
const number = v.optional(v.number());
const Sample = v.object({
  input: side,
  target: v.optional(side),
  name: v.optional(v.string()),
  frequency: number,
  ticks: number,
  grace: number,
  reset: v.optional(v.boolean()),
});

/** What the file holds beside the tensors. */
export const DetailsSchema: v.GenericSchema<Details> = v.object({
  design: GraphSchema,
  settings: SettingsSchema,
  history: v.array(v.number()),
  samples: v.array(v.array(Sample)),
});

/** A network for use alone: without its sample patterns, or anything that only training needs. */
export function exportNetwork(stored: StoredModel): StoredModel {
  return forUseAlone({ ...stored, details: { ...stored.details as object, samples: [] } });
}
