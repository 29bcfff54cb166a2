// Wang and Waibel's phrasal network (their Figure 2): input, feature, hidden and output layers, trained by
// back-propagation after every example. The input layer has slots, and all slots share their feature weights.
import type { Prepared } from "../blas/kernels.ts";
import { Matrix, type Vector } from "../blas/matrix.ts";
import { prepareAxpy } from "../blas/operations.ts";
import { slabFor } from "../blas/simd/memory.ts";
import { hyperbolicTangent, logistic } from "./logistic.ts";
import { DenseConnection, roomFor } from "./online/dense_connection.ts";
import { SparseConnection } from "./online/sparse_connection.ts";
import { type Connection, connectionSizes, type PhrasalShape } from "./phrasal_weights.ts";
import { type StoredModel, storedTensor } from "./stored_model.ts";
import { Tap } from "./tap.ts";

/** The input units that are on. All others are off, and cost nothing. */
export interface PhrasalInput {
  /** The slots that hold something, each at most once. */
  slots: { slot: number; units: number[] }[];
  direct: number[];
}

/** Which connections learn: all, or only those from the input layer to the feature layer. */
export type Plasticity = "all" | "features";

/** The hidden layer's bias comes from a direct input unit that stands before the others and is always on. */
const BIAS_UNIT = 0;
/** Keeps the loss finite where a float32 activation has rounded to 0 or 1. */
const ROUNDING = 1e-9;

/** Maps the contents of input slots to 0-1 output units. */
export class PhrasalNetwork {
  /** The output units' activations. The next input overwrites them. */
  readonly output: Vector;
  readonly #hidden: Vector;
  readonly #hiddenDelta: Vector;
  readonly #outputDelta: Vector;
  readonly #pattern: Vector;
  readonly #addSlotToHidden: Prepared;
  readonly #inputToFeature: SparseConnection;
  /** One for each slot; its `input` is that slot of the feature layer. */
  readonly #featureToHidden: DenseConnection[];
  readonly #directToHidden: SparseConnection;
  readonly #hiddenToOutput: DenseConnection;
  readonly #featureTap: Tap | undefined;
  readonly #hiddenTap: Tap | undefined;
  #input: PhrasalInput = { slots: [], direct: [] };

