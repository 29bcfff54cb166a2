// How brackets and quotation marks limit the order in which a sentence is translated.
import { marksOf, pairsOf } from "../../../languages/plain/brackets.ts";
import type { Read } from "./reading.ts";

/** What stands in brackets or quotation marks is translated in one go, once the words that it waits for are. */
export interface Enclosed {
  open: number;
  close: number;
  waitsFor: number[];
}

/** The enclosed stretches of a sentence, given the places of its walls and of the placeholders that keep their order. */
export function enclosedIn(sentence: readonly Read[], walls: number[], positional: number[]): Enclosed[] {
  return pairsOf(marksOf(sentence.map(({ token }) => token))).map(([open, close]) => {
    const has = (places: number[]) => places.some((place) => place > open && place <= close);
    const earlier = has(walls) ? [...sentence.keys()] : has(positional) ? positional : [];
    return { open, close, waitsFor: earlier.filter((place) => place < open) };
  });
}

/** Whether the words from `start` up to `end` may be translated next, after those that are `covered`. */
export function respectsBrackets(
  enclosed: readonly Enclosed[],
  covered: readonly boolean[],
  start: number,
  end: number,
): boolean {
  for (const { open, close, waitsFor } of enclosed) {
    if (covered[close]) continue;
    if (covered[open]) {
      if (start < open || start > close || (end > close && covered.indexOf(false, open) < start)) {
        return false;
      }
    } else if (start <= close && end > open) {
      if (start > open || waitsFor.some((place) => place < start && !covered[place])) return false;
    }
  }
  return true;
}
