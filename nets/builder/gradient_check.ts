// Checks back-propagation against finite differences: moves a number a little, and sees what the loss does.
import { Matrix } from "../../blas/matrix.ts";
import { Random } from "../random.ts";
import { Tape, type Tensor } from "../tape.ts";
import { type BuiltNetwork, type Network, restoreNetwork } from "./network.ts";
import { encodePatterns, type Patterns, type Sequence } from "./patterns.ts";

/** A number whose gradient back-propagation gets wrong. */
export interface WrongGradient {
  /** The matrix of weights that it is in, or `input`. */
  name: string;
  /** Its row, from 0. */
  row: number;
  /** Its column, from 0. */
  column: number;
  /** The gradient that back-propagation gives. */
  backPropagated: number;
  /** The gradient that finite differences give. */
  measured: number;
}

const MOST_SEQUENCES = 8;
/** Of each matrix, so many numbers with the largest gradients are tried, and as many others. */
const TRIED = 12;
/** A long step is less spoiled by rounding, and a short one by a bend or a kink. One of them must agree. */
const STEPS = [1e-2, 2e-3, 4e-4];
/** Float32 limits the agreement: to a share of the gradient, a share of the matrix's largest, and a floor. */
const TOLERANCE = { own: 0.02, largest: 0.003, floor: 3e-5 };
/** Biases start at 0, which puts a unit with no input right on the kink of a relu. So the weights are shaken first. */
const SHAKE = 0.05;

/**
 * For each matrix whose gradients are wrong, its worst number, from the output down. The fault is in the first one's
 * layer or in the next above it. None means that all is well. Check before training, while gradients are large.
 *
 * @example
 * ```ts
 * import { checkGradients, createNetwork, defineLayer, dense } from "../../core.ts";
 *
 * const square = defineLayer("square", () => ({
 *   forward: (x, y) => x.forEach((value, i) => y[i] = value * value),
 *   backward: (x, _y, dy, dx) => x.forEach((value, i) => dx[i] += value * dy[i]), // It lacks a factor of 2.
 * }));
 * const network = createNetwork({ inputs: 2, layers: [dense(3), square(), dense(1)] });
 * const [{ name, backPropagated, measured }] = checkGradients(network, [{ input: [1, 2], target: [0] }]);
 * console.log(name, (measured / backPropagated).toFixed(1));
 * // hidden.bias 2.0
 * ```
 */
export function checkGradients(original: Network, patterns: Patterns): WrongGradient[] {
  const network = restoreNetwork(original.store());
  const { simulation, assembly: { parameters, weights } } = network;
  const batch = encodePatterns(patterns, network).slice(0, MOST_SEQUENCES);
  const [tape, random] = [new Tape(), new Random(1)];
  const input = sharedInputs(network, batch);
  for (const { data } of network.weights.values()) {
    data.forEach((_, at) => data[at] += SHAKE * (2 * random.uniform() - 1));
  }
  const loss = (scale: number) => simulation.run({ tape, start: "rest", exact: true }, batch).loss(scale);
  tape.startLearning();
  loss(1);
  tape.backward();
  const checked: [string, Tensor][] = parameters.all.filter((parameter) => weights.learns(parameter))
    .map((parameter) => [parameter.name, parameter]);
  // A clamp is not learned through, so only inputs that are passed on as they are have gradients.
  if (network.inputs.groups.every(({ activation }) => !activation)) {
    checked.unshift(["input", { value: input, gradient: inputGradients(network, batch) }]);
  }
  const lossNow = () => (tape.startPredicting(), loss(0));
  return checked.reverse().flatMap(([name, tensor]) => {
    const worst = worstOf(tensor, lossNow, random);
    return worst ? [{ name, ...worst }] : [];
  });
}

/** Makes the steps' inputs the rows of one matrix, so that changing that changes them. */
function sharedInputs({ inputs }: BuiltNetwork, batch: readonly Sequence[]): Matrix {
  const steps = batch.flatMap(({ steps }) => steps);
  const matrix = new Matrix(steps.length, inputs.size);
  steps.forEach((step, row) => {
    matrix.row(row).set(inputs.numbers(step.input));
    step.input = matrix.row(row);
  });
  return matrix;
}

/** The gradient for each step's input, summed over its ticks. */
function inputGradients({ inputs, simulation, assembly }: BuiltNetwork, batch: readonly Sequence[]): Matrix {
  const steps = batch.flatMap(({ steps }) => steps);
  const sums = new Matrix(steps.length, inputs.size);
  for (const frame of simulation.frames.slice(1, simulation.length + 1)) {
    for (const { own, input } of assembly.parts) {
      for (let row = 0; input && row < frame.rows; row++) {
        const sum = sums.row(steps.indexOf(frame.patterns[row]));
        frame.matrix(own.gradient).row(row).forEach((gradient, unit) => sum[input.offset + unit] += gradient);
      }
    }
  }
  return sums;
}

function worstOf(
  { value, gradient }: Tensor,
  loss: () => number,
  random: Random,
): Omit<WrongGradient, "name"> | undefined {
  const shuffled = [...random.order(value.data.length)];
  const bySize = [...shuffled].sort((a, b) => Math.abs(gradient.data[b]) - Math.abs(gradient.data[a]));
  const allowed = TOLERANCE.floor + TOLERANCE.largest * (Math.abs(gradient.data[bySize[0]]) || 0);
  const wrong = [...new Set([...bySize.slice(0, TRIED), ...shuffled.slice(0, TRIED)])].flatMap((at) => {
    const backPropagated = gradient.data[at];
    const agrees = (slope: number) =>
      Math.abs(slope - backPropagated) <= allowed + TOLERANCE.own * Math.abs(slope);
    if (STEPS.some((step) => agrees(slopeAt(value.data, at, step, loss)))) return [];
    const measured = slopeAt(value.data, at, STEPS[0], loss);
    return [{ row: Math.floor(at / value.columns), column: at % value.columns, backPropagated, measured }];
  });
  const gap = ({ backPropagated, measured }: typeof wrong[number]) => Math.abs(backPropagated - measured);
  return wrong.sort((a, b) => gap(b) - gap(a))[0];
}

function slopeAt(numbers: Float32Array, at: number, step: number, loss: () => number): number {
  const original = numbers[at];
  const [above, below] = [step, -step].map((change) => {
    numbers[at] = original + change * Math.max(1, Math.abs(original));
    return { number: numbers[at], loss: loss() };
  });
  numbers[at] = original;
  return (above.loss - below.loss) / (above.number - below.number);
}
