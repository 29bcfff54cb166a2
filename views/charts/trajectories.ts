// A sentence as a path through a network's hidden states, seen along the two directions in which these vary most.
import * as Plot from "npm:@observablehq/plot@0.6.19";
import { PCA } from "npm:ml-pca@4.1.1";
import { markup, shorten } from "../html.ts";
import { evenlySpaced } from "../sampling.ts";
import { type Chart, COLOURS, drawChart, GREY, HALF_WIDTH, rawMark, withAttributes } from "./chart.ts";
import { placeLabels } from "./labels.ts";

/** The components are fitted to at most this many states, since the time grows with the square. */
const MOST_FITTED = 250;
const HEIGHT = 340;
const MARGINS = { marginTop: 28, marginRight: 20, marginBottom: 42, marginLeft: 40 };

type Point = { x: number; y: number };

/** The first two principal components of some states. */
export interface Plane {
  /** Where a state lies in the plane. */
  place(state: readonly number[]): Point;
  /** The share of the variance that each component has. */
  shares: number[];
  /** The states that it was fitted to. */
  fitted: Point[];
}

/** Finds the plane in which states vary most. */
export function principalPlane(states: number[][]): Plane {
  const fitted = evenlySpaced(states, MOST_FITTED);
  const pca = new PCA(fitted);
  const [first, second = []] = pca.getLoadings().to2DArray();
  // Rounded, or an axis along which nothing varies would magnify the rounding errors.
  const along = (state: readonly number[], direction: number[]) =>
    Number(direction.reduce((sum, weight, i) => sum + weight * state[i], 0).toFixed(6));
  const place = (state: readonly number[]) => ({ x: along(state, first), y: along(state, second) });
  return { place, shares: pca.getExplainedVariance(), fitted: fitted.map(place) };
}

/** Draws a path over the states that its plane was fitted to. Each word belongs to its step of a stepper. */
export function trajectoryChart(trace: readonly { word: string; hidden: number[] }[], plane: Plane): Chart {
  const points = trace.map(({ hidden }) => plane.place(hidden));
  const moves = points.slice(1).map(({ x, y }, i) => ({ x1: points[i].x, y1: points[i].y, x2: x, y2: y }));
  const axis = (component: number, name: keyof Point) => {
    const values = [...plane.fitted, ...points].map((point) => point[name]);
    const share = Math.round(100 * (plane.shares[component] || 0));
    return {
      label: `Component ${component + 1} (${share}% of the variance)`,
      domain: [Math.min(...values), Math.max(...values)],
      ticks: 5,
      inset: 24,
    };
  };
  return drawChart({
    title: "Path through the hidden states (PCA)",
    height: HEIGHT,
    ...MARGINS,
    x: { ...axis(0, "x"), labelAnchor: "center" },
    y: axis(1, "y"),
    marks: [
      Plot.frame({ strokeOpacity: 0.2 }),
      rawMark((x, y) => {
        const dots = plane.fitted.map((point) => `M${Math.round(x(point.x))} ${Math.round(y(point.y))}h0`);
        return markup`<path d="${dots}" stroke="${GREY}" stroke-width="4" stroke-linecap="round" opacity="0.45"></path>`;
      }),
      Plot.arrow(moves, {
        x1: "x1",
        y1: "y1",
        x2: "x2",
        y2: "y2",
        stroke: COLOURS[0],
        inset: 5,
        render: withAttributes((move) => ({ "data-step": move + 1 })),
      }),
      wordLabels(trace.map(({ word }) => shorten(word, 16)), points),
      Plot.dot(points, {
        x: "x",
        y: "y",
        r: 4,
        fill: COLOURS[0],
        render: withAttributes((step) => ({ "data-step": step })),
      }),
    ],
  });
}

function wordLabels(words: string[], points: Point[]): Plot.RenderFunction {
  const frame = {
    left: MARGINS.marginLeft,
    right: HALF_WIDTH - MARGINS.marginRight,
    top: MARGINS.marginTop,
    bottom: HEIGHT - MARGINS.marginBottom,
  };
  return rawMark((x, y) => {
    const dots = points.map((point) => ({ x: x(point.x), y: y(point.y) }));
    const labels = placeLabels(words, dots, frame).map(({ centre, nearest }, step) =>
      markup`<path data-step="${step}" d="M${dots[step].x} ${
        dots[step].y
      }L${nearest.x} ${nearest.y}" stroke="${GREY}"></path>
<text data-step="${step}" x="${centre.x}" y="${
        centre.y + 4
      }" stroke="white" stroke-width="3" paint-order="stroke">${words[step]}</text>`
    );
    return markup`${labels}`;
  });
}
