// A position in a grammar's text, with its rules for white space and its error messages.
import { InputError, type Place } from "../text/input_error.ts";

const SPACE = /(?:[^\S\n]|\\[^\S\n]*(?:\n|$)|#.*)*/y;
const SPACE_AND_LINES = /(?:\s|\\[^\S\n]*\n|#.*)*/y;

export class Scanner {
  at = 0;
  #countedTo = 0;
  #line: number;

  constructor(readonly text: string, readonly file?: string, private readonly firstLine = 1) {
    this.#line = firstLine;
  }

  /** The next character, or "" at the end. */
  get next(): string {
    return this.text.charAt(this.at);
  }

  /** Passes spaces, a comment and continued lines; with `lines`, any line ends too. */
  skip(lines = false): void {
    const code = this.text.charCodeAt(this.at);
    const isPlain = code > 35 && code < 127 && code !== 92;
    if (!isPlain) this.match(lines ? SPACE_AND_LINES : SPACE);
  }

  /** Passes `literal` if it comes next. */
  take(literal: string): boolean {
    if (!this.text.startsWith(literal, this.at)) return false;
    this.at += literal.length;
    return true;
  }

  /** Whether a sticky pattern matches here. */
  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  /** Passes and returns what a sticky pattern matches here. */
  match(pattern: RegExp): string | undefined {
    return this.sees(pattern) ? this.text.slice(this.at, this.at = pattern.lastIndex) : undefined;
  }

  place(at = this.at): Place {
    if (at < this.#countedTo) [this.#countedTo, this.#line] = [0, this.firstLine];
    for (; this.#countedTo < at; this.#countedTo++) if (this.text[this.#countedTo] === "\n") this.#line++;
    const column = at === 0 ? 1 : at - this.text.lastIndexOf("\n", at - 1);
    return { file: this.file, line: this.#line, column };
  }

  fail(reason: string, at = this.at): never {
    throw new InputError(reason, this.place(at));
  }

  expected(what: string): never {
    const found = /^(?:[\p{L}\p{N}_]+|->|.)/u.exec(this.text.slice(this.at, this.at + 30))?.[0];
    const hint = /[‘’“”„]/.test(found ?? "") ? "; words go in straight quotes, ' or \"" : "";
    const shown = !found
      ? "the end of the line"
      : /\p{C}/u.test(found)
      ? `the character U+${hex(found)}`
      : `"${found}"`;
    return this.fail(`expected ${what}, found ${shown}${hint}`);
  }
}

function hex(character: string): string {
  return character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
}

/** Joins the lines of a quoted text or formula that was continued with a backslash. */
export function joinLines(text: string): string {
  return text.includes("\n") ? text.split(/\\[^\S\n]*\n/).map(trimAtBreaks).join(" ") : text;
}

function trimAtBreaks(line: string, i: number, lines: string[]): string {
  const start = i > 0 ? line.trimStart() : line;
  return i < lines.length - 1 ? start.trimEnd() : start;
}
