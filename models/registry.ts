// Every sort of model. A new one is a line here.
import { ModelError } from "../nets/errors.ts";
import type { Kind } from "./kind.ts";
import { combinedKind } from "./kinds/combined.ts";
import { languageKind } from "./kinds/language.ts";
import { mapperKind } from "./kinds/mapper.ts";
import { networkKind } from "./kinds/network.ts";
import { plainKind } from "./kinds/plain.ts";
import { roleKind } from "./kinds/roles.ts";

/** The sorts of model, by name. */
export const KINDS = {
  roles: roleKind,
  mapper: mapperKind,
  plain: plainKind,
  combined: combinedKind,
  language: languageKind,
  network: networkKind,
};

/** The name of a sort of model. */
export type Sort = keyof typeof KINDS;

/** The model of a sort. */
export type ModelOf<Name extends Sort> = ReturnType<(typeof KINDS)[Name]["restore"]>;

/** A trained model of any sort. Its `kind` says which. */
export type Model = ModelOf<Sort>;

/** The kind of a model that is not known until the program runs. */
export type AnyKind = Kind<Model, unknown, unknown, unknown, object>;

/** The sort of a model, stored or not. Throws a `ModelError` if it is unknown, or not among those `wanted`. */
export function sortOf<Name extends Sort = Sort>(
  { kind, file = "model" }: { kind: string; file?: string },
  wanted?: readonly Name[],
): Name {
  const sort = (Object.keys(KINDS) as Name[]).find((sort) => KINDS[sort].names.includes(kind));
  if (!sort) {
    throw new ModelError(`${file}: a "${kind.slice(0, 40)}" model, which this deepstruct does not know`);
  }
  if (!wanted || wanted.includes(sort)) return sort;
  const nouns = new Intl.ListFormat("en", { type: "disjunction" }).format(
    wanted.map((sort) => KINDS[sort].noun),
  );
  throw new ModelError(`${file}: ${KINDS[sort].noun}, not ${nouns}`);
}

/** The kind of a model, stored or not. */
export function kindOf(model: { kind: string; file?: string }): AnyKind {
  return KINDS[sortOf(model)];
}
