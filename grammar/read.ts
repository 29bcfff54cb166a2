// From a text in the notation to a grammar or a structure.
import { dirname, join } from "npm:pathe@2.0.3";
import { InputError, type Place } from "../text/input_error.ts";
import { cleanText } from "../text/lines.ts";
import { type Structure, structureOf } from "./features/structure.ts";
import { featuresOf, Graph, Kind, structureTerm, Term } from "./features/term.ts";
import { entryRule, type Grammar, IndexedGrammar } from "./grammar.ts";
import type { Declarations } from "./notation/directives.ts";
import { readCategory, readStatements, type WrittenCategory, type WrittenRule } from "./notation/rules.ts";
import { Scanner } from "./notation/scanner.ts";
import type { Entry } from "./rule.ts";

/** How to read a grammar. */
export interface GrammarOptions {
  /** What messages call the text. `% include` looks beside this path. */
  file?: string;
  /** Lexical entries besides those in the text. */
  entries?: Iterable<Entry>;
  /** Entries for a word that the grammar lacks, such as a name or a number. */
  guess?: (word: string) => Entry[];
  /** Gives the text of an included file. Without it `mod.ts` reads the file, and `core.ts` refuses to include. */
  include?: (path: string) => string;
}

const MOST_FILES = 1000;

/**
 * Reads a grammar in NLTK's `.fcfg` or `.cfg` notation. Throws an `InputError` with the line and column.
 *
 * @example
 * ```ts
 * import { parse, readGrammar } from "../core.ts";
 *
 * const grammar = readGrammar("S -> S S | 'a'");
 * console.log(Number(parse(grammar, ["a", "a", "a"]).count()));
 * // 2
 * ```
 */
export function readGrammar(text: string, options: GrammarOptions = {}): Grammar {
  const { entries = [], guess, include = refuseInclude } = options;
  const declarations: Declarations = { guess: [], overrule: [], contextual: [], respell: [] };
  const rules: WrittenRule[] = [];
  const files = new Set([join(options.file ?? "")]);
  let start: WrittenCategory | undefined;

  function read(text: string, file: string | undefined, isIncluded: boolean): void {
    // A .cfg file has no features, unless a bracket before any quote or comment shows that it is misnamed.
    const plain = /\.p?cfg$/i.test(file ?? "") && !/^[^#'"\n]*\[(?![\d.])/m.test(text);
    for (const statement of readStatements(new Scanner(cleanText(text), file), plain)) {
      if ("rule" in statement) rules.push(statement.rule);
      else if ("guess" in statement) declarations.guess.push(statement.guess);
      else if ("overrule" in statement) declarations.overrule.push(statement.overrule);
      else if ("contextual" in statement) declarations.contextual.push(statement.contextual);
      else if ("respell" in statement) declarations.respell.push(statement.respell);
      else if ("include" in statement) {
        readOnce(join(dirname(file ?? ""), statement.include), statement.place);
      } else if (!isIncluded || !start) start = statement.start;
    }
  }

  function readOnce(path: string, place: Place): void {
    if (files.has(path)) return;
    if (files.add(path).size > MOST_FILES) {
      throw new InputError(`more than ${MOST_FILES} files are included`, place);
    }
    let text: string;
    try {
      text = include(path);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`cannot include ${error.message}`, place) : error;
    }
    read(text, path, true);
  }

  read(text, options.file, false);
  for (const entry of entries) rules.push(entryRule(entry));
  if (rules.length === 0) throw new InputError("the grammar has no rules", { file: options.file });
  const [{ mother, graph, place }] = rules;
  start ??= {
    name: mother,
    graph: new Graph([withoutFreeFormulas(graph, graph.roots[0])], graph.shared),
    place,
  };
  return new IndexedGrammar(rules, start, declarations, guess);
}

/**
 * A formula's free variable is its own in each use of a rule, so no sentence could match a start category that has one.
 */
function withoutFreeFormulas(graph: Graph, category: Term): Term {
  if (category.kind !== Kind.Structure) return category;
  const isFree = (hole: Term) => !/^[?@]/.test(String(graph.resolve(hole).label));
  const kept = featuresOf(category).filter(([, { kind, parts }]) =>
    kind !== Kind.Formula || !parts.some(isFree)
  );
  return structureTerm(kept.map(([key, value]) => [key, withoutFreeFormulas(graph, value)]));
}

function refuseInclude(file: string): never {
  throw new InputError("files are not read here; give its text through the option `include`", { file });
}

/** Reads one category or structure in the notation, such as `S[NUM=sg]`. `place` is where the text starts. */
export function readStructure(text: string, place: Place = {}): Structure {
  const scanner = new Scanner(cleanText(text), place.file, place.line);
  scanner.skip(true);
  const { graph } = readCategory(scanner);
  scanner.skip(true);
  if (scanner.next !== "") scanner.expected("the end of the structure");
  return structureOf(graph);
}
