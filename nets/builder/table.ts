// Patterns from a table, with a row for each.
import { InputError } from "../../text/input_error.ts";
import { describeSetAside, parseTable, type Row } from "../../text/table.ts";
import { MOST_NUMBERS, type Pattern, type PatternSet } from "./patterns.ts";
import { type Column, decimalMarks, isNumbers, readColumn } from "./table_columns.ts";

/** Which columns of a table are what. Letter case does not matter. */
export interface PatternColumns {
  /** The targets. If left out, the columns whose names start with `target` or `output`. */
  targets?: readonly string[];
  /** The inputs. If left out, all others but `name` and `sequence`. */
  inputs?: readonly string[];
  /** Whether words such as `Fur`, `fur` and `fur.` are different units. If left out, they are refused as slips. */
  exactWords?: boolean;
  /** What messages call the table. */
  file?: string;
  /** Hears of titles and comments that were passed over. */
  warn?: (message: string) => void;
}

/**
 * Reads a table with a header, as a spreadsheet saves it. A column of numbers is a unit, and one of words has a unit
 * for each word. Rows that follow each other with the same `sequence` are one, and then the words are sorted.
 * An empty target allows any output.
 * Throws an `InputError` with the line of what it cannot read.
 *
 * @example
 * ```ts
 * import { parsePatterns } from "../../core.ts";
 *
 * const { inputs, outputs, patterns } = parsePatterns("legs,skin,kind\n4,fur,dog\n2,feathers,hen", { targets: ["kind"] });
 * console.log(inputs, outputs, patterns[1]);
 * // [ "legs", "skin=fur", "skin=feathers" ] [ "dog", "hen" ] { input: [ 2, 0, 1 ], target: "hen" }
 * ```
 */
export function parsePatterns(text: string, options: PatternColumns = {}): PatternSet {
  const { file } = options;
  const [askedInputs, askedTargets] = [options.inputs, options.targets].map((names) => names?.map(keyOf));
  const isTarget = (name: string) => askedTargets?.includes(name) ?? /^(target|output)/.test(name);
  const table = parseTable(
    text,
    (cells) => cells.filter(Boolean).length > 1 && cells.map(keyOf).some(isTarget) && !cells.every(isNumbers),
  );
  const header = table.header?.map(keyOf);
  if (!header) {
    const wanted = askedTargets?.map((name) => `"${name}"`).join(" or ") ??
      'whose name starts with "target" or "output"; name one so, or give the option "targets"';
    throw new InputError(`there is no header with a column ${wanted}`, { file });
  }
  const { rows, setAside } = table;
  checkShape(header, [...askedInputs ?? [], ...askedTargets ?? []], rows, file);
  if (setAside.length > 0) options.warn?.(`passed over ${describeSetAside(setAside)}`);

  const style = { file, marks: decimalMarks(rows), exactWords: options.exactWords };
  const cellOf = (row: Row, name: string) => row.cells[header.indexOf(name)] ?? "";
  const read = (names: readonly string[]) =>
    names.map((name) => {
      const column = readColumn(
        name,
        rows.map((row) => ({ cell: cellOf(row, name), line: row.line })),
        style,
      );
      // A network keeps its units' names in their order, even in an export, where they would spell out the sequences.
      if (header.includes("sequence") && column.cells.some((cell) => typeof cell === "string")) {
        column.units.sort();
      }
      return column;
    });
  const inputs = read(askedInputs ?? usualInputs(header.filter((name) => !isTarget(name)), file));
  const targets = read(askedTargets ?? header.filter(isTarget));
  if (inputs.length === 0) throw new InputError("no column is an input", { file });
  const [inputSide, targetSide] = [inputs, targets].map((columns) => sideOf(columns, rows.length, file));

  const patterns = rows.map((row, at): Pattern => {
    const missing = inputs.find(({ cells }) => cells[at] === undefined);
    if (missing) throw new InputError(`the input "${missing.name}" is empty`, { file, line: row.line });
    return {
      input: inputSide.valueAt(at) as Pattern["input"],
      ...targets.some(({ cells }) => cells[at] !== undefined) && { target: targetSide.valueAt(at) },
      ...cellOf(row, "name") && { name: cellOf(row, "name") },
    };
  });
  return {
    inputs: inputSide.units,
    outputs: targetSide.units,
    patterns: header.includes("sequence")
      ? inSequences(patterns, rows.map((row) => ({ label: cellOf(row, "sequence"), line: row.line })), file)
      : patterns,
  };
}

