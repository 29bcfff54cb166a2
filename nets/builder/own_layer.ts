// Layers that a user writes. A model file names their definitions and never holds their code.
import * as v from "npm:valibot@1.6.0";
import type { Matrix, Vector } from "../../blas/matrix.ts";
import { ModelError } from "../errors.ts";
import { glorot, type Parameters, uniform } from "../parameters.ts";
import type { StoredModel } from "../stored_model.ts";
import type { Layer } from "./chain.ts";
import type { Feed, Slots } from "./frames.ts";
import { Name, type Units } from "./graph.ts";
import { checkedOptions, type LayerOptions } from "./layers.ts";
import type { Node } from "./nodes.ts";

/** Weights that a layer learns, as `value[row][column]`. */
export interface OwnWeights {
  /** The weights themselves. */
  value: Vector[];
  /** The loss's gradient for each. `backward` adds to it. */
  gradient: Vector[];
}

/** What a layer of one's own is built with. */
export interface LayerSite {
  /** How many units feed it. */
  inputs: number;
  /** How many units it has. */
  units: number;
  /** Declares a matrix that is learned and saved. Its first values are drawn as `dense` draws them, or from ± `range`. */
  weights(name: string, rows: number, columns: number, range?: number): OwnWeights;
}

/** The mathematics of a layer, for one pattern. Many go forward before any comes back, so it must keep no state. */
export interface OwnLayer {
  /** Sets the activations `y` from the input `x`. */
  forward(x: Vector, y: Vector): void;
  /** Given the loss's gradient `dy` for the activations, adds that for the input to `dx`, and that for each weight. */
  backward(x: Vector, y: Vector, dy: Vector, dx: Vector): void;
}

const definitions = new Map<string, (site: LayerSite) => OwnLayer>();

/**
 * Defines a kind of layer, and gives the function that puts one into a design. Without `units`, it has as many as the
 * layer before. A program that loads such a network must define the layer first, under the same name, to run it.
 *
 * @example
 * ```ts
 * import { createNetwork, defineLayer } from "../../core.ts";
 *
 * const square = defineLayer("square", () => ({
 *   forward: (x, y) => x.forEach((value, i) => y[i] = value * value),
 *   backward: (x, _y, dy, dx) => x.forEach((value, i) => dx[i] += 2 * value * dy[i]),
 * }));
 * console.log(createNetwork({ inputs: 2, layers: [square()] }).run([3, 4]));
 * // [ 9, 16 ]
 * ```
 */
export function defineLayer(
  definition: string,
  build: (site: LayerSite) => OwnLayer,
): (units?: Units, options?: LayerOptions) => Layer {
  definitions.set(definition, build);
  return (units, options = {}) => ({ ...checkedOptions(options), type: "own", units, definition });
}

/** Whether this program has defined a kind of layer. */
export function isDefined(definition: string): boolean {
  return definitions.has(definition);
}

/** The error for running a network that has a layer which is not defined. */
export function undefinedLayer(definition: string): ModelError {
  return new ModelError(
    `the network has a "${definition}" layer, whose code is not in its file; ` +
      `call defineLayer("${definition}", ...) before loading it`,
  );
}

/** Builds the layer called `name`. One that is not defined keeps its `stored` weights, and throws when it is run. */
export function buildOwnLayer(
  parameters: Parameters,
  { definition, name, inputs, units }: { definition: string; name: string; inputs: number; units: number },
  stored?: StoredModel,
): OwnLayer {
  const build = definitions.get(definition);
  if (!build) {
    for (const [tensor, { rows, columns }] of stored?.tensors ?? []) {
      if (tensor.startsWith(`${name}.`) && tensor.split(".").length === 2) {
        parameters.dense(tensor, rows, columns);
      }
    }
    const refuse = () => {
      throw undefinedLayer(definition);
    };
    return { forward: refuse, backward: refuse };
  }
  const weights: LayerSite["weights"] = (own, rows, columns, range) => {
    const { issues } = v.safeParse(Name, own);
    if (issues) throw new ModelError(`the weights of the layer "${name}": ${issues[0].message}`);
    const initialiser = range === undefined ? glorot : uniform(range);
    const { value, gradient } = parameters.dense(`${name}.${own}`, rows, columns, initialiser);
    return { value: rowsOf(value), gradient: rowsOf(gradient) };
  };
  return build({ inputs, units, weights });
}

/** The group called `name`, which works as a user's layer says. */
export function ownNode(own: Slots, feed: Feed, layer: OwnLayer, name: string): Node {
  // A vector of its own, so that `dx[i] =` does not lose what a layer beside this one has added.
  const dx = new Float32Array(feed.size);
  const [forward, backward] = ["forward", "backward"].map((way) => `${way} of the layer "${name}"`);
  return {
    forward(now, before) {
      feed.gather(now, before);
      for (let row = 0; row < now.rows; row++) {
        const [x, y] = [now.matrix(feed.value).row(row), now.matrix(own.value).row(row)];
        layer.forward(x, y.fill(0));
        checkFinite(forward, y, x);
      }
    },
    backward(now, before, exact) {
      for (let row = 0; row < now.rows; row++) {
        const [x, y, dy, sums] = [feed.value, own.value, own.gradient, feed.gradient].map((slot) =>
          now.matrix(slot).row(row)
        );
        layer.backward(x, y, dy, dx.fill(0));
        checkFinite(backward, dx, dy);
        dx.forEach((gradient, unit) => sums[unit] += gradient);
      }
      feed.scatter(now, before, exact);
    },
  };
}

/** What was already not finite is no fault of the layer's, and training reports it. */
function checkFinite(what: string, result: Vector, given: Vector): void {
  const unit = result.findIndex((value) => !Number.isFinite(value));
  if (unit < 0 || !given.every(Number.isFinite)) return;
  throw new ModelError(
    `${what} gave ${result[unit]} for unit ${unit}; look for an index out of range, a division by 0, ` +
      "or a learning rate that is too high",
  );
}

function rowsOf(matrix: Matrix): Vector[] {
  return Array.from({ length: matrix.rows }, (_, row) => matrix.row(row));
}
