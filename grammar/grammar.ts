// A grammar's rules, indexed for parsing and generation.
import { InputError } from "../text/input_error.ts";
import { append } from "./collections.ts";
import { type Declarations, guessedEntries } from "./notation/directives.ts";
import { readCategory, type WrittenCategory, type WrittenRule } from "./notation/rules.ts";
import { Scanner } from "./notation/scanner.ts";
import { type Entry, Nonterminal, type Rule, shortestOf } from "./rule.ts";
import { findWarnings } from "./warnings.ts";

/** A feature grammar, as `readGrammar` and `loadGrammar` return it. */
export interface Grammar {
  /** The name of its start category. */
  readonly start: string;
  /** Its undefined, unreachable and endless categories and mistyped features, each with its file and line. */
  readonly warnings: string[];
  /** Whether any rule has this word. */
  knows(word: string): boolean;
  /** Every word of its rules. */
  words(): Iterable<string>;
}

/** An entry as the rule that it stands for. */
export function entryRule({ category, words, cost = 0 }: Entry): WrittenRule {
  const scanner = new Scanner(category, `the entry ${category}`);
  const { name, graph } = readCategory(scanner);
  scanner.skip(true);
  if (!name || scanner.next !== "") scanner.expected("one category with a name");
  if (!(cost >= 0 && cost < Infinity)) scanner.fail(`a cost is a number of 0 or more, not ${cost}`);
  return { mother: name, daughters: words.map((word) => ({ word })), graph, cost, place: {} };
}

/** What stands behind a `Grammar`. */
export class IndexedGrammar implements Grammar {
  readonly nonterminals = new Map<string, Nonterminal>();
  readonly rules: Rule[] = [];
  readonly emptyRules: Rule[] = [];
  /** For every word, the rules that begin with it. */
  readonly lexicon = new Map<string, Rule[]>();
  /** The mothers of rules in which only empty phrases need stand before the word. */
  readonly afterEmpty = new Map<string, Nonterminal[]>();
  readonly start: string;
  readonly startNonterminal: Nonterminal;
  #words?: readonly string[];

  constructor(
    written: readonly WrittenRule[],
    readonly startCategory: WrittenCategory,
    readonly declarations: Declarations,
    private readonly guess?: (word: string) => Entry[],
  ) {
    this.start = startCategory.name;
    this.startNonterminal = this.#nonterminal(this.start);
    for (const rule of written) this.#add(rule);
    this.#findShortest();
    for (const rule of this.rules) this.#findCorners(rule);
  }

  get warnings(): string[] {
    return findWarnings(this);
  }

  knows(word: string): boolean {
    return this.lexicon.has(word);
  }

  words(): Iterable<string> {
    return this.#words ??= Object.freeze([...this.lexicon.keys()]);
  }

  /** The rules that are guessed for a word. They are not kept. */
  guessed(word: string): Rule[] {
    return [...guessedEntries(this.declarations.guess, word), ...this.guess?.(word) ?? []].flatMap(
      (entry) => {
        const { mother: name, graph, cost, place } = entryRule(entry);
        const mother = this.nonterminals.get(name);
        if (!mother || entry.words.length === 0) return [];
        return [{ id: this.rules.length, mother, daughters: entry.words, graph, cost, place }];
      },
    );
  }

  #nonterminal(name: string): Nonterminal {
    const { nonterminals } = this;
    if (!nonterminals.has(name)) nonterminals.set(name, new Nonterminal(name, nonterminals.size));
    return nonterminals.get(name)!;
  }

  #add({ mother: name, daughters: written, graph, cost, probability, place }: WrittenRule): void {
    const mother = this.#nonterminal(name);
    const daughters = written.map((part) => "word" in part ? part.word : this.#nonterminal(part.category));
    const rule = { id: this.rules.length, mother, daughters, graph, cost, probability, place };
    if (
      mother.rules.length > 0 && (mother.rules[0].probability === undefined) !== (probability === undefined)
    ) {
      throw new InputError(`some rules for ${name} have a probability, so all of them need one`, place);
    }
    this.rules.push(rule);
    mother.rules.push(rule);
    for (const word of daughters) {
      if (typeof word === "string" && !this.knows(word)) this.lexicon.set(word, []);
    }
    const [first] = daughters;
    if (first === undefined) this.emptyRules.push(rule);
    else if (typeof first === "string") append(this.lexicon, first, rule);
    else first.begins.push(rule);
  }

  #findShortest(): void {
    const usedIn = new Map<Nonterminal | string, Rule[]>();
    for (const rule of this.rules) {
      for (const daughter of new Set(rule.daughters)) append(usedIn, daughter, rule);
    }
    // A category with no rule may still be guessed.
    const guesses = this.guess || this.declarations.guess.length > 0;
    for (const category of this.nonterminals.values()) {
      if (guesses && category.rules.length === 0) category.shortest = 1;
    }
    const queue = new Set(this.rules);
    for (const rule of queue) {
      queue.delete(rule);
      const words = shortestOf(rule.daughters);
      if (words >= rule.mother.shortest) continue;
      rule.mother.shortest = words;
      for (const user of usedIn.get(rule.mother) ?? []) queue.add(user);
    }
  }

  #findCorners({ mother, daughters }: Rule): void {
    for (const [i, daughter] of daughters.entries()) {
      if (typeof daughter === "string") {
        if (i > 0) append(this.afterEmpty, daughter, mother);
        return;
      }
      if (!mother.corners.includes(daughter)) {
        mother.corners.push(daughter);
        daughter.cornerOf.push(mother);
      }
      if (daughter.shortest > 0) return;
    }
  }
}

/** The indexes of a grammar. */
export function indexed(grammar: Grammar): IndexedGrammar {
  if (grammar instanceof IndexedGrammar) return grammar;
  throw new InputError("not a grammar from readGrammar or loadGrammar");
}
