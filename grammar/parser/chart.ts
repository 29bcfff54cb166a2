// A left-corner chart parser. Phrases with one span and one category are packed into one node.
import { advance } from "../advance.ts";
import { append } from "../collections.ts";
import { type Graph, mix } from "../features/term.ts";
import type { IndexedGrammar } from "../grammar.ts";
import { type Budget, STORING_STEPS } from "../limits.ts";
import type { Nonterminal, Rule } from "../rule.ts";
import type { View } from "./views.ts";

/** One way to make a node: the earlier daughters of `rule`, then one more, which is absent for a word. */
export class Way {
  constructor(readonly rule: Rule, readonly before: Node | undefined, readonly last: Node | undefined) {}
}

/** A phrase, or the first daughters of a rule, with every way to make it. It is no literal: see `termsOf` in cell.ts. */
export class Node {
  constructor(
    readonly start: number,
    readonly end: number,
    /** A phrase's category; otherwise the rule's mother and remaining daughters. */
    readonly graph: Graph,
    public ways: Way[],
    /** How many daughters it has found, or `PHRASE`. */
    readonly found: number,
    /** The next node in its slot of the hash table. */
    readonly next: Node | undefined,
  ) {}
}

/** The `found` of a node that has all its daughters. */
export const PHRASE = -1;

/** The name of a phrase's category, which all its ways have in common. */
export function motherOf(phrase: Node): Nonterminal {
  return phrase.ways[0].rule.mother;
}

/** What is to be parsed, and as what. */
export interface Task {
  grammar: IndexedGrammar;
  /** The spellings of each word. */
  words: readonly (readonly string[])[];
  start: Nonterminal;
  /** The category with which the whole must unify. */
  goal: Graph;
}

/** Is told of each phrase that a rule wanted by name and could not unify with. */
export type ClashListener = (rule: Rule, before: Node | undefined, phrase: Node) => void;

/** What is known at one gap between words. */
interface Column {
  /** The unfinished nodes that end here, by the daughter that each needs next. */
  waiting: Map<Nonterminal | string, Node[]>;
  /** The phrases that start and end here. */
  empty: Map<Nonterminal, Node[]>;
  /** The spellings of the next word, and the rules that begin with one. */
  spellings: readonly string[];
  entries: readonly Rule[];
  /** By id, the categories that can begin with the next word, and those that something here can use. */
  possible: boolean[];
  wanted: boolean[];
}

/** The phrases of one sentence. */
export class Chart {
  readonly phrases: Node[] = [];
  /** How many words were read before one came that nothing could use. */
  reached = 0;
  readonly #grammar: IndexedGrammar;
  readonly #columns: Column[];
  #table = new Map<number, Node>();
  #agenda: Node[] = [];
  #end = 0;

  /** With a listener nothing is filtered out, so that the chart shows every phrase that the words can make. */
  constructor(
    private readonly task: Task,
    private readonly view: View,
    private readonly budget: Budget,
    private readonly listener?: ClashListener,
  ) {
    const { grammar, words, start } = task;
    this.#grammar = grammar;
    this.#columns = [...words, []].map((spellings) => this.#column(spellings));
    mark(this.#columns[0].wanted, start, "corners");
    for (; this.#end <= words.length; this.#end++) this.#fillColumn();
  }

  /** The phrases of the start category's name that cover all the words. */
  get spanning(): Node[] {
    const { words, start } = this.task;
    return this.phrases.filter((phrase) =>
      phrase.start === 0 && phrase.end === words.length && motherOf(phrase) === start
    );
  }

  #column(spellings: readonly string[]): Column {
    const { afterEmpty, nonterminals: { size } } = this.#grammar;
    const entries = this.#entries(spellings);
    const possible = new Array<boolean>(size).fill(this.listener !== undefined);
    const wanted = possible.slice();
    for (const { mother } of entries) mark(possible, mother, "cornerOf");
    for (const word of spellings) {
      for (const mother of afterEmpty.get(word) ?? []) mark(possible, mother, "cornerOf");
    }
    return { waiting: new Map(), empty: new Map(), spellings, entries, possible, wanted };
  }

  /** The rules that begin with one of a word's spellings. They are guessed only if none is known. */
  #entries(spellings: readonly string[]): readonly Rule[] {
    let entries: Rule[] | undefined;
    for (const word of spellings) {
      const rules = this.#grammar.lexicon.get(word);
      if (rules) entries = entries?.concat(rules) ?? rules;
    }
    return entries ??
      spellings.flatMap((word) =>
        this.#grammar.guessed(word).filter(({ daughters }) => daughters[0] === word)
      );
  }

