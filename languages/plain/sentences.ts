// Where a line of text falls into sentences.
import { isCapitalised, isUnspaced, type PlainToken } from "./tokens.ts";

/** A longer sentence is translated in parts, since the search takes more than linear time. */
const MOST_TOKENS = 60;

/** The sentences of a scanned line, and the parts of any that is too long. */
export function sentencesOf(tokens: readonly PlainToken[]): PlainToken[][] {
  const sentences: PlainToken[][] = [];
  for (let start = 0, end = 0; start < tokens.length; start = end) {
    let afterMark = 0;
    for (end = start + 1; end < tokens.length && !startsSentence(tokens, end); end++) {
      if (tokens[end - 1].kind === "symbol" && !tokens[end - 1].joinsRight && !tokens[end].joinsLeft) {
        afterMark = end;
      }
      if (end - start < MOST_TOKENS) continue;
      if (afterMark > start + MOST_TOKENS / 4) end = afterMark;
      break;
    }
    sentences.push(tokens.slice(start, end));
  }
  return sentences;
}

/** Scanned tokens as text again, with single spaces. */
export function textOf(tokens: readonly PlainToken[]): string {
  return tokens.map(({ text, joinsLeft }, at) =>
    at === 0 || joinsLeft || tokens[at - 1].joinsRight ? text : ` ${text}`
  ).join("");
}

function startsSentence(tokens: readonly PlainToken[], at: number): boolean {
  const [word, mark, next] = [tokens[at - 2], tokens[at - 1], tokens[at]];
  if (!word || next.kind === "symbol" && next.joinsLeft) return false;
  if (/^[。！？।؟]$/.test(mark.text)) return true;
  if (!/^\s?[.!?]$/.test(mark.text) || mark.joinsRight) return false;
  // A full stop after a number, a letter or a short word with a capital may well mark an abbreviation.
  if (mark.text === "." && /^(\p{Nd}{1,2}|\p{L}|\p{Lu}\p{Ll}{1,3})$/u.test(word.text)) return false;
  return isCapitalised(next.text) || isUnspaced(next.text) || /^[\p{Lo}¿¡]/u.test(next.text);
}
