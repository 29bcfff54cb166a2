// A network that a user has built: what it answers, and how well.
import type { Matrix } from "../../blas/matrix.ts";
import { InputError } from "../../text/input_error.ts";
import { ModelError } from "../errors.ts";
import { argmax } from "../layers/softmax.ts";
import { Random } from "../random.ts";
import { damagedModel, storedDetails, type StoredModel, wrongKind } from "../stored_model.ts";
import { Tape, type Tensor } from "../tape.ts";
import { Assembly, namesIn, unitsIn } from "./assembly.ts";
import { checkedDesign, type Loss, type NetworkDesign } from "./design.ts";
import { isRight, patternLoss, type UnitLoss, unitLoss, usualLoss } from "./losses.ts";
import type { Pass } from "./pass.ts";
import {
  Coder,
  type EncodedPattern,
  encodePatterns,
  hasTarget,
  type Input,
  type Patterns,
  writeCode,
} from "./patterns.ts";
import { type Details, DetailsSchema, NETWORK_KIND } from "./stored.ts";

/** How well a network does on the patterns that have targets. */
export interface NetworkScores {
  /** Their mean loss. */
  loss: number;
  /** The percentage where the right softmax unit is the most active, or each other unit is within 0.5 of its target. */
  accuracy: number;
}

/** A network of one's own. An input or pattern that does not fit it is an `InputError`. */
export interface Network {
  /** Which sort of model it is. */
  readonly kind: "network";
  /** The number of units in each layer, by name. */
  readonly layers: ReadonlyMap<string, number>;
  /** The network's own matrices, by name. Each has a row for each unit that it feeds, but a bias is one row. */
  readonly weights: ReadonlyMap<string, Matrix>;
  /** The mean loss of each epoch so far. */
  readonly history: readonly number[];
  /** The outputs for one input. No call affects a later one. */
  run(input: Input): number[];
  /** The outputs at each step of a sequence. */
  runSequence(inputs: readonly Input[]): number[][];
  /** The name of the most active unit in an output. */
  strongest(output: readonly number[]): string;
  /** Scores it, without learning. */
  test(patterns: Patterns): NetworkScores;
  /** A copy of all that its file holds. */
  store(): StoredModel;
}

/** `test` takes this many patterns at a time. */
const TEST_BATCH = 64;

/**
 * An untrained network. Throws a `ModelError` that says what is wrong with a design that cannot be built.
 *
 * @example
 * ```ts
 * import { createNetwork, dense } from "../../core.ts";
 *
 * const and = createNetwork({ inputs: 2, layers: [dense(1)] });
 * and.weights.get("output.weights")?.data.set([10, 10]);
 * and.weights.get("output.bias")?.data.set([-15]);
 * console.log([[0, 1], [1, 1]].map((input) => Math.round(and.run(input)[0])));
 * // [ 0, 1 ]
 * ```
 */
export function createNetwork(design: NetworkDesign): Network {
  const checked = checkedDesign(design);
  return new BuiltNetwork(
    { design: checked, settings: {}, history: [], samples: [] },
    new Random(checked.seed),
  );
}

/** Rebuilds a network. Throws a `ModelError` if the model is of another kind, or damaged. */
export function restoreNetwork(stored: StoredModel): BuiltNetwork {
  if (stored.kind !== NETWORK_KIND) throw wrongKind(stored, "a network from createNetwork");
  const details = storedDetails(stored, DetailsSchema);
  try {
    return new BuiltNetwork(details, stored);
  } catch (error) {
    throw error instanceof ModelError && !error.message.includes("damaged")
      ? damagedModel(stored, error.message)
      : error;
  }
}

/** A `Network` as its learner and the inspector see it. */
export class BuiltNetwork implements Network {
  readonly kind = NETWORK_KIND;
  readonly assembly: Assembly;
  readonly inputs: Coder;
  readonly outputs: Coder;
  readonly loss: Loss;
  readonly weights: ReadonlyMap<string, Matrix>;
  /** Gives copies of the state of the optimiser that last trained it. */
  optimiserState: () => Iterable<[string, Matrix]>;
  /** Whether it is an experiment's copy, which only that experiment may change. */
  readonly isProbed: boolean;
  readonly #unitLoss: UnitLoss;
  readonly #origin: Pick<StoredModel, "file" | "exported">;
  readonly #tape = new Tape();

