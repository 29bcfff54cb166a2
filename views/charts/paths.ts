// Several sequences as paths through a layer's states, all at once, in the plane where those states vary most.
import * as Plot from "npm:@observablehq/plot@0.6.19";
import { markup, shorten } from "../html.ts";
import { type Chart, COLOURS, drawChart, GREY, HALF_WIDTH, rawMark } from "./chart.ts";
import { placeLabels } from "./labels.ts";
import { principalPlane } from "./trajectories.ts";

const HEIGHT = 380;
const MARGINS = { marginTop: 28, marginRight: 20, marginBottom: 42, marginLeft: 40 };
const FRAME = {
  left: MARGINS.marginLeft,
  right: HALF_WIDTH - MARGINS.marginRight,
  top: MARGINS.marginTop,
  bottom: HEIGHT - MARGINS.marginBottom,
};

/** A sequence of states. A state whose label is empty or missing is only a dot. */
export interface StatePath {
  name: string;
  states: number[][];
  labels: readonly string[];
}

/** Draws each path in a colour of its own, with an arrow from each state to the next. */
export function pathsChart(title: string, paths: readonly StatePath[]): Chart {
  const { place, shares } = principalPlane(paths.flatMap(({ states }) => states));
  const keys = paths.map(({ name }, at) => ({ name, colour: COLOURS[at % COLOURS.length] }));
  const points = paths.map(({ states, labels }) =>
    states.map((state, step) => ({ ...place(state), label: shorten(labels[step] ?? "", 16) }))
  );
  const axis = (component: number) => ({
    label: `Component ${component + 1} (${Math.round(100 * (shares[component] || 0))}% of the variance)`,
    ticks: 5,
    inset: 24,
  });
  return drawChart({
    title,
    keys,
    height: HEIGHT,
    ...MARGINS,
    x: { ...axis(0), labelAnchor: "center" },
    y: axis(1),
    marks: [
      Plot.frame({ strokeOpacity: 0.2 }),
      points.map((path, at) => [
        Plot.arrow(path.slice(1), {
          x1: (_, step) => path[step].x,
          y1: (_, step) => path[step].y,
          x2: "x",
          y2: "y",
          stroke: keys[at].colour,
          strokeOpacity: 0.6,
          inset: 5,
        }),
        Plot.dot(path, { x: "x", y: "y", r: 3, fill: keys[at].colour }),
      ]),
      labelMark(points.flat().filter(({ label }) => label)),
    ],
  });
}

function labelMark(points: readonly { x: number; y: number; label: string }[]): Plot.RenderFunction {
  return rawMark((x, y) => {
    const dots = points.map((point) => ({ x: x(point.x), y: y(point.y) }));
    const labels = placeLabels(points.map(({ label }) => label), dots, FRAME).map(({ centre, nearest }, at) =>
      markup`<path d="M${dots[at].x} ${dots[at].y}L${nearest.x} ${nearest.y}" stroke="${GREY}"></path>
<text x="${centre.x}" y="${centre.y + 4}" stroke="white" stroke-width="3" paint-order="stroke">${
        points[at].label
      }</text>`
    );
    return markup`${labels}`;
  });
}
