// Experiments on a model of any kind: recording, lesions, noise and frozen weights.
import type { Matrix, Vector } from "../blas/matrix.ts";
import {
  type Condition,
  intact,
  movedWeights,
  withCuts,
  withFrozen,
  withNoisyUnits,
  withUnitsOff,
  withWeights,
} from "../nets/condition.ts";
import { TrainingError } from "../nets/errors.ts";
import type { Probe } from "../nets/probe.ts";
import { Random } from "../nets/random.ts";
import type { StoredModel } from "../nets/stored_model.ts";
import { type Learner, train, type TrainingControl, type TrainingResult } from "../nets/training.ts";
import type { Model } from "../models/registry.ts";
import { restoreModel } from "../models/model.ts";
import { storedOf } from "../models/stored_of.ts";

/** Which units of a layer: their numbers, from 0, or a `share` of them, from 0 to 1, picked at random. */
export type UnitChoice = readonly number[] | { share: number };

/** Which weights of a matrix: those whose row and column pass a test, or a `share` of them picked at random. */
export type WeightChoice = ((row: number, column: number) => boolean) | { share: number };

/**
 * A copy of a model to record from, damage and retrain. The model that it is given never changes. A name that the
 * model lacks is a `RangeError`, which lists those that it has.
 *
 * @example
 * ```ts
 * import { Experiment, parseRoleCorpus, predictRoles, trainRoleModel } from "../core.ts";
 *
 * const corpus = parseRoleCorpus("dogs bark\tAgent=dogs\nwatch dogs\tTheme=dogs");
 * const experiment = new Experiment(await trainRoleModel(corpus, { net: "srn", hidden: 8 }));
 * const lastState = () => experiment.record("hidden", (model) => predictRoles(model, "dogs bark"))[1];
 * console.log(experiment.layers.get("hidden"), lastState()[3] > 0);
 * experiment.lesionUnits("hidden", [3]);
 * console.log(lastState()[3]);
 * experiment.undo();
 * console.log(lastState()[3] > 0);
 * // 8 true
 * // 0
 * // true
 * ```
 */
export class Experiment<Subject extends Model = Model> {
  readonly #layers = new Map<string, number>();
  readonly #weightNames = new Set<string>();
  /** The intact model's condition, then that after each change. */
  readonly #conditions: Condition[];
  readonly #models = new WeakMap<StoredModel, Subject>();
  readonly #recordings = new Map<string, number[][]>();
  readonly #random: Random;

  /** Starts with the model as it is now. The `seed` is that of random lesions and of noise. */
  constructor(model: Subject | StoredModel, { seed = 1 }: { seed?: number } = {}) {
    this.#conditions = [intact(storedOf(model))];
    this.#random = new Random(seed);
    // Building the model is what makes its layers and weights known.
    this.#built();
  }

  /** The model with every change so far. Ask for it again after a change, which may replace it. */
  get model(): Subject {
    return this.#built();
  }

  /** The number of units in each layer that can be recorded and lesioned, by name. */
  get layers(): ReadonlyMap<string, number> {
    return this.#layers;
  }

