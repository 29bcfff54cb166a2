// Learning curves: a figure against the epoch or another count, as the median of several runs inside the band of their
// range.
import * as Plot from "npm:@observablehq/plot@0.6.19";
import { median } from "../../nets/statistics.ts";
import { type Chart, COLOURS, drawChart, type Reference, REFERENCE_LINE, referenceKeys } from "./chart.ts";

/** A longer curve is drawn through evenly spaced epochs after its first few, where most happens. */
const MOST_POINTS = 200;
/** A curve with no more points than this has a dot at each. */
const MOST_DOTS = 5;
/** Each curve has its own line as well as its own colour. */
const LINES = [["none", "──"], ["6 3", "╌╌"], ["2 2", "┄┄"]];

/** The course of one figure in each of some runs. */
export interface Curve {
  name: string;
  /** The figure at each epoch, for each run. The first run is the longest. */
  runs: readonly (readonly number[])[];
  /** The epoch or count of each figure, if it is not 1, 2, 3 and so on. */
  at?: readonly number[];
}

/** What a chart of curves says besides them. */
export interface CurveLabels {
  title: string;
  /** What is counted along the bottom, if not epochs. */
  x?: string;
  /** The name of the figure. */
  y: string;
  /** Whether the figure's axis is logarithmic, as far as the figures are positive. */
  logarithmic?: boolean;
  reference?: Reference;
  /** Where the bottom axis ends, for curves that are still growing. */
  last?: number;
  /** In pixels. */
  height?: number;
  /** In pixels. */
  width?: number;
}

/** Draws curves in one frame. */
export function curveChart(
  curves: readonly Curve[],
  { title, x = "Epoch", y, logarithmic, reference, height = 280, width, last: planned = 1 }: CurveLabels,
): Chart {
  const points = curves.map(pointsOf);
  const isLogarithmic = logarithmic && points.flat().every(({ least }) => least > 0);
  const keys = curves.map(({ name }, i) => ({
    name,
    colour: COLOURS[i % COLOURS.length],
    sign: LINES[i % LINES.length][1],
  }));
  const last = Math.max(planned, ...points.flat().map(({ at }) => at));
  return drawChart({
    title,
    keys: [...keys.length > 1 ? keys : [], ...referenceKeys(reference)],
    height,
    width,
    marginTop: 28,
    marginLeft: 52,
    marginRight: 24,
    marginBottom: 42,
    x: {
      label: x,
      labelAnchor: "center",
      domain: [0, last],
      ticks: Math.min(5, last),
      tickFormat: "d",
    },
    y: isLogarithmic
      ? { label: `${y} (logarithmic)`, grid: true, type: "log", ticks: 5, tickSize: 0, tickFormat: "~g" }
      : {
        label: y,
        grid: true,
        zero: true,
        nice: true,
        ticks: 6,
        domain: points.flat().length > 0 ? undefined : [0, 1],
      },
    marks: [
      reference && Plot.ruleY([reference.value], REFERENCE_LINE),
      // The first curves are drawn last, so that they lie on top.
      keys.map(({ colour }, i) => [
        Plot.areaY(points[i], { x: "at", y1: "least", y2: "most", fill: colour, fillOpacity: 0.2 }),
        Plot.line(points[i], {
          x: "at",
          y: "middle",
          stroke: colour,
          strokeWidth: 1.8,
          strokeDasharray: LINES[i % LINES.length][0],
        }),
        points[i].length <= MOST_DOTS ? Plot.dot(points[i], { x: "at", y: "middle", fill: colour }) : null,
      ]).reverse(),
    ],
  });
}

function pointsOf({ runs, at }: Curve): { at: number; least: number; middle: number; most: number }[] {
  const { length } = runs[0];
  const stride = Math.ceil(length / MOST_POINTS);
  const kept = [...runs[0].keys()].filter((i) => i < 20 || i % stride === 0 || i === length - 1);
  return kept.map((i) => {
    const values = runs.flatMap((run) => run[i] ?? []);
    return {
      at: at?.[i] ?? i + 1,
      least: Math.min(...values),
      middle: median(values),
      most: Math.max(...values),
    };
  });
}
