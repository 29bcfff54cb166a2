// The columns of a table of patterns. One of numbers is a unit, and one of words has a unit for each word.
import { InputError } from "../../text/input_error.ts";
import type { Row } from "../../text/table.ts";

/** What a column gives each row: numbers, or the word whose unit is on. An empty cell gives nothing. */
export interface Column {
  name: string;
  /** The names of its units. */
  units: string[];
  cells: (number[] | string | undefined)[];
}

/** Spreadsheets and word processors have several minus signs. */
const MINUS = /^[\u2212\u2013]/;
const NUMBER = /^[-+\u2212\u2013]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
/** A comma that may as well set thousands apart. */
const DOUBTFUL_COMMA = /^[-+\u2212\u2013]?[1-9]\d{0,2},\d{3}$/;
/** Whatever is mostly digits was meant as a number: `1,234.5`, `50%`, `$3`. */
const LIKE_A_NUMBER = /^[^\p{L}]*\d[^\p{L}]*$/u;

/** Whether a cell holds one number, or several with spaces between them. */
export function isNumbers(cell: string): boolean {
  return cell.split(/[ \t]+/).every((part) => NUMBER.test(part));
}

/** Reads one column. `hasDecimalCommas` is whether some number of the table shows that its commas are decimal ones. */
export function readColumn(
  name: string,
  rows: readonly { cell: string; line: number }[],
  { file, hasDecimalCommas, exactWords }: { file?: string; hasDecimalCommas: boolean; exactWords?: boolean },
): Column {
  const filled = rows.filter(({ cell }) => cell);
  if (filled.filter(({ cell }) => isNumbers(cell) || LIKE_A_NUMBER.test(cell)).length * 2 < filled.length) {
    if (!exactWords) checkSpellings(name, filled, file);
    const units = [...new Set(filled.map(({ cell }) => cell))];
    return { name, units, cells: rows.map(({ cell }) => cell || undefined) };
  }
  const width = filled[0]?.cell.split(/\s+/).length ?? 1;
  const cells = rows.map(({ cell, line }) => {
    const refuse = (why: string) =>
      new InputError(`the column "${name}" has "${cell}", ${why}`, { file, line });
    if (!cell) return undefined;
    if (!isNumbers(cell)) throw refuse("which is not a plain number like the others");
    const parts = cell.split(/\s+/);
    if (parts.length !== width) throw refuse(`but ${width} number${width > 1 ? "s" : ""} in its first row`);
    if (parts.slice(1).some((part) => /^0\d|^\d{3}[.,]/.test(part))) {
      throw refuse("whose spaces may set thousands apart");
    }
    if (!hasDecimalCommas && parts.some((part) => DOUBTFUL_COMMA.test(part))) {
      throw refuse(
        "whose comma may be a decimal one or set thousands apart; write it with a point, or without",
      );
    }
    const numbers = parts.map((part) => Number(part.replace(MINUS, "-").replace(",", ".")));
    if (!numbers.every((number) => Number.isFinite(Math.fround(number)))) throw refuse("which is too large");
    return numbers;
  });
  return {
    name,
    units: width === 1 ? [name] : Array.from({ length: width }, (_, at) => `${name} ${at + 1}`),
    cells,
  };
}

/** A word that is typed in two ways would become two units, and the network would not know them for one. */
function checkSpellings(name: string, rows: readonly { cell: string; line: number }[], file?: string): void {
  const firsts = new Map<string, typeof rows[number]>();
  for (const row of rows) {
    const key = row.cell.normalize("NFKC").toLowerCase().replace(/(?<=\p{L})\.$/u, "");
    const first = firsts.get(key) ?? firsts.set(key, row).get(key)!;
    if (first.cell === row.cell) continue;
    throw new InputError(
      `the column "${name}" has "${row.cell}", but "${first.cell}" in line ${first.line}; ` +
        'write them alike, or give the option "exactWords" if they differ',
      { file, line: row.line },
    );
  }
}

/** Whether a table's numbers are written with decimal commas: one is for certain, and none has a point. */
export function hasDecimalCommas(rows: readonly Row[]): boolean {
  const numbers = rows.flatMap(({ cells }) => cells.filter(isNumbers).flatMap((cell) => cell.split(/\s+/)));
  return numbers.some((number) => number.includes(",") && !DOUBTFUL_COMMA.test(number)) &&
    !numbers.some((number) => number.includes("."));
}