  /** Draws the weights from `source` if it is a generator, and otherwise reads them from it. */
  constructor(readonly details: Details, source: Random | StoredModel) {
    const { outputs, parameters } = this.assembly = new Assembly(details.design, source);
    const [{ layer }] = outputs;
    const activation = outputs.length === 1 && layer?.type === "dense" ? layer.activation : undefined;
    this.inputs = new Coder("input", details.design.inputs);
    this.outputs = new Coder("output", unitsIn(outputs), activation);
    this.loss = details.design.loss ?? usualLoss(activation);
    this.#unitLoss = unitLoss(this.loss, activation);
    this.weights = new Map(parameters.all.map(({ name, value }) => [name, value]));
    const stored = source instanceof Random ? undefined : source;
    const state = [...stored?.tensors ?? []].filter(([name]) => !this.weights.has(name));
    this.optimiserState = () => copies(state);
    this.#origin = { ...stored?.file && { file: stored.file }, ...stored?.exported && { exported: true } };
    this.isProbed = stored?.probe !== undefined;
  }

  get layers(): ReadonlyMap<string, number> {
    return this.assembly.sizes;
  }

  get history(): readonly number[] {
    return this.details.history;
  }

  store(): StoredModel {
    return {
      kind: NETWORK_KIND,
      details: structuredClone(this.details),
      tensors: new Map([...copies(this.weights), ...this.optimiserState()]),
      ...this.#origin,
    };
  }

  run(input: Input): number[] {
    return this.#outputsOf([{ input: this.inputs.encode(input, "the input") }])[0];
  }

  runSequence(inputs: readonly Input[]): number[][] {
    if (!Array.isArray(inputs)) throw new InputError("a sequence is a list, with an input for each step");
    const steps = inputs.map((input, at) => ({
      input: this.inputs.encode(input, `the input of step ${at + 1}`),
    }));
    return steps.length === 0 ? [] : this.#outputsOf(steps);
  }

  strongest(output: readonly number[]): string {
    return namesIn(this.assembly.outputs)[argmax(output)];
  }

  test(patterns: Patterns): NetworkScores {
    const sequences = encodePatterns(patterns, this.inputs, this.outputs);
    let [loss, right, count] = [0, 0, 0];
    for (let first = 0; first < sequences.length; first += TEST_BATCH) {
      const batch = sequences.slice(first, first + TEST_BATCH);
      const output = this.forward(this.#tape.startPredicting(), batch);
      this.#forEachTarget(batch, (target, row) => {
        loss += patternLoss(this.#unitLoss, output.value.row(row), target);
        right += +isRight(output.value.row(row), target, this.outputs.activation);
        count++;
      });
    }
    return { loss: loss / count, accuracy: 100 * right / count };
  }

  /** The inputs of a batch, a row for each step. */
  present(tape: Tape, batch: readonly EncodedPattern[][]): Tensor {
    const steps = batch.flat();
    const input = tape.tensor(steps.length, this.inputs.size);
    steps.forEach((step, row) => writeCode(step.input, input.value.row(row)));
    return input;
  }

  /** The outputs of a batch, a row for each step. */
  forward(
    tape: Tape,
    batch: readonly EncodedPattern[][],
    input = this.present(tape, batch),
    exact?: Pass["exact"],
  ): Tensor {
    return this.assembly.forward({ tape, lengths: batch.map(({ length }) => length), exact }, input);
  }

  /** The summed loss of a batch's outputs. Adds its gradient, times `weight`, to them if the tape is learning. */
  lossOf(tape: Tape, batch: readonly EncodedPattern[][], output: Tensor, weight = 1): number {
    let loss = 0;
    this.#forEachTarget(batch, (target, row) => {
      const gradient = tape.learning ? output.gradient.row(row) : undefined;
      loss += patternLoss(this.#unitLoss, output.value.row(row), target, gradient, weight);
    });
    return loss;
  }

  #forEachTarget(
    batch: readonly EncodedPattern[][],
    action: (target: Float32Array, row: number) => void,
  ): void {
    const target = new Float32Array(this.outputs.size);
    batch.flat().forEach((step, row) =>
      hasTarget(step) && action(writeCode(step.target!, target.fill(0)), row)
    );
  }

  #outputsOf(steps: EncodedPattern[]): number[][] {
    const { value } = this.forward(this.#tape.startPredicting(), [steps]);
    return steps.map((_, row) => [...value.row(row)]);
  }
}

function copies(tensors: Iterable<[string, Matrix]>): [string, Matrix][] {
  return [...tensors].map(([name, tensor]) => [name, tensor.clone()]);
}
