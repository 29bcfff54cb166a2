// The last layers of a choice network: the scores of the output features on offer, and of the options that have them.
import { argmax, softmax } from "../layers/softmax.ts";
import type { LookupTable } from "../parameters.ts";
import type { Tape, Tensor } from "../tape.ts";
import { NEGLIGIBLE } from "./direct.ts";
import type { Encoded } from "./question.ts";

/** For each group, its options' scores. The scores of the question's output features lie from `start` on. */
export function scoreOptions(
  { members, optionEnds, groupEnds }: Encoded,
  scores: Float32Array,
  start: number,
): Float32Array[] {
  const groups: Float32Array[] = [];
  for (let option = 0, at = 0; groups.length < groupEnds.length;) {
    const sums = new Float32Array(groupEnds[groups.length] - option);
    for (let i = 0; i < sums.length; i++, option++) {
      for (; at < optionEnds[option]; at++) sums[i] += scores[start + members[at]];
    }
    groups.push(sums);
  }
  return groups;
}

/** How a network did on some training questions. */
export interface Outcome {
  /** The cross-entropy of each group's right option, summed. */
  loss: number;
  /** The numbers of the questions in which some group's best option was not the right one. */
  wrong: Set<number>;
}

/** Compares the options' scores with the right answers. Adds the loss's gradient to the output features' `scores`. */
export function optionLoss(tape: Tape, scores: Tensor, questions: readonly Encoded[]): Outcome {
  const wrong = new Set<number>();
  let loss = 0;
  let start = 0;
  for (const [number, question] of questions.entries()) {
    const { members, optionEnds, groupEnds, answers } = question;
    scoreOptions(question, scores.value.data, start).forEach((options, group) => {
      const first = group > 0 ? groupEnds[group - 1] : 0;
      if (first + argmax(options) !== answers[group]) wrong.add(number);
      if (answers[group] < 0) return;
      loss -= options[answers[group] - first];
      loss += softmax(options, options);
      options[answers[group] - first] -= 1;
      let at = first > 0 ? optionEnds[first - 1] : 0;
      for (let i = 0; tape.learning && i < options.length; i++) {
        for (; at < optionEnds[first + i]; at++) scores.gradient.data[start + members[at]] += options[i];
      }
    });
    start += question.outputs.length;
  }
  return { loss, wrong };
}

/** In one row, the dot products of each row of `input` with the rows of `table` picked for it; 0 for -1. */
export function dotPicked(tape: Tape, input: Tensor, table: LookupTable, picks: readonly number[][]): Tensor {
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
