// A binding network as its file holds it: its details, checked, and its weights, rounded for predicting.
import * as v from "npm:valibot@1.6.0";
import { rounded } from "../../nets/fixed_point.ts";
import {
  damagedModel,
  forUseAlone,
  storedDetails,
  type StoredModel,
  VECTORS,
} from "../../nets/stored_model.ts";
import { DIRECT, DirectPath } from "../intents/direct_path.ts";
import { type Details, DetailsSchema } from "./details.ts";

/** The model's weights alone, rounded as it rounds them to predict. */
export function withRoundedWeights(stored: StoredModel): StoredModel {
  const { precision, intents } = storedDetails(stored, v.pick(DetailsSchema, ["precision", "intents"]));
  const direct = intents ? DirectPath.restore(stored, intents.classes.length).rounded().store() : [];
  return { ...stored, tensors: new Map([...roundedLayers(stored, precision).tensors, ...direct]) };
}

/** The same without the direct path. */
export function roundedLayers(stored: StoredModel, precision: Details["precision"]): StoredModel {
  const weights = [...forUseAlone(stored).tensors].filter(([name]) => !name.startsWith(DIRECT));
  return {
    ...stored,
    tensors: new Map(
      weights.map(([name, tensor]) => [name, name.startsWith(VECTORS) ? tensor : rounded(tensor, precision)]),
    ),
  };
}

/** A stored network's details. Throws a `ModelError` if they make no sense. */
export function bindingDetails(stored: StoredModel): Details {
  const details = storedDetails(stored, DetailsSchema);
  const { inventory: { labels, roles }, intents, lists } = details;
  if (intents && !intents.several && intents.classes.length !== labels.length) {
    throw damagedModel(stored, "its intents are not its labels");
  }
  if (lists.some((list) => list.roles.some((role) => role >= roles.length))) {
    throw damagedModel(stored, "a list has no role");
  }
  return details;
}