  /** Copies the tensors `name.*` from `source`. For an untrained network, `drawWeights` gives them. */
  constructor(
    readonly name: string,
    readonly shape: Readonly<PhrasalShape>,
    readonly momentum: number,
    source: StoredModel,
  ) {
    const { slots, featureUnits, hidden, outputs } = shape;
    const matrices = (connection: Connection): [Matrix, Matrix] => {
      const [rows, columns] = connectionSizes(shape)[connection];
      return [
        storedTensor(source, `${name}.${connection}.weights`, rows, columns),
        storedTensor(source, `${name}.${connection}.velocity`, rows, columns),
      ];
    };
    const toFeature = matrices("inputToFeature");
    const fromSlots = matrices("featureToHidden");
    const direct = matrices("directToHidden");
    const toOutput = matrices("hiddenToOutput");

    const bySlot = Array.from(
      { length: slots },
      (_, slot) => fromSlots.map((all) => all.rowRange(slot * hidden, hidden)),
    );
    const slab = slabFor(roomFor([...toFeature, ...bySlot.flat(), ...direct, ...toOutput]));
    this.output = slab.vector(outputs);
    this.#outputDelta = slab.vector(outputs);
    this.#hiddenDelta = slab.vector(hidden);
    this.#pattern = slab.vector(featureUnits);
    const held = (connection: Connection) => source.probe?.weights(`${name}.${connection}.weights`);
    this.#featureTap = Tap.of(source.probe, `${name}.features`, featureUnits);
    this.#hiddenTap = Tap.of(source.probe, `${name}.hidden`, hidden);
    this.#inputToFeature = new SparseConnection(slab, ...toFeature, momentum, held("inputToFeature"));
    this.#directToHidden = new SparseConnection(slab, ...direct, momentum, held("directToHidden"));
    this.#hiddenToOutput = new DenseConnection(
      slab,
      ...toOutput,
      this.output,
      this.#outputDelta,
      momentum,
      held("hiddenToOutput"),
    );
    // The unit after the hidden ones is always on, and gives the outputs their bias.
    this.#hidden = this.#hiddenToOutput.input.fill(1, hidden).subarray(0, hidden);
    const slotNet = slab.vector(hidden);
    this.#addSlotToHidden = prepareAxpy(slotNet, this.#hidden);
    const heldOfSlots = held("featureToHidden");
    this.#featureToHidden = bySlot.map(([weights, velocity], slot) =>
      new DenseConnection(
        slab,
        weights,
        velocity,
        slotNet,
        this.#hiddenDelta,
        momentum,
        heldOfSlots?.rowRange(slot * hidden, hidden),
      )
    );
  }

  /** What any feature slot shows when these units of its input slot are on. An empty slot shows zeros. */
  featurePattern(units: readonly number[]): Vector {
    this.#activateFeatures(units, this.#pattern);
    return this.#pattern.slice();
  }

  /** Spreads activation from the input to the outputs, which it returns. */
  present(input: PhrasalInput): Vector {
    this.#input = input;
    const { output } = this;
    const hidden = this.#hidden.fill(0);
    for (const { slot, units } of input.slots) {
      const connection = this.#featureToHidden[slot];
      this.#activateFeatures(units, connection.input);
      connection.forward();
      this.#addSlotToHidden(1);
    }
    this.#directToHidden.forward(BIAS_UNIT, hidden);
    for (const unit of input.direct) this.#directToHidden.forward(1 + unit, hidden);
    for (let i = 0; i < hidden.length; i++) hidden[i] = hyperbolicTangent(hidden[i]);
    this.#hiddenTap?.treat(hidden);
    this.#hiddenToOutput.forward();
    for (let i = 0; i < output.length; i++) output[i] = logistic(output[i]);
    return output;
  }

  /** Moves the weights down the gradient of the cross-entropy for the current input, and returns that loss. */
  learn(unitsOn: readonly number[], rate: number, plasticity: Plasticity = "all"): number {
    const loss = this.#compareOutput(unitsOn);
    const hiddenDelta = this.#hiddenDelta;
    this.#hiddenToOutput.backward();
    throughTangent(this.#hiddenToOutput.inputDelta, this.#hidden, hiddenDelta, this.#hiddenTap);
    for (const { slot, units } of this.#input.slots) {
      const connection = this.#featureToHidden[slot];
      connection.backward();
      throughTangent(connection.inputDelta, connection.input, connection.inputDelta, this.#featureTap);
      for (const unit of units) this.#inputToFeature.learn(unit, connection.inputDelta, rate);
      if (plasticity === "all") connection.learn(rate);
    }
    this.#inputToFeature.finishExample();
    if (plasticity === "all") {
      this.#hiddenToOutput.learn(rate);
      this.#directToHidden.learn(BIAS_UNIT, hiddenDelta, rate);
      for (const unit of this.#input.direct) this.#directToHidden.learn(1 + unit, hiddenDelta, rate);
      this.#directToHidden.finishExample();
    }
    return loss;
  }

  /** Brings deferred momentum up to date. Call it after each epoch, so that resuming gives the same bytes. */
  settle(): void {
    const singles = [this.#inputToFeature, this.#directToHidden, this.#hiddenToOutput];
    for (const connection of [...singles, ...this.#featureToHidden]) connection.settle();
  }

  /** Copies of the weights and their velocities, for a stored model. */
  store(): Map<string, Matrix> {
    const { slots, hidden, featureUnits } = this.shape;
    const [weights, velocity] = [0, 1].map(() => new Matrix(slots * hidden, featureUnits));
    this.#featureToHidden.forEach((connection, slot) => {
      const block = connection.snapshot();
      weights.data.set(block.weights.data, slot * hidden * featureUnits);
      velocity.data.set(block.velocity.data, slot * hidden * featureUnits);
    });
    const parts = {
      inputToFeature: this.#inputToFeature.snapshot(),
      featureToHidden: { weights, velocity },
      directToHidden: this.#directToHidden.snapshot(),
      hiddenToOutput: this.#hiddenToOutput.snapshot(),
    };
    const tensors = new Map<string, Matrix>();
    for (const [name, part] of Object.entries(parts)) {
      tensors.set(`${this.name}.${name}.weights`, part.weights);
      tensors.set(`${this.name}.${name}.velocity`, part.velocity);
    }
    return tensors;
  }

  /**
   * A network with more slots, input units or outputs after the present ones, which keep their weights. It takes over
   * `drawn`, the tensors of an untrained network of that shape.
   */
  grow(shape: PhrasalShape, drawn: StoredModel): PhrasalNetwork {
    // Every tensor has its rows by slot or by unit, so the old one is the start of the new.
    for (const [name, { data }] of this.store()) drawn.tensors.get(name)!.data.set(data);
    return new PhrasalNetwork(this.name, shape, this.momentum, drawn);
  }

  #activateFeatures(units: readonly number[], slot: Vector): void {
    slot.fill(0);
    for (const unit of units) this.#inputToFeature.forward(unit, slot);
    for (let i = 0; i < slot.length; i++) slot[i] = hyperbolicTangent(slot[i]);
    this.#featureTap?.treat(slot);
  }

  /** Sets the output deltas to target minus activation, and gives the cross-entropy. */
  #compareOutput(unitsOn: readonly number[]): number {
    const { output } = this;
    const delta = this.#outputDelta;
    for (let i = 0; i < output.length; i++) delta[i] = -output[i];
    for (const unit of unitsOn) {
      if (!(unit >= 0 && unit < output.length)) throw new RangeError(`there is no output unit ${unit}`);
      delta[unit] = 1 - output[unit];
    }
    // A logarithm for each unit would take longer than the rest of the layer.
    let [loss, likelihood] = [0, 1];
    for (let i = 0; i < delta.length; i++) {
      likelihood *= 1 - Math.abs(delta[i]) + ROUNDING;
      if (likelihood < 1e-200) [loss, likelihood] = [loss - Math.log(likelihood), 1];
    }
    return loss - Math.log(likelihood);
  }
}

/** delta = blame · tanh′, given the units' activations */
function throughTangent(blame: Vector, activation: Vector, delta: Vector, tap?: Tap): void {
  if (tap) return tap.backward(blame, activation, delta, (untreated) => 1 - untreated * untreated);
  for (let i = 0; i < activation.length; i++) delta[i] = blame[i] * (1 - activation[i] * activation[i]);
}
