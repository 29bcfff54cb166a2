// From a sentence's tags to its frame.
import type { Tagging } from "../../nets/layers/crf.ts";
import { NOWHERE } from "../../nets/layers/pointer.ts";
import { pickRows } from "../../nets/layers/rows.ts";
import { argmax } from "../../nets/layers/softmax.ts";
import type { Tape } from "../../nets/tape.ts";
import { ACTION, type Frame } from "../frame.ts";
import type { Inventory } from "./inventory.ts";
import { AND, type Filler, toFrame } from "./layout.ts";
import type { Nesting } from "./nesting.ts";
import type { Reading } from "./network.ts";
import { taggedSpans, tagOf } from "./tags.ts";

/** What is asked of the model. */
export interface Binder {
  inventory: Inventory;
  nesting?: Nesting;
  /** That on which the sentence was read. */
  tape: Tape;
  /** The filler that some words stand for in a role. */
  fillerOf(role: string, words: readonly string[]): string;
}

/** The fillers that the tags mark, each in its frame and with its confidence. */
export function boundRoles(
  words: readonly string[],
  { states, tags, probabilities }: Pick<Reading, "states"> & Tagging,
  { inventory, nesting, tape, fillerOf }: Binder,
): Frame {
  const { roles, hasOneAction } = inventory;
  const spans = taggedSpans(tags);
  const chanceOf = (span: typeof spans[number], role = span.role) => {
    let least = 1;
    for (let at = span.start; at < span.end; at++) {
      least = Math.min(least, probabilities.data[at * probabilities.columns + tagOf(role, at, span)]);
    }
    return least;
  };
  // Of several Actions where the corpus always has one, the surest stays, and the others take their next best roles.
  const actions = hasOneAction ? spans.filter(({ role }) => roles[role] === ACTION) : [];
  for (const span of actions.sort((a, b) => chanceOf(b) - chanceOf(a)).slice(1)) {
    span.role = argmax(
      Float32Array.from(roles, (name, role) => name === ACTION ? -1 : chanceOf(span, role)),
    );
  }
  if (!nesting) {
    const frame: Frame = [];
    for (const span of spans) {
      const { start, end } = span;
      for (const role of roles[span.role].split(AND)) {
        const filler = fillerOf(role, words.slice(start, end));
        frame.push({ role, filler, confidence: chanceOf(span), span: { start, end } });
      }
    }
    return frame;
  }
  const fillers = spans.map(({ start, end, role }): Filler => (
    { start, end, role: roles[role], follows: "", marker: "", head: NOWHERE, borrowed: [] }
  ));
  const attachments = nesting.complete(
    tape,
    pickRows(tape, states, fillers.map(({ start }) => start)),
    fillers,
  );
  return toFrame(fillers, (index, role) => {
    const { start, end } = fillers[index];
    return {
      filler: fillerOf(role, words.slice(start, end)),
      confidence: chanceOf(spans[index]) * attachments[index],
    };
  });
}
