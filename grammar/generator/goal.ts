// What a generator asks of a daughter before making it.
import { Graph, Kind, SLASH, Term, UNKNOWN } from "../features/term.ts";

/** Says whether a goal keeps one feature of a structure. */
export type FeatureFilter = (structure: Term, key: number, value: Term) => boolean;

/**
 * The atoms in the top `levels` of one root of `state`. Leaving out the rest keeps the number of goals finite, and
 * loses nothing, as each phrase that is made is still unified with the whole daughter.
 */
export function goalOf(state: Graph, index: number, levels: number, keeps?: FeatureFilter): Graph {
  function restrict(given: Term, depth: number): Term {
    const term = state.resolve(given);
    if (term.kind === Kind.Atom || term.kind === Kind.Choice) return term;
    if (depth === 0 || (term.kind !== Kind.Structure && term.kind !== Kind.List)) return UNKNOWN;
    if (term.kind === Kind.List) {
      const items = term.parts.map((part) => restrict(part, depth - 1));
      return new Term(Kind.List, null, items);
    }
    const keys: number[] = [];
    const parts: Term[] = [];
    for (let i = 0; i < term.keys.length; i++) {
      const key = term.keys[i];
      const part = keeps?.(term, key, term.parts[i]) === false ? UNKNOWN : restrict(term.parts[i], depth - 1);
      if (part === UNKNOWN && key !== SLASH) continue;
      keys.push(key);
      parts.push(part);
    }
    return new Term(Kind.Structure, null, parts, keys);
  }
  return new Graph([restrict(state.roots[index], levels)]);
}
