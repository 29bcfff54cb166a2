// Atoms as NLTK writes them: names, whole numbers, and strings with Python's quotes and escapes.
import type { Atom } from "../features/term.ts";
import { joinLines, type Scanner } from "./scanner.ts";

const BARE = /-\d+|[\p{L}\p{N}_][\p{L}\p{M}\p{N}_]*(?:-[\p{L}\p{M}\p{N}_]+)*/uy;
const OPEN_QUOTE = /[uU]?[rR]?(?:'''|"""|'|")/y;
const CONSTANTS = new Map<string, Atom>([["True", true], ["False", false], ["None", null]]);
const ESCAPE =
  /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[0-7]{1,3}|[abfnrtv\\'"])/g;
const CONTROLS = "\x07\b\t\n\v\f\r";

/** Reads an atom, if one comes next. */
export function readAtom(scanner: Scanner): Atom | undefined {
  const opening = scanner.match(OPEN_QUOTE);
  if (opening) return readString(scanner, opening);
  const bare = scanner.match(BARE);
  if (bare === undefined) return undefined;
  // Adding 0 turns -0 into 0.
  if (/^-?\d+$/.test(bare)) return Number.isSafeInteger(+bare) ? +bare + 0 : bare;
  return CONSTANTS.has(bare) ? CONSTANTS.get(bare) : bare;
}

function readString(scanner: Scanner, opening: string): string {
  const quote = opening.replace(/^\w+/, "");
  const start = scanner.at;
  while (!scanner.take(quote)) {
    if (scanner.next === "" || scanner.next === "\n") scanner.fail("this quote is never closed", start - 1);
    scanner.at += scanner.next === "\\" ? 2 : 1;
  }
  const text = joinLines(scanner.text.slice(start, scanner.at - quote.length));
  return /r/i.test(opening) ? text : text.replace(ESCAPE, unescape);
}

function unescape(_: string, code: string): string {
  if (/^[xuU]/.test(code)) return String.fromCodePoint(parseInt(code.slice(1), 16));
  if (/^\d/.test(code)) return String.fromCodePoint(parseInt(code, 8));
  return CONTROLS["abtnvfr".indexOf(code)] ?? code;
}
