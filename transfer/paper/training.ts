// Section 5, Training: each network learns its own samples by back-propagation.
import { type PhrasalInput, PhrasalNetwork } from "../../nets/phrasal_network.ts";
import { drawWeights } from "../../nets/phrasal_weights.ts";
import { Random } from "../../nets/random.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { checkLoss } from "../../nets/training.ts";
import { type FStructure, nodesOf, type StructurePair } from "../../languages/fstructure.ts";
import type { Mapper, MapperLearner } from "../mapper.ts";
import { countHeads } from "./information_heads.ts";
import { initialWeights } from "./initial_weights.ts";
import { Layers, numbered } from "./layers.ts";
import { PaperMapper } from "./mapper.ts";
import { lexiconsOf, type PaperModel, shapeOf, storeModel } from "./model.ts";
import { CategoryNetwork } from "./network.ts";
import { placeInParallel } from "./parallel_lexicons.ts";
import { NIL } from "./representation.ts";
import { extractSamples, type Sample } from "./samples.ts";
import { type PaperSettings, withDefaults } from "./settings.ts";
import { CATEGORIES, type Category, inputSlots, SOURCE_SLOT } from "./tasks.ts";

/** Training presents about this many samples, within the bounds on its epochs. */
const PRESENTATIONS = 75_000;
const FEWEST_EPOCHS = 15;
const MOST_EPOCHS = 150;

/** The stream of random numbers for initial weights. Those that shuffle the samples are numbered by epoch. */
const WEIGHTS_STREAM = -1;

/** A sample as the units that are on. */
interface Example {
  /** The number of the pair that it comes from. */
  pair: number;
  input: PhrasalInput;
  target: number[];
  /** The input structure's slot, and those that the answer's specifiers point at. */
  needed: number[];
}

/** Sets up untrained networks for the pairs, whose samples are by default found with the aligner. */
export function startTraining(
  pairs: readonly StructurePair[],
  choices: Partial<PaperSettings>,
  samples: readonly Sample[][] = extractSamples(pairs),
): PaperLearner {
  const settings = withDefaults(choices, sampleCount(samples));
  const model: PaperModel = {
    settings,
    plan: { epochs: epochsFor(samples), frozenUntil: 0, addedPairs: 0 },
    history: [],
    curves: new Map(),
    lexicons: lexiconsOf(settings, [], [NIL]),
    networks: new Map(),
  };
  if (settings.wordCode === "parallel") placeInParallel(model.lexicons, samples.flat());
  makeRoom(model, pairs, samples.flat());
  return new PaperLearner(model, samples);
}

function sampleCount(samples: readonly Sample[][]): number {
  return samples.reduce((sum, { length }) => sum + length, 0);
}

/** The epochs that training from nothing takes on the samples of some pairs. */
export function epochsFor(samples: readonly Sample[][]): number {
  const epochs = Math.round(PRESENTATIONS / sampleCount(samples));
  return Math.max(FEWEST_EPOCHS, Math.min(MOST_EPOCHS, epochs));
}

/** Gives the model the words, slots, units and networks that the samples need. What it has keeps its weights. */
export function makeRoom(
  model: PaperModel,
  pairs: readonly StructurePair[],
  samples: readonly Sample[],
): void {
  const { settings, lexicons, networks, curves } = model;
  for (const pair of pairs) {
    for (const side of ["source", "target"] as const) {
      for (const { head } of nodesOf(pair[side])) lexicons[side].add(head);
    }
  }
  CATEGORIES.forEach((category, index) => {
    const own = samples.filter(({ task }) => task.category === category);
    const old = networks.get(category);
    if (own.length === 0 && !old) return;
    const layers = old?.layers ?? new Layers(lexicons, settings.heads === "backprop");
    layers.analyse(own);
    const shape = shapeOf(layers, settings);
    const random = new Random(settings.seed, WEIGHTS_STREAM, index);
    const drawn = drawWeights(category, shape, initialWeights(layers, settings), random);
    const phrasal = old?.phrasal.grow(shape, drawn) ??
      new PhrasalNetwork(category, shape, settings.momentum, drawn);
    const information = settings.heads === "information" ? countHeads(own) : undefined;
    networks.set(category, new CategoryNetwork(layers, phrasal, information));
    if (!old) curves.set(category, []);
  });
}

/** Trains the networks side by side: in an epoch, each sees all its samples once, in a random order. */
export class PaperLearner implements MapperLearner {
  readonly #examples = new Map<Category, Example[]>();
  readonly #pairs: number;

  /** Takes over `model`. `samples` are those of each pair. */
  constructor(readonly model: PaperModel, samples: readonly Sample[][]) {
    this.#pairs = samples.length;
    for (const [category, { layers }] of model.networks) {
      this.#examples.set(category, samples.flatMap((ofPair, pair) => encode(layers, category, ofPair, pair)));
    }
  }

  get history(): readonly number[] {
    return this.model.history;
  }

  get plannedEpochs(): number {
    return this.model.plan.epochs;
  }

  trainEpoch(): number {
    const { settings, plan, history, curves, networks } = this.model;
    const epoch = history.length + 1;
    const frozen = epoch <= plan.frozenUntil;
    const firstPair = frozen ? this.#pairs - plan.addedPairs : 0;
    const random = new Random(settings.seed, epoch);
    let [total, seen] = [0, 0];
    for (const [category, { phrasal }] of networks) {
      const examples = this.#examples.get(category)!.filter(({ pair }) => pair >= firstPair);
      let sum = 0;
      for (const example of random.shuffle(examples)) {
        const { pair, input, target } = example;
        phrasal.present(
          settings.slotDropout ? withSlotsDropped(example, settings.slotDropout, random) : input,
        );
        sum += phrasal.learn(target, settings.rate, frozen ? "features" : "all");
        checkLoss(sum, epoch, { example: pair + 1 });
      }
      phrasal.settle();
      curves.get(category)!.push(sum / Math.max(1, examples.length));
      total += sum;
      seen += examples.length;
    }
    history.push(total / seen);
    return total / seen;
  }

  store(): StoredModel {
    return storeModel(this.model);
  }

  mapper(): Mapper {
    return new PaperMapper(this.model);
  }
}

function encode(layers: Layers, category: Category, samples: readonly Sample[], pair: number): Example[] {
  // A node stands in the slots of several samples, which share one list of its units.
  const units = new Map<FStructure, number[]>();
  const unitsOf = (node: FStructure) => units.get(node) ?? units.set(node, layers.hfUnits(node)).get(node)!;
  return samples.filter(({ task }) => task.category === category).map(({ tree, task, answer }) => ({
    pair,
    input: layers.input(task, inputSlots(tree, task), (node) => unitsOf(tree.nodes[node])),
    target: layers.target(answer),
    needed: numbered(layers.slots, [SOURCE_SLOT, ...answer.subs.flatMap(({ inputSlot }) => inputSlot ?? [])]),
  }));
}

function withSlotsDropped({ input, needed }: Example, chance: number, random: Random): PhrasalInput {
  return {
    ...input,
    slots: input.slots.filter(({ slot }) => needed.includes(slot) || random.uniform() >= chance),
  };
}
