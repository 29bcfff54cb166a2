// The rows of a CoNLL-U sentence, checked.
import { InputError, type Place } from "../../text/input_error.ts";
import type { Line } from "../../text/lines.ts";
import { checkSize, quoted } from "./sentence.ts";

/** The columns of a file that names no others. */
export const STANDARD_COLUMNS = [
  "ID",
  "FORM",
  "LEMMA",
  "UPOS",
  "XPOS",
  "FEATS",
  "HEAD",
  "DEPREL",
  "DEPS",
  "MISC",
];

/** An empty cell. */
export const BLANK = "_";

/** The comment with which CoNLL-U Plus names other columns than the standard ones. */
export const COLUMNS_COMMENT: RegExp = /^#\s*global\.columns\s*=(.*)/;

/** A word, a multiword token (`2-3`) or an empty node (`3.1`). */
export interface Row {
  kind: "word" | "token" | "empty node";
  /** A cell by its column's name. A blank one is undefined. */
  cell(column: string): string | undefined;
  /** Its cells beyond the named columns, as they are written. Universal Propositions has its roles there. */
  extra: string[];
  place: Place;
}

/** The columns that a line names, if it is the comment that does so. */
export function columnsNamed(text: string): string[] | undefined {
  return COLUMNS_COMMENT.exec(text)?.[1].trim().toUpperCase().split(/\s+/);
}

/** The rows of a sentence. Throws an `InputError` unless they have all columns, and the words count up. */
export function readRows(lines: readonly Line[], columns: string[], file?: string): Row[] {
  let words = 0;
  const rows = lines.map(({ text, line }): Row => {
    const row = readRow(text, columns, { file, line });
    if (row.kind !== "word") return row;
    const id = row.cell("ID") ?? BLANK;
    if (!/^\d+$/.test(id) || +id !== ++words) {
      const hint = id === "1" ? "; is a blank line missing above it?" : "";
      const expected = /^\d+$/.test(id) ? words : words + 1;
      throw new InputError(`expected the word with ID ${expected}, found ${quoted(id)}${hint}`, row.place);
    }
    checkSize(words, 0, row.place);
    return row;
  });
  // A column that only some words have is a stray tab, which has shifted their cells.
  const own = rows.filter(({ kind }) => kind === "word");
  const shared = Math.min(...own.map(({ extra }) => extra.length));
  const wider = own.find(({ extra }) => extra.length > shared);
  if (wider) throw wrongWidth(columns.length + shared, columns.length + wider.extra.length, wider.place);
  return rows;
}

/** Each word's HEAD. Throws an `InputError` unless they form one tree. */
export function readHeads(words: readonly Row[]): number[] {
  const heads = words.map(({ cell, place }) => {
    const head = cell("HEAD") ?? BLANK;
    if (!/^\d+$/.test(head)) {
      throw new InputError(`HEAD must be a word's ID or 0, not ${quoted(head)}`, place);
    }
    if (+head > words.length) throw new InputError(`HEAD ${head} is not in the sentence`, place);
    return +head;
  });
  const secondRoot = words[heads.indexOf(0, heads.indexOf(0) + 1)];
  if (secondRoot) throw new InputError("a second word with HEAD 0; a tree has one root", secondRoot.place);
  words.forEach(({ place }, word) => {
    let depth = 1;
    for (let above = heads[word]; above !== 0; above = heads[above - 1]) {
      if (++depth > words.length) throw new InputError("the HEAD column leads round in a circle", place);
    }
    checkSize(0, depth, place);
  });
  return heads;
}

/** The values in a FEATS cell, by their names. */
export function readFeatures(cell: string | undefined, place: Place = {}): Map<string, string> {
  const features = new Map<string, string>();
  for (const pair of cell ? cell.split("|") : []) {
    const [name, value, ...more] = pair.split("=").map((part) => part.trim());
    if (!name || !value || more.length > 0) {
      throw new InputError(`the feature ${quoted(pair)} is not of the form Name=Value`, place);
    }
    if ((features.get(name) ?? value) !== value) {
      throw new InputError(`the feature ${quoted(name)} is given twice, with different values`, place);
    }
    features.set(name, value);
  }
  return features;
}

/** Features as the FEATS column has them, in the order of their names whatever the letter case. */
export function formatFeatures(features: ReadonlyMap<string, string>): string {
  return [...features].map((pair) => pair.join("=")).sort((a, b) =>
    a.toLowerCase() < b.toLowerCase() ? -1 : 1
  )
    .join("|");
}

function readRow(text: string, columns: string[], place: Place): Row {
  const cells = text.split("\t").map((cell) => cell.trim());
  while (cells.length > columns.length && cells.at(-1) === "") cells.pop();
  if (cells.length < columns.length) throw wrongWidth(columns.length, cells.length, place);
  const cell = (column: string) => {
    const cell = cells[columns.indexOf(column)];
    return cell && cell !== BLANK ? cell : undefined;
  };
  const sign = /^\d+([-.])\d+$/.exec(cell("ID") ?? "")?.[1];
  const kind = !sign ? "word" : sign === "-" ? "token" : "empty node";
  return { kind, cell, extra: cells.slice(columns.length), place };
}

function wrongWidth(expected: number, found: number, place: Place): InputError {
  const what = found === 1 ? "no tab" : found;
  return new InputError(`expected ${expected} columns with tabs between them, found ${what}`, place);
}
