// A network that a user has built: what it answers, and how well.
import type { Matrix } from "../../blas/matrix.ts";
import { InputError } from "../../text/input_error.ts";
import { ModelError } from "../errors.ts";
import { argmax } from "../layers/softmax.ts";
import { Random } from "../random.ts";
import { damagedModel, storedDetails, type StoredModel, wrongKind } from "../stored_model.ts";
import { Tape } from "../tape.ts";
import { Assembly } from "./assembly.ts";
import { Coder, type Input } from "./coder.ts";
import { graphOf, type NetworkDesign } from "./design.ts";
import { type GraphDesign, namesIn, type Settling } from "./graph.ts";
import {
  encodePatterns,
  type Pattern,
  type Patterns,
  type Sequence,
  sequenceOf,
  stepsOf,
  unbroken,
} from "./patterns.ts";
import { settingsOf } from "./settings.ts";
import { type Pass, Simulation } from "./simulation.ts";
import { type Details, DetailsSchema, NETWORK_KIND } from "./stored.ts";

/** What a network does with one pattern or sequence. */
export interface Course {
  /** By group, its activations at each tick. */
  activations: Record<string, number[][]>;
  /** The outputs at the last tick. */
  output: number[];
  /** The ticks of the last step after which no activation changes by more than the tolerance; Infinity if one still does. */
  settlingTime: number;
}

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
  /** A copy of its groups and projections, even if it was written as layers. */
  readonly design: GraphDesign;
  /** The number of units in each group, by name, apart from contexts and selections. */
  readonly layers: ReadonlyMap<string, number>;
  /** The network's own matrices, by name. Each has a row for each unit that it feeds, but a bias is one row. */
  readonly weights: ReadonlyMap<string, Matrix>;
  /** The mean loss of each epoch so far. */
  readonly history: readonly number[];
  /** The outputs for one input. No call affects a later one. */
  run(input: Input): number[];
  /** The outputs at each step of a sequence. */
  runSequence(inputs: readonly Input[]): number[][];
  /** Follows a pattern or sequence tick by tick. The `tolerance` is 0.001 if left out. */
  settle(pattern: Patterns[number], options?: { tolerance?: number }): Course;
  /** The name of the most active unit in an output, or in one group's part of it. */
  strongest(output: readonly number[], group?: string): string;
  /** Scores it, without learning. */
  test(patterns: Patterns): NetworkScores;
  /** A copy of all that its file holds. */
  store(): StoredModel;
}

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
export function createNetwork({ learning, ...rest }: NetworkDesign): Network {
  const design = graphOf(rest);
  return new BuiltNetwork(
    { design, settings: learning ? settingsOf(learning) : {}, history: [], samples: [] },
    new Random(design.seed ?? 1),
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
  readonly settling?: Settling;
  readonly simulation: Simulation;
  readonly weights: ReadonlyMap<string, Matrix>;
  /** Gives copies of the state of the optimiser that last trained it. */
  optimiserState: () => Iterable<[string, Matrix]>;
  /** Whether it is an experiment's copy, which only that experiment may change. */
  readonly isProbed: boolean;
  readonly #origin: Pick<StoredModel, "file" | "exported">;
  readonly #tape = new Tape();

  /** Draws the weights from `source` if it is a generator, and otherwise reads them from it. */
  constructor(readonly details: Details, source: Random | StoredModel) {
    const { given, parameters } = this.assembly = new Assembly(details.design, source);
    this.simulation = new Simulation(this.assembly);
    this.inputs = new Coder("input", given.input.groups);
    this.outputs = new Coder("output", given.output.groups);
    this.settling = details.design.settling;
    this.weights = new Map(parameters.all.map(({ name, value }) => [name, value]));
    const stored = source instanceof Random ? undefined : source;
    const state = [...stored?.tensors ?? []].filter(([name]) => !this.weights.has(name));
    this.optimiserState = () => copies(state);
    this.#origin = { ...stored?.file && { file: stored.file }, ...stored?.exported && { exported: true } };
    this.isProbed = stored?.probe !== undefined;
  }

  get design(): GraphDesign {
    return structuredClone(this.details.design);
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
    return this.#outputsOf([input], () => "the input")[0];
  }

  runSequence(inputs: readonly Input[]): number[][] {
    if (!Array.isArray(inputs)) throw new InputError("a sequence is a list, with an input for each step");
    return inputs.length === 0 ? [] : this.#outputsOf(inputs, (at) => `the input of step ${at + 1}`);
  }

  settle(pattern: Patterns[number], { tolerance = 0.001 } = {}): Course {
    if (!(tolerance > 0)) throw new RangeError(`the tolerance must be above 0, not ${tolerance}`);
    const [sequence] = encodePatterns([pattern], this, false);
    const simulation = this.#predict([sequence], "rest");
    const { ticks, steps } = sequence;
    const onset = ticks - steps.at(-1)!.ticks;
    const moves = (tick: number) =>
      this.assembly.parts.some((part) => {
        const before = simulation.activations(part, tick - 1);
        return simulation.activations(part, tick).some((now, unit) =>
          Math.abs(now - before[unit]) > tolerance
        );
      });
    let last = ticks;
    while (last > onset && !moves(last)) last--;
    return {
      activations: this.activations(),
      output: this.#outputAt(ticks),
      settlingTime: last === ticks ? Infinity : last - onset,
    };
  }

  strongest(output: readonly number[], group?: string): string {
    const { groups } = this.outputs;
    if (group === undefined) return namesIn(groups)[argmax(output)];
    const at = groups.findIndex(({ name }) => name === group);
    if (at < 0) {
      throw new RangeError(`the output groups are ${groups.map(({ name }) => name)}, not "${group}"`);
    }
    return namesIn([groups[at]])[argmax(this.outputs.split([...output])[at])];
  }

  test(patterns: Patterns): NetworkScores {
    const { loss, accuracy } = this.score(encodePatterns(patterns, this));
    return { loss, accuracy };
  }

  /** The scores of some sequences, whatever their frequencies, and the largest error of any output. */
  score(sequences: readonly Sequence[]): NetworkScores & { error: number } {
    let [loss, right, count, error] = [0, 0, 0, 0];
    // An experiment records one sequence after another.
    this.eachRun(sequences.map((sequence) => ({ ...sequence, weight: 1 })), this.isProbed, (simulation) => {
      loss += simulation.loss(0);
      simulation.judge((isRight, own) =>
        [right, count, error] = [right + +isRight, count + 1, Math.max(error, own)]
      );
    });
    return { loss: loss / count, accuracy: 100 * right / count, error };
  }

  /** Runs sequences in their order without learning, several at once where it can unless `singly`. */
  eachRun(sequences: readonly Sequence[], singly: boolean, use: (simulation: Simulation) => void): void {
    const { reset = true } = this.details.settings;
    const rows = this.carries(sequences, reset) || singly ? 1 : this.simulation.rowsFor(sequences);
    for (let first = 0; first < sequences.length; first += rows) {
      const start = first === 0 || rows > 1 || (sequences[first].reset ?? reset) ? "rest" : "carried";
      use(this.#predict(sequences.slice(first, first + rows), start));
    }
  }

  /** Whether some sequence starts where the one before it ended. Throws an `InputError` if the network cannot do that. */
  carries(sequences: readonly Sequence[], reset: boolean): boolean {
    const carries = this.assembly.hasMemory && sequences.some((sequence) => !(sequence.reset ?? reset));
    if (!carries || !this.assembly.groups.some(({ group }) => group.type === "lstm")) return carries;
    throw new InputError("an LSTM starts each sequence from rest, so it cannot go with reset: false");
  }

  /** Patterns as the sequences that the network takes them for, each of which starts from rest. */
  sequencesOf(patterns: Patterns, reset = this.details.settings.reset ?? true): (readonly Pattern[])[] {
    return this.assembly.hasMemory ? unbroken(patterns, reset) : patterns.map(stepsOf);
  }

  /** By group, the activations at each tick of the last run. */
  activations(): Course["activations"] {
    const { simulation } = this;
    return Object.fromEntries(this.assembly.parts.map((part) => [
      part.site.name,
      Array.from({ length: simulation.length }, (_, tick) => [...simulation.activations(part, tick + 1)]),
    ]));
  }

  #predict(batch: readonly Sequence[], start: Pass["start"]): Simulation {
    return this.simulation.run({ tape: this.#tape.startPredicting(), start }, batch);
  }

  #outputsOf(inputs: readonly Input[], what: (step: number) => string): number[][] {
    const ticks = this.settling?.ticks ?? 1;
    const steps = inputs.map((input, at) => ({
      input: this.inputs.encode(input, what(at)),
      ticks,
      grace: 0,
    }));
    this.#predict([sequenceOf(steps)], "rest");
    return steps.map((_, at) => this.#outputAt((at + 1) * ticks));
  }

  #outputAt(tick: number): number[] {
    return this.outputs.groups.flatMap((group) => [
      ...this.simulation.activations(this.assembly.parts.find(({ site }) => site === group)!, tick),
    ]);
  }
}

function copies(tensors: Iterable<[string, Matrix]>): [string, Matrix][] {
  return [...tensors].map(([name, tensor]) => [name, tensor.clone()]);
}
