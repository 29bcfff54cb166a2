import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { type Chart, COLOURS } from "../../views/charts/chart.ts";
import { curveChart } from "../../views/charts/curves.ts";
import { heatChart, hintonChart } from "../../views/charts/grid.ts";
import { principalPlane, trajectoryChart } from "../../views/charts/trajectories.ts";
import { select } from "./dom.ts";

const [BLUE, ORANGE] = COLOURS;

function attributes(chart: Chart, selector: string, name: string): string[] {
  return select(chart.svg.text, selector).map((element) => element.getAttribute(name));
}

const grid = {
  title: "Weights",
  values: [[4, -1], [0, 1]],
  rows: { title: "From", labels: ["a", "b"] },
  columns: { title: "To", labels: ["c", "d"] },
  cell: { width: 11, height: 11 },
};

Deno.test("a Hinton square's area is the weight's size, and its colour the sign", () => {
  const sides = (colour: string) =>
    [...attributes(hintonChart(grid), `g > path[fill="${colour}"]`, "d")[0].matchAll(/v([\d.]+)/g)].map((
      [, side],
    ) => +side);
  assertEquals([sides(BLUE), sides(ORANGE)], [[10, 5], [5]]);
});

Deno.test("a heat map's shade is the value's size, at its row and column", () => {
  const cells = ["stroke", "opacity", "d"].map((name) =>
    attributes(heatChart(grid, 4), "g > path[opacity]", name)
  );
  assertEquals(cells, [[BLUE, ORANGE, BLUE], ["1", "0.25", "0.25"], ["M0 0h1", "M1 0h1", "M1 1h1"]]);
});

Deno.test("a curve is the median of its runs, inside the band of their range", () => {
  const chart = curveChart([{ name: "runs", runs: [[8, 8], [0, 0], [2, 2]] }], { title: "Loss", y: "Loss" });
  const heights = (mark: string) =>
    [...attributes(chart, `[aria-label="${mark}"] path`, "d")[0].matchAll(/,([\d.]+)/g)].map(([, y]) => +y);
  const [top, bottom] = [Math.min(...heights("area")), Math.max(...heights("area"))];
  assertAlmostEquals((bottom - heights("line")[0]) / (bottom - top), 2 / 8, 0.001);
});

Deno.test("states on a line lie along the first component, at their true distances", () => {
  const trace = [0, 1, 3].map((at) => ({ word: "w", known: true, hidden: [at, 5, -2 * at], outputs: [] }));
  const pathOf = (steps: typeof trace) =>
    trajectoryChart(steps, principalPlane(steps.map(({ hidden }) => hidden)));
  const chart = pathOf(trace);
  assertStringIncludes(chart.svg.text, "Component 1 (100% of the variance)");
  const [first, second, third] = attributes(chart, "circle[data-step]", "cx").map(Number);
  assertAlmostEquals((second - first) / (third - first), 1 / 3, 0.001);
  assertEquals(new Set(attributes(chart, "circle[data-step]", "cy")).size, 1);
  assert(!pathOf(trace.slice(0, 1)).svg.text.includes("NaN"));
});
