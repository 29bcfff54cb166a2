// What the runs of the thematic-role study say: Table 1, the paper's claims, and what each change contributes.
import { median } from "../../nets/statistics.ts";
import { fixed } from "../../text/counting.ts";
import type { StudyNet } from "../../roles/study/designs.ts";
import { type StudyFigures, studyFigures } from "../../roles/study/experiment.ts";
import { type Claim, formatSpread, verdictOf } from "./claims.ts";
import { type Change, CHANGES, EXTENDED_EPOCHS, type RoleResults, type Variant } from "./roles.ts";

type Figure = keyof StudyFigures;

/** Table 1, and Model 1's errors at its lowest RMS error from section 4.2. Model 2's are not given. */
const PAPER: Record<StudyNet, Partial<StudyFigures>> = {
  srn: {
    plateau: 100,
    lowestRms: 0.1633,
    fewestErrors: 107,
    errorsAtLowestRms: 81,
    testRms: 0.1836,
    testErrors: 14,
  },
  modified: { plateau: 50, lowestRms: 0.0217, fewestErrors: 3, testRms: 0.0331, testErrors: 5 },
};

/** What each figure is called. */
export const FIGURE_NAMES: Record<Figure, string> = {
  plateau: "Epochs until learning levels off",
  lowestRms: "Lowest RMS error",
  fewestErrors: "Fewest role errors",
  errorsAtLowestRms: "Role errors at lowest RMS error",
  testRms: "RMS error, new sentences",
  testErrors: "Role errors, new sentences",
};

/** What each figure counts. */
const UNITS: Record<Figure, string> = {
  plateau: "epochs",
  lowestRms: "RMS error",
  fewestErrors: "role errors",
  errorsAtLowestRms: "role errors",
  testRms: "RMS error",
  testErrors: "role errors",
};

/** What each change is called. */
export const CHANGE_NAMES: Record<Change, string> = {
  timeVarying: "time-varying targets",
  direct: "direct connections",
  splitState: "two state layers",
  fewerHidden: "10 hidden units",
};

/** The figures that the ablation is judged by. */
export const ABLATED = ["lowestRms", "fewestErrors", "testErrors"] as const;

/** One figure of several runs, as its median and range. */
function formatFigure(runs: readonly StudyFigures[], figure: Figure): string {
  const isRms = figure === "lowestRms" || figure === "testRms";
  return formatSpread(runs.map((run) => run[figure]), isRms ? 4 : 0);
}

/** Table 1 with our figures beside the paper's, under a row of headings. */
export function tableOne(results: RoleResults): string[][] {
  const rows = (Object.keys(FIGURE_NAMES) as Figure[]).map((figure) => [
    FIGURE_NAMES[figure],
    ...(["srn", "modified"] as const).flatMap((
      net,
    ) => [ours(results, net, figure), `${PAPER[net][figure] ?? "-"}`]),
  ]);
  return [["Measure", "Model 1, ours", "Model 1, published", "Model 2, ours", "Model 2, published"], ...rows];
}

/** Role errors for each held-out sentence: on new wordings, as in Table 1, and on new frames. */
export function newFrameTable(results: RoleResults): string[][] {
  const row = (label: string, rates: (net: StudyNet) => number[]) => [
    label,
    ...(["srn", "modified"] as const).map((net) => formatSpread(rates(net), 2)),
  ];
  return [
    ["Role errors for each held-out sentence", "Model 1", "Model 2"],
    row(
      "New wordings of known frames, as in Table 1",
      (net) => results[net].runs.map(({ figures }) => figures.testErrors / results.corpus.heldOut),
    ),
    row("New frames", (net) => results.newFrames.map((run) => run[net].testErrors / run.heldOut)),
  ];
}

