// The structure to be realised, cut into numbered parts. A feature structure of the grammar is tied to the
// part that it expresses by one extra feature, so the ordinary unifier keeps different parts apart.
import { InputError } from "../../text/input_error.ts";
import { formatStructure } from "../features/format.ts";
import type { Structure, Value } from "../features/structure.ts";
import { featureKey, Graph, Kind, SLASH, Term, TYPE } from "../features/term.ts";
import { WorkLimitError } from "../limits.ts";
import { readCategory } from "../notation/rules.ts";
import { Scanner } from "../notation/scanner.ts";

/** Holds the number of the part that a structure expresses. */
export const PART = featureKey(" part");
/** Is present once a structure has been put into words. */
export const SAID = featureKey(" said");

const MOST_PARTS = 100_000;

/** A value of the input. Equal values are one part. */
export interface Part {
  id: number;
  value: Value;
  /** For a structure, its features. */
  features?: Map<number, Part>;
  /** For a set, its members. */
  members?: Part[];
  /** For an atom or a choice, itself; for a structure, the least structure that is tied to it. */
  term?: Term;
  /** How many times it stands in the input. */
  uses: number;
  /** The features of which it is the value. */
  roles: number[];
}

/** A structure to be realised. Throws an `InputError` if it contains itself or is too large. */
export class Input {
  /** By id, each after those that it holds. */
  readonly parts: Part[] = [];
  readonly root: Part;
  readonly category: string;
  readonly #byContent = new Map<string, Part>();
  readonly #graphs = new Map<Part, Graph>();
  readonly #enclosing = new Set<Value>();
  #size = 0;

  /** `start` is the root's category if the structure names none. */
  constructor(structure: Structure, start: string) {
    this.category = structure.category ?? start;
    this.root = this.#part({ ...structure, category: undefined });
  }

  /** The part to which a structure is tied. */
  partOf(structure: Term): Part | undefined {
    const number = structure.get(PART);
    return number && this.parts[number.label as number];
  }

  /** A part as the grammar would compute it, for comparing formulas, tuples, lists and closed sets. */
  graphOf(part: Part): Graph {
    if (!this.#graphs.has(part)) {
      // Only the notation's reader computes such values, so the part is written out and read back.
      const text = formatStructure({ kind: "structure", features: new Map([["value", part.value]]) });
      const { graph } = readCategory(new Scanner(text));
      this.#graphs.set(part, new Graph(graph.root().parts, graph.shared));
    }
    return this.#graphs.get(part)!;
  }

  #part(value: Value): Part {
    if (++this.#size > MOST_PARTS) {
      throw new WorkLimitError(`the structure has more than ${MOST_PARTS} values`);
    }
    if (typeof value !== "object" || value === null) {
      return this.#intern(`${typeof value} ${value}`, value, () => ({ term: new Term(Kind.Atom, value) }));
    }
    if (this.#enclosing.has(value)) {
      throw new InputError("a structure that contains itself cannot be realised");
    }
    this.#enclosing.add(value);
    const part = value.kind === "structure" ? this.#structure(value) : this.#other(value);
    this.#enclosing.delete(value);
    return part;
  }

  #structure(value: Structure): Part {
    const features = new Map<number, Part>();
    for (const [name, inner] of value.features) {
      const isUnknown = typeof inner === "object" && inner?.kind === "variable";
      if (!isUnknown) features.set(featureKey(name), this.#part(inner));
    }
    if (value.category !== undefined) features.set(TYPE, this.#part(value.category));
    for (const [key, { roles }] of features) if (!roles.includes(key)) roles.push(key);
    const content = [...features].map(([key, { id }]) => `${key}=${id}`).sort().join();
    const isRoot = this.#enclosing.size === 1;
    return this.#intern(`[${content}] ${isRoot}`, value, (id) => {
      const number = new Term(Kind.Atom, id);
      const slash = features.get(SLASH)?.term;
      const [parts, keys] = slash ? [[slash, number], [SLASH, PART]] : [[number], [PART]];
      return { features, term: new Term(Kind.Structure, null, parts, keys) };
    });
  }

  #other(value: Extract<Value, object>): Part {
    if (value.kind !== "set" && value.kind !== "choice") {
      return this.#intern(formatStructure(value), value, () => ({}));
    }
    const members = value.items.map((item) => this.#part(item)).sort((a, b) => a.id - b.id);
    return this.#intern(`${value.kind} ${members.map(({ id }) => id)}`, value, () => {
      const atoms = members.flatMap(({ term }) => term?.kind === Kind.Atom ? [term] : []);
      return value.kind === "set" ? { members } : { term: new Term(Kind.Choice, null, atoms) };
    });
  }

  #intern(content: string, value: Value, describe: (id: number) => Partial<Part>): Part {
    let part = this.#byContent.get(content);
    if (!part) {
      const id = this.parts.length;
      const { features, members, term } = describe(id);
      this.parts.push(part = { id, value, features, members, term, uses: 0, roles: [] });
      this.#byContent.set(content, part);
    }
    part.uses++;
    return part;
  }
}
