// A corpus's columns while their meanings are being settled.
import type { NAMES } from "./column_names.ts";
import { type Column, columnsOf, type Shape, shapeOf } from "./shapes.ts";
import { isFilled, type Source, type SourceRow } from "./source.ts";

/** What a column holds. `answer` says whether its row was accepted, and `{ role }` is a column of fillers. */
export type Meaning = keyof typeof NAMES | "form" | "answer" | "nothing" | { role: string };

/** The meaning that each column has been given so far. */
export class Assignment {
  readonly columns: Column[];
  /** Whether the user chose the columns, as in a spreadsheet. Otherwise they are the keys that a program wrote. */
  readonly isTable: boolean;
  readonly hasHeader: boolean;
  readonly #meanings = new Map<Column, Meaning>();
  readonly #shapes = new Map<Column, Shape>();

  constructor(source: Source, readonly file?: string) {
    this.columns = columnsOf(source);
    this.isTable = source.kind === "table";
    this.hasHeader = source.names.some(Boolean);
  }

  /** The meaning of each column. One that was given none is not used. */
  meanings(): Meaning[] {
    return this.columns.map((column) => this.#meanings.get(column) ?? "nothing");
  }

  /** The columns that have no meaning yet. */
  unassigned(): Column[] {
    return this.columns.filter((column) => !this.#meanings.has(column));
  }

  /** Those of them that have one of these names, in the order of the names. */
  unassignedNamed(names: readonly string[]): Column[] {
    const unassigned = this.unassigned();
    return names.flatMap((name) => unassigned.filter((column) => column.name === name));
  }

  /** The columns with one of these meanings, in the order of the meanings. */
  holding(...meanings: Meaning[]): Column[] {
    return meanings.flatMap((meaning) =>
      this.columns.filter((column) => this.#meanings.get(column) === meaning)
    );
  }

  /** Whether any column has one of these meanings. */
  has(...meanings: Meaning[]): boolean {
    return this.holding(...meanings).length > 0;
  }

  /** Whether a column's values have one of these shapes. That can be told once the sentence is found. */
  looksLike(column: Column, ...shapes: Shape[]): boolean {
    if (!this.#shapes.has(column)) {
      this.#shapes.set(column, shapeOf(column, this.holding("sentence", "words", "markup")));
    }
    return shapes.includes(this.#shapes.get(column)!);
  }

  /** Gives a meaning to all of some columns. */
  assign(meaning: Meaning, columns: readonly Column[]): void {
    for (const column of columns) this.#meanings.set(column, meaning);
  }

  /** Gives a meaning to one column in each row. Rows may use different keys for it, but where two meet, the first wins. */
  assignOnePerRow(meaning: Meaning, candidates: readonly Column[]): void {
    const hasOne = ({ values }: SourceRow) => this.holding(meaning).some(({ at }) => isFilled(values[at]));
    for (const column of candidates) if (!column.sample.some(hasOne)) this.assign(meaning, [column]);
  }
}