/** The paper's claims, judged by the medians of this run. */
export function roleClaims(results: RoleResults): Claim[] {
  const { srn, modified, corpus } = results;
  const beats = (claim: string, figure: Figure): Claim => ({
    claim,
    paper: `${PAPER.modified[figure]} ${UNITS[figure]} against Model 1's ${PAPER.srn[figure]}`,
    ours: `${ours(results, "modified", figure)} ${UNITS[figure]} against Model 1's ${
      ours(results, "srn", figure)
    }`,
    criterion: "Model 2's median over the seeds is lower than Model 1's",
    verdict: verdictOf(modified[figure] < srn[figure]),
  });
  const perSentence = (errors: number, sentences: number) => Math.round(100 * errors / sentences) / 100;
  const trainingRates = srn.runs.map(({ figures }) =>
    perSentence(figures.errorsAtLowestRms, corpus.training)
  );
  const testRates = srn.runs.map(({ figures }) => perSentence(figures.testErrors, corpus.heldOut));
  return [
    {
      claim: "Model 1's RMS error stagnates at about 0.18",
      paper: `${PAPER.srn.lowestRms} RMS error at its lowest`,
      ours: `${
        ours(results, "srn", "lowestRms")
      } RMS error at its lowest, where its targets allow no less than ${results.rmsFloor.toFixed(4)}`,
      criterion: "the median lowest RMS error is from 0.14 to 0.20",
      verdict: verdictOf(srn.lowestRms >= 0.14 && srn.lowestRms <= 0.2),
    },
    {
      claim: "Model 1 makes more errors a sentence on new sentences than on old",
      paper: "0.93 against 0.46 role errors a sentence",
      ours: `${formatSpread(testRates, 2)} against ${formatSpread(trainingRates, 2)} role errors a sentence`,
      criterion: "the median on new sentences is higher",
      verdict: verdictOf(median(testRates) > median(trainingRates)),
    },
    longTrainingClaim(results),
    {
      claim: "Learning reaches a plateau after 100 epochs in Model 1, and 50 in Model 2",
      paper: `${PAPER.srn.plateau} and ${PAPER.modified.plateau} epochs`,
      ours: `${ours(results, "srn", "plateau")} and ${ours(results, "modified", "plateau")} epochs`,
      criterion:
        "the paper does not define a plateau; we take the epoch by which the RMS error has made 95% of its fall",
      verdict: "cannot be compared",
    },
    beats("Model 2 learns faster", "plateau"),
    beats("Model 2 reaches a lower RMS error", "lowestRms"),
    beats("Model 2 makes fewer errors in training", "fewestErrors"),
    beats("Model 2 generalizes with a lower RMS error", "testRms"),
    beats("Model 2 makes fewer errors on new sentences", "testErrors"),
    {
      claim: "Model 2 learns the training corpus almost perfectly",
      paper: `${PAPER.modified.fewestErrors} role errors`,
      ours: `${ours(results, "modified", "fewestErrors")} role errors`,
      criterion: "at its best epoch, the median run makes under one role error for every 20 sentences",
      verdict: verdictOf(modified.fewestErrors < corpus.training / 20),
    },
  ];
}

/** What a change does to a figure: the median difference over the 8 pairs of variants that differ in it alone. */
export function contribution(ablation: readonly Variant[], change: Change, figure: Figure): number {
  const without = ablation.filter(({ changes }) => !changes.includes(change));
  return median(without.map((before) => {
    const changed = CHANGES.filter((other) => other === change || before.changes.includes(other)).join();
    return ablation.find(({ changes }) => changes.join() === changed)![figure] - before[figure];
  }));
}

/** Each combination of the changes with its figures, under a row of headings. */
export function variantTable(ablation: readonly Variant[]): string[][] {
  const rows = ablation.map(({ changes, runs }) => [
    ...CHANGES.map((change) => changes.includes(change) ? "yes" : "-"),
    ...ABLATED.map((figure) => formatFigure(runs, figure)),
  ]);
  const headings = CHANGES.map((change) => CHANGE_NAMES[change]);
  return [[...headings, ...ABLATED.map((figure) => FIGURE_NAMES[figure])], ...rows];
}

/** What each change contributes, under a row of headings. */
export function contributionTable(ablation: readonly Variant[]): string[][] {
  const rows = CHANGES.map((change) => [
    CHANGE_NAMES[change],
    ...ABLATED.map((figure) => {
      const difference = contribution(ablation, change, figure);
      return `${difference > 0 ? "+" : ""}${fixed(difference, figure === "lowestRms" ? 4 : 1)}`;
    }),
  ]);
  return [["Median effect of adding", ...ABLATED.map((figure) => FIGURE_NAMES[figure])], ...rows];
}

function ours(results: RoleResults, net: StudyNet, figure: Figure): string {
  return formatFigure(results[net].runs.map(({ figures }) => figures), figure);
}

function longTrainingClaim(results: RoleResults): Claim {
  const { srn } = results;
  const extended = srn.runs.map((run) => studyFigures(run));
  const gain = (figure: Figure) => 1 - median(extended.map((run) => run[figure])) / srn[figure];
  const course = (figure: Figure) => `${ours(results, "srn", figure)} to ${formatFigure(extended, figure)}`;
  return {
    claim: `Model 1 gains nothing from ${EXTENDED_EPOCHS} epochs over ${srn.epochs}`,
    paper: "no improvement",
    ours: `RMS error from ${course("lowestRms")}, role errors from ${course("fewestErrors")}`,
    criterion: "the lowest RMS error falls by less than 5%, and the fewest role errors by less than 20%",
    // With no errors to begin with, their gain is NaN, which must count as none.
    verdict: verdictOf(gain("lowestRms") < 0.05 && !(gain("fewestErrors") >= 0.2)),
  };
}
