// A network that answers multiple-choice questions. An option's score is the sum of its traits' scores, and a
// trait is scored along two paths: directly from each cue, and through a hidden layer that mixes the cues.
import { add, dropout, relu } from "../layers/elementwise.ts";
import { poolRows } from "../layers/rows.ts";
import { softmax } from "../layers/softmax.ts";
import { type LookupTable, Parameters, uniform } from "../parameters.ts";
import { Random } from "../random.ts";
import type { StoredModel } from "../stored_model.ts";
import type { Tape, Tensor } from "../tape.ts";
import { DirectConnections, NEGLIGIBLE, type Regard } from "./direct.ts";
import { HiddenPass } from "./hidden_pass.ts";
import { encode, type Encoded, isSettled, type Question } from "./question.ts";
import type { SymbolId } from "./symbol.ts";
import type { Symbols } from "./symbols.ts";
import type { Wiring } from "./wiring.ts";

const HIDDEN_DROPOUT = 0.3;
const CERTAIN = Float32Array.of(1);
const VECTOR_LENGTH = 32;
/** New weights into and out of the hidden layer are drawn within these bounds. */
const CUE_BOUND = 0.1;
const TRAIT_BOUND = 0.05;

/** What a choice network is built from, besides its weights. */
export interface Layout {
  name: string;
  cues: Symbols;
  traits: Symbols;
  wiring: Wiring;
  hidden: number;
}

/** Gives each option of a question a probability. */
export class ChoiceNetwork {
  readonly parameters: Parameters;
  /** From each frequent cue to the hidden units. */
  readonly inputs: LookupTable;
  /** From the hidden units to each frequent trait. */
  readonly outputs: LookupTable;
  readonly direct: DirectConnections;
  readonly #hiddenPass: HiddenPass;

  /** Draws the weights from a generator, or reads them from a stored model. */
  constructor(readonly layout: Layout, source: Random | StoredModel) {
    const { name, cues, traits, wiring, hidden } = layout;
    this.parameters = new Parameters(source);
    this.inputs = this.parameters.table(`${name}.inputs`, cues.rows, hidden, uniform(CUE_BOUND));
    this.outputs = this.parameters.table(`${name}.outputs`, traits.rows, hidden, uniform(TRAIT_BOUND));
    this.direct = new DirectConnections(this.parameters, `${name}.direct`, wiring, cues, traits);
    this.#hiddenPass = new HiddenPass(cues, this.inputs.value, traits, this.outputs.value);
    if (source instanceof Random) this.direct.trustChiefs();
  }

  /** Takes over what a network with fewer symbols has learned. */
  inherit(earlier: ChoiceNetwork): void {
    this.inputs.value.data.set(earlier.inputs.value.data);
    this.outputs.value.data.set(earlier.outputs.value.data);
    this.direct.inherit(earlier.direct);
  }

  /** For each group, the probabilities of its options. Symbols that training never showed are passed over. */
  answer(question: Question): Float32Array[] {
    if (isSettled(question)) return question.groups.map(() => CERTAIN);
    const encoded = encode(question, this.layout.cues.find, this.layout.traits.find);
    const scores = this.#hiddenPass.score(encoded);
    this.direct.addStrengths(encoded, scores);
    const groups = scoreOptions(encoded, scores, 0);
    for (const group of groups) softmax(group, group);
    return groups;
  }

  /**
   * What a cue calls for: the traits that it remembers, rare ones counting for more, folded into a unit vector.
   * Cues that lead to the same answers lie close together. An unknown cue gives zeros.
   */
  vectorOf(id: SymbolId): Float32Array {
    const { cues, wiring: { starts, traits, counts: { data: counts } } } = this.layout;
    const vector = new Float32Array(VECTOR_LENGTH);
    const cue = cues.find(id);
    for (let connection = starts[cue]; connection < starts[cue + 1]; connection++) {
      const trait = traits[connection];
      const strength = counts[2 * connection + 1] / Math.sqrt(1 + counts[2 * trait + 1]);
      const random = new Random(trait);
      for (let i = 0; i < vector.length; i++) vector[i] += strength * (2 * random.uniform() - 1);
    }
    const length = Math.hypot(...vector) || 1;
    return vector.map((value) => value / length);
  }

