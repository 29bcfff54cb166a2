// Text as the readers take it: in NFC, without a BOM, in numbered lines.
import { InputError } from "./input_error.ts";

/** One line of text and its number, from 1. */
export interface Line {
  text: string;
  line: number;
}

/** Gives text the one form that readers expect: no BOM, `\n` for line ends, composed accents. */
export function cleanText(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n").normalize("NFC");
}

/** The most characters in a line of pairs or structures. Regular expressions run out of stack on some millions. */
const LONGEST_LINE = 1_000_000;

/** Throws an `InputError` that names the first line which is longer than the limit. `what` is what it is called. */
export function checkLengths(lines: readonly Line[], file: string | undefined, what = "line"): void {
  const long = lines.find(({ text }) => text.length > LONGEST_LINE);
  if (!long) return;
  const reason = `the ${what} has ${long.text.length} characters, and the limit is ${LONGEST_LINE}`;
  throw new InputError(reason, { file, line: long.line });
}

/** The numbered lines of a text, blank ones too. */
export function splitLines(text: string): Line[] {
  const lines = cleanText(text).split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines.map((text, i) => ({ text, line: i + 1 }));
}
