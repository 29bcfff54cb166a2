// A sentence's words in the text that they were cut from, which has the punctuation that they lack.
import { joinWords } from "../text/segments.ts";
import type { Binding, Offsets, Span, TypedText } from "./frame.ts";

const PAUSE = /[\p{Term}…—–()\n]|\s-\s/u;

/** The text of words that came without one. */
export function asTyped(words: readonly string[]): TypedText {
  const text = joinWords(words);
  let end = 0;
  const tokens = words.map((word) => {
    const start = text.indexOf(word, end);
    return { word, start, end: end = start + word.length };
  });
  return { text, tokens };
}

/** What stands between a word and the one before it. */
export function gapBefore({ text, tokens }: TypedText, at: number): string {
  return text.slice(tokens[at - 1]?.end ?? 0, tokens[at]?.start);
}

/** The words that start a clause, apart from the first. */
export function clauseStarts(words: readonly string[], typed?: TypedText): number[] {
  const starts: number[] = [];
  for (let at = 1; at < words.length; at++) {
    const before = (typed ? gapBefore(typed, at) : "") + (words[at - 1].length === 1 ? words[at - 1] : "");
    if (before !== " " && PAUSE.test(before)) starts.push(at);
  }
  return starts;
}

/** Where a filler that has words stands in the text. */
export function offsetsOf(
  { span, offsets }: Pick<Binding, "span" | "offsets">,
  { tokens }: Pick<TypedText, "tokens">,
): Offsets {
  return offsets ?? [tokens[span!.start].start, tokens[span!.end - 1].end];
}

/** The words that a part of the text touches, if any, with its `offsets` unless they are just those of the words. */
export function placeOf(
  [from, to]: Offsets,
  { tokens }: Pick<TypedText, "tokens">,
): { span: Span; offsets?: Offsets } | undefined {
  const first = tokens.findIndex(({ end }) => end > from);
  const last = tokens.findLastIndex(({ start }) => start < to);
  if (first < 0 || last < first) return;
  const isExact = tokens[first].start === from && tokens[last].end === to;
  return { span: { start: first, end: last + 1 }, ...!isExact && { offsets: [from, to] } };
}
