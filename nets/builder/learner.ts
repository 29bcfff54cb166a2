// Trains a user's network by back-propagation or by a Hebbian rule.
import { axpy } from "../../blas/operations.ts";
import { Adam } from "../adam.ts";
import { batchesOf, descend } from "../descent.ts";
import { TrainingError } from "../errors.ts";
import type { Parameter } from "../parameters.ts";
import { Random } from "../random.ts";
import { Sgd } from "../sgd.ts";
import { checkTrainable, type StoredModel } from "../stored_model.ts";
import { Tape } from "../tape.ts";
import { type Learner, train, type TrainingControl, type TrainingResult } from "../training.ts";
import { BuiltNetwork, type Network, restoreNetwork } from "./network.ts";
import {
  countTargets,
  encodePatterns,
  type Pattern,
  type Patterns,
  plainPattern,
  type Sequence,
} from "./patterns.ts";
import { checkedCriterion, type LearningSettings, settingsOf, type TrainingCriterion } from "./settings.ts";
import type { Pass } from "./simulation.ts";
import type { Details } from "./stored.ts";

/** How a network learns this time. */
export interface NetworkTraining extends LearningSettings {
  /** Ends training after the first epoch at whose end the network meets it. It is not kept for later training. */
  criterion?: TrainingCriterion;
}

const OPTIMISERS = { sgd: Sgd, adam: Adam };
const USUAL_EPOCHS = 100;
/** A model keeps the first steps of a few sequences for the inspector. */
const SAMPLES = { sequences: 40, steps: 60, numbers: 200_000 };

/**
 * Trains a network, which changes it, for `epochs` more epochs or else 100. A network that was saved and loaded goes on
 * exactly where it stopped. Given an `Experiment`, it trains that one's network, with its lesions, noise and frozen
 * weights. Gives the network, or with `score` a copy of it from its best epoch. Throws an `InputError` for a pattern
 * that does not fit, and a `TrainingError` for a wrong setting or a loss that is no longer finite.
 *
 * @example
 * ```ts
 * import { createNetwork, dense, trainNetwork } from "../../core.ts";
 *
 * const patterns = [{ input: "dog", target: "bark" }, { input: "cat", target: "mew" }];
 * const network = createNetwork({ inputs: ["dog", "cat"], layers: [dense(["bark", "mew"])] });
 * await trainNetwork(network, patterns, { epochs: 20, rate: 0.5 });
 * console.log(network.strongest(network.run("cat")), network.test(patterns).accuracy);
 * // mew 100
 * ```
 */
export async function trainNetwork(
  network: Network | {
    readonly model: Network;
    train(resume: (stored: StoredModel) => Learner, control: TrainingControl): Promise<TrainingResult>;
  },
  patterns: Patterns,
  { epochs = USUAL_EPOCHS, onEpoch, score, signal, ...settings }: NetworkTraining & TrainingControl = {},
): Promise<Network> {
  if (!(Number.isInteger(epochs) && epochs >= 0)) {
    throw new TrainingError(`epochs: ${epochs} is no whole number`);
  }
  const control = { epochs, onEpoch, score, signal };
  if ("train" in network) {
    await network.train((stored) => createNetworkLearner(stored, patterns, settings), control);
    return network.model;
  }
  const { model } = await train(createNetworkLearner(network, patterns, settings), control);
  return score ? restoreNetwork(model) : network;
}

/**
 * A learner for `train`, which plans 100 more epochs. It changes a network that it is given, but not a stored one.
 *
 * @example
 * ```ts
 * import { createNetwork, createNetworkLearner, dense, train } from "../../core.ts";
 *
 * const network = createNetwork({ inputs: 1, layers: [dense(1, { activation: "linear" })] });
 * const learner = createNetworkLearner(network, [{ input: [1], target: [3] }, { input: [2], target: [5] }], { rate: 0.05 });
 * await train(learner, { epochs: 500, score: () => -network.test([{ input: [3], target: [7] }]).loss });
 * console.log(network.run([4])[0].toFixed(2));
 * // 9.00
 * ```
 */
export function createNetworkLearner(
  network: Network | StoredModel,
  patterns: Patterns,
  settings: NetworkTraining = {},
): Learner {
  if (!(network instanceof BuiltNetwork)) {
    return new NetworkLearner(restoreNetwork(network as StoredModel), patterns, settings);
  }
  if (!network.isProbed) return new NetworkLearner(network, patterns, settings);
  throw new TrainingError(
    "an experiment's network is trained through the experiment, so that it can be undone: " +
      "trainNetwork(experiment, patterns)",
  );
}

class NetworkLearner implements Learner {
  readonly plannedEpochs: number;
  isDone = false;
  readonly #network: BuiltNetwork;
  readonly #sequences: Sequence[];
  readonly #settings: Required<LearningSettings>;
  readonly #criterion?: TrainingCriterion;
  readonly #samples: Details["samples"];
  readonly #learned: Parameter[];
  readonly #optimiser: Sgd | Adam;
  /** How many sequences of a batch run side by side. */
  readonly #rows: number;
  readonly #pass: Pass = { tape: new Tape(), start: "rest", clampsTargets: false };
  #isFirst = true;

