// Feature structures at rest: immutable, hashed, and shared freely between rules and chart entries.
import { WorkLimitError } from "../limits.ts";
import type { Lambda } from "../logic/expression.ts";

/** A value with no parts. */
export type Atom = string | number | boolean | null;

/** What a term is. The order matters: kinds are compared with `<`, and their numbers go into hashes. */
export enum Kind {
  Variable,
  Atom,
  /** One of the atoms that are its parts; with no parts, any atom. */
  Choice,
  Structure,
  List,
  /** `{a, ...}`: unifying two of them pools their members. */
  OpenSet,
  /** Stands for one of its graph's shared terms. */
  Reference,
  // The rest are computed from their parts when a rule is complete, and unify only with their equals.
  Tuple,
  Concatenation,
  Set,
  Union,
  /** Its parts fill the holes of its lambda expression. */
  Formula,
}

const MAX_DEPTH = 1000;
const MAX_SIZE = 100_000;

const featureNames: string[] = [];
const featureKeys = new Map<string, number>();

/** The number by which a feature is sorted and compared. */
export function featureKey(name: string): number {
  if (!featureKeys.has(name)) featureKeys.set(name, featureNames.push(name) - 1);
  return featureKeys.get(name)!;
}

/** The name that `featureKey` gave this number. */
export function featureName(key: number): string {
  return featureNames[key];
}

/** The B of a category A/B. It sorts first. */
export const SLASH = featureKey("*slash*");
/** The name in front of a category's bracket. */
export const TYPE = featureKey("*type*");

/** Mixes a number into a hash, which stays a small integer. */
export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x2c1b3c6d);
  return (product ^ (product >>> 15)) + 1 & 0x3fffffff;
}

function hashText(text: string): number {
  let hash = 7;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}

/** Shared by all terms without keys, so that they allocate none. */
export const NO_KEYS: readonly number[] = [];
/** Shared by all terms without parts. */
export const NO_PARTS: readonly Term[] = [];

/** One value. A tree, apart from its references. */
export class Term {
  readonly hash: number;
  readonly depth: number;
  readonly size: number;
  /** Whether it holds no reference and nothing pending, so that it means the same in any graph. */
  readonly closed: boolean;
  /** Nothing can change an atom, so one `Cell` serves for all its uses. */
  cell: object | undefined = undefined;

  constructor(
    readonly kind: Kind,
    /** An atom's value, a variable's name, a reference's index or a formula's expression. */
    readonly label: Atom | Lambda = null,
    readonly parts: readonly Term[] = NO_PARTS,
    /** A structure's features in ascending order, one for each part. */
    readonly keys: readonly number[] = NO_KEYS,
    /** Whether it is a computed value that still waits for variables. */
    readonly pending = false,
  ) {
    const identity = identityOf(kind, label);
    let hash = mix(kind, typeof identity === "string" ? hashText(identity) : identity ?? 0);
    let depth = 0;
    let size = kind === Kind.Formula ? (label as Lambda).size : 1;
    let closed = kind !== Kind.Reference && !pending;
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i];
      hash = mix(hash, i < keys.length ? part.hash + keys[i] : part.hash);
      if (part.depth > depth) depth = part.depth;
      size += part.size;
      closed &&= part.closed;
    }
    if (depth > MAX_DEPTH || size > MAX_SIZE) {
      throw new WorkLimitError(
        `gave up at the work limit: a feature structure grew past ${MAX_DEPTH} levels or ${MAX_SIZE} values`,
      );
    }
    this.hash = hash;
    this.depth = depth + 1;
    this.size = size;
    this.closed = closed;
  }

  /** A structure's value for a feature. */
  get(key: number): Term | undefined {
    const at = placeOfKey(this.keys, key);
    return at < 0 ? undefined : this.parts[at];
  }
}

/** Where a key is among some in ascending order, or -1. */
export function placeOfKey(keys: readonly number[], key: number): number {
  for (let at = 0; at < keys.length; at++) if (keys[at] >= key) return keys[at] === key ? at : -1;
  return -1;
}

/** What equality sees of a label. As in NLTK, true is 1 and false is 0. */
function identityOf(kind: Kind, label: Atom | Lambda): string | number | null {
  if (kind === Kind.Variable || label === null) return null;
  return typeof label === "object" ? label.key : typeof label === "boolean" ? +label : label;
}

/** Whether two terms have one kind and one label. For atoms that is equality. */
export function sameLabel(a: Term, b: Term): boolean {
  return a.kind === b.kind &&
    (a.label === b.label || identityOf(a.kind, a.label) === identityOf(b.kind, b.label));
}

/** A variable that stands in one place only, and so constrains nothing. */
export const UNKNOWN = new Term(Kind.Variable, "?x");

/** A structure with the given features, in any order. */
export function structureTerm(features: [key: number, value: Term][]): Term {
  features.sort(([a], [b]) => a - b);
  return new Term(Kind.Structure, null, features.map(([, value]) => value), features.map(([key]) => key));
}

/** The features of a structure, as `structureTerm` takes them. */
export function featuresOf({ keys, parts }: Term): [key: number, value: Term][] {
  return keys.map((key, i) => [key, parts[i]]);
}

/** Some terms, such as the categories of a rule, and the values that they share. */
export class Graph {
  readonly hash: number;

  constructor(readonly roots: readonly Term[], readonly shared: readonly Term[] = NO_PARTS) {
    let hash = 0;
    for (let i = 0; i < roots.length; i++) hash = mix(hash, roots[i].hash);
    for (let i = 0; i < shared.length; i++) hash = mix(hash, shared[i].hash);
    this.hash = hash;
  }

  /** The term itself, or the one that it refers to. */
  resolve(term: Term): Term {
    return term.kind === Kind.Reference ? this.shared[term.label as number] : term;
  }

  /** One of its roots, resolved. */
  root(index = 0): Term {
    return this.resolve(this.roots[index]);
  }

  /** Equality up to the names of variables, respecting what is shared. */
  equals(other: Graph): boolean {
    return this.hash === other.hash && sameTerms(this.roots, other.roots) &&
      sameTerms(this.shared, other.shared);
  }
}

function sameTerm(a: Term, b: Term): boolean {
  if (a === b) return true;
  return a.hash === b.hash && a.pending === b.pending && sameLabel(a, b) &&
    (a.keys === b.keys || a.keys.every((key, i) => key === b.keys[i])) && sameTerms(a.parts, b.parts);
}

function sameTerms(a: readonly Term[], b: readonly Term[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!sameTerm(a[i], b[i])) return false;
  return true;
}