  #fillColumn(): void {
    const end = this.#end;
    this.#table = new Map();
    if (end > 0) {
      const { entries, spellings, waiting, wanted } = this.#columns[end - 1];
      for (const rule of entries) {
        if (wanted[rule.mother.id]) this.#extend(rule, undefined, undefined, end - 1);
      }
      for (const word of spellings) {
        for (const node of waiting.get(word) ?? []) {
          this.#extend(node.ways[0].rule, node, undefined, node.start);
        }
      }
    }
    if (this.#agenda.length > 0) this.reached = end;
    for (const rule of this.#grammar.emptyRules) {
      this.#add(end, this.view(rule), PHRASE, new Way(rule, undefined, undefined));
    }
    // The agenda grows while it is read.
    for (const node of this.#agenda) {
      if (node.found === PHRASE) this.#usePhrase(node);
      else this.#await(node);
    }
    this.#agenda = [];
  }

  #usePhrase(phrase: Node): void {
    const { start, end } = phrase;
    const mother = motherOf(phrase);
    const { waiting, wanted, empty } = this.#columns[start];
    this.phrases.push(phrase);
    if (start === end) append(empty, mother, phrase);
    for (const node of waiting.get(mother) ?? []) this.#extend(node.ways[0].rule, node, phrase, node.start);
    // What is wanted at the column being filled is not all known yet.
    for (const rule of mother.begins) {
      if (start === end || wanted[rule.mother.id]) this.#extend(rule, undefined, phrase, start);
    }
  }

  #await(node: Node): void {
    const { rule } = node.ways[0];
    const needed = rule.daughters[node.found];
    const { waiting, wanted, empty } = this.#columns[node.end];
    append(waiting, needed, node);
    if (typeof needed === "string") return;
    mark(wanted, needed, "corners");
    for (const phrase of empty.get(needed) ?? []) this.#extend(rule, node, phrase, node.start);
  }

  /** Adds one daughter to a rule: the phrase `last`, or else the word just read. */
  #extend(rule: Rule, before: Node | undefined, last: Node | undefined, start: number): void {
    const found = (before?.found ?? 0) + 1;
    this.budget.spend();
    if (!this.#canFollow(rule, found)) return;
    const state = before?.graph ?? this.view(rule);
    const graph = last ? advance(state, last.graph) : state;
    if (graph) {
      this.#add(start, graph, found === rule.daughters.length ? PHRASE : found, new Way(rule, before, last));
    } else this.listener?.(rule, before, last!);
  }

  /** Whether the daughters after the first `found` can begin with the next word. */
  #canFollow({ daughters }: Rule, found: number): boolean {
    const { spellings, possible } = this.#columns[this.#end];
    for (let i = found; i < daughters.length; i++) {
      const daughter = daughters[i];
      if (typeof daughter === "string") return spellings.includes(daughter);
      if (possible[daughter.id]) return true;
      if (daughter.shortest > 0) return false;
    }
    return true;
  }

  /** Packs a way into the node that has its span and graph, or else makes that node. */
  #add(start: number, graph: Graph, found: number, way: Way): void {
    const { rule } = way;
    const hash = mix(mix(graph.hash, start), found === PHRASE ? rule.mother.id : (rule.id << 8) + found);
    const first = this.#table.get(hash);
    this.budget.spend(2);
    for (let node = first; node; node = node.next) {
      const other = node.ways[0].rule;
      const sameKind = node.found === found &&
        (found === PHRASE ? other.mother === rule.mother : other === rule);
      if (sameKind && node.start === start && node.graph.equals(graph)) return void node.ways.push(way);
    }
    this.budget.spend(STORING_STEPS + graph.shared.length + (graph.roots[0].size >> 4));
    const node = new Node(start, this.#end, graph, Array.of(way), found, first);
    this.#table.set(hash, node);
    this.#agenda.push(node);
  }
}

/** Marks a category and all that the relation leads to from it. */
function mark(marks: boolean[], from: Nonterminal, relation: "corners" | "cornerOf"): void {
  if (marks[from.id]) return;
  marks[from.id] = true;
  for (const next of from[relation]) mark(marks, next, relation);
}
