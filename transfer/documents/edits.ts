// A document is never written out afresh. Stretches of its text are replaced, so that all else stays as it was.
// @ts-types="npm:@types/d3-array@3.2.2"
import { bisectRight } from "npm:d3-array@3.2.5";

/** What takes the place of the text between two offsets. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** An edit that only adds. */
export function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

/** A text, or the stretch of it from `from` to `to`, with edits that do not overlap. Those at one place keep their order. */
export function edited(text: string, edits: readonly Edit[], from = 0, to = text.length): string {
  let [result, reached] = ["", from];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(reached, edit.start) + edit.text;
    reached = edit.end;
  }
  return result + text.slice(reached, to);
}

/** Gives the line of an offset, from 1. */
export function lineFinder(text: string): (offset: number) => number {
  const starts = Array.from(text.matchAll(/\r\n?|\n/g), ({ 0: end, index }) => index + end.length);
  return (offset) => 1 + bisectRight(starts, offset);
}

/** The line end that a text uses. */
export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

/** The line end and indentation before an offset, or nothing if something else starts its line. */
export function breakBefore(text: string, offset: number): string {
  let start = offset;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  const end = /(?:\r\n?|\n)$/.exec(text.slice(Math.max(0, start - 2), start))?.[0];
  return end ? end + text.slice(start, offset) : "";
}
