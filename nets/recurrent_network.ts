// The recurrent networks of the thematic-role study: the simple one (section 4.1), and with `direct` and
// `splitState` the modified one (section 5.1). Errors are not propagated back through time.
import type { Matrix, Vector } from "../blas/matrix.ts";
import { slabFor } from "../blas/simd/memory.ts";
import type { Routines } from "../blas/simd/routines.ts";
import { LOGISTIC_FLOATS, prepareLogistic } from "./logistic.ts";
import { DenseConnection, roomFor } from "./online/dense_connection.ts";
import { SparseConnection } from "./online/sparse_connection.ts";
import { initialMatrix, probeOf, uniform, zeros } from "./parameters.ts";
import type { Random } from "./random.ts";
import type { StoredModel } from "./stored_model.ts";
import { Tap } from "./tap.ts";

/** The shape of a recurrent network, and how it learns. */
export interface RecurrentSettings {
  /** Input units, one for each word. */
  inputs: number;
  /** Hidden units. */
  hidden: number;
  /** Output units. */
  outputs: number;
  /** The share of its activation that a state unit keeps from one word to the next. */
  decay: number;
  /** The learning rate. */
  rate: number;
  /** The share of each weight's last change that is added to its next. */
  momentum: number;
  /** Whether the inputs also connect straight to the outputs. */
  direct: boolean;
  /** Whether the outputs' state feeds the outputs, rather than the hidden units. */
  splitState: boolean;
}

const INITIAL_WEIGHTS = uniform(0.5);

const logisticSlope = (activation: number) => activation * (1 - activation);

/** How many weights a network of this shape has, biases included. */
export function countWeights({ inputs, hidden, outputs, direct, splitState }: RecurrentSettings): number {
  const fromOutputState = outputs * (splitState ? outputs : hidden);
  return hidden * (inputs + hidden + 1) + outputs * (hidden + 1 + (direct ? inputs : 0)) + fromOutputState;
}

/**
 * Reads a sequence one word at a time, and can learn after each word.
 *
 * @example
 * ```ts
 * import { Random, RecurrentNetwork } from "../core.ts";
 *
 * const shape = { inputs: 2, hidden: 4, outputs: 1, direct: false, splitState: false };
 * const network = new RecurrentNetwork({ ...shape, decay: 0.6, rate: 0.2, momentum: 0.9 }, new Random(1));
 * for (let step = 0; step < 1000; step++) {
 *   network.present(step % 2);
 *   network.learn(Float32Array.of(step % 2));
 * }
 * console.log([0, 1].map((word) => Math.round(network.present(word)[0])));
 * // [ 0, 1 ]
 * ```
 */
export class RecurrentNetwork {
  /** The hidden units' activations for the current word. The next word overwrites them. */
  readonly hidden: Vector;
  /** The output units' activations for the current word. The next word overwrites them. */
  readonly output: Vector;
  /** A place for the targets from which `learn` need not copy them. */
  readonly target: Vector;
  readonly #hiddenState: Vector;
  readonly #outputState: Vector;
  readonly #hiddenNet: Vector;
  readonly #hiddenDelta: Vector;
  readonly #outputDelta: Vector;
  readonly #routines: Routines;
  readonly #wordToHidden: SparseConnection;
  readonly #wordToOutput: SparseConnection | undefined;
  /** From the hidden state, the output state unless it is split off, and the bias. */
  readonly #toHidden: DenseConnection;
  /** From the hidden units, the output state if it is split off, and the bias. */
  readonly #toOutput: DenseConnection;
  readonly #connections = new Map<string, DenseConnection | SparseConnection>();
  /** activation = logistic(net input + bias) */
  readonly #activateHidden: () => void;
  readonly #activateOutput: () => void;
  readonly #tap: Tap | undefined;
  #word = -1;

