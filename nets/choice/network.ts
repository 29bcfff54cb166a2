// A network that answers multiple-choice questions. An option's score is the sum of its output features' scores, and
// each of those is scored along two paths: directly from each input feature, and through a hidden layer that mixes
// them.
import { axpy } from "../../blas/operations.ts";
import { type Bits, rounded } from "../fixed_point.ts";
import { add, dropout, relu } from "../layers/elementwise.ts";
import { poolRows } from "../layers/rows.ts";
import { softmax } from "../layers/softmax.ts";
import { type LookupTable, Parameters, uniform } from "../parameters.ts";
import { Random } from "../random.ts";
import type { StoredModel } from "../stored_model.ts";
import { type Tap, tapped } from "../tap.ts";
import { Tape, type Tensor } from "../tape.ts";
import { DirectConnections } from "./direct.ts";
import type { Feature } from "./feature.ts";
import type { FeatureSet } from "./feature_set.ts";
import { dotPicked, optionLoss, type Outcome, scoreOptions } from "./options.ts";
import { encode, type Encoded, isSettled, type Question } from "./question.ts";
import type { Wiring } from "./wiring.ts";

const HIDDEN_DROPOUT = 0.3;
const CERTAIN = Float32Array.of(1);
const VECTOR_LENGTH = 32;
/** New weights into and out of the hidden layer are drawn within these bounds. */
const INPUT_BOUND = 0.1;
const OUTPUT_BOUND = 0.05;

/** What a choice network is built from, besides its weights. */
export interface ChoiceShape {
  name: string;
  inputs: FeatureSet;
  outputs: FeatureSet;
  wiring: Wiring;
  hidden: number;
}

/** Gives each option of a question a probability. */
export class ChoiceNetwork {
  readonly parameters: Parameters;
  /** From each frequent input feature to the hidden units. */
  readonly inputWeights: LookupTable;
  /** From the hidden units to each frequent output feature. */
  readonly outputWeights: LookupTable;
  readonly direct: DirectConnections;
  readonly #tap: Tap | undefined;
  readonly #predicting = new Tape();

  /** Draws the weights from a generator, or reads them from a stored model. */
  constructor(readonly shape: ChoiceShape, source: Random | StoredModel) {
    const { name, inputs, outputs, wiring, hidden } = shape;
    this.parameters = new Parameters(source);
    this.inputWeights = this.parameters.table(`${name}.inputs`, inputs.rows, hidden, uniform(INPUT_BOUND));
    this.outputWeights = this.parameters.table(
      `${name}.outputs`,
      outputs.rows,
      hidden,
      uniform(OUTPUT_BOUND),
    );
    this.#tap = this.parameters.tap(`${name}.hidden`, hidden);
    this.direct = new DirectConnections(this.parameters, `${name}.direct`, wiring, inputs, outputs);
    if (source instanceof Random) this.direct.trustPrimaries();
  }

  /** For each group, the probabilities of its options. Features that training never showed are passed over. */
  answer(question: Question): Float32Array[] {
    if (isSettled(question)) return question.groups.map(() => CERTAIN);
    const encoded = encode(question, this.shape.inputs.find, this.shape.outputs.find);
    const scores = this.#throughHidden(this.#predicting.startPredicting(), [encoded]).value.data;
    this.direct.addScores(encoded, scores);
    const groups = scoreOptions(encoded, scores, 0);
    for (const group of groups) softmax(group, group);
    return groups;
  }

  /** The summed cross-entropy of training questions, each put as if it had not been seen. */
  leaveOneOutLoss(tape: Tape, questions: readonly Encoded[]): Outcome {
    const scores = add(tape, this.#throughHidden(tape, questions), this.direct.leaveOneOut(tape, questions));
    return optionLoss(tape, scores, questions);
  }

  /** The summed cross-entropy of training questions as they are answered in use. The hidden layer learns none of it. */
  exceptionLoss(tape: Tape, questions: readonly Encoded[]): Outcome {
    const scores = this.direct.exceptions(tape, questions);
    axpy(1, this.#throughHidden(this.#predicting.startPredicting(), questions).value.data, scores.value.data);
    return optionLoss(tape, scores, questions);
  }

  /** Rounds the weights, so that an exported model can store them as small whole numbers. */
  round(bits: Bits): void {
    for (const weights of [this.inputWeights, this.outputWeights, this.direct.weights]) {
      weights.value.data.set(rounded(weights.value, bits).data);
      weights.hold();
    }
    this.direct.weightsChanged();
  }

  /** Takes over what a network with fewer features has learned. */
  inherit(earlier: ChoiceNetwork): void {
    this.inputWeights.value.data.set(earlier.inputWeights.value.data);
    this.outputWeights.value.data.set(earlier.outputWeights.value.data);
    this.direct.inherit(earlier.direct);
  }

  /**
   * What an input feature calls for: the output features that it remembers, rare ones counting for more, folded into
   * a unit vector. Those that lead to the same answers lie close together. An unknown one gives zeros.
   */
  vectorOf(feature: Feature): Float32Array {
    const { inputs, wiring: { starts, outputs, counts: { data: counts } } } = this.shape;
    const vector = new Float32Array(VECTOR_LENGTH);
    const input = inputs.find(feature);
    for (let connection = starts[input]; connection < starts[input + 1]; connection++) {
      const output = outputs[connection];
      const strength = counts[2 * connection + 1] / Math.sqrt(1 + counts[2 * output + 1]);
      const random = new Random(output);
      for (let i = 0; i < vector.length; i++) vector[i] += strength * (2 * random.uniform() - 1);
    }
    const length = Math.hypot(...vector) || 1;
    return vector.map((value) => value / length);
  }

  /** One row with a score for each output feature of each question. */
  #throughHidden(tape: Tape, questions: readonly Encoded[]): Tensor {
    const inputs = questions.map(({ inputs }) => rowsOf(this.shape.inputs, inputs));
    const outputs = questions.map(({ outputs }) => rowsOf(this.shape.outputs, outputs));
    const hidden = tapped(tape, this.#tap, relu(tape, poolRows(tape, this.inputWeights, inputs)));
    return dotPicked(tape, dropout(tape, hidden, HIDDEN_DROPOUT), this.outputWeights, outputs);
  }
}

function rowsOf({ rowOf }: FeatureSet, features: ArrayLike<number>): number[] {
  const rows: number[] = [];
  for (let i = 0; i < features.length; i++) rows.push(rowOf[features[i]]);
  return rows;
}