  /** The summed cross-entropy of training questions, whose gradient the tape can then pass back. */
  loss(tape: Tape, questions: readonly Encoded[], regard: Regard): number {
    const { value, gradient } = this.#scoreTraits(tape, questions, regard);
    let loss = 0;
    let start = 0;
    for (const question of questions) {
      const { members, optionEnds, groupEnds, answers } = question;
      scoreOptions(question, value.data, start).forEach((options, group) => {
        if (answers[group] < 0) return;
        const first = group > 0 ? groupEnds[group - 1] : 0;
        loss -= options[answers[group] - first];
        loss += softmax(options, options);
        options[answers[group] - first] -= 1;
        let at = first > 0 ? optionEnds[first - 1] : 0;
        for (let i = 0; tape.learning && i < options.length; i++) {
          for (; at < optionEnds[first + i]; at++) gradient.data[start + members[at]] += options[i];
        }
      });
      start += question.traits.length;
    }
    return loss;
  }

  /** One row with a score for each trait of each question. */
  #scoreTraits(tape: Tape, questions: readonly Encoded[], regard: Regard): Tensor {
    if (regard === "new") {
      const mixed = this.#throughHidden(tape, questions);
      return add(tape, mixed, this.direct.forward(tape, questions, mixed.value.columns, regard));
    }
    const width = questions.reduce((sum, { traits }) => sum + traits.length, 0);
    const scores = this.direct.forward(tape, questions, width, regard);
    let at = 0;
    for (const question of questions) {
      // The hidden layer learns no exceptions.
      const mixed = this.#hiddenPass.score(question);
      for (let i = 0; i < question.traits.length; i++) scores.value.data[at++] += mixed[i];
    }
    return scores;
  }

  #throughHidden(tape: Tape, questions: readonly Encoded[]): Tensor {
    const { cues, traits } = this.layout;
    const cueRows = questions.map((question) => rowsOf(cues, question.cues));
    const hidden = dropout(tape, relu(tape, poolRows(tape, this.inputs, cueRows)), HIDDEN_DROPOUT);
    return dotPicked(tape, hidden, this.outputs, questions.map((each) => rowsOf(traits, each.traits)));
  }
}

function rowsOf({ rowOf }: Symbols, symbols: ArrayLike<number>): number[] {
  const rows: number[] = [];
  for (let i = 0; i < symbols.length; i++) rows.push(rowOf[symbols[i]]);
  return rows;
}

/** For each group, its options' scores. V8 makes short arrays far faster than it makes views of a long one. */
function scoreOptions(
  { members, optionEnds, groupEnds }: Encoded,
  traitScores: Float32Array,
  start: number,
): Float32Array[] {
  const groups: Float32Array[] = [];
  for (let option = 0, at = 0; groups.length < groupEnds.length;) {
    const scores = new Float32Array(groupEnds[groups.length] - option);
    for (let i = 0; i < scores.length; i++, option++) {
      for (; at < optionEnds[option]; at++) scores[i] += traitScores[start + members[at]];
    }
    groups.push(scores);
  }
  return groups;
}

/** In one row, the dot products of each row of `input` with the rows of `table` picked for it; 0 for -1. */
function dotPicked(tape: Tape, input: Tensor, table: LookupTable, picks: readonly number[][]): Tensor {
  const output = tape.tensor(1, picks.reduce((sum, rows) => sum + rows.length, 0));
  const { columns, data: x } = input.value;
  const weights = table.value.data;
  // Most hidden units are off, and only the others need multiplying.
  const active = picks.map((_, row) => {
    const units: number[] = [];
    for (let unit = 0; unit < columns; unit++) if (x[row * columns + unit] !== 0) units.push(unit);
    return units;
  });
  let place = 0;
  picks.forEach((rows, row) => {
    const units = active[row];
    for (const picked of rows) {
      let sum = 0;
      for (let i = 0; picked >= 0 && i < units.length; i++) {
        sum += x[row * columns + units[i]] * weights[picked * columns + units[i]];
      }
      output.value.data[place++] = sum;
    }
  });
  tape.record(() => {
    const [dx, dWeights] = [input.gradient.data, table.gradient.data];
    let place = 0;
    picks.forEach((rows, row) => {
      for (const picked of rows) {
        const gradient = output.gradient.data[place++];
        if (picked < 0 || Math.abs(gradient) < NEGLIGIBLE) continue;
        table.touch(picked);
        for (const unit of active[row]) {
          dx[row * columns + unit] += gradient * weights[picked * columns + unit];
          dWeights[picked * columns + unit] += gradient * x[row * columns + unit];
        }
      }
    });
  });
  return output;
}
