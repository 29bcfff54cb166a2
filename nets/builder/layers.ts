// The layers that a user builds a network from, and the ways to compose them.
import { ModelError } from "../errors.ts";
import type { Layer } from "./chain.ts";
import type { Activation, Units } from "./graph.ts";

/** What any layer of units takes. */
export interface LayerOptions {
  /** By which experiments and the inspector know it. If left out: `hidden`, `hidden2` and so on, and `output`. */
  name?: string;
}

/** What `dense` takes. */
export interface DenseOptions extends LayerOptions {
  /** The logistic function if left out. */
  activation?: Activation;
  /** The first weights are drawn evenly from ± this. If left out, it shrinks as the layers grow. */
  range?: number;
}

/** How a recurrent layer remembers. */
export interface Recurrence {
  /** The share of its activation that a context unit keeps from step to step, beside what it copies; 0 if left out. */
  decay?: number;
  /** Whether errors are propagated back through time, to the start of the sequence; they are if left out. */
  throughTime?: boolean;
}

/**
 * Units that each have a bias, and a weight from every unit of the layer before.
 *
 * @example
 * ```ts
 * import { createNetwork, dense } from "../../core.ts";
 *
 * const layers = [dense(3, { activation: "tanh" }), dense(["yes", "no"], { activation: "softmax" })];
 * console.log(createNetwork({ inputs: 2, layers }).run([0, 0]));
 * // [ 0.5, 0.5 ]
 * ```
 */
export function dense(units: Units, options: DenseOptions = {}): Layer {
  return { ...checkedOptions(options), type: "dense", units, activation: options.activation ?? "logistic" };
}

/**
 * Layers that see their own last output, in context units that stand after their input. The context is 0 at the start
 * of a sequence.
 *
 * @example
 * ```ts
 * import { createNetwork, dense, recurrent } from "../../core.ts";
 *
 * const network = createNetwork({ inputs: 4, layers: [recurrent([dense(8), dense(3)]), dense(1)] });
 * console.log(network.weights.get("hidden.weights")?.shape);
 * // 8x7
 * ```
 */
export function recurrent(layer: Layer, options: Recurrence = {}): Layer {
  const { decay = 0, throughTime = true, ...rest } = checkedOptions(options);
  return { ...rest, type: "recurrent", layer, decay, throughTime };
}

/**
 * Elman's (1990) hidden layer, whose context is a copy of itself at the step before. He did not propagate errors back
 * through time.
 *
 * @example
 * ```ts
 * import { createNetwork, dense, elman } from "../../core.ts";
 *
 * const network = createNetwork({ inputs: 1, layers: [elman(4, { throughTime: false }), dense(1)] });
 * const [[first], [second]] = network.runSequence([[1], [1]]);
 * console.log(first === second);
 * // false
 * ```
 */
export function elman(units: Units, options: DenseOptions & Recurrence = {}): Layer {
  const { decay, throughTime, ...own } = checkedOptions(options);
  return recurrent(dense(units, own), { decay, throughTime });
}

/**
 * Jordan's (1986) hidden and output layers. The context is a fading trace of the outputs, with a `decay` of 0.5 if that
 * is left out. The other options are the output layer's.
 *
 * @example
 * ```ts
 * import { createNetwork, jordan } from "../../core.ts";
 *
 * console.log(createNetwork({ inputs: 2, layers: [jordan(6, ["a", "b", "c"])] }).layers);
 * // Map(3) { "input" => 2, "hidden" => 6, "output" => 3 }
 * ```
 */
export function jordan(hidden: Units, outputs: Units, options: DenseOptions & Recurrence = {}): Layer {
  const { decay = 0.5, throughTime, ...own } = checkedOptions(options);
  return recurrent([dense(hidden), dense(outputs, own)], { decay, throughTime });
}

/**
 * A long short-term memory (Hochreiter and Schmidhuber 1997), with forget gates. Errors go back through time.
 *
 * @example
 * ```ts
 * import { createNetwork, dense, lstm } from "../../core.ts";
 *
 * const network = createNetwork({ inputs: ["a", "b"], layers: [lstm(8), dense(1)] });
 * console.log(network.runSequence(["a", "b", "b"]).length);
 * // 3
 * ```
 */
export function lstm(units: Units, options: LayerOptions = {}): Layer {
  return { ...checkedOptions(options), type: "lstm", units };
}

/**
 * Layers side by side. All see the same input, and the next layer sees all their units.
 *
 * @example
 * ```ts
 * import { beside, createNetwork, dense, select } from "../../core.ts";
 *
 * const network = createNetwork({ inputs: 2, layers: [beside(dense(1), select([0, 1])), dense(1)] });
 * console.log(network.weights.get("output.weights")?.shape);
 * // 1x3
 * ```
 */
export function beside(...layers: Layer[]): Layer {
  return { type: "beside", layers };
}

/**
 * Passes on some units of the layer before, by name or by number from 0. With `beside`, it lets them skip a layer.
 *
 * @example
 * ```ts
 * import { createNetwork, select } from "../../core.ts";
 *
 * console.log(createNetwork({ inputs: ["a", "b", "c"], layers: [select(["c", "a"])] }).run([1, 2, 3]));
 * // [ 3, 1 ]
 * ```
 */
export function select(units: readonly string[] | readonly number[], options: LayerOptions = {}): Layer {
  return { ...checkedOptions(options), type: "select", units };
}

/** A script that is not type-checked may well say `dense(4, "tanh")`. */
export function checkedOptions<Options>(options: Options): Options {
  if (typeof options === "object") return options;
  throw new ModelError(`a layer's options are an object, such as { activation: "tanh" }, not ${options}`);
}
