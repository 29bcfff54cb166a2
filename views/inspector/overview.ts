// What every model has: its settings, architecture, weights, learning curve and words.
import { basename } from "npm:pathe@2.0.3";
import * as v from "npm:valibot@1.6.0";
import { storedDetails, type StoredModel } from "../../nets/stored_model.ts";
import { plainPart } from "../../transfer/combined/stored.ts";
import { chartFigure } from "../charts/chart.ts";
import { curveChart } from "../charts/curves.ts";
import { type Content, counted, facts, type Markup, markup } from "../html.ts";
import type { Section } from "../page.ts";
import type { Anatomy } from "./anatomy/anatomy.ts";
import type { Material } from "./explorer.ts";
import type { View } from "./sorts/view.ts";
import { architectures, weightViews } from "./networks.ts";

const Training = v.object({
  history: v.optional(v.array(v.number()), []),
  settings: v.optional(v.record(v.string(), v.unknown()), {}),
});

/** A model's name, its settings, and the sections that need no example. */
export function overviewOf(
  view: View,
  stored: StoredModel,
  material: Material,
): { title: string; summary: Markup; sections: Section[] } {
  const anatomy = view.anatomy();
  const { history, settings } = trainingOf(stored);
  const entries = Object.entries({
    file: stored.file && basename(stored.file),
    weights: counted(anatomy.networks.reduce((sum, { size }) => sum + size, 0)),
    epochs: history.length,
    ...settings,
  });
  const shown = (value: unknown) => typeof value === "boolean" ? value ? "yes" : "no" : String(value);
  const words = view.words?.(material);
  return {
    title: anatomy.title,
    summary: facts(
      entries.filter(([, value]) => value !== undefined && typeof value !== "object")
        .map(([name, value]) => [spaced(name), shown(value)]),
    ),
    sections: [
      { title: "Architecture", content: architectures(anatomy.networks) },
      { title: "Weights", content: weightViews(anatomy.networks) },
      { title: "Learning curve", content: learningCurve(anatomy, history) },
      ...words ? [{ title: "Words", content: words }] : [],
    ],
  };
}

/** A text that a model shares with its export, and with no model that was trained otherwise. */
export function identityOf(stored: StoredModel): string {
  return JSON.stringify([stored.kind, trainingOf(stored).history.slice(-3)]);
}

/** A combined translator keeps these in its plain part. */
function trainingOf(stored: StoredModel): v.InferOutput<typeof Training> {
  return storedDetails(plainPart(stored), Training);
}

function learningCurve({ loss, curves }: Anatomy, history: number[]): Content {
  if (history.length === 0) return markup`<p>This model has not been trained.</p>`;
  const chart = (title: string, lines: NonNullable<Anatomy["curves"]>) =>
    chartFigure(
      curveChart(lines, { title, y: loss, logarithmic: true }),
      "On the training data, while learning.",
    );
  return markup`<div class="columns">${chart("Learning curve", [{ name: loss, runs: [history] }])}${
    curves && chart("Learning curve of each network", curves)
  }</div>`;
}

/** Turns `splitState` into `split state`. */
function spaced(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}