  /** Draws the weights from `source` if it is a generator, and otherwise reads them from it. */
  constructor(readonly settings: Readonly<RecurrentSettings>, source: Random | StoredModel) {
    const { inputs, hidden, outputs, momentum, direct, splitState } = settings;
    const matrices = (name: string, rows: number, columns: number): [Matrix, Matrix] => [
      initialMatrix(source, `${name}.weights`, rows, columns, INITIAL_WEIGHTS),
      initialMatrix(source, `${name}.velocity`, rows, columns, zeros),
    ];
    const toHidden = matrices("stateToHidden", hidden, hidden + (splitState ? 0 : outputs) + 1);
    const toOutput = matrices("hiddenToOutput", outputs, hidden + (splitState ? outputs : 0) + 1);

    const wordToHidden = matrices("wordToHidden", inputs, hidden);
    const wordToOutput = direct ? matrices("wordToOutput", inputs, outputs) : undefined;

    const slab = slabFor(
      roomFor([...toHidden, ...toOutput, ...wordToHidden, ...wordToOutput ?? []]) + LOGISTIC_FLOATS,
    );
    this.#routines = slab.routines;
    this.#hiddenNet = slab.vector(hidden);
    this.#hiddenDelta = slab.vector(hidden);
    this.output = slab.vector(outputs);
    this.#outputDelta = slab.vector(outputs);
    this.target = slab.vector(outputs);
    const probe = probeOf(source);
    const held = (name: string) => probe?.weights(`${name}.weights`);
    this.#tap = Tap.of(probe, "hidden", hidden);
    this.#toHidden = new DenseConnection(
      slab,
      ...toHidden,
      this.#hiddenNet,
      this.#hiddenDelta,
      momentum,
      held("stateToHidden"),
    );
    this.#toOutput = new DenseConnection(
      slab,
      ...toOutput,
      this.output,
      this.#outputDelta,
      momentum,
      held("hiddenToOutput"),
    );
    this.#wordToHidden = new SparseConnection(slab, ...wordToHidden, momentum, held("wordToHidden"));
    this.#connections.set("wordToHidden", this.#wordToHidden);
    this.#connections.set("stateToHidden", this.#toHidden).set("hiddenToOutput", this.#toOutput);
    if (wordToOutput) {
      this.#wordToOutput = new SparseConnection(slab, ...wordToOutput, momentum, held("wordToOutput"));
      this.#connections.set("wordToOutput", this.#wordToOutput);
    }

    // The layers are views of the connections' inputs, whose last unit is the bias and always on.
    this.hidden = this.#toOutput.input.subarray(0, hidden);
    this.#hiddenState = this.#toHidden.input.subarray(0, hidden);
    this.#outputState = (splitState ? this.#toOutput : this.#toHidden).input.subarray(
      hidden,
      hidden + outputs,
    );
    this.#toHidden.input.fill(1, -1);
    this.#toOutput.input.fill(1, -1);
    this.#activateHidden = prepareLogistic(slab, this.#hiddenNet, this.hidden);
    this.#activateOutput = prepareLogistic(slab, this.output, this.output);
  }

  /** Sets every activation to 0, as at the start of a sentence. */
  reset(): void {
    const { hidden, output } = this;
    const [hiddenState, outputState] = [this.#hiddenState, this.#outputState];
    for (let i = 0; i < hidden.length; i++) hidden[i] = hiddenState[i] = 0;
    for (let i = 0; i < output.length; i++) output[i] = outputState[i] = 0;
  }

  /** Turns one input unit on, or none for -1, and spreads activation to the outputs, which it returns. */
  present(word: number): Vector {
    this.#word = word;
    this.#remember(this.#hiddenState, this.hidden);
    this.#remember(this.#outputState, this.output);
    this.#toHidden.forward();
    if (word !== -1) this.#wordToHidden.forward(word, this.#hiddenNet);
    this.#activateHidden();
    this.#tap?.treat(this.hidden);

    this.#toOutput.forward();
    if (word !== -1) this.#wordToOutput?.forward(word, this.output);
    this.#activateOutput();
    return this.output;
  }

  /** Moves the weights down the gradient of half the squared error for the current word. Returns its RMS error. */
  learn(target: Vector): number {
    const { hidden, output } = this;
    if (target.length !== output.length) {
      throw new RangeError(`a target of ${target.length} numbers does not fit ${output.length} output units`);
    }
    const { compare, throughLogistic } = this.#routines;
    const outputDelta = this.#outputDelta;
    const hiddenDelta = this.#hiddenDelta;
    if (target !== this.target) this.target.set(target);
    const squares = compare(
      this.target.byteOffset,
      output.byteOffset,
      outputDelta.byteOffset,
      output.byteLength,
    );
    this.#toOutput.backward();
    const blame = this.#toOutput.inputDelta;
    throughLogistic(blame.byteOffset, hidden.byteOffset, hiddenDelta.byteOffset, hidden.byteLength);
    this.#tap?.backward(blame, hidden, hiddenDelta, logisticSlope);

    const { rate } = this.settings;
    this.#toOutput.learn(rate);
    this.#toHidden.learn(rate);
    if (this.#word !== -1) {
      this.#wordToHidden.learn(this.#word, hiddenDelta, rate);
      this.#wordToOutput?.learn(this.#word, outputDelta, rate);
    }
    this.#wordToHidden.finishExample();
    this.#wordToOutput?.finishExample();
    return Math.sqrt(squares / output.length);
  }

  /** Brings deferred momentum up to date. Call it after each epoch, so that resuming gives the same bytes. */
  settle(): void {
    for (const connection of this.#connections.values()) connection.settle();
  }

  /** Copies of the weights and their velocities, for a stored model. */
  store(): Map<string, Matrix> {
    const tensors = new Map<string, Matrix>();
    for (const [name, connection] of this.#connections) {
      const { weights, velocity } = connection.snapshot();
      tensors.set(`${name}.weights`, weights).set(`${name}.velocity`, velocity);
    }
    return tensors;
  }

  /** state = state · decay + layer */
  #remember(state: Vector, layer: Vector): void {
    this.#routines.remember(state.byteOffset, this.settings.decay, layer.byteOffset, state.byteLength);
  }
}
