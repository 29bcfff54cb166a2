// Trains a user's network by back-propagation.
import * as v from "npm:valibot@1.6.0";
import { axpy } from "../../blas/operations.ts";
import { Adam } from "../adam.ts";
import { batchesOf, descend } from "../descent.ts";
import { TrainingError } from "../errors.ts";
import { Random } from "../random.ts";
import { Sgd } from "../sgd.ts";
import { checkTrainable, type StoredModel } from "../stored_model.ts";
import { Tape } from "../tape.ts";
import { type Learner, train, type TrainingControl, type TrainingResult } from "../training.ts";
import { describeIssue } from "./design.ts";
import { BuiltNetwork, type Network, restoreNetwork } from "./network.ts";
import { type EncodedPattern, encodePatterns, hasTarget, type Patterns, stepsOf } from "./patterns.ts";
import { type Details, type Settings, SettingsSchema } from "./stored.ts";

/** How a network learns. What is left out stays as it was when the network last learned. */
export interface LearningSettings {
  /** Gradient descent with momentum, which is the default, or Adam. */
  optimiser?: "sgd" | "adam";
  /** The learning rate: at first 0.1, and for Adam 0.01. */
  rate?: number;
  /** The share of each change that is carried into the next: at first 0.9. */
  momentum?: number;
  /** The patterns or sequences whose mean gradient makes one change: at first 1. */
  batch?: number;
  /** Each weight times this is added to its gradient, which draws it towards 0: at first 0. */
  weightDecay?: number;
}

const OPTIMISERS = { sgd: { Optimiser: Sgd, rate: 0.1 }, adam: { Optimiser: Adam, rate: 0.01 } };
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
  { epochs = USUAL_EPOCHS, onEpoch, score, signal, ...settings }: LearningSettings & TrainingControl = {},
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
  settings: LearningSettings = {},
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
  readonly #network: BuiltNetwork;
  readonly #sequences: EncodedPattern[][];
  readonly #targets: number;
  readonly #settings: Settings;
  readonly #samples: Details["samples"];
  readonly #optimiser: Sgd | Adam;
  readonly #tape = new Tape();

  constructor(network: BuiltNetwork, patterns: Patterns, asked: LearningSettings) {
    const { details: { settings: before }, assembly: { parameters } } = this.#network = network;
    const stored = network.store();
    checkTrainable(stored);
    if (parameters.all.length === 0) throw new TrainingError("the network has no weights to learn");
    this.plannedEpochs = network.history.length + USUAL_EPOCHS;
    this.#sequences = encodePatterns(patterns, network.inputs, network.outputs);
    this.#targets = this.#sequences.flat().filter(hasTarget).length;
    this.#samples = samplesOf(patterns, network.inputs.size + network.outputs.size);
    const { optimiser, momentum } = this.#settings = settingsOf(asked, before);
    const resumed = optimiser === before.optimiser && momentum === before.momentum ? stored : undefined;
    this.#optimiser = new OPTIMISERS[optimiser].Optimiser(parameters.all, { momentum }, resumed);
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
    const sequences = new Random(details.design.seed, epoch).shuffle([...this.#sequences]);
    const { rate, weightDecay, batch } = this.#settings;
    const loss = descend(batchesOf(sequences, batch), {
      tape: this.#tape,
      epoch,
      advice:
        `start again with a new network, and a learning rate below ${rate} or inputs and targets nearer to 0`,
      loss: (tape, batch) => network.lossOf(tape, batch, network.forward(tape, batch), 1 / batch.length),
      update: () => {
        for (const { value, gradient } of weightDecay > 0 ? network.assembly.parameters.all : []) {
          axpy(weightDecay, value.data, gradient.data);
        }
        this.#optimiser.step(rate);
      },
    });
    details.history.push(loss / this.#targets);
    return loss / this.#targets;
  }

  store(): StoredModel {
    return this.#network.store();
  }
}

function settingsOf(asked: LearningSettings, before: Partial<Settings>): Settings {
  const optimiser = asked.optimiser ?? before.optimiser ?? "sgd";
  // One optimiser's rate does not suit the other.
  const rate = optimiser === before.optimiser ? before.rate : OPTIMISERS[optimiser]?.rate;
  const given = Object.fromEntries(Object.entries(asked).filter(([, value]) => value !== undefined));
  const all = { momentum: 0.9, batch: 1, weightDecay: 0, ...before, optimiser, rate, ...given };
  const result = v.safeParse(SettingsSchema, all, { abortEarly: true });
  if (!result.success) throw new TrainingError(describeIssue(result.issues[0]));
  return result.output;
}

/** Sequences spread evenly over the patterns, as plain JSON values. Of a wide network, there are fewer. */
function samplesOf(patterns: Patterns, units: number): Details["samples"] {
  const plain = <Value>(given: string | ArrayLike<unknown>) =>
    (typeof given === "string" ? given : Array.from(given)) as Value;
  const stride = Math.ceil(patterns.length / SAMPLES.sequences);
  let numbers = 0;
  return patterns.filter((_, at) => at % stride === 0)
    .map((pattern) => stepsOf(pattern).slice(0, SAMPLES.steps))
    .filter(({ length }, at) => (numbers += length * units) <= SAMPLES.numbers || at === 0)
    .map((steps) =>
      steps.map(({ input, target, name }) => ({
        input: plain<string>(input),
        ...target !== undefined && { target: plain<string>(target) },
        ...name !== undefined && { name: `${name}` },
      }))
    );
}
