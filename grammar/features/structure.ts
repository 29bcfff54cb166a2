// Feature structures as plain data, which is how programs are given them.
import type { Lambda } from "../logic/expression.ts";
import { formatExpression, freshName } from "../logic/format.ts";
import { type Atom, featureName, type Graph, Kind, type Term, TYPE } from "./term.ts";

/** The value of a feature. Two places share a value when they hold the same object. */
export type Value = string | number | boolean | null | Structure | Collection | Formula | Variable;

/** A category such as `NP[NUM=sg]`, or a structure with no name such as `[NUM=sg]`. */
export interface Structure {
  /** Tells it from other values. */
  kind: "structure";
  /** The name in front of the bracket. */
  category?: string;
  /** Its features in alphabetical order. The B of A/B is the feature `*slash*`. */
  features: Map<string, Value>;
}

/** `{a, b}`, `(a, b)`, `[a, b]`, `a|b`, or the unfinished joins `{?a + b}` and `(?a + b)`. */
export interface Collection {
  /** Which of these it is. */
  kind: "set" | "tuple" | "list" | "choice" | "union" | "concatenation";
  /** What it holds. */
  items: Value[];
}

/** A reduced lambda expression. */
export interface Formula {
  /** Tells it from other values. */
  kind: "formula";
  /** What stands between `<` and `>`. */
  text: string;
}

/** A value that nothing has decided. */
export interface Variable {
  /** Tells it from other values. */
  kind: "variable";
  /** Its name, with the question mark. */
  name: string;
}

const COLLECTIONS = new Map<Kind, Collection["kind"]>([
  [Kind.Choice, "choice"],
  [Kind.List, "list"],
  [Kind.OpenSet, "set"],
  [Kind.Set, "set"],
  [Kind.Tuple, "tuple"],
  [Kind.Union, "union"],
  [Kind.Concatenation, "concatenation"],
]);

/** The roots of a graph as plain data. Variables that differ get different names. */
export function valuesOf(graph: Graph): Value[] {
  const shared: (Value | undefined)[] = [];
  const names = new Set<string>();

  function variable(wanted: string): Variable {
    const name = freshName(wanted, (name) => names.has(name));
    names.add(name);
    return { kind: "variable", name };
  }

  function convert(given: Term): Value {
    const index = given.kind === Kind.Reference ? given.label as number : -1;
    const known = index < 0 ? undefined : shared[index];
    if (known !== undefined) return known;
    // A shared value is remembered before its parts are converted, so that a cycle ends.
    const remember = <T extends Value>(value: T): T => {
      if (index >= 0) shared[index] = value;
      return value;
    };
    const { kind, label, parts, keys } = graph.resolve(given);
    if (kind === Kind.Atom) return label as Atom;
    if (kind === Kind.Variable) return remember(variable(label as string));
    if (kind === Kind.Choice && parts.length === 0) return remember(variable("?x"));
    if (kind === Kind.Structure) {
      return addFeatures(remember({ kind: "structure", features: new Map() }), keys, parts);
    }
    if (kind === Kind.Formula) {
      const formula = remember<Formula>({ kind: "formula", text: "?x" });
      formula.text = formatExpression(
        (label as Lambda).expression,
        parts.map((part) => holeText(convert(part))),
      );
      return formula;
    }
    const collection = remember<Collection>({ kind: COLLECTIONS.get(kind)!, items: [] });
    for (const part of parts) collection.items.push(convert(part));
    return collection;
  }

  function addFeatures(structure: Structure, keys: readonly number[], parts: readonly Term[]): Structure {
    const order = keys.map((_, i) => i).sort((a, b) => featureName(keys[a]) < featureName(keys[b]) ? -1 : 1);
    for (const i of order) {
      const name = featureName(keys[i]);
      // No grammar can write a name with a space: these are the generator's own marks.
      if (name.startsWith(" ")) continue;
      const value = convert(parts[i]);
      if (keys[i] === TYPE && typeof value === "string") structure.category = value;
      else structure.features.set(name, value);
    }
    return structure;
  }

  return graph.roots.map(convert);
}

function holeText(value: Value): string {
  if (typeof value !== "object" || value === null) return String(value);
  if (value.kind === "variable") return value.name;
  return value.kind === "formula" ? `(${value.text})` : "?x";
}

/** The category that is the first root of a graph. */
export function structureOf(graph: Graph): Structure {
  return valuesOf(graph)[0] as Structure;
}
