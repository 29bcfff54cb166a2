// A stored model inside another. Its details stand under a name, and its tensors start with that name and a full stop.
import * as v from "npm:valibot@1.6.0";
import { storedDetails, type StoredModel } from "./stored_model.ts";

/** `outer` with `inner` inside it, in the place of any that had that name. */
export function withNested(outer: StoredModel, name: string, inner: StoredModel): StoredModel {
  return {
    ...outer,
    details: { ...outer.details as object, [name]: inner.details },
    tensors: new Map([
      ...[...outer.tensors].filter(([own]) => !own.startsWith(`${name}.`)),
      ...[...inner.tensors].map(([own, tensor]) => [`${name}.${own}`, tensor] as const),
    ]),
  };
}

/** The model of that name, if there is one. An experiment knows its layers and weights by their outer names. */
export function nestedModel(outer: StoredModel, name: string, kind: string): StoredModel | undefined {
  const details = storedDetails(outer, v.object({ [name]: v.optional(v.unknown()) }))[name];
  if (details === undefined) return undefined;
  const prefix = `${name}.`;
  const tensors = [...outer.tensors].filter(([own]) => own.startsWith(prefix));
  const { probe } = outer;
  return {
    ...outer,
    kind,
    details,
    tensors: new Map(tensors.map(([own, tensor]) => [own.slice(prefix.length), tensor])),
    probe: probe && {
      layer: (own, units) => probe.layer(prefix + own, units),
      weights: (own) => probe.weights(prefix + own),
    },
  };
}
