// The factored mapper in a model file.
import * as v from "npm:valibot@1.6.0";
import { FeatureSet, StoredFeatures } from "../../nets/choice/feature_set.ts";
import { ChoiceNetwork } from "../../nets/choice/network.ts";
import { Wiring } from "../../nets/choice/wiring.ts";
import { damagedModel, storedDetails, type StoredModel } from "../../nets/stored_model.ts";
import { StoredCandidates } from "./candidates.ts";
import { type Stage, STAGES } from "./draft.ts";
import { FactoredMapper } from "./mapper.ts";
import { Method } from "./method.ts";
import { unpackMapper } from "./packing.ts";
import { readRoutines, StoredRoutines, storeRoutines } from "./routines.ts";
import { SealedCandidates, StoredSealed } from "./sealed_candidates.ts";

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

const Plan = v.object({
  settings: v.object({
    seed: v.number(),
    hidden: v.pipe(count, v.minValue(1)),
    rate: v.number(),
    momentum: v.number(),
    /** The bits to which the weights are rounded after each epoch, so that an export loses nothing by having no more. */
    precision: v.optional(v.literal(8)),
  }),
  /** The epoch at which the rate starts to fall: 0, or where an extension began. */
  firstEpoch: count,
  /** Until this epoch only the rare direct weights learn, and only from the added pairs. */
  inputsOnlyUntil: count,
  plannedEpochs: count,
  /** How many of the pairs came before the added ones. */
  knownPairs: count,
});

/** How a mapper is trained. */
export type Plan = v.InferOutput<typeof Plan>;

const Details = v.object({
  ...Plan.entries,
  history: v.array(v.number()),
  method: Method,
  // The keys `menus`, `cues` and `traits` are part of the file format.
  menus: v.lazy((menus) => Array.isArray(menus) ? StoredCandidates : StoredSealed),
  spelling: v.array(v.tuple([v.string(), v.string()])),
  routines: v.optional(StoredRoutines),
  networks: v.array(v.object({ name: v.picklist(STAGES), cues: StoredFeatures, traits: StoredFeatures })),
});

/** What a model file holds beside its tensors. */
export function detailsOf(
  { tables, networks }: FactoredMapper,
  plan: Plan,
  history: readonly number[],
): v.InferOutput<typeof Details> {
  return {
    ...structuredClone(plan),
    history: [...history],
    method: { ...tables.method },
    menus: structuredClone([...tables.candidates]),
    spelling: [...tables.spelling],
    ...tables.routines && { routines: storeRoutines(tables.routines) },
    networks: [...networks].map(([name, { shape }]) => ({
      name,
      cues: shape.inputs.store(),
      traits: shape.outputs.store(),
    })),
  };
}

/** Rebuilds a mapper. Throws a `ModelError` if the model's parts do not fit each other. */
export function readStored(file: StoredModel): { mapper: FactoredMapper; plan: Plan; history: number[] } {
  const model = unpackMapper(file);
  const { history, method, menus, spelling, routines, networks, ...plan } = storedDetails(model, Details);
  const loaded = STAGES.map((name): [Stage, ChoiceNetwork] => {
    const stored = networks.find((network) => network.name === name);
    if (!stored?.cues.names.length) throw damagedModel(model, `the ${name} network is missing`);
    const [inputs, outputs] = [new FeatureSet(stored.cues), new FeatureSet(stored.traits)];
    const wiring = Wiring.load(model, name, inputs.size, outputs.size);
    return [name, new ChoiceNetwork({ name, inputs, outputs, wiring, hidden: plan.settings.hidden }, model)];
  });
  const tables = {
    method,
    candidates: Array.isArray(menus) ? new Map(menus) : new SealedCandidates(menus),
    spelling: new Map(spelling),
    routines: routines && readRoutines(routines),
  };
  return { mapper: new FactoredMapper(tables, new Map(loaded)), plan, history };
}
