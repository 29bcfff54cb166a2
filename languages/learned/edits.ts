// How one spelling turns into another: by changing what comes before and after the longest part that they share.
import { append } from "../../grammar/collections.ts";

/** What is cut from a word's start and added there, and then the same for its end, with line breaks between. */
export type Edit = string;

/** The edit that changes nothing. */
export const NO_EDIT: Edit = "\n\n\n";

/** Longer words are not searched for a shared part, which takes time in the square of their length. */
const LONGEST_SEARCHED = 60;

/** The edit that turns `from` into `to`. */
export function editBetween(from: string, to: string): Edit {
  if (from === to) return NO_EDIT;
  const [a, b] = [[...from], [...to]];
  let [length, inFrom, inTo] = [0, 0, 0];
  for (let i = 0; i < Math.min(a.length - length, LONGEST_SEARCHED); i++) {
    for (let j = 0; j < Math.min(b.length - length, LONGEST_SEARCHED); j++) {
      let run = 0;
      while (i + run < a.length && a[i + run] === b[j + run]) run++;
      if (run > length) [length, inFrom, inTo] = [run, i, j];
    }
  }
  return [a.slice(0, inFrom), b.slice(0, inTo), a.slice(inFrom + length), b.slice(inTo + length)]
    .map((letters) => letters.join("")).join("\n");
}

/** Finds the edits of a list that fit a word. */
export class EditIndex {
  readonly #byEnding = new Map<string, { edit: number; cut: string; start: string; end: string }[]>();

  /** Takes edits with their numbers. */
  constructor(edits: Iterable<readonly [number, Edit]>) {
    for (const [edit, text] of edits) {
      const [cut, start, ending, end] = text.split("\n");
      append(this.#byEnding, ending, { edit, cut, start, end });
    }
  }

  /** Calls `found` with the number and the result of each edit that fits, and leaves some of the word. */
  forEach(word: string, found: (edit: number, result: string) => void): void {
    for (let kept = word.length; kept > Math.max(0, word.length - LONGEST_SEARCHED); kept--) {
      for (const { edit, cut, start, end } of this.#byEnding.get(word.slice(kept)) ?? []) {
        if (cut.length < kept && word.startsWith(cut)) {
          found(edit, start + word.slice(cut.length, kept) + end);
        }
      }
    }
  }
}
