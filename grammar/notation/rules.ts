// Reads the lines of a grammar: rules with their alternatives, and directives.
import type { Place } from "../../text/input_error.ts";
import { Cell, freeze } from "../features/cell.ts";
import { type Graph, Kind, structureTerm, Term, TYPE } from "../features/term.ts";
import { withinStack, WorkLimitError } from "../limits.ts";
import { CategoryReader } from "./categories.ts";
import {
  type Contextual,
  type Guess,
  readContextual,
  readFeatureNames,
  readPattern,
  readRespelling,
  type Respelling,
} from "./directives.ts";
import { joinLines, type Scanner } from "./scanner.ts";

/** One alternative of a rule, as written. */
export interface WrittenRule {
  mother: string;
  daughters: ({ word: string } | { category: string })[];
  /** The mother's category, then those of the daughters that are not words. */
  graph: Graph;
  cost: number;
  probability?: number;
  place: Place;
}

/** A category on its own, such as the start category. */
export interface WrittenCategory {
  name: string;
  graph: Graph;
  place: Place;
}

/** What a line of a grammar says. */
export type Statement =
  | { rule: WrittenRule }
  | { start: WrittenCategory }
  | { include: string; place: Place }
  | { guess: Guess }
  | { overrule: string[] }
  | { contextual: Contextual }
  | { respell: Respelling };

const WORD = /'(?:[^'\n]|(?<=\\[^\S\n]*)\n)*'|"(?:[^"\n]|(?<=\\[^\S\n]*)\n)*"/y;
const PLAIN_NAME = /[\p{L}\p{N}_/](?:[\p{L}\p{M}\p{N}_/^<>]|-(?!>))*/uy;
const COST = /\d{1,9}(?:\.\d+)?|\.\d+/y;
const PROBABILITY = /\[[\d.]+(?:e-\d+)?\]/y;

/** Reads a grammar. In a `plain` one, as NLTK reads a `.cfg` file, a slash is only a letter of a name. */
export function* readStatements(scanner: Scanner, plain: boolean): Generator<Statement> {
  for (scanner.skip(true); scanner.next !== ""; scanner.skip(true)) {
    yield* locating(scanner, () => scanner.take("%") ? [directive(scanner, plain)] : rules(scanner, plain));
    scanner.skip();
    if (!atLineEnd(scanner)) scanner.expected("the end of the line");
  }
}

/** Reads one category. `name` is empty if it has none. */
export function readCategory(scanner: Scanner, plain = false): WrittenCategory {
  const place = scanner.place();
  return locating(scanner, () => {
    const cell = category(scanner, new CategoryReader(scanner), plain);
    return { name: nameOf(cell) ?? "", graph: freeze([cell]), place };
  });
}

/** Gives a place to the error of a value that is too large. */
function locating<T>(scanner: Scanner, read: () => T): T {
  const start = scanner.at;
  try {
    return withinStack(read);
  } catch (error) {
    if (error instanceof WorkLimitError) {
      scanner.fail("this is too large or too deeply nested to read", start);
    }
    throw error;
  }
}

function atLineEnd({ next }: Scanner): boolean {
  return next === "" || next === "\n";
}

function directive(scanner: Scanner, plain: boolean): Statement {
  scanner.skip();
  const at = scanner.at;
  const name = scanner.match(/\w+/y)?.toLowerCase();
  scanner.skip();
  if (name === "start") {
    const start = readCategory(scanner, plain);
    return start.name ? { start } : scanner.fail("the start category needs a name", at);
  }
  if (name === "guess") return { guess: readGuess(scanner) };
  if (name === "overrule") return { overrule: readFeatureNames(scanner) };
  if (name === "contextual") return { contextual: readContextual(scanner) };
  if (name === "respell") return { respell: readRespelling(scanner) };
  if (name !== "include") {
    scanner.fail(
      "the directives are % start, include, guess, overrule, contextual and respell; a comment starts with #",
      at,
    );
  }
  const place = scanner.place();
  const file = scanner.match(WORD)?.slice(1, -1) ?? scanner.match(/[^#\n]+/y) ??
    scanner.expected("a file name");
  return { include: file.trim(), place };
}

function readGuess(scanner: Scanner): Guess {
  const pattern = readPattern(scanner);
  scanner.skip();
  const at = scanner.at;
  if (!readCategory(scanner).name) scanner.fail("a guessed category needs a name", at);
  const category = scanner.text.slice(at, scanner.at);
  scanner.skip();
  return { pattern, category, cost: readCost(scanner) };
}

function readCost(scanner: Scanner): number {
  return scanner.take("$") ? +(scanner.match(COST) ?? scanner.expected("a cost such as $1.5")) : 0;
}

function readProbability(scanner: Scanner): number | undefined {
  const at = scanner.at;
  const written = scanner.match(PROBABILITY);
  if (!written) return undefined;
  const probability = Number(written.slice(1, -1));
  return probability > 0 && probability <= 1
    ? probability
    : scanner.fail("a probability is above 0 and at most 1", at);
}

function category(scanner: Scanner, reader: CategoryReader, plain: boolean): Cell {
  if (!plain) return reader.category();
  const name = scanner.match(PLAIN_NAME) ?? scanner.expected("a category");
  return new Cell(structureTerm([[TYPE, new Term(Kind.Atom, name)]]));
}

function nameOf(cell: Cell): string | undefined {
  const label = cell.get(TYPE)?.term.label;
  return label === undefined || typeof label === "object" ? undefined : String(label);
}

function rules(scanner: Scanner, plain: boolean): Statement[] {
  const start = scanner.at;
  const place = scanner.place();
  const statements: Statement[] = [];
  /** Where the daughters of the next alternative start. */
  let resume: number | undefined;
  do {
    // Each alternative reads the mother anew, as its daughters may constrain the mother's variables.
    const reader = new CategoryReader(scanner);
    const cells: Cell[] = [];
    const named = () => {
      const at = scanner.at;
      cells.push(category(scanner, reader, plain));
      return nameOf(cells.at(-1)!) ??
        scanner.fail('a category needs a name, with no space before its "["', at);
    };
    scanner.at = start;
    const mother = named();
    scanner.skip();
    if (!scanner.take("->")) scanner.expected('"->"');
    scanner.at = resume ?? scanner.at;
    const daughters = readDaughters(scanner, named);
    const probability = readProbability(scanner);
    const cost = probability === undefined ? readCost(scanner) : Math.log(1 / probability);
    statements.push({ rule: { mother, daughters, graph: freeze(cells), cost, probability, place } });
    // The bar may also open a later line.
    resume = scanner.takeAfterSpace("|", true) ? scanner.at : undefined;
  } while (resume !== undefined);
  return statements;
}

function readDaughters(scanner: Scanner, named: () => string): WrittenRule["daughters"] {
  const daughters: WrittenRule["daughters"] = [];
  for (scanner.skip(); !atLineEnd(scanner) && !"|$".includes(scanner.next); scanner.skip()) {
    if (scanner.sees(PROBABILITY)) break;
    if ("'\"".includes(scanner.next)) {
      const quoted = scanner.match(WORD) ?? scanner.fail("this quote is never closed");
      daughters.push({ word: joinLines(quoted.slice(1, -1)) });
    } else daughters.push({ category: named() });
  }
  return daughters;
}
