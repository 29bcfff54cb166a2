// The pages' charts for scripts: each function gives the text of an SVG file. Plot is slow to load, so each loads its
// chart on first use.
import { Matrix } from "../blas/matrix.ts";
import type { Grid } from "./charts/grid.ts";

/** What any chart takes. */
export interface SvgOptions {
  /** Written above it. */
  title?: string;
}

/** What `curvesSvg` takes. */
export interface CurvesOptions extends SvgOptions {
  /** What is counted along the bottom; `Epoch` if left out. */
  x?: string;
  /** What the curves measure; `Loss` if left out. */
  y?: string;
  /** The place of each point along the bottom, if not 1, 2, 3 and so on. */
  at?: readonly number[];
  /** Whether the curves' axis is logarithmic. It is not if a value is 0 or less. */
  logarithmic?: boolean;
}

/** What `hintonSvg` and `heatMapSvg` take. */
export interface GridOptions extends SvgOptions {
  /** A label for each row. They are numbered from 1 if left out. */
  rows?: readonly string[];
  /** A label for each column. */
  columns?: readonly string[];
  /** What the rows are. */
  rowTitle?: string;
  /** What the columns are. */
  columnTitle?: string;
}

/** Numbers in rows. */
export type Rows = Matrix | readonly ArrayLike<number>[];

const MOST_CELLS = 250_000;
const MOST_LEAVES = 1000;
/** Finding the principal components takes time in proportion to the units, and placing labels to their square. */
const MOST_IN_PATHS = { states: 5000, units: 2000, labels: 300 };
/** A grid's cells are as large as fit in about this many pixels, within bounds. */
const GRID = { pixels: 560, leastCell: 11, mostCell: 32 };

/**
 * Curves in one frame, by name. A curve that is several runs is drawn as their median, in the band of their range.
 * Like the other charts, it rejects with a `RangeError` if there are no numbers, or one is not finite.
 *
 * @example
 * ```ts
 * import { curvesSvg } from "../mod.ts";
 *
 * const svg = await curvesSvg({ "one run": [0.9, 0.5, 0.2], "two runs": [[1, 0.8, 0.7], [0.9, 0.6, 0.4]] });
 * console.log(svg.startsWith("<svg"), svg.includes("two runs"));
 * // true true
 * ```
 */
export async function curvesSvg(
  curves: Readonly<Record<string, ArrayLike<number> | readonly ArrayLike<number>[]>>,
  { title = "Learning curve", x, y = "Loss", at, logarithmic }: CurvesOptions = {},
): Promise<string> {
  const lines = entriesOf(curves, "curves").map(([name, given]) => {
    const all = (typeof given[0] === "object" ? given : [given]) as readonly ArrayLike<number>[];
    const runs = all.map((run) => numbersOf(run, `the curve "${name}"`)).sort((a, b) => b.length - a.length);
    if (at && at.length < runs[0].length) {
      throw new RangeError(`the curve "${name}" has ${runs[0].length} points, but "at" has ${at.length}`);
    }
    return { name, runs, at: at && numbersOf(at, '"at"') };
  });
  const { curveChart } = await import("./charts/curves.ts");
  return curveChart(lines, { title, x, y, logarithmic }).svg.text;
}

/**
 * A Hinton diagram: a square for each number, whose area is its size and whose colour is its sign.
 *
 * @example
 * ```ts
 * import { hintonSvg } from "../mod.ts";
 *
 * console.log((await hintonSvg([[2, -1], [0.5, 0]], { rows: ["dog", "cat"] })).includes("dog"));
 * // true
 * ```
 */
export async function hintonSvg(values: Rows, options: GridOptions = {}): Promise<string> {
  const grid = gridOf(values, { title: "Weights", ...options });
  return (await import("./charts/grid.ts")).hintonChart(grid).svg.text;
}

/**
 * A heat map: a cell for each number, whose depth of colour is its size, up to `full` if that is given.
 *
 * @example
 * ```ts
 * import { heatMapSvg } from "../mod.ts";
 *
 * console.log((await heatMapSvg([[0, 0.5, 1]], { title: "Hidden units", full: 1 })).includes("Hidden units"));
 * // true
 * ```
 */
export async function heatMapSvg(
  values: Rows,
  options: GridOptions & { full?: number } = {},
): Promise<string> {
  const grid = gridOf(values, { title: "Activations", ...options });
  return (await import("./charts/grid.ts")).heatChart(grid, options.full).svg.text;
}

/**
 * A tree of named vectors, clustered by Ward's method. Those that `classes` gives the same class have one colour.
 *
 * @example
 * ```ts
 * import { dendrogramSvg } from "../mod.ts";
 *
 * const svg = await dendrogramSvg({ dog: [1, 0], eat: [0, 1], cat: [0.9, 0] }, { classes: { eat: "verb" } });
 * console.log(svg.includes("verb"));
 * // true
 * ```
 */
