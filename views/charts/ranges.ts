// Figures side by side: a mark at the median of each one's runs, on a line that spans their range.
import * as Plot from "npm:@observablehq/plot@0.6.19";
import { median } from "../../nets/statistics.ts";
import { fixed } from "../../text/counting.ts";
import {
  type Chart,
  COLOURS,
  drawChart,
  GREY,
  INK,
  type Reference,
  REFERENCE_LINE,
  referenceKeys,
  textWidth,
} from "./chart.ts";

const SYMBOLS = [["circle", "●"], ["square", "■"], ["triangle", "▲"]] as const;
const SERIES_HEIGHT = 13;

/** One figure of one series, in each run. */
export interface Range {
  row: string;
  series: string;
  values: readonly number[];
}

/** What a chart of ranges says besides them. */
export interface RangeLabels {
  title: string;
  /** The name of the figure. */
  x: string;
  /** The ends of the axis, if the figures should not set them. */
  domain?: [number, number];
  /** Decimals of the medians. */
  digits?: number;
  reference?: Reference;
}

/** Draws the rows in the order given, each with the series that it has. There are at most three series. */
export function rangeChart(
  ranges: readonly Range[],
  { title, x, domain, digits = 0, reference }: RangeLabels,
): Chart {
  const rows = [...new Set(ranges.map(({ row }) => row))];
  const series = [...new Set(ranges.map(({ series }) => series))];
  const points = ranges.map((range) => {
    const inRow = ranges.filter(({ row }) => row === range.row);
    const [least, middle, most] = [
      Math.min(...range.values),
      median(range.values),
      Math.max(...range.values),
    ];
    const offset = (inRow.indexOf(range) + 1) / (inRow.length + 1);
    return { y: rows.indexOf(range.row) + offset, series: series.indexOf(range.series), least, middle, most };
  });
  const colour = (point: typeof points[number]) => COLOURS[point.series];
  const keys = series.map((name, i) => ({ name, colour: COLOURS[i], sign: SYMBOLS[i][1] }));
  return drawChart({
    title,
    keys: [...keys.length > 1 ? keys : [], ...referenceKeys(reference)],
    height: 50 + rows.length * 8 +
      SERIES_HEIGHT * (ranges.length + (ranges.length > rows.length ? rows.length : 0)),
    marginTop: 6,
    marginLeft: textWidth(rows) + 12,
    marginRight: 48,
    marginBottom: 44,
    x: {
      label: x,
      labelAnchor: "center",
      grid: true,
      zero: true,
      nice: true,
      ticks: 5,
      domain,
      insetLeft: 6,
    },
    y: { domain: [rows.length, 0], axis: null },
    marks: [
      Plot.ruleY([...rows.keys(), rows.length], { stroke: GREY, strokeOpacity: 0.3 }),
      Plot.text(rows, { y: (_, i) => i + 0.5, frameAnchor: "left", textAnchor: "end", dx: -8 }),
      reference && Plot.ruleX([reference.value], REFERENCE_LINE),
      Plot.ruleY(points, { y: "y", x1: "least", x2: "most", stroke: colour, strokeWidth: 2 }),
      Plot.dot(points, {
        y: "y",
        x: "middle",
        fill: colour,
        r: 4,
        symbol: points.map(({ series }) => SYMBOLS[series][0]),
      }),
      Plot.text(points, {
        y: "y",
        x: "most",
        text: ({ middle }) => fixed(middle, digits),
        textAnchor: "start",
        dx: 8,
        fontSize: 11,
        // A white rim keeps the figure legible where it crosses a line.
        fill: INK,
        stroke: "white",
      }),
    ],
  });
}
