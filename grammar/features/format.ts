// Writes feature structures in the grammar notation, so that they read back.
import { type Cell, freeze } from "./cell.ts";
import { type Collection, type Structure, type Value, valuesOf } from "./structure.ts";

const ESCAPES = new Map([["\n", "\\n"], ["\r", "\\r"], ["\t", "\\t"]]);

/** A text as an atom of the notation: bare if it can be, otherwise in quotes. */
export function quoteAtom(text: string): string {
  if (/^[\p{L}\p{N}_]+$/u.test(text) && !/^(True|False|None|\d+)$/.test(text)) return text;
  return `'${text.replace(/['\\\n\r\t]/g, (character) => ESCAPES.get(character) ?? `\\${character}`)}'`;
}

const PUNCTUATION: Record<Collection["kind"], [open: string, separator: string, close: string]> = {
  set: ["{", ", ", "}"],
  union: ["{", " + ", "}"],
  tuple: ["(", ", ", ")"],
  concatenation: ["(", " + ", ")"],
  list: ["[", ", ", "]"],
  choice: ["", "|", ""],
};

/** The structures and collections that are reached more than once from `root`. */
export function sharedValues(root: Value): Set<Value> {
  const seen = new Set<Value>();
  const shared = new Set<Value>();
  const visit = (value: Value) => {
    if (typeof value !== "object" || value === null) return;
    if (value.kind === "formula" || value.kind === "variable") return;
    if (seen.has(value)) {
      if (value.kind !== "choice") shared.add(value);
      return;
    }
    seen.add(value);
    for (const part of value.kind === "structure" ? value.features.values() : value.items) visit(part);
  };
  visit(root);
  return shared;
}

/** A value on one line. What is shared is tagged `(1)` where it first stands, and is `->(1)` afterwards. */
export function formatStructure(root: Value): string {
  const shared = sharedValues(root);
  const tags = new Map<Value, number>();

  function structure({ category, features }: Structure): string {
    const type = features.get("*type*");
    const variable = typeof type === "object" && type?.kind === "variable" ? type.name : undefined;
    const plain = category !== undefined && /^[\p{L}\p{N}_/^<>-]+$/u.test(category);
    const written = [...features]
      .filter(([name]) => name !== "*slash*" && (name !== "*type*" || !variable))
      .map(([name, value]) => {
        if (typeof value === "boolean") return (value ? "+" : "-") + name;
        return name + (tags.has(value) ? "" : "=") + format(value);
      });
    if (category !== undefined && !plain) written.unshift(`*type*=${quoteAtom(category)}`);
    const slash = features.has("*slash*") ? `/${format(features.get("*slash*")!, true)}` : "";
    return `${plain ? category : variable ?? ""}[${written.join(", ")}]${slash}`;
  }

  /** Where only a category can stand, empty brackets are left out. */
  function format(value: Value, isCategory = false): string {
    if (typeof value === "string") return quoteAtom(value);
    if (typeof value === "number") return String(value);
    if (typeof value === "boolean") return value ? "True" : "False";
    if (value === null) return "None";
    if (value.kind === "variable") return value.name;
    if (value.kind === "formula") return `<${value.text}>`;
    if (tags.has(value)) return `->(${tags.get(value)})`;
    if (shared.has(value)) tags.set(value, tags.size + 1);
    const tag = tags.has(value) ? `(${tags.get(value)})` : "";
    if (value.kind === "structure") {
      return tag + (isCategory ? structure(value).replace(/^([^[]+)\[\]/, "$1") : structure(value));
    }
    const [open, separator, close] = PUNCTUATION[value.kind];
    return tag + open + value.items.map((item) => format(item)).join(separator) + close;
  }

  return format(root, true);
}

/** What a cell holds now, on one line. */
export function formatCell(cell: Cell): string {
  return formatStructure(valuesOf(freeze([cell]))[0]);
}
