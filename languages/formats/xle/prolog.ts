// The Prolog terms of which an XLE export is made.
import { InputError, type Place } from "../../../text/input_error.ts";
import { quoted } from "../sentence.ts";

/** `name(args)`, or a bare atom, number or variable. A list has the name `[]`. */
export interface Term {
  name: string;
  args: Term[];
  line: number;
}

/** The deepest nesting of terms. Contexts of choices nest, but by tens of levels. */
const MAX_NESTING = 500;

/** Reads one term and the full stop after it. Like XLE itself, it allows a comma at the end of a list. */
export function parseProlog(text: string, { file, line = 1 }: Place): Term {
  const blank = /[^\S\n]+|%.*|\n/y;
  // An atom may go over many lines, and each escape in it takes stack. No line within the limit has more than these.
  const atom = /'[^'\\]*(?:(?:\\[^]|'')[^'\\]*){0,500000}'|[^\s()[\],'%]+/y;
  let at = 0;
  const match = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    at += found?.length ?? 0;
    if (found?.includes("\n")) line += found.split("\n").length - 1;
    return found;
  };
  const accept = (mark: string): boolean => {
    while (match(blank));
    if (text[at] !== mark) return false;
    at++;
    return true;
  };
  const fail = (expected: string) => {
    const found = at < text.length ? quoted(text.slice(at, at + 41).split("\n")[0]) : "the end of the file";
    return new InputError(`expected ${expected}, found ${found}`, { file, line });
  };
  const readTerms = (close: string, depth: number): Term[] => {
    const terms: Term[] = [];
    while (!accept(close)) {
      terms.push(readTerm(depth + 1));
      if (!accept(",") && text[at] !== close) throw fail(`"," or "${close}"`);
    }
    return terms;
  };
  const readTerm = (depth: number): Term => {
    if (depth > MAX_NESTING) {
      throw new InputError(`terms are nested deeper than the limit of ${MAX_NESTING}`, { file, line });
    }
    if (accept("[")) return { name: "[]", line, args: readTerms("]", depth) };
    const name = match(atom);
    if (name === undefined) throw fail("a Prolog term");
    return { name: unquote(name), line, args: accept("(") ? readTerms(")", depth) : [] };
  };
  const term = readTerm(0);
  accept(".");
  while (match(blank));
  if (at < text.length) throw fail("the end of the f-structure");
  return term;
}

function unquote(atom: string): string {
  return atom.startsWith("'") ? atom.slice(1, -1).replace(/\\([^])|'(')/g, "$1$2") : atom;
}
