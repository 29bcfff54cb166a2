// Trains a binding network: Adam on batches, at a rate that falls over a number of epochs that suits the corpus.
import { InputError } from "../../grammar/text/input_error.ts";
import { Adam } from "../../nets/adam.ts";
import { LookupTable, Parameters } from "../../nets/parameters.ts";
import { Random } from "../../nets/random.ts";
import { storedDetails, type StoredModel } from "../../nets/stored_model.ts";
import { Tape } from "../../nets/tape.ts";
import { checkLoss } from "../../nets/training.ts";
import type { LabelledSentence } from "../frame.ts";
import { type RoleLearner, type RoleModel, sampleSentences } from "../role_model.ts";
import { wordKey } from "../words.ts";
import { Inputs } from "./inputs.ts";
import { type Inventory, takeInventory } from "./inventory.ts";
import { AND, type Layout, layOut } from "./layout.ts";
import { BINDING_KIND, BindingModel, type Details, DetailsSchema } from "./model.ts";
import { BindingNetwork } from "./network.ts";
import { Recombiner } from "./recombination.ts";
import { T } from "./tune.ts";

/** What may be set for a binding network. */
export interface BindingSettings {
  seed?: number;
  hidden?: number;
  rate?: number;
  momentum?: number;
  recombine?: boolean;
}

/** The share of the first rate at which training ends, and at which it goes on beyond its plan. */
const LAST_RATE = 0.02;

/** A new binding network for a corpus whose fillers have their spans. */
export function bindingLearner(
  sentences: readonly LabelledSentence[],
  settings: BindingSettings = {},
): RoleLearner {
  const { seed = 1, hidden = T.hidden, rate = T.rate, momentum = 0.9, recombine = true } = settings;
  const layouts = layOutAll(sentences);
  return new BindingLearner(layouts, {
    settings: { seed, hidden, rate, momentum, recombine, plannedEpochs: plannedEpochs(countWords(layouts)) },
    inventory: takeInventory(sentences, layouts),
    samples: sampleSentences(sentences.filter(({ entry }) => !entry)),
    history: [],
  });
}

/** Goes on training a stored network. New words count as unknown; a new role or label is an `InputError`. */
export function resumeBindingLearner(
  stored: StoredModel,
  sentences: readonly LabelledSentence[],
): RoleLearner {
  const details = storedDetails(stored, DetailsSchema);
  const layouts = layOutAll(sentences);
  sentences.filter(({ entry }) => !entry).forEach((sentence, i) =>
    checkKnown(layouts[i], details.inventory, sentence)
  );
  return new BindingLearner(layouts, details, stored);
}

class BindingLearner implements RoleLearner {
  readonly history: number[];
  readonly plannedEpochs: number;
  readonly #details: Details;
  readonly #layouts: readonly Layout[];
  readonly #inputs: Inputs;
  readonly #wordCounts: Int32Array;
  readonly #batchWords: number;
  readonly #recombiner?: Recombiner;
  readonly #parameters: Parameters;
  readonly #network: BindingNetwork;
  readonly #dense: Adam;
  readonly #sparse: Adam;
  readonly #tape = new Tape();

  constructor(layouts: readonly Layout[], details: Details, resumed?: StoredModel) {
    const { inventory, settings: { seed, hidden, momentum, recombine, plannedEpochs } } = details;
    this.history = [...details.history];
    this.plannedEpochs = plannedEpochs;
    this.#details = details;
    this.#layouts = layouts;
    this.#inputs = new Inputs(inventory);
    this.#wordCounts = new Int32Array(inventory.words.length);
    for (const { words } of layouts) {
      for (const word of words) this.#wordCounts[this.#inputs.words.indexOf(wordKey(word))]++;
    }
    this.#batchWords = Math.min(T.batch, Math.max(48, countWords(layouts) / 40));
    if (recombine) this.#recombiner = new Recombiner(layouts, inventory.nested);
    this.#parameters = new Parameters(resumed ?? new Random(seed));
    this.#network = new BindingNetwork(this.#parameters, inventory, this.#inputs.size, hidden);
    const { all } = this.#parameters;
    this.#dense = new Adam(all.filter((p) => !(p instanceof LookupTable)), {
      momentum,
      squareDecay: T.b2,
      weightDecay: T.decay,
    }, resumed);
    this.#sparse = new Adam(all.filter((p) => p instanceof LookupTable), {
      momentum: 0,
      squareDecay: T.b2,
      weightDecay: T.tableDecay ?? 0,
      epsilon: T.eps ?? 0.02,
    }, resumed);
  }

  trainEpoch(): number {
    const { seed, rate } = this.#details.settings;
    const epoch = this.history.length;
    const random = new Random(seed, epoch + 1);
    const order = random.order(this.#layouts.length);
    let total = 0;
    for (let done = 0; done < order.length;) {
      const batch: Layout[] = [];
      const progress = (epoch + done / order.length) / this.plannedEpochs;
      for (
        let words = 0;
        words < this.#batchWords && done < order.length;
        words += batch.at(-1)!.words.length
      ) {
        const layout = this.#layouts[order[done++]];
        batch.push(this.#recombiner?.vary(layout, random) ?? layout);
      }
      total += this.#trainBatch(batch, random, rate * Math.max(LAST_RATE, 1 - progress));
      checkLoss(total, epoch + 1, order[done - 1] + 1);
    }
    this.history.push(total / order.length);
    return total / order.length;
  }

  store(): StoredModel {
    return {
      kind: BINDING_KIND,
      details: structuredClone({ ...this.#details, history: this.history }),
      tensors: new Map([...this.#parameters.store(), ...this.#dense.store(), ...this.#sparse.store()]),
    };
  }

  model(): RoleModel {
    return new BindingModel(this.store());
  }

  #trainBatch(batch: readonly Layout[], random: Random, rate: number): number {
    const wordCounts = this.#wordCounts;
    const inputs = batch.map(({ words, fillers }) =>
      this.#inputs.encode(words, { random, wordCounts, fillers })
    );
    const loss = this.#network.loss(this.#tape.startLearning(random), inputs, batch);
    this.#tape.backward();
    this.#dense.step(rate);
    this.#sparse.step(rate * T.tableRate);
    return loss;
  }
}

function layOutAll(sentences: readonly LabelledSentence[]): Layout[] {
  const layouts = sentences.filter(({ entry }) => !entry).map(layOut);
  if (layouts.length === 0) {
    throw new InputError("there are no sentences to train on", { file: sentences[0]?.file });
  }
  return layouts;
}

function countWords(layouts: readonly Layout[]): number {
  return layouts.reduce((sum, { words }) => sum + words.length, 0);
}

/** A small corpus needs more passes, but fewer words in all. */
function plannedEpochs(words: number): number {
  return T.epochs || Math.round(Math.min(60, Math.max(4, 3400 / Math.sqrt(words))));
}

function checkKnown(
  { label, fillers }: Layout,
  inventory: Inventory,
  { file, line }: LabelledSentence,
): void {
  const check = (what: string, name: string, known: string[]) => {
    if (known.includes(name)) return;
    const problem = `the model was not built with the ${what} "${
      name.replaceAll(AND, "+")
    }"; train a new one`;
    throw new InputError(problem, { file, line });
  };
  check("Action", label, inventory.labels);
  for (const { role, marker, borrowedAs } of fillers) {
    check("role", role, inventory.roles);
    check("marker", marker, inventory.markers);
    check("shared role", borrowedAs, inventory.borrowedRoles);
  }
}