  constructor(network: BuiltNetwork, patterns: Patterns, { criterion, ...asked }: NetworkTraining) {
    const { details: { settings: before }, assembly: { parameters, weights, groups } } = this.#network =
      network;
    const stored = network.store();
    checkTrainable(stored);
    this.#learned = parameters.all.filter((parameter) => weights.learns(parameter));
    if (this.#learned.length === 0) throw new TrainingError("the network has no weights to learn");
    this.plannedEpochs = network.history.length + USUAL_EPOCHS;
    const { rule, optimiser, momentum, reset } = this.#settings = settingsOf(asked, before);
    const unfit = groups.find(({ group }) => group.type === "lstm" || group.type === "own");
    if (unfit && rule !== "back-propagation") {
      throw new TrainingError(`the layer "${unfit.name}" can learn by back-propagation only`);
    }
    this.#criterion = checkedCriterion(criterion);
    this.#sequences = encodePatterns(patterns, network, rule !== "hebbian" || criterion !== undefined);
    if (!this.#sequences.some(({ weight }) => weight > 0)) throw new TrainingError("every frequency is 0");
    this.#rows = network.carries(this.#sequences, reset) ? 1 : network.simulation.rowsFor(this.#sequences);
    this.#samples = samplesOf(
      network.sequencesOf(patterns, reset),
      network.inputs.size + network.outputs.size,
    );
    const resumes = network.history.length > 0 && optimiser === before.optimiser &&
      momentum === before.momentum;
    this.#optimiser = new OPTIMISERS[optimiser](this.#learned, { momentum }, resumes ? stored : undefined);
  }

  get history(): readonly number[] {
    return this.#network.history;
  }

  trainEpoch(): number {
    const network = this.#network;
    const { details } = network;
    Object.assign(details, { settings: this.#settings, samples: this.#samples });
    network.optimiserState = () => this.#optimiser.store();
    const epoch = details.history.length + 1;
    const { rate, weightDecay, batch, order } = this.#settings;
    const sequences = ORDERS[order](this.#sequences, new Random(details.design.seed ?? 1, epoch));
    this.#isFirst = true;
    const sum = descend(batchesOf(sequences, batch), {
      tape: this.#pass.tape,
      epoch,
      advice:
        `start again with a new network, and a learning rate below ${rate} or inputs and targets nearer to 0`,
      loss: (_, batch) => {
        if (batch.length <= this.#rows) return this.#learnFrom(batch, 1 / batch.length);
        let loss = 0;
        for (const part of batchesOf(batch, this.#rows)) loss += this.#learnFrom(part, 1 / batch.length);
        return loss;
      },
      update: () => {
        if (weightDecay > 0) {
          for (const { value, gradient } of this.#learned) axpy(weightDecay, value.data, gradient.data);
        }
        this.#optimiser.step(rate);
        network.assembly.weights.constrain();
      },
    });
    const loss = sum / (sequences.reduce((count, one) => count + one.weight * countTargets(one), 0) || 1);
    details.history.push(loss);
    if (this.#criterion) {
      const { loss = Infinity, within = Infinity } = this.#criterion;
      const scores = network.score(this.#sequences);
      this.isDone = scores.loss < loss && scores.error < within;
    }
    return loss;
  }

  store(): StoredModel {
    return this.#network.store();
  }

  /** Adds the rule's gradient for some sequences, times `scale`, to the weights'. Gives their summed loss. */
  #learnFrom(batch: readonly Sequence[], scale: number): number {
    const { rule, reset, zeroErrorRadius } = this.#settings;
    const { simulation } = this.#network;
    const pass = this.#pass;
    pass.start = this.#isFirst || this.#rows > 1 || (batch[0].reset ?? reset) ? "rest" : "carried";
    this.#isFirst = pass.clampsTargets = false;
    if (rule === "back-propagation") {
      pass.tape.startLearning();
      const loss = simulation.run(pass, batch).loss(scale, zeroErrorRadius);
      pass.tape.backward();
      return loss;
    }
    pass.tape.startPredicting();
    const loss = simulation.run(pass, batch).loss(0, zeroErrorRadius);
    const isContrastive = rule === "contrastive-hebbian";
    if (isContrastive) simulation.correlate(scale, true);
    [pass.start, pass.clampsTargets] = ["again", true];
    simulation.run(pass, batch).correlate(-scale, isContrastive);
    return loss;
  }
}

/** The sequences of one epoch. */
const ORDERS = {
  shuffled: (sequences: readonly Sequence[], random: Random) => random.shuffle([...sequences]),
  fixed: (sequences: readonly Sequence[]) => sequences,
  sampled(sequences: readonly Sequence[], random: Random): Sequence[] {
    let total = 0;
    const bounds = sequences.map(({ weight }) => total += weight);
    const points = Float64Array.from(sequences, () => random.uniform() * total).sort();
    let at = 0;
    return random.shuffle(Array.from(points, (point) => {
      while (bounds[at] <= point) at++;
      return { ...sequences[at], weight: 1 };
    }));
  },
};

/** Sequences spread evenly over the patterns, as plain JSON values. Of a wide network, there are fewer. */
function samplesOf(patterns: readonly (readonly Pattern[])[], units: number): Details["samples"] {
  const stride = Math.ceil(patterns.length / SAMPLES.sequences);
  let numbers = 0;
  return patterns.filter((_, at) => at % stride === 0)
    .map((steps) => steps.slice(0, SAMPLES.steps))
    .filter(({ length }, at) => (numbers += length * units) <= SAMPLES.numbers || at === 0)
    .map((steps) => steps.map(plainPattern));
}
