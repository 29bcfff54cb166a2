// What a rule says of the structure that it carries, in a form that can be held against the input without unifying.
import { type Graph, Kind, structureTerm, Term, UNKNOWN } from "../features/term.ts";
import { categoriesAmong, type Nonterminal, type Rule } from "../rule.ts";

/** No rule states more levels than this, unless its structure contains itself. */
const DEEPEST = 8;

/** A daughter whose structure is its mother's own, or is the value or a member of one role of it. */
export interface Link {
  daughter: Nonterminal;
  role?: number;
  /** Whether it is one member of the role's set, and not the whole value. */
  isMember?: boolean;
}

/** A rule in outline. */
export interface Outline {
  /** The atoms and roles that it states, without references or variables. */
  stated?: Term;
  links: Link[];
  /** By position, the words that it has itself, and the positions that are left for categories to fill. */
  made: readonly (readonly string[])[];
  left: readonly number[];
}

/** The outline of a rule whose mother has its structure under the feature `carrier`. */
export function outline({ graph, daughters }: Rule, carrier: number): Outline {
  const own = graph.root().get(carrier);
  const made = daughters.map((part) => typeof part === "string" ? [part] : []);
  const left = [...made.keys()].filter((at) => made[at].length === 0);
  if (!own) return { stated: undefined, links: [], made, left };
  const { keys, parts } = graph.resolve(own);
  const links = categoriesAmong(daughters).flatMap((daughter, i): Link[] => {
    const carried = graph.root(i + 1).get(carrier);
    if (carried?.kind !== Kind.Reference) return [];
    if (carried === own) return [{ daughter }];
    const holds = (value: Term) =>
      value === carried || (value.kind === Kind.OpenSet && value.parts.includes(carried));
    return keys.flatMap((role, at) =>
      holds(parts[at]) ? [{ daughter, role, isMember: parts[at] !== carried }] : []
    );
  });
  return { stated: writtenOut(graph, own), links, made, left };
}

/** The atoms and roles that a rule states of a value. */
export function writtenOut(graph: Graph, given: Term, depth = DEEPEST): Term {
  const term = graph.resolve(given);
  if (term.kind !== Kind.Structure && term.kind !== Kind.OpenSet) return term;
  if (depth === 0) return UNKNOWN;
  const parts = term.parts.map((part) => writtenOut(graph, part, depth - 1));
  if (term.kind === Kind.OpenSet) return new Term(Kind.OpenSet, null, parts);
  const features = term.keys.map((key, i): [number, Term] => [key, parts[i]]);
  return structureTerm(features.filter(([, { kind }]) => kind !== Kind.Variable));
}
