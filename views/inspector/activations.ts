// The parts of a panel that follow its steps: a button for each, and a layer's activations at each.
import * as Plot from "npm:@observablehq/plot@0.6.19";
import { chartFigure, withAttributes } from "../charts/chart.ts";
import { heatChart } from "../charts/grid.ts";
import { type Markup, markup, shorten } from "../html.ts";
import { evenlySpaced } from "../sampling.ts";

const MOST_UNITS = 128;
/** The room for a row of units, in pixels. */
const ROW_WIDTH = 340;

/** A button for each step, with a remark where it has one. */
export function stepButtons(steps: readonly { label: string; remark?: string | false }[]): Markup {
  const buttons = steps.map(({ label, remark }, step) =>
    markup`<button type="button" data-step="${step}">${shorten(label)}${
      remark && markup` <small>${remark}</small>`
    }</button>`
  );
  return markup`<div class="words">${buttons}</div>`;
}

/** A layer's activations, with a row for each step. */
export interface LayerStates {
  title: string;
  /** What a step is called. */
  noun: string;
  labels: readonly string[];
  states: readonly (readonly number[])[];
  /** The units' names, if they have any. */
  names?: readonly string[];
}

/** A heat map of a layer, in which the current step is framed. */
export function activationMap({ title, noun, labels, states, names }: LayerStates): Markup {
  const all = [...states[0].keys()];
  const units = evenlySpaced(all, MOST_UNITS);
  const values = states.map((state) => units.map((unit) => state[unit]));
  const chart = heatChart({
    title,
    values,
    rows: { title: noun, labels: labels.map((label) => shorten(label, 12)) },
    columns: { title: "Unit", labels: units.map((unit) => shorten(names?.[unit] ?? `${unit + 1}`, 14)) },
    cell: {
      width: Math.floor(4 * ROW_WIDTH / Math.max(10, units.length)) / 4,
      height: states.length > 12 ? 13 : 24,
    },
    marks: [
      Plot.rect(states, {
        x1: 0,
        x2: units.length,
        y1: (_, i) => i,
        y2: (_, i) => i + 1,
        fill: "none",
        render: withAttributes((step) => ({ "data-step": step })),
      }),
    ],
  }, Math.ceil(Math.max(1, ...values.flat().map(Math.abs))));
  const part = units.length < all.length ? ` (${units.length} of ${all.length}, evenly spaced)` : "";
  return chartFigure(
    chart,
    `The activation of these units${part} ${noun === "Pattern" ? "for" : "at"} each ${noun.toLowerCase()}.`,
  );
}
