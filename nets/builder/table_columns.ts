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
/** A point that does, where the commas are decimal ones. */
const DOUBTFUL_POINT = /^[-+\u2212\u2013]?[1-9]\d{0,2}\.\d{3}$/;
/** Whatever is mostly digits was meant as a number: `1,234.5`, `50%`, `$3`. */
const LIKE_A_NUMBER = /^[^\p{L}]*\d[^\p{L}]*$/u;

/** Whether a cell holds one number, or several with spaces between them. */
export function isNumbers(cell: string): boolean {
  return cell.split(/[ \t]+/).every((part) => NUMBER.test(part));
}

/** Reads one column of a table, whose numbers have the decimal `marks`. */
export function readColumn(
  name: string,
  rows: readonly { cell: string; line: number }[],
  { file, marks, exactWords }: { file?: string; marks: DecimalMarks; exactWords?: boolean },
): Column {
  const filled = rows.filter(({ cell }) => cell);
  if (filled.filter(({ cell }) => isNumbers(cell) || LIKE_A_NUMBER.test(cell)).length * 2 < filled.length) {
    if (!exactWords) checkSpellings(name, filled, file);
    const units = [...new Set(filled.map(({ cell }) => cell))];
    return { name, units, cells: rows.map(({ cell }) => cell || undefined) };
  }
  const separator = isBits(name, filled, file) ? "" : /\s+/;
  const width = filled[0]?.cell.split(separator).length ?? 1;
  const cells = rows.map(({ cell, line }) => {
    const refuse = (why: string) =>
      new InputError(`the column "${name}" has "${cell}", ${why}`, { file, line });
    if (!cell) return undefined;
    if (!isNumbers(cell)) throw refuse("which is not a plain number like the others");
    const parts = cell.split(separator);
    if (parts.length !== width) throw refuse(`but ${width} number${width > 1 ? "s" : ""} in its first row`);
    if (parts.slice(1).some((part) => /^0\d|^\d{3}[.,]/.test(part))) {
      throw refuse("whose spaces may set thousands apart");
    }
    if (marks.comma && parts.some((part) => DOUBTFUL_POINT.test(part))) {
      throw refuse(
        "whose point may set thousands apart, since other numbers have decimal commas; write it without",
      );
    }
    if ((!marks.comma || marks.point) && parts.some((part) => DOUBTFUL_COMMA.test(part))) {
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

/**
 * Whether a column's cells are rows of bits, such as 0011, with a unit for each. Where no 0 leads, as after a spreadsheet
 * has dropped it, they may as well be numbers.
 */
function isBits(name: string, rows: readonly { cell: string; line: number }[], file?: string): boolean {
  if (!rows.every(({ cell }) => /^[01]+$/.test(cell))) return false;
  const led = rows.find(({ cell }) => /^0./.test(cell));
  if (led && rows.every(({ cell }) => cell.length === led.cell.length)) return true;
  const doubtful = led ?? rows.find(({ cell }) => cell.length > 2 && /1.*1/.test(cell));
  if (!doubtful) return false;
  throw new InputError(
    `the column "${name}" has "${doubtful.cell}", which may be a number or a row of bits; ` +
      "put spaces between bits, or a decimal point after one of the numbers",
    { file, line: doubtful.line },
  );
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

/** Whether some number of a table has a comma that is certain to be a decimal one, and whether some has a point. */
export interface DecimalMarks {
  comma: boolean;
  point: boolean;
}

/** The marks in a table's numbers. */
export function decimalMarks(rows: readonly Row[]): DecimalMarks {
  const numbers = rows.flatMap(({ cells }) => cells.filter(isNumbers).flatMap((cell) => cell.split(/\s+/)));
  return {
    comma: numbers.some((number) => number.includes(",") && !DOUBTFUL_COMMA.test(number)),
    point: numbers.some((number) => number.includes(".")),
  };
}
