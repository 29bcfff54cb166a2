// Rasa's training data, in YAML or in its older JSON: examples by intent, synonyms, lookup tables and regexes.
import { FAILSAFE_SCHEMA, load, YAMLException } from "npm:js-yaml@5.6.1";
import { append } from "../../grammar/collections.ts";
import type { BadRows } from "../../text/bad_rows.ts";
import { InputError, type Place } from "../../text/input_error.ts";
import { isRecord } from "../../text/json.ts";
import { Pattern } from "../../text/patterns.ts";
import type { WordLists } from "../frame.ts";
import { withEntityRole } from "./marks.ts";
import { inColumns, isTexts, type Item, type Source, type SourceRow } from "./source.ts";

/** What a block of examples may be. */
export const SECTIONS = ["intent", "synonym", "lookup", "regex"];
/** The most characters that a YAML file's aliases may add to it. */
const MOST_ALIASED = 1_000_000;

/** Whether a text has one of the keys that Rasa's YAML files have at the top. */
export function looksLikeRasa(text: string): boolean {
  return /^"?(nlu|stories|rules)"?:[ \t]*(#.*|\[\])?$/m.test(text);
}

/** Collects the examples of Rasa's YAML or Markdown. */
export class RasaSections {
  readonly unused = new Set<string>();
  readonly #rows: SourceRow[] = [];
  readonly #lookups = new Map<string, string[]>();
  readonly #lists: Omit<WordLists, "lookups"> = { synonyms: [], patterns: [] };

  /** Adds an example of the block `section: name`. Throws an `InputError` for a pattern that cannot be run. */
  add(section: string, name: string, example: string, place: Place): void {
    if (section === "intent") this.#rows.push({ values: [example, name], place });
    else if (section === "synonym") this.#lists.synonyms.push([example, name]);
    else if (section === "lookup") append(this.#lookups, name, example);
    else if (new Pattern(example, place)) this.#lists.patterns.push([name, example]);
  }

  /** All that was added. */
  source(format: string): Source {
    return {
      format,
      kind: "keys",
      names: ["markup", "intent"],
      rows: this.#rows,
      unused: [...this.unused],
      layout: "examples by intent",
      lists: { ...this.#lists, lookups: [...this.#lookups] },
      isRasa: true,
    };
  }
}

/** Reads a YAML file. All but its `nlu` is named as not used. */
export function rasaYamlSource(text: string, file: string | undefined, bad: BadRows): Source {
  const { nlu, version: _, ...others } = parseYaml(text, file);
  const sections = new RasaSections();
  const { unused } = sections;
  for (const key of Object.keys(others)) unused.add(key);
  const find = finder(text, file);
  bad.map([nlu || []].flat(), (block) => {
    const fields = isRecord(block) ? block : {};
    const section = SECTIONS.find((key) => typeof fields[key] === "string");
    if (!section) {
      throw new InputError(`expected one of ${SECTIONS.join(", ")}`, find(Object.keys(fields)[0] ?? ""));
    }
    const name = String(fields[section]).trim();
    find(`${section}:`);
    for (const key of Object.keys(fields)) if (key !== section && key !== "examples") unused.add(key);
    bad.map(examplesOf(fields.examples, unused), (line) => {
      const place = find(line);
      // In a block of text YAML has no comments, but Rasa passes such a line over.
      if (line.startsWith("#")) unused.add('lines that start with "#"');
      else if (line.startsWith("-")) sections.add(section, name, line.slice(1).trim(), place);
      else throw new InputError('an example starts with "- "', place);
    });
  });
  return sections.source("Rasa's YAML");
}

/** Reads what the older JSON has under `rasa_nlu_data`. `itemsOf` gives the items of a list their places. */
export function rasaJsonSource(
  data: Record<string, unknown>,
  itemsOf: (list: unknown[]) => Item[],
  bad: BadRows,
): Source {
  const { common_examples, entity_synonyms, lookup_tables, regex_features, ...others } = data;
  const unused = Object.keys(others).map((key) => `"${key}"`);
  const each = <Value>(
    list: unknown,
    read: (fields: Record<string, unknown>, place: Place) => Value | false,
  ) =>
    bad.map(itemsOf([list ?? []].flat()), ({ value, place }) => {
      const result = isRecord(value) && read(value, place);
      if (!result) {
        throw new InputError("not as Rasa's JSON has it: a key is missing, or of another type", place);
      }
      return result;
    });
  const lists: WordLists = {
    synonyms: each(
      entity_synonyms,
      ({ value, synonyms }) =>
        isTexts(synonyms) && synonyms.map((phrase): [string, string] => [phrase, String(value)]),
    ).flat(),
    lookups: each(lookup_tables, ({ name, elements }): [string, string[]] => {
      if (!isTexts(elements)) unused.push(`the lookup table "${name}", whose phrases are not in the file`);
      return [String(name), isTexts(elements) ? elements : []];
    }),
    patterns: each(
      regex_features,
      ({ name, pattern }, place): [string, string] | false =>
        typeof pattern === "string" && new Pattern(pattern, place) && [String(name), pattern],
    ),
  };
  const rows = each(common_examples, (fields, place) => ({
    fields: Object.entries({ ...fields, entities: [fields.entities ?? []].flat().map(withEntityRole) }),
    place,
  }));
  return { format: "Rasa's JSON", kind: "keys", ...inColumns(rows), unused, lists, isRasa: true };
}

/** The files of a project's folder, as one corpus. */
export function joinRasaSources(sources: readonly Source[]): Source {
  const rows = sources.flatMap(({ names, rows }) =>
    rows.map(({ values, place }) => ({
      fields: names.map((name, at): [string, unknown] => [name, values[at]]),
      place,
    }))
  );
  const lists = sources.flatMap(({ lists }) => lists ?? []);
  return {
    format: `a folder of Rasa's files`,
    isRasa: true,
    kind: "keys",
    ...inColumns(rows),
    unused: [...new Set(sources.flatMap(({ unused }) => unused))],
    layout: "examples by intent",
    lists: {
      synonyms: lists.flatMap(({ synonyms }) => synonyms),
      lookups: lists.flatMap(({ lookups }) => lookups),
      patterns: lists.flatMap(({ patterns }) => patterns),
    },
  };
}

function parseYaml(text: string, file?: string): Record<string, unknown> {
  try {
    // This schema reads every value as text, so that the intent "no" is not false.
    const data = /^[^#\s-]/m.test(text) ? load(text, { schema: FAILSAFE_SCHEMA }) : {};
    checkAliases(data, text.length, file);
    return isRecord(data) ? data : {};
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new InputError(`not valid YAML: ${error.reason}`, {
      file,
      line: error.mark && error.mark.line + 1,
    });
  }
}

/** An alias costs nothing to parse, but all that it stands for to read, and aliases of aliases multiply. */
function checkAliases(data: unknown, written: number, file?: string): void {
  let size = 0;
  for (const waiting = [data]; waiting.length > 0;) {
    const part = waiting.pop();
    const inner = typeof part === "object" && part !== null ? Object.values(part) : [];
    size += typeof part === "string" ? part.length : inner.length;
    if (size > written + MOST_ALIASED) {
      throw new InputError(
        `its aliases add more than the limit of ${MOST_ALIASED.toLocaleString("en")} characters`,
        { file },
      );
    }
    for (const value of inner) waiting.push(value);
  }
}

/** Examples as lines that start with a hyphen. They come as one block of such lines, or as a list with metadata. */
function examplesOf(examples: unknown, unused: Set<string>): string[] {
  if (!Array.isArray(examples)) {
    return String(examples ?? "").split("\n").map((line) => line.trim()).filter(Boolean);
  }
  return examples.map((example) => {
    if (isRecord(example) && example.metadata) unused.add("metadata");
    const text = isRecord(example) ? example.text : example;
    return typeof text === "string" ? `- ${text.trim()}` : "an example without its text";
  });
}

/** Finds the line of each piece of a text, when asked in the order of the text. */
function finder(text: string, file?: string): (piece: string) => Place {
  const lines = text.split("\n");
  let at = 0;
  return (piece) => {
    const wanted = piece.replace(/^-\s*/, "").split("\n")[0];
    // A piece that YAML's quoting changed is not found, and must not cost a search of the whole file.
    const ahead = lines.slice(at, at + 100).findIndex((line) => line.includes(wanted));
    at += ahead + 1;
    return { file, line: Math.max(1, at) };
  };
}
