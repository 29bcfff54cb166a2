// Brackets and quotation marks, which go in pairs.
import type { PlainToken } from "./tokens.ts";

const OPENING = "([{<（［｛【「『";
const CLOSING = ")]}>）］｝】」』";
/** Which of these opens and which closes differs from language to language. */
const QUOTES = "\"'“”„‘’‚«»‹›「」『』";
const MARKS = OPENING + CLOSING + QUOTES;

/** The brackets and quotation marks among some tokens, with an empty text for any other token. */
export function marksOf(tokens: readonly PlainToken[]): string[] {
  let isQuoting = false;
  return tokens.map(({ key, joinsLeft, joinsRight }, at) => {
    const mark = key.length <= 3 ? key.trim() : "";
    if (mark.length !== 1 || !MARKS.includes(mark)) return "";
    // An apostrophe joins an ending to a number or a placeholder, as in 3'ten.
    const joinsEnding = joinsLeft && joinsRight && !["word", "symbol"].includes(tokens[at - 1]?.kind);
    if (mark === "'" && joinsEnding && !isQuoting) return "";
    if (mark === "'" || mark === "‘") isQuoting = !isQuoting;
    return mark;
  });
}

/** The same, without the apostrophes that close nothing, such as that of a plural's genitive. */
export function sureMarksOf(tokens: readonly PlainToken[]): string[] {
  const marks = marksOf(tokens);
  if (!marks.includes("'")) return marks;
  const paired = new Set(pairsOf(marks).flat());
  return marks.map((mark, at) => mark === "'" && !paired.has(at) && tokens[at].joinsLeft ? "" : mark);
}

/** The places of the marks that open and close each other, the innermost first. */
export function pairsOf(marks: readonly string[]): [open: number, close: number][] {
  const pairs: [number, number][] = [];
  const opened: number[] = [];
  marks.forEach((mark, at) => {
    if (!mark) return;
    const depth = opened.findLastIndex((open) => closes(marks[open], mark));
    if (depth >= 0) pairs.push([opened.splice(depth)[0], at]);
    else if (!CLOSING.includes(mark)) opened.push(at);
  });
  return pairs;
}

/** The marks that have no partner, with all quotation marks alike, and brackets of full width as narrow ones. */
export function unpaired(marks: readonly string[]): string {
  if (!marks.some(Boolean)) return "";
  const paired = new Set(pairsOf(marks).flat());
  return marks.filter((mark, at) => mark && !paired.has(at))
    .map((mark) => QUOTES.includes(mark) ? '"' : mark.normalize("NFKC")).join("");
}

function closes(open: string, close: string): boolean {
  if (OPENING.includes(open)) return CLOSING[OPENING.indexOf(open)] === close;
  return ["''", '""', "“”", "„“", "„”", "””", "‘'", "‚‘", "‚'", "«»", "»«", "»»", "‹›", "›‹"].includes(
    open + close,
  );
}
