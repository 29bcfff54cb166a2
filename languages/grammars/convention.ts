// How a grammar states an f-structure: as the feature F of its start category, with a `head` at every level.
import { append } from "../../grammar/collections.ts";
import type { Structure, Value } from "../../grammar/mod.ts";
import { type FStructure, structureKey } from "../fstructure.ts";

const ROOT_ROLE = "sentence";

/** The value with which a rule forbids a role or a feature. */
const ABSENT = "none";

/** A parse that holds no f-structure. */
export class ConventionError extends Error {
  override name = "ConventionError";
}

/** The f-structure in a sentence's category. Roles come in alphabetical order. */
export function fromCategory(category: Structure): FStructure {
  const value = category.features.get("F");
  if (!isStructure(value)) {
    throw new ConventionError(
      "the grammar gives the sentence no f-structure: its category needs F=[head=...]",
    );
  }
  return fromValue(ROOT_ROLE, value, []);
}

/** The category that asks a grammar for a structure's sentence, without the features in `left`. */
export function toCategory(structure: FStructure, left: readonly string[]): Structure {
  return { kind: "structure", features: new Map([["F", toValue(structure, left)]]) };
}

function fromValue(role: string, structure: Structure, above: Structure[]): FStructure {
  if (above.includes(structure)) throw new ConventionError(`the f-structure of "${role}" contains itself`);
  const features = new Map<string, string>();
  const children: FStructure[] = [];
  for (const [name, value] of structure.features) {
    const members = isObject(value) && value.kind === "set" ? value.items : [value];
    const parts = members.filter(isStructure).map((part) => fromValue(name, part, [...above, structure]));
    children.push(...parts.sort((a, b) => structureKey(a) < structureKey(b) ? -1 : 1));
    const text = atomText(value);
    if (text !== undefined && text !== ABSENT) features.set(name, text);
  }
  const head = atomText(structure.features.get("head"));
  if (head === undefined) throw new ConventionError(`the f-structure of "${role}" has no head`);
  const category = features.get("cat") ?? "";
  features.delete("head");
  features.delete("cat");
  return { role, head, category, features, children };
}

function toValue({ head, features: atoms, children }: FStructure, left: readonly string[]): Structure {
  const features = new Map<string, Value>([["head", head]]);
  for (const [name, text] of atoms) if (!left.includes(name)) features.set(name, atomOf(text));
  const roles = new Map<string, Value[]>();
  for (const child of children) append(roles, child.role, toValue(child, left));
  for (const [role, items] of roles) features.set(role, items.length > 1 ? { kind: "set", items } : items[0]);
  return { kind: "structure", features };
}

/** Of a choice that the sentence leaves open, the first. */
function atomText(value: Value | undefined): string | undefined {
  if (typeof value === "boolean") return value ? "+" : "-";
  if (isObject(value)) return value.kind === "choice" ? atomText(value.items[0]) : undefined;
  return value?.toString();
}

function atomOf(text: string): Value {
  if (text === "+" || text === "-") return text === "+";
  return /^\d{1,9}$/.test(text) ? Number(text) : text;
}

function isObject(value: Value | undefined): value is Extract<Value, object> {
  return typeof value === "object" && value !== null;
}

function isStructure(value: Value | undefined): value is Structure {
  return isObject(value) && value.kind === "structure";
}