  /** Copies of the matrices of weights as they are now, by name. */
  get weights(): ReadonlyMap<string, Matrix> {
    return new Map([...this.#weightNames].map((name) => [name, this.#matrix(name).clone()]));
  }

  /** A layer's activations, once for each time that it is computed while `use` works the model: as a rule, a word. */
  record(layer: string, use: (model: Subject) => unknown): number[][] {
    this.#unitsOf(layer);
    const { model } = this;
    const recording: number[][] = [];
    this.#recordings.set(layer, recording);
    try {
      use(model);
    } finally {
      this.#recordings.delete(layer);
    }
    return recording;
  }

  /** Switches units off, so that their activation is always 0. */
  lesionUnits(layer: string, choice: UnitChoice): this {
    const size = this.#unitsOf(layer);
    const units = "share" in choice ? [...this.#sample(size, choice.share)] : choice;
    const stray = units.findIndex((unit) => !(Number.isInteger(unit) && unit >= 0 && unit < size));
    if (stray >= 0) {
      throw new RangeError(`the layer "${layer}" has the units 0 to ${size - 1}, not ${units[stray]}`);
    }
    return this.#change(withUnitsOff(this.#now, layer, units));
  }

  /** Cuts connections, all of the matrix if no choice is given. Their weights become 0, and training leaves them so. */
  lesionConnections(weights: string, choice?: WeightChoice): this {
    return this.#change(withCuts(this.#now, weights, this.#chosen(weights, choice)));
  }

  /**
   * Adds normal noise with this standard deviation: to a layer's activations, afresh each time that it is computed, or
   * once to a matrix of weights.
   */
  addNoise(name: string, deviation: number): this {
    if (!(deviation >= 0 && deviation < Infinity)) {
      throw new RangeError(`the standard deviation of noise must be 0 or more, not ${deviation}`);
    }
    if (this.#layers.has(name)) return this.#change(withNoisyUnits(this.#now, name, deviation));
    if (!this.#weightNames.has(name)) {
      throw unknown("layer or weights", name, [...this.#layers.keys(), ...this.#weightNames]);
    }
    return this.#change(withWeights(this.#now, name, (weight) => weight + deviation * this.#random.normal()));
  }

  /** Keeps weights as they are while `train` runs: all of the matrix, if no choice is given. */
  freeze(weights: string, choice?: WeightChoice): this {
    return this.#change(withFrozen(this.#now, weights, this.#chosen(weights, choice)));
  }

  /**
   * Trains the model further, with its lesions, noise and frozen weights. `resume` makes the learner, as in
   * `(stored) => resumeRoleLearner(stored, sentences)`. Training is a change like the others, and can be undone.
   */
  async train(resume: (stored: StoredModel) => Learner, control?: TrainingControl): Promise<TrainingResult> {
    const condition = this.#now;
    const result = await train(resume(this.#probed()), control);
    const moved = movedWeights(condition, result.model);
    if (moved) {
      throw new TrainingError(`this training builds "${moved}" anew, so it cannot be kept frozen or cut`);
    }
    this.#change({ ...condition, stored: result.model });
    return result;
  }

  /** Takes back the last change, if there is one. */
  undo(): this {
    if (this.#conditions.length > 1) this.#conditions.pop();
    return this;
  }

  /** Takes back every change. */
  undoAll(): this {
    this.#conditions.length = 1;
    return this;
  }

  get #now(): Condition {
    return this.#conditions.at(-1)!;
  }

  #change(condition: Condition): this {
    this.#conditions.push(condition);
    return this;
  }

  /** Only a change of weights needs a new model: the taps of an old one look at the present condition. */
  #built(): Subject {
    const { stored } = this.#now;
    if (!this.#models.has(stored)) this.#models.set(stored, restoreModel(this.#probed()) as Subject);
    return this.#models.get(stored)!;
  }

  #probed(): StoredModel {
    const { stored, held } = this.#now;
    const offIn = (layer: string) => this.#now.off.get(layer) ?? [];
    const probe: Probe = {
      layer: (name, units) => {
        this.#layers.set(name, units);
        return {
          get off() {
            return offIn(name);
          },
          apply: (activations) => this.#treat(name, activations),
        };
      },
      weights: (name) => {
        this.#weightNames.add(name);
        return held.get(name);
      },
    };
    return { ...stored, probe };
  }

  #treat(layer: string, activations: Vector): void {
    const deviation = this.#now.noise.get(layer);
    if (deviation) activations.forEach((_, unit) => activations[unit] += deviation * this.#random.normal());
    for (const unit of this.#now.off.get(layer) ?? []) activations[unit] = 0;
    this.#recordings.get(layer)?.push([...activations]);
  }

  #unitsOf(layer: string): number {
    if (!this.#layers.has(layer)) throw unknown("layer", layer, this.#layers.keys());
    return this.#layers.get(layer)!;
  }

  #matrix(name: string): Matrix {
    if (!this.#weightNames.has(name)) throw unknown("weights", name, this.#weightNames);
    return this.#now.stored.tensors.get(name)!;
  }

  #chosen(weights: string, choice: WeightChoice = () => true): (at: number) => boolean {
    const { columns, data } = this.#matrix(weights);
    if (typeof choice === "function") return (at) => choice(Math.floor(at / columns), at % columns);
    const chosen = new Uint8Array(data.length);
    for (const at of this.#sample(data.length, choice.share)) chosen[at] = 1;
    return (at) => chosen[at] === 1;
  }

  #sample(count: number, share: number): Int32Array {
    if (!(share >= 0 && share <= 1)) throw new RangeError(`a share must be from 0 to 1, not ${share}`);
    return this.#random.order(count).subarray(0, Math.round(share * count));
  }
}

function unknown(what: string, name: string, known: Iterable<string>): RangeError {
  return new RangeError(
    `the model has no ${what} called "${name}"; it has ${[...known].join(", ") || "none"}`,
  );
}
