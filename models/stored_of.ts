// Apart from models/model.ts, which loads every sort.
import type { StoredModel } from "../nets/stored_model.ts";
import type { Model } from "./registry.ts";

/** What a model's file would hold. */
export function storedOf(model: Model | StoredModel): StoredModel {
  return "tensors" in model ? model : "stored" in model ? model.stored : model.store();
}
