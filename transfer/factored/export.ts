// The factored mapper for others to have: nothing in it is in the order of training, and what is rare is hashed.
import { exportChoiceNetwork } from "../../nets/choice/export.ts";
import { hashedName } from "../../nets/choice/feature_set.ts";
import { compareTexts } from "../../nets/reordering.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { packMapper, unpackMapper } from "./packing.ts";
import { type StoredRoutines, storeRoutines } from "./routines.ts";
import { sealCandidates, SealedCandidates } from "./sealed_candidates.ts";
import { readStored } from "./stored.ts";

/** A packed mapper that gives the very same answers. */
export function exportMapper(stored: StoredModel): StoredModel {
  const model = unpackMapper(stored);
  const { tables: { candidates, spelling, routines }, networks } = readStored(model).mapper;
  if (candidates instanceof SealedCandidates) return stored;
  const exported = [...networks].map(([name, network]) => ({ name, ...exportChoiceNetwork(network) }));
  const details = {
    ...model.details as object,
    menus: sealCandidates(candidates),
    spelling: [...spelling].sort(),
    ...routines && { routines: hashedRoutines(storeRoutines(routines)) },
    networks: exported.map(({ name, inputs, outputs }) => ({ name, cues: inputs, traits: outputs })),
  };
  const tensors = new Map([...model.tensors, ...exported.flatMap(({ tensors }) => tensors)]);
  return packMapper({ ...model, details, tensors });
}

function hashedRoutines(routines: StoredRoutines): StoredRoutines {
  return routines.map(([situation, topics]): StoredRoutines[number] => [hashedName(situation), topics])
    .sort(([a], [b]) => compareTexts(a, b));
}