export async function dendrogramSvg(
  vectors: Readonly<Record<string, ArrayLike<number>>>,
  { title = "Clusters", classes = {} }: SvgOptions & { classes?: Readonly<Record<string, string>> } = {},
): Promise<string> {
  const named = entriesOf(vectors, "vectors");
  if (named.length > MOST_LEAVES) {
    throw new RangeError(`${named.length} vectors; the limit is ${MOST_LEAVES}`);
  }
  const rows = rowsOf(named.map(([, vector]) => vector), (row) => `the vector "${named[row][0]}"`);
  const { clusterVectors } = await import("../nets/clustering.ts");
  const { dendrogramChart } = await import("./charts/dendrogram.ts");
  const classOf = new Map(Object.entries(classes));
  return dendrogramChart(
    title,
    clusterVectors(rows),
    named.map(([text]) => ({ text, label: classOf.get(text) })),
  ).svg.text;
}

/**
 * Sequences of a layer's states, by name, as paths in the plane of their first two principal components. `labels` has,
 * under the same names, the text to write beside each state.
 *
 * @example
 * ```ts
 * import { pathsSvg } from "../mod.ts";
 *
 * const states = { active: [[0, 0, 1], [0, 1, 1]], passive: [[1, 0, 0], [1, 1, 0], [0, 1, 1]] };
 * console.log((await pathsSvg(states, { labels: { active: ["dogs", "bite"] } })).includes("dogs"));
 * // true
 * ```
 */
export async function pathsSvg(
  sequences: Readonly<Record<string, readonly ArrayLike<number>[]>>,
  { title = "Paths through the states (PCA)", labels = {} }: SvgOptions & {
    labels?: Readonly<Record<string, readonly string[]>>;
  } = {},
): Promise<string> {
  const labelsOf = new Map(Object.entries(labels));
  const paths = entriesOf(sequences, "paths").map(([name, given]) => {
    const states = rowsOf(given, (step) => `step ${step + 1} of "${name}"`);
    const own = labelsOf.get(name)?.map(String);
    if (own && own.length !== states.length) {
      throw new RangeError(`${own.length} labels for the ${states.length} steps of "${name}"`);
    }
    return { name, states, labels: own ?? [] };
  });
  const stray = [...labelsOf.keys()].find((name) => !Object.hasOwn(sequences, name));
  if (stray !== undefined) throw new RangeError(`there are labels for "${stray}", but no such path`);
  const [{ length: units }] = rowsOf(
    paths.map(({ states }) => states[0]),
    (at) => `a state of "${paths[at].name}"`,
  );
  const counts = {
    states: paths.flatMap(({ states }) => states).length,
    units,
    labels: paths.flatMap(({ labels }) => labels).filter(Boolean).length,
  };
  for (const what of ["states", "units", "labels"] as const) {
    if (counts[what] > MOST_IN_PATHS[what]) {
      throw new RangeError(`${counts[what]} ${what}; the limit is ${MOST_IN_PATHS[what]}`);
    }
  }
  if (counts.states < 2) throw new RangeError("one state makes no path");
  return (await import("./charts/paths.ts")).pathsChart(title, paths).svg.text;
}

function gridOf(given: Rows, { title = "", rowTitle = "", columnTitle = "", ...labels }: GridOptions): Grid {
  const lists = given instanceof Matrix
    ? Array.from({ length: given.rows }, (_, row) => given.row(row))
    : given;
  const values = rowsOf(lists, (row) => `row ${row + 1}`);
  const [rows, columns] = [values.length, values[0].length];
  if (rows * columns > MOST_CELLS) {
    throw new RangeError(`${rows}x${columns} cells; the limit is ${MOST_CELLS}`);
  }
  const labelsOf = (axis: "rows" | "columns", length: number) => {
    const own = labels[axis] ?? Array.from({ length }, (_, at) => `${at + 1}`);
    if (own.length !== length) throw new RangeError(`${own.length} labels for ${length} ${axis}`);
    return own.map(String);
  };
  const side = Math.max(
    GRID.leastCell,
    Math.min(GRID.mostCell, Math.floor(GRID.pixels / Math.max(rows, columns))),
  );
  return {
    title,
    values,
    rows: { title: rowTitle, labels: labelsOf("rows", rows) },
    columns: { title: columnTitle, labels: labelsOf("columns", columns) },
    cell: { width: side, height: side },
  };
}

function entriesOf<Value>(named: Readonly<Record<string, Value>>, what: string): [string, Value][] {
  if (Array.isArray(named)) throw new RangeError(`give the ${what} by name, as in { name: [1, 2, 3] }`);
  const entries = Object.entries(named);
  if (entries.length === 0) throw new RangeError(`there are no ${what} to draw`);
  return entries;
}

function rowsOf(rows: readonly ArrayLike<number>[], nameOf: (row: number) => string): number[][] {
  if (!rows?.length) throw new RangeError("there is nothing to draw");
  return rows.map((row, at) => {
    if (row?.length === rows[0].length) return numbersOf(row, nameOf(at));
    throw new RangeError(`${nameOf(at)} has ${row?.length} numbers, but ${nameOf(0)} has ${rows[0].length}`);
  });
}

function numbersOf(given: ArrayLike<number>, what: string): number[] {
  const numbers = Array.from(given);
  if (numbers.length === 0) throw new RangeError(`${what} is not a list of one or more numbers`);
  const stray = numbers.findIndex((number) => !Number.isFinite(number));
  if (stray >= 0) throw new RangeError(`${what} has ${numbers[stray]}, which cannot be drawn`);
  return numbers;
}
