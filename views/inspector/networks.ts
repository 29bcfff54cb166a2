// A model's networks: each one's architecture and weights.
import { chartFigure } from "../charts/chart.ts";
import { diagramChart } from "../charts/diagram.ts";
import { type Axis, heatChart, hintonChart } from "../charts/grid.ts";
import { counted, type Markup, markup } from "../html.ts";
import { largest } from "../sampling.ts";
import { type Network, several, type Units, type Weights } from "./anatomy/anatomy.ts";
import { picker } from "./stepper.ts";

const MOST_ROWS = 48;
const MOST_COLUMNS = 72;
/** A cell's side in pixels: larger in a small matrix, up to the room that the longer side has. */
const SIDE = { least: 11, most: 28, room: 240 };

/** Each network's layers, with a list to pick from if there are several. */
export function architectures(networks: readonly Network[]): Markup {
  const panels = networks.map(({ name, about, layers, size }) => {
    const diagram = chartFigure(diagramChart(name, layers), `${several(size, "weight")} in all.`);
    return { name, content: markup`<div class="columns">${diagram}<p>${about}</p></div>` };
  });
  return panels.length === 1 ? panels[0].content : picker("Network", panels);
}

/** A list of all the networks' matrices, to pick one from. */
export function weightViews(networks: readonly Network[]): Markup {
  const panels = networks.flatMap(({ name, weights }) =>
    weights.filter(({ matrix }) => matrix.data.length > 0).map((own) => ({
      name: networks.length > 1 ? `${name}: ${own.title}` : own.title,
      content: weightFigure(own),
    }))
  );
  return markup`<p>Blue weights excite the unit that they lead to, and orange ones inhibit it.</p>${
    picker("Connections", panels)
  }`;
}

/** A matrix that fits is a Hinton diagram. Of a larger one, the strongest rows and columns are a heat map. */
export function weightFigure({ title, matrix, rows, columns }: Weights): Markup {
  const [rowSquares, columnSquares] = [new Float64Array(matrix.rows), new Float64Array(matrix.columns)];
  matrix.data.forEach((weight, i) => {
    rowSquares[Math.floor(i / matrix.columns)] += weight * weight;
    columnSquares[i % matrix.columns] += weight * weight;
  });
  const [keptRows, keptColumns] = [largest(rowSquares, MOST_ROWS), largest(columnSquares, MOST_COLUMNS)];
  const longer = Math.max(keptRows.length, keptColumns.length);
  const side = Math.max(SIDE.least, Math.min(SIDE.most, Math.floor(SIDE.room / longer)));
  const grid = {
    title,
    values: keptRows.map((row) => keptColumns.map((column) => matrix.row(row)[column])),
    rows: axisOf(rows, keptRows),
    columns: axisOf(columns, keptColumns),
    cell: { width: side, height: side },
  };
  const part = (kept: number[], all: number, noun: string) =>
    kept.length < all ? [`${kept.length} of ${counted(all)} ${noun}`] : [];
  const parts = [...part(keptRows, matrix.rows, "rows"), ...part(keptColumns, matrix.columns, "columns")];
  return parts.length === 0
    ? chartFigure(hintonChart(grid), "A square's area is the size of a weight.")
    : chartFigure(heatChart(grid), `The ${parts.join(" and ")} with the largest weights.`);
}

function axisOf([title, labels]: Units, kept: readonly number[]): Axis {
  return { title, labels: kept.map((i) => labels?.[i] ?? `${i + 1}`) };
}
