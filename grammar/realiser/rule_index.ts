// What the realiser works out once about a grammar.
import { append } from "../collections.ts";
import { type Atom, featureKey, featureName, type Graph, Kind, type Term } from "../features/term.ts";
import type { IndexedGrammar, Nonterminal, Rule } from "../grammar.ts";
import { constantsOf, type Lambda } from "../logic/expression.ts";
import type { Input } from "./input.ts";

/** A category's rules, by the head that their mothers give to the structure at one feature. */
interface Entries {
  carrier: number;
  byHead: Map<Atom, Rule[]>;
  others: Rule[];
}

const indexes = new WeakMap<IndexedGrammar, RuleIndex>();

export class RuleIndex {
  /** The feature that names a structure's word: `head` or `pred`, in either case. */
  readonly head: number;
  /** The features that some rule gives to a structure at which none of its categories points. */
  readonly remote = new Set<number>();
  /** Every feature, and every atom and constant, that the grammar mentions. */
  readonly features = new Set<number>();
  readonly symbols = new Set<Atom>();
  /** The categories whose rules hold only words. */
  readonly lexical = new Set<Nonterminal>();
  readonly #entries = new Map<Nonterminal, Entries>();

  private constructor(readonly grammar: IndexedGrammar) {
    for (const { graph } of grammar.rules) this.#survey(graph);
    this.head = [...this.features].find((key) => /^(head|pred)$/i.test(featureName(key))) ??
      featureKey("head");
    for (const category of grammar.nonterminals.values()) {
      if (category.rules.every(({ graph }) => graph.roots.length === 1)) this.lexical.add(category);
    }
  }

  static of(grammar: IndexedGrammar): RuleIndex {
    if (!indexes.has(grammar)) indexes.set(grammar, new RuleIndex(grammar));
    return indexes.get(grammar)!;
  }

  /** The rules of a category, less those whose head is not that of the goal's part of the input. */
  rulesFor(category: Nonterminal, goal: Term, input: Input): readonly Rule[] {
    if (!this.#entries.has(category)) this.#entries.set(category, this.#sort(category.rules));
    const { carrier, byHead, others } = this.#entries.get(category)!;
    const value = goal.get(carrier);
    if (value && value.kind !== Kind.Structure) return others;
    const head = value && input.partOf(value)?.features?.get(this.head)?.term;
    return head?.kind === Kind.Atom
      ? byHead.get(head.label as Atom)?.concat(others) ?? others
      : category.rules;
  }

  #sort(rules: readonly Rule[]): Entries {
    const entries: Entries = { carrier: -1, byHead: new Map(), others: [] };
    for (const rule of rules) {
      const { keys, parts } = rule.graph.root();
      const heads = parts.map((part) => rule.graph.resolve(part).get(this.head));
      if (entries.carrier < 0) {
        entries.carrier = keys[heads.findIndex((head) => head?.kind === Kind.Atom)] ?? -1;
      }
      const head = heads[keys.indexOf(entries.carrier)];
      if (head?.kind === Kind.Atom) append(entries.byHead, head.label as Atom, rule);
      else entries.others.push(rule);
    }
    return entries;
  }

  #survey(graph: Graph): void {
    const near = graph.roots.flatMap((
      _,
      i,
    ) => [graph.root(i), ...graph.root(i).parts.map((part) => graph.resolve(part))]);
    const visit = (term: Term) => {
      for (const symbol of ownSymbols(term)) this.symbols.add(symbol);
      for (const key of term.keys) this.features.add(key);
      if (term.keys.length > 0 && !near.includes(term)) { for (const key of term.keys) this.remote.add(key); }
      term.parts.forEach(visit);
    };
    graph.roots.forEach(visit);
    graph.shared.forEach(visit);
  }
}

/** An atom's value, or the constants of a formula. */
export function ownSymbols({ kind, label }: Term): Atom[] {
  return kind === Kind.Atom
    ? [label as Atom]
    : kind === Kind.Formula
    ? constantsOf((label as Lambda).expression)
    : [];
}
