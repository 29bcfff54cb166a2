// The report on the thematic-role study: its claims, Table 1, Figures 2 and 3, and what each change contributes.
import type { StudyFigures } from "../../roles/study/experiment.ts";
import { curveChart } from "../../views/charts/curves.ts";
import { rangeChart } from "../../views/charts/ranges.ts";
import { type Markup, markup } from "../../views/html.ts";
import type { Section } from "../../views/page.ts";
import {
  ABLATED,
  CHANGE_NAMES,
  contribution,
  contributionTable,
  FIGURE_NAMES,
  newFrameTable,
  roleClaims,
  tableOne,
  variantTable,
} from "../replicate/role_findings.ts";
import {
  type Change,
  CHANGES,
  type RoleResults,
  type SeedResults,
  type Variant,
} from "../replicate/roles.ts";
import { type Exhibits, overSeeds } from "./exhibits.ts";

const MODELS = [["srn", "Model 1"], ["modified", "Model 2"]] as const;

const SHORT_NAMES: Record<Change, string> = {
  timeVarying: "targets",
  direct: "direct",
  splitState: "states",
  fewerHidden: "10 units",
};

/** The study's sections of the report. */
export function roleSections(results: RoleResults, exhibits: Exhibits): Section[] {
  const { training, heldOut, words, units } = results.corpus;
  const content =
    markup`<p>Two recurrent networks read a sentence word by word, and must say who did what to whom.
Model 1 is a simple recurrent network; Model 2 changes it in four ways. They learn ${training} sentences over ${words} words
and ${units} role/filler units, and are tested on ${heldOut} more. The paper does not print its script of events, so ours is
another of the same size. ${overSeeds(results.seeds)}</p>
<div class="columns">${figureTwo(results, exhibits)}${figureThree(results, exhibits)}</div>
<h3>Table 1</h3>
${
      exhibits.table(
        "table-1",
        tableOne(results),
        `Over ${results.srn.epochs} epochs of Model 1 and ${results.modified.epochs} of Model 2. New sentences are tried with the weights with the lowest training error. Model 1 is asked for the whole frame before it has read the sentence, so its RMS error cannot fall below ${
          results.rmsFloor.toFixed(4)
        }.`,
      )
    }
${
      exhibits.table(
        "new-frames",
        newFrameTable(results),
        "Each of Table 1's new sentences has its frame in training, in other words. For the second row, each seed holds out whole frames in all their wordings.",
      )
    }
${exhibits.claims("role-claims", roleClaims(results))}`;
  const ablation = results.ablation ? [ablationSection(results.ablation, results, exhibits)] : [];
  return [{ title: "The thematic-role study", content }, ...ablation];
}

function eachRun<Row>(results: RoleResults, rowsOf: (model: string, run: SeedResults) => Row[]): Row[] {
  return MODELS.flatMap(([net, name]) => results[net].runs.flatMap((run) => rowsOf(name, run)));
}

function figureTwo(results: RoleResults, exhibits: Exhibits): Markup {
  const curves = MODELS.map(([net, name]) => ({ name, runs: results[net].runs.map((run) => run.history) }));
  const rows = eachRun(
    results,
    (model, { seed, history }) => history.map((rms, i) => [model, seed, i + 1, rms]),
  );
  return exhibits.chart(
    "figure-2",
    curveChart(curves, { title: "Figure 2. RMS error while learning", y: "RMS error" }),
    [["model", "seed", "epoch", "RMS error"], ...rows],
    "The line is the median and the band is the range over seeds. Model 1 goes on for longer than in Table 1, to test whether that helps.",
  );
}

function figureThree(results: RoleResults, exhibits: Exhibits): Markup {
  const curves = MODELS.map(([net, name]) => ({
    name,
    at: results[net].runs[0].checkpoints.map(({ epoch }) => epoch),
    runs: results[net].runs.map(({ checkpoints }) => checkpoints.map(({ training }) => training.errors)),
  }));
  const rows = eachRun(
    results,
    (model, { seed, checkpoints }) =>
      checkpoints.map((
        { epoch, training, heldOut },
      ) => [model, seed, epoch, training.errors, training.rms, heldOut.errors, heldOut.rms]),
  );
  return exhibits.chart(
    "figure-3",
    curveChart(curves, {
      title: "Figure 3. Role instantiation errors",
      y: "Role errors on the training sentences",
    }),
    [
      [
        "model",
        "seed",
        "epoch",
        "role errors, training sentences",
        "RMS error, training sentences",
        "role errors, new sentences",
        "RMS error, new sentences",
      ],
      ...rows,
    ],
    "A role error is an output unit that is under 0.7 after the last word but should be on, or over 0.3 but should be off.",
  );
}

function ablationSection(ablation: Variant[], results: RoleResults, exhibits: Exhibits): Section {
  const charts = (["fewestErrors", "testErrors"] as const).map((figure) =>
    variantChart(ablation, figure, results.seeds, exhibits)
  );
  const content =
    markup`<p>Model 2 makes four changes at once. A role's target is set only once its word has come (“targets”). Inputs
also connect straight to the outputs (“direct”). The outputs' state feeds the outputs, not the hidden units (“states”). And there
are 10 hidden units, not 35. The paper never tries them apart.
Here Model 1 is trained with each of their ${ablation.length} combinations for ${results.modified.epochs} epochs.</p>
${
      exhibits.table(
        "contributions",
        contributionTable(ablation),
        "What adding a change does, as the median over the eight pairs of variants that differ in it alone. Negative is better. Time-varying targets also change what the RMS error is measured against, so judge them by the errors.",
      )
    }
<div class="columns">${charts}</div>
${exhibits.table("variants", variantTable(ablation), "The first row is Model 1 and the last is Model 2.")}`;
  return { title: "Which change matters?", content };
}

function variantChart(
  ablation: Variant[],
  figure: keyof StudyFigures,
  seeds: number[],
  exhibits: Exhibits,
): Markup {
  const [strongest] = CHANGES.toSorted((a, b) =>
    contribution(ablation, a, figure) - contribution(ablation, b, figure)
  );
  const nameOf = (changes: Change[]) =>
    changes.map((change) => SHORT_NAMES[change]).join(" + ") || "no change";
  const ranges = ablation.toSorted((a, b) => a[figure] - b[figure]).map(({ changes, runs }) => ({
    row: changes.length === CHANGES.length ? "all four" : nameOf(changes),
    series: changes.includes(strongest) ? `with ${CHANGE_NAMES[strongest]}` : "without",
    values: runs.map((run) => run[figure]),
  }));
  const rows = ablation.flatMap(({ changes, runs }) =>
    runs.map((
      run,
      i,
    ) => [
      ...CHANGES.map((change) => Number(changes.includes(change))),
      seeds[i],
      ...ABLATED.map((name) => run[name]),
    ])
  );
  return exhibits.chart(
    `ablation-${figure === "testErrors" ? "generalization" : "training"}`,
    rangeChart(ranges, {
      title: `Each combination: ${FIGURE_NAMES[figure].toLowerCase()}`,
      x: "Role errors",
    }),
    [[
      ...CHANGES.map((change) => `${CHANGE_NAMES[change]} (1 is yes)`),
      "seed",
      ...ABLATED.map((name) => FIGURE_NAMES[name]),
    ], ...rows],
    "Median and range over seeds, best first, marked by the change that helps most.",
  );
}
