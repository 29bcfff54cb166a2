// What every container of a corpus is read into: rows of values under named columns. A key of JSON is a column.
import { InputError, type Place } from "../../text/input_error.ts";
import type { WordLists } from "../frame.ts";

/** One sentence's worth of a file. */
export interface SourceRow {
  /** By column. Texts, or whatever JSON can hold. */
  values: unknown[];
  place: Place;
  /** Where the tag of each word stands, if that is not at `place`. */
  tagPlace?(word: number): Place;
}

/** A corpus whose container has been read. */
export interface Source {
  /** Such as "a table with commas". */
  format: string;
  /** Whether the user chose the columns, as in a spreadsheet, or a program wrote them. */
  kind: "table" | "keys";
  /** In lower case. A column without a name has the empty one. */
  names: string[];
  rows: SourceRow[];
  /** What the file holds besides, such as "2 comments (from line 1)". */
  unused: string[];
  /** Where the container alone fixes what its columns mean: that, in words. `--columns` then has no more to say. */
  layout?: string;
  lists?: WordLists;
  /** Whether it is Rasa's, in whose examples `[this : that]` is plain text. */
  isRasa?: boolean;
}

/** A value of JSON, and where it starts. */
export interface Item {
  value: unknown;
  place: Place;
}

/** A row whose values go by key. */
export interface KeyedRow {
  fields: Iterable<[key: string, value: unknown]>;
  place: Place;
}

/** A file with more columns than this is no corpus, and its rows would take memory out of all proportion. */
const MOST_COLUMNS = 1000;

/** Gives each key a column, whatever its letter case. */
export function inColumns(keyed: readonly KeyedRow[]): Pick<Source, "names" | "rows"> {
  const columns = new Map<string, number>();
  const rows = keyed.map(({ fields, place }) => {
    const values: unknown[] = [];
    for (const [key, value] of fields) {
      const name = key.trim().toLowerCase();
      if (!columns.has(name)) columns.set(name, columns.size);
      values[columns.get(name)!] = value;
    }
    checkWidth(columns.size, place);
    return { values, place };
  });
  return { names: [...columns.keys()], rows };
}

/** Refuses a file with too many columns. */
export function checkWidth(columns: number, place: Place): void {
  if (columns > MOST_COLUMNS) throw new InputError(`more than the limit of ${MOST_COLUMNS} columns`, place);
}

/** Whether a value says anything. */
export function isFilled(value: unknown): boolean {
  if (typeof value === "string") return value.trim() !== "";
  return typeof value === "object" ? value !== null && Object.keys(value).length > 0 : value !== undefined;
}

/** Whether a value is a list of texts. */
export function isTexts(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

/** "1 row", "2 rows". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Names rows by their number and the first one's line, as "2 rejected rows (from line 5)". Nothing if there are none.
 */
export function countedFrom(places: readonly Place[], noun: string): string[] {
  if (places.length === 0) return [];
  return [`${counted(places.length, noun)} (${places.length > 1 ? "from " : ""}line ${places[0].line})`];
}
