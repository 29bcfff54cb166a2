// What the readers of other assistants' exports have in common. Only `readRoleCorpus` uses them, so that no page holds them.
import * as v from "npm:valibot@1.6.0";
import { InputError, type Place } from "../../text/input_error.ts";
import { type JsonDocument, parseJsonWithLines } from "../../text/json.ts";
import { Pattern } from "../../text/patterns.ts";
import type { WordLists } from "../frame.ts";
import type { Source, SourceRow } from "./source.ts";

/** An entity in an example, with offsets in UTF-16 units. */
export interface Label {
  role: string;
  start: number;
  end: number;
}

/** A list in an export, which may be left out or null. */
export function listOf<Item extends v.GenericSchema>(item: Item) {
  return v.nullish(v.array(item), []);
}

/** A file's JSON. Throws an `InputError` if it is none. */
export function jsonOf(text: string, file: string): JsonDocument {
  try {
    return parseJsonWithLines(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw new InputError(`not valid JSON: ${(error as Error).message}`, { file });
  }
}

/** Collects an export's examples and lists. */
export class Agent {
  readonly lists: WordLists = { synonyms: [], lookups: [], patterns: [] };
  readonly unused = new Set<string>();
  readonly #rows: SourceRow[] = [];

  /** `format` is as messages name it. */
  constructor(private readonly format: string) {}

  /** A part of the export as a schema has it. Throws an `InputError` if it does not fit. */
  checked<Schema extends v.GenericSchema>(
    schema: Schema,
    value: unknown,
    place: Place,
  ): v.InferOutput<Schema> {
    const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
    if (success) return output;
    const key = v.getDotPath(issues[0]);
    throw new InputError(
      `not as in ${this.format}: ${key ? `"${key}" is missing, or ` : ""}of another type`,
      place,
    );
  }

  /** Adds an example. Of entities that lie in one another, the innermost are kept. */
  addExample(text: string, intent: string, labels: readonly Label[], place: Place): void {
    const innermost = labels.filter(({ role, start, end }) => {
      const isOuter = labels.some((other) =>
        start <= other.start && other.end <= end && other.end - other.start < end - start
      );
      if (isOuter) this.unused.add(`"${role}" where it holds other entities`);
      return !isOuter;
    });
    const entities = innermost.map((label) => ({ ...label, text: text.slice(label.start, label.end) }));
    this.#rows.push({ values: [text, intent, entities], place });
  }

  /** Adds a value of an entity's list, and the other ways to say it. */
  addEntry(entity: string, value: string, synonyms: readonly string[]): void {
    for (const phrase of new Set([value, ...synonyms])) this.lists.synonyms.push([phrase, value, entity]);
  }

  /** Adds an entity's regular expression. Throws an `InputError` if it cannot be run. */
  addPattern(entity: string, source: string, place: Place): void {
    new Pattern(source, place);
    this.lists.patterns.push([entity, source]);
  }

  /** All that was added. */
  source(): Source {
    const { format, lists } = this;
    const names = ["text", "intent", "entities"];
    return {
      format,
      kind: "keys",
      names,
      rows: this.#rows,
      unused: [...this.unused],
      layout: "examples by intent",
      lists,
    };
  }
}
