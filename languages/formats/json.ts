// Structures as JSON: one object for each sentence, on lines of their own or in one array.
import * as v from "npm:valibot@1.6.0";
import { InputError, type Place } from "../../text/input_error.ts";
import type { FStructure } from "../fstructure.ts";
import {
  bracketBoundary,
  checkSize,
  type Format,
  type LabelledStructure,
  type SentenceLabels,
} from "./sentence.ts";

/** A structure as plain data. */
export interface JsonStructure {
  /** Its grammatical relation to its parent. */
  role: string;
  /** Its head word. */
  head: string;
  /** Its phrasal category or part of speech. */
  category: string;
  /** Its terminal features. */
  features: Record<string, string>;
  /** Its immediate sub-structures. */
  children: JsonStructure[];
  /** Where its head stands in the sentence. */
  position?: number;
}

const name = v.pipe(v.string(), v.normalize("NFC"));
const featureValue = v.pipe(v.union([name, v.number(), v.boolean()]), v.transform(String));
const isRecord = (input: unknown) => typeof input === "object" && input !== null && !Array.isArray(input);

// Children are checked one level at a time, so that the limit on depth comes before any recursion.
const nodeSchema = v.strictObject({
  id: v.nullish(v.pipe(v.union([name, v.number()]), v.transform(String))),
  parallelId: v.nullish(name),
  text: v.nullish(name),
  role: name,
  head: name,
  category: v.nullish(name, ""),
  // v.record would drop a feature called "constructor".
  features: v.pipe(
    v.nullish(v.custom<object>(isRecord, "expected an object"), {}),
    v.transform((features) => new Map(Object.entries(features))),
    v.map(name, featureValue),
  ),
  children: v.nullish(v.array(v.unknown()), []),
  position: v.nullish(v.pipe(v.number(), v.finite())),
});

/** A structure as data that `JSON.stringify` can write. */
export function structureToJson(
  { role, head, category, features, children, position }: FStructure,
): JsonStructure {
  return {
    role,
    head,
    category,
    features: Object.fromEntries(features),
    ...position === undefined ? {} : { position },
    children: children.map(structureToJson),
  };
}

/** Writes a structure and its ids as one line of JSON. */
export function formatJson(structure: FStructure, { id, parallelId }: SentenceLabels = {}): string {
  return JSON.stringify({ id, parallelId, ...structureToJson(structure) });
}

/** Checks parsed JSON, and gives the structure that it describes with its labels. */
export function sentenceFromJson(data: unknown, place: Place): LabelledStructure {
  let nodes = 0;
  const read = (data: unknown, path: string, depth: number): LabelledStructure => {
    checkSize(++nodes, depth, place);
    const result = v.safeParse(nodeSchema, data, { abortEarly: true });
    if (!result.success) throw new InputError(describeIssue(result.issues[0], path), place);
    const { id, parallelId, text, position, ...node } = result.output;
    const children = node.children.map((child, i) =>
      read(child, `${path}children.${i}.`, depth + 1).structure
    );
    const structure = { ...node, children, ...typeof position === "number" && { position } };
    return { id: id ?? undefined, parallelId: parallelId ?? undefined, text: text ?? undefined, structure };
  };
  return read(data, "", 1);
}

function describeIssue(issue: v.BaseIssue<unknown>, path: string): string {
  const where = `"${(path + (v.getDotPath(issue) ?? "")).replace(/\.$/, "").slice(-80)}"`;
  if (issue.expected === "never") return `${where} is not a field of a structure`;
  if (issue.received === "undefined") return `${where} is missing`;
  return `${where === '""' ? "not a structure" : where}: ${issue.message.slice(0, 100)}`;
}

/** A file of JSON objects, or of one array of them. */
export function jsonFormat(): Format {
  return {
    // The items of an array may start at the margin too.
    boundary: bracketBoundary((text, opening) => text.startsWith('{"') && !/^\s*\[/.test(opening)),
    parse(lines, place) {
      const data = parseJson(lines.map(({ text }) => /^\s*#/.test(text) ? "" : text).join("\n"), place);
      if (!Array.isArray(data)) return [sentenceFromJson(data, place)];
      return data.map((item, i) => {
        try {
          return sentenceFromJson(item, place);
        } catch (error) {
          throw error instanceof InputError ? new InputError(`item ${i + 1}: ${error.reason}`, place) : error;
        }
      });
    },
  };
}

function parseJson(text: string, place: Place): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`not valid JSON: ${(error as Error).message.replace(/\s+/g, " ")}`, place);
  }
}
