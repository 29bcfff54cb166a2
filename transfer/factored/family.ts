// The ways to get a factored mapper: new, resumed, extended or loaded.
import { FeatureSet } from "../../nets/choice/feature_set.ts";
import { ChoiceNetwork } from "../../nets/choice/network.ts";
import { ALWAYS } from "../../nets/choice/question.ts";
import { wire } from "../../nets/choice/wire.ts";
import { Random } from "../../nets/random.ts";
import { nodesOf, type StructurePair } from "../../languages/fstructure.ts";
import type { MapperFamily } from "../mapper.ts";
import type { Stage } from "./draft.ts";
import { exportMapper } from "./export.ts";
import { FactoredLearner, writeLessons } from "./learner.ts";
import { FactoredMapper } from "./mapper.ts";
import { FOR_GRAMMARS, FOR_TREEBANKS } from "./method.ts";
import { alignReferences, learnTables } from "./references.ts";
import { type Plan, readStored } from "./stored.ts";

const HIDDEN = 32;
const RATE = 0.012;
const FEWEST_EPOCHS = 3;
const MOST_EPOCHS = 12;
const INPUTS_ONLY_EPOCHS = 2;

/** A small corpus needs more passes for the same number of updates. */
function epochsFor(pairs: readonly StructurePair[]): number {
  const nodes = pairs.reduce((sum, { target }) => sum + nodesOf(target).length, 0);
  return Math.max(FEWEST_EPOCHS, Math.min(MOST_EPOCHS, Math.round(450 / Math.sqrt(nodes))));
}

/** The words of a treebank have positions, and those of a grammar's structures do not. */
function isTreebank(pairs: readonly StructurePair[]): boolean {
  return pairs.some(({ source }) => source.position !== undefined);
}

/** Builds networks for the pairs. They take over the features and weights of an `earlier` mapper's. */
function start(pairs: readonly StructurePair[], plan: Plan, history: number[], earlier?: FactoredMapper) {
  if (pairs.length === 0) throw new RangeError("a mapper needs at least one pair to learn from");
  const method = earlier?.tables.method ?? (isTreebank(pairs) ? FOR_TREEBANKS : FOR_GRAMMARS);
  const references = alignReferences(pairs, method);
  const tables = learnTables(references, method, earlier?.tables);
  const featuresOf = (stage: Stage) => {
    const shape = earlier?.networks.get(stage)?.shape;
    return {
      inputs: new FeatureSet(shape?.inputs.store() ?? { names: [ALWAYS], embedded: [0] }),
      outputs: new FeatureSet(shape?.outputs.store() ?? { names: [], embedded: [] }),
    };
  };
  const course = writeLessons(references, tables, featuresOf, plan, "add");
  const random = new Random(plan.settings.seed);
  const networks = new Map<Stage, ChoiceNetwork>();
  for (const [name, { inputs, outputs, questions }] of course.lessons) {
    const wiring = wire(questions, inputs, outputs, earlier?.networks.get(name)?.shape.wiring);
    const network = new ChoiceNetwork(
      { name, inputs, outputs, wiring, hidden: plan.settings.hidden },
      random,
    );
    if (earlier) network.inherit(earlier.networks.get(name)!);
    networks.set(name, network);
  }
  return new FactoredLearner(new FactoredMapper(tables, networks), course, plan, history);
}

/** The mapper that shares its weights across roles and categories. */
export const factoredFamily: MapperFamily = {
  create(pairs, { seed = 1, hidden = HIDDEN, rate = RATE, momentum = 0 }) {
    const epochs = { firstEpoch: 0, inputsOnlyUntil: 0, plannedEpochs: epochsFor(pairs) };
    const settings = { seed, hidden, rate, momentum, ...isTreebank(pairs) && { precision: 8 as const } };
    return start(pairs, { settings, ...epochs, knownPairs: 0 }, []);
  },

  resume(stored, pairs) {
    const { mapper, plan, history } = readStored(stored);
    const featuresOf = (stage: Stage) => mapper.networks.get(stage)!.shape;
    const references = alignReferences(pairs, mapper.tables.method);
    const course = writeLessons(references, mapper.tables, featuresOf, plan, "find");
    return new FactoredLearner(mapper, course, plan, history, stored);
  },

  extend(stored, known, added, { seed }) {
    const { mapper, plan, history } = readStored(stored);
    const pairs = [...known, ...added];
    const firstEpoch = history.length;
    const inputsOnlyUntil = firstEpoch + INPUTS_ONLY_EPOCHS;
    const plannedEpochs = inputsOnlyUntil + Math.ceil(epochsFor(pairs) / 3);
    const settings = { ...plan.settings, seed: seed ?? plan.settings.seed };
    const extension = { settings, firstEpoch, inputsOnlyUntil, plannedEpochs, knownPairs: known.length };
    return start(pairs, extension, history, mapper);
  },

  load: (stored) => readStored(stored).mapper,

  pack: exportMapper,
};
