// Which features the rules around a phrase could still give to its structure. A phrase that lacks any other is of no use,
// and would otherwise be built into larger ones until its structure is closed.
import { featuresOf, type Graph, Kind, type Term, UNKNOWN } from "../features/term.ts";
import { categoriesAmong, type Nonterminal, type Rule } from "../rule.ts";
import { writtenOut } from "./outline.ts";

/** Stands for every feature, where a structure is passed on in a way that is not followed. */
const ANY = -1;

/** A growing set of features, all of which also belong to some other sets. */
class Supply {
  /** For each feature, what the rules that give it state of the same structure. */
  readonly statements = new Map<number, Set<Term>>();
  readonly #fed = new Set<Supply>();

  add(key: number, stated: Term): void {
    const known = this.statements.get(key) ?? this.statements.set(key, new Set()).get(key)!;
    if (known.has(stated)) return;
    known.add(stated);
    for (const other of this.#fed) other.add(key, stated);
  }

  feed(other: Supply): void {
    if (this.#fed.has(other)) return;
    this.#fed.add(other);
    for (const [key, known] of this.statements) for (const stated of known) other.add(key, stated);
  }
}

/** One feature of one category, and what its value may be given within such a phrase and around it. */
class Slot {
  readonly inside = new Supply();
  readonly outside = new Supply();
}

/** What the rules of a grammar can add to the structures that its categories point at. */
export class Surroundings {
  readonly #slots: Slot[][] = [];
  /** The categories of which a phrase may leave its structure's head unsaid. */
  readonly #headless = new Set<Nonterminal>();
  /** By role, what is said of it apart from its head, as by a relative clause that stands away from its noun. */
  readonly #apart: Supply[] = [];

  constructor(rules: readonly Rule[], private readonly carrier: number, private readonly head: number) {
    const unsure = rules.filter(({ graph }) => !this.#statesHead(graph, graph.root().get(carrier)));
    for (let before = -1; before < this.#headless.size;) {
      before = this.#headless.size;
      for (const rule of unsure) {
        if (!this.#passesHead(rule, rule.graph.root().get(carrier))) this.#headless.add(rule.mother);
      }
    }
    for (const rule of rules) this.#link(rule);
  }

  /** What the rules state that could give `key` to the value of a category's `feature`, from around such a phrase. */
  givers(category: Nonterminal, feature: number, key: number): Iterable<Term> {
    const { inside, outside } = this.#slot(category, feature);
    return outside.statements.get(ANY) ?? inside.statements.get(ANY) ?? outside.statements.get(key) ?? [];
  }

  /** The same for rules that reach a structure as the `role` of another. */
  giversApart(role: number, key: number): Iterable<Term> {
    const statements = this.#apart[role]?.statements;
    return statements?.get(ANY) ?? statements?.get(key) ?? [];
  }

  #statesHead(graph: Graph, value: Term | undefined): boolean {
    return value !== undefined && graph.resolve(value).get(this.head) !== undefined;
  }

  /** Whether one of a rule's daughters is sure to say the head of a value. */
  #passesHead({ daughters, graph }: Rule, value: Term | undefined): boolean {
    return value?.kind === Kind.Reference &&
      categoriesAmong(daughters).some((daughter, at) =>
        graph.root(at + 1).get(this.carrier) === value && !this.#headless.has(daughter)
      );
  }

  #slot({ id }: Nonterminal, feature: number): Slot {
    return (this.#slots[id] ??= [])[feature] ??= new Slot();
  }

  /** Each slot of a rule is given what the rule states of its value, and what the other slots with that value bring. */
  #link(rule: Rule): void {
    const { mother, daughters, graph } = rule;
    const ends: { value: Term; takes: Supply; brings: Supply }[] = [];
    [mother, ...categoriesAmong(daughters)].forEach((category, at) => {
      const { keys, parts } = graph.root(at);
      parts.forEach((value, i) => {
        if (value.kind === Kind.Atom || value.kind === Kind.Choice) return;
        const { inside, outside } = this.#slot(category, keys[i]);
        const [takes, brings] = at === 0 ? [inside, outside] : [outside, inside];
        // Words are too many to tell apart.
        const stated = graph.roots.length > 1 ? writtenOut(graph, value) : UNKNOWN;
        for (const key of graph.resolve(value).keys) takes.add(key, stated);
        if (graph.roots[at].kind === Kind.Reference) takes.add(ANY, UNKNOWN);
        if (value.kind === Kind.Reference) ends.push({ value, takes, brings });
      });
    });
    if (ends.length === 0) return;
    const carried = graph.root().get(this.carrier);
    const own = new Set(carried && graph.resolve(carried).kind === Kind.Structure ? [carried] : []);
    for (const term of own) for (const part of graph.resolve(term).parts) own.add(part);
    for (const owner of own) {
      for (const [role, value] of featuresOf(graph.resolve(owner))) {
        const brought = ends.filter((end) => end.value === value);
        if (brought.length === 0 || this.#passesHead(rule, value)) continue;
        const apart = this.#apart[role] ??= new Supply();
        for (const key of graph.resolve(value).keys) apart.add(key, writtenOut(graph, value));
        if (!this.#statesHead(graph, value)) { for (const { brings } of brought) brings.feed(apart); }
      }
    }
    const hidden = hiddenIn(graph, own);
    for (const end of ends) {
      if (hidden.has(end.value)) end.takes.add(ANY, UNKNOWN);
      for (const other of ends) if (other !== end && other.value === end.value) other.brings.feed(end.takes);
    }
  }
}

/** The values that lie inside a feature's value, as in a slash or a list, other than inside the mother's `own` structure. */
function hiddenIn(graph: Graph, own: ReadonlySet<Term>): Set<Term> {
  const within = (term: Term) => own.has(term) ? [] : graph.resolve(term).parts;
  const hidden = new Set(graph.roots.flatMap((root) => graph.resolve(root).parts).flatMap(within));
  for (const term of hidden) for (const part of within(term)) hidden.add(part);
  return hidden;
}