function keyOf(name: string): string {
  return name.trim().replace(/\s+/g, " ").toLowerCase().normalize("NFC");
}

/** Beside columns that are called inputs, another may as well be a remark. */
function usualInputs(others: readonly string[], file?: string): string[] {
  const names = others.filter((name) => !/^(name|sequence|)$/.test(name));
  const stray = names.find((name) => !name.startsWith("input"));
  if (stray === undefined || !names.some((name) => name.startsWith("input"))) return names;
  throw new InputError(
    `the column "${stray}" is called neither an input nor a target; rename it, remove it, or give the option "inputs"`,
    { file },
  );
}

function checkShape(
  header: readonly string[],
  asked: readonly string[],
  rows: readonly Row[],
  file?: string,
): void {
  const lacking = asked.find((name) => !header.includes(name));
  if (lacking !== undefined) {
    throw new InputError(`no column is called "${lacking}": ${header.join(", ")}`, { file });
  }
  const twice = header.find((name, at) => name && header.indexOf(name) < at);
  if (twice) throw new InputError(`two columns are called "${twice}"`, { file });
  if (rows.length === 0) throw new InputError("there are no rows below the header", { file });
  for (const { cells, line } of rows) {
    const stray = cells.findIndex((cell, at) => cell && !header[at]);
    if (stray >= 0) {
      throw new InputError(`column ${stray + 1} has "${cells[stray]}" but no name`, { file, line });
    }
  }
}

/** The units of the inputs or of the targets, and what each row sets them to. A lone column of words stays words. */
function sideOf(
  columns: readonly Column[],
  rowCount: number,
  file?: string,
): { units: string[]; valueAt(row: number): Pattern["target"] } {
  const isWords = columns.map(({ cells }) => cells.some((cell) => typeof cell === "string"));
  if (columns.length === 1 && isWords[0]) {
    return {
      units: columns[0].units,
      valueAt: (row) => columns[0].cells[row],
    };
  }
  const units = columns.flatMap(({ name, units }, at) =>
    isWords[at] ? units.map((word) => `${name}=${word}`) : units
  );
  // A column of ids that is taken for an input has a unit for each row.
  if (units.length * rowCount > MOST_NUMBERS) {
    const [widest] = [...columns].sort((a, b) => b.units.length - a.units.length);
    throw new InputError(
      `${rowCount} rows of ${units.length} units, ${widest.units.length} of them for the column "${widest.name}", ` +
        `are more than the limit of ${MOST_NUMBERS} numbers`,
      { file },
    );
  }
  const valueAt = (row: number) =>
    columns.flatMap(({ units, cells: { [row]: cell } }): (number | null)[] =>
      typeof cell === "object" ? cell : units.map((word) => cell === undefined ? null : +(word === cell))
    );
  return { units, valueAt };
}

/** An empty label goes on with the sequence above it. */
function inSequences(
  patterns: Pattern[],
  labels: { label: string; line: number }[],
  file?: string,
): Pattern[][] {
  const sequences = new Map<string, Pattern[]>();
  let current = labels[0].label;
  labels.forEach(({ label, line }, at) => {
    if (label && label !== current && sequences.has(label)) {
      throw new InputError(`the sequence "${label}" goes on after another; keep its rows together`, {
        file,
        line,
      });
    }
    current = label || current;
    (sequences.get(current) ?? sequences.set(current, []).get(current)!).push(patterns[at]);
  });
  return [...sequences.values()];
}
