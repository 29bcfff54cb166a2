// What the realiser works out once about a grammar.
import { append } from "../collections.ts";
import {
  type Atom,
  featureKey,
  featureName,
  featuresOf,
  type Graph,
  Kind,
  type Term,
  TYPE,
} from "../features/term.ts";
import type { IndexedGrammar } from "../grammar.ts";
import { constantsOf, type Lambda } from "../logic/expression.ts";
import type { Nonterminal, Rule } from "../rule.ts";
import { type Outline, outline, writtenOut } from "./outline.ts";
import { Surroundings } from "./surroundings.ts";

/** A feature with more values than this among one category's headless words is what finds those words. */
const MANY_VALUES = 8;

const indexes = new WeakMap<IndexedGrammar, RuleIndex>();

/** A grammar as the realiser looks things up in it. */
export class RuleIndex {
  /** The feature that names a structure's word: `head` or `pred`, in either case. */
  readonly head: number;
  /** The feature of a category that holds its structure with a head, such as F; or -1. */
  readonly carrier: number;
  /** Whether the structure of some category is a set, or another value that has several. */
  readonly carriesSets: boolean;
  /** The features that some rule gives to a structure at which none of its categories points, with what it states. */
  readonly remote = new Map<number, Term[]>();
  /** The features by which words that the input does not name, such as particles, are chosen. */
  readonly selectors = new Set<number>();
  /** Every feature, and every atom and constant, that the grammar mentions. */
  readonly features = new Set<number>();
  readonly symbols = new Set<Atom>();
  /** The categories whose rules hold only words. */
  readonly lexical = new Set<Nonterminal>();
  readonly surroundings: Surroundings;
  /** For each category, its rules by the head that they state; `undefined` for those that state none. */
  readonly #byHead = new Map<Nonterminal, Map<Atom | undefined, Rule[]>>();

  readonly #outlines: Outline[];

  private constructor(readonly grammar: IndexedGrammar) {
    const graphs = new Set(grammar.rules.map(({ graph }) => graph));
    for (const graph of graphs) this.#survey(graph);
    const heads = ["head", "pred"].flatMap((name) =>
      [...this.features].filter((key) => featureName(key).toLowerCase() === name)
    );
    this.head = heads[0] ?? featureKey("head");
    this.carrier = this.#findCarrier(graphs);
    this.carriesSets = [...graphs].some((graph) => {
      const carried = graph.root().get(this.carrier);
      return carried !== undefined && graph.resolve(carried).kind > Kind.Structure;
    });
    this.surroundings = new Surroundings(grammar.rules, this.carrier, this.head);
    this.#outlines = new Array(grammar.rules.length);
    for (const category of grammar.nonterminals.values()) {
      this.#sortByHead(category);
      if (category.rules.some(({ graph }) => graph.roots.length > 1)) continue;
      this.lexical.add(category);
      this.#findSelectors(category);
    }
  }

  /** The index of a grammar, which is made the first time. */
  static of(grammar: IndexedGrammar): RuleIndex {
    if (!indexes.has(grammar)) indexes.set(grammar, new RuleIndex(grammar));
    return indexes.get(grammar)!;
  }

  /** The rules of a category that state this head, or with `undefined`, those that state none. */
  withHead(category: Nonterminal, head: Atom | undefined): readonly Rule[] {
    return this.#byHead.get(category)!.get(head) ?? [];
  }

  /** A rule in outline. That of a guessed rule is not kept. */
  outlineOf(rule: Rule): Outline {
    if (rule.id >= this.#outlines.length) return outline(rule, this.carrier);
    return this.#outlines[rule.id] ??= outline(rule, this.carrier);
  }

  /** The rules of a category that a goal's head, and the atom by which words are chosen, leave possible. */
  fitting(category: Nonterminal, goal: Term): readonly Rule[] {
    const head = goal.get(this.carrier)?.get(this.head);
    const rules = head?.kind === Kind.Atom
      ? [...this.withHead(category, head.label as Atom), ...this.withHead(category, undefined)]
        .sort((a, b) => a.id - b.id)
      : category.rules;
    const at = goal.keys.findIndex((key, i) => this.selectors.has(key) && goal.parts[i].kind === Kind.Atom);
    if (at < 0) return rules;
    return rules.filter(({ graph }) => {
      const value = graph.root().get(goal.keys[at]);
      return value?.kind !== Kind.Atom || value.hash === goal.parts[at].hash;
    });
  }

  #findCarrier(graphs: Iterable<Graph>): number {
    for (const graph of graphs) {
      const { keys, parts } = graph.root();
      const at = parts.findIndex((part) => graph.resolve(part).keys.includes(this.head));
      if (at >= 0) return keys[at];
    }
    return -1;
  }

  #sortByHead(category: Nonterminal): void {
    const byHead = new Map<Atom | undefined, Rule[]>();
    for (const rule of category.rules) {
      const carried = rule.graph.root().get(this.carrier);
      const head = carried && rule.graph.resolve(carried).get(this.head);
      append(byHead, head?.kind === Kind.Atom ? head.label as Atom : undefined, rule);
    }
    this.#byHead.set(category, byHead);
  }

  #findSelectors(category: Nonterminal): void {
    const values = new Map<number, unknown[]>();
    for (const { graph } of this.withHead(category, undefined)) {
      for (const [key, { kind, label }] of featuresOf(graph.root())) {
        if (key !== TYPE && kind === Kind.Atom) append(values, key, label);
      }
    }
    for (const [key, labels] of values) if (new Set(labels).size > MANY_VALUES) this.selectors.add(key);
  }

  #survey(graph: Graph): void {
    const near: Term[] = [];
    for (const root of graph.roots) {
      near.push(graph.resolve(root));
      for (const part of graph.resolve(root).parts) near.push(graph.resolve(part));
    }
    const visit = (term: Term) => {
      if (term.kind === Kind.Atom) return void this.symbols.add(term.label as Atom);
      for (const symbol of ownSymbols(term)) this.symbols.add(symbol);
      const isRemote = !near.includes(term);
      for (const key of term.keys) {
        this.features.add(key);
        if (isRemote) append(this.remote, key, writtenOut(graph, term));
      }
      term.parts.forEach(visit);
    };
    graph.roots.forEach(visit);
    graph.shared.forEach(visit);
  }
}

/** An atom's value, or the constants of a formula. */
export function ownSymbols({ kind, label }: Term): Atom[] {
  if (kind === Kind.Atom) return [label as Atom];
  return kind === Kind.Formula ? constantsOf((label as Lambda).expression) : [];
}
