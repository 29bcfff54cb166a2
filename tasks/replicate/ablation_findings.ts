// What the ablation of the paper's mapper says. Each table has a row of headings first.
import { percent } from "../../nets/statistics.ts";
import { fixed } from "../../text/counting.ts";
import {
  type Accuracy,
  PAPER_EPOCHS,
  type Variant,
  type VariantRun,
} from "../../transfer/experiments/ablation.ts";
import { PAPER_FIGURES } from "../../transfer/experiments/runs.ts";
import { formatSpread } from "./claims.ts";
import { CODES, type TransferAblation } from "./transfer_ablation.ts";
import { synonymPlace } from "./transfer_findings.ts";
import type { Cause } from "./transfer_gap.ts";

/** The variants as tables and charts name them. */
export const VARIANT_NAMES: Record<Variant, string> = {
  default: "the paper's mapper",
  evenWeights: "even initial weights",
  halfThresholds: "thresholds of 0.5",
  paperShape: "structures in the paper's shape",
  paperEpochs: `${PAPER_EPOCHS} epochs, first seed`,
  information: "words by mutual information",
  parallelLexicons: "parallel lexicons",
  localCode: "a unit for each word",
  informationLocal: "a unit each, and mutual information",
  slotDropout: "slots dropped at random",
};

/** The ways of scoring, from the strictest. */
export const SCORINGS: [keyof Accuracy, string][] = [
  ["exact", "exactly right"],
  ["withoutGenderAndCase", "ignoring gender and case"],
  ["withoutFeatures", "ignoring all features"],
];

const CAUSE_NAMES: Record<Cause, string> = {
  untaughtWords: "Words that training lacks",
  wordCode: "The row-and-column code",
  genderAndCase: "Gender and case",
};

/** Each variant's name and its runs. */
export function namedVariants({ variants }: TransferAblation): [name: string, runs: VariantRun[]][] {
  return Object.entries(variants).map(([variant, runs]) => [VARIANT_NAMES[variant as Variant], runs]);
}

/** Each variant's accuracy on the dev rows, and under each scoring on the test rows. */
export function variantTable(ablation: TransferAblation): string[][] {
  return [
    [
      "Variant",
      "development pairs right, %",
      ...SCORINGS.map(([, name], at) => `${at ? "" : "test pairs "}${name}, %`),
    ],
    ...namedVariants(ablation).map(([name, runs]) => [
      name,
      formatSpread(runs.map(({ dev }) => dev.all.exact), 1),
      ...SCORINGS.map(([scoring]) => formatSpread(runs.map(({ test }) => test.all[scoring]), 1)),
    ]),
  ];
}

/** The exact test rows against the number of training pairs. */
export function sizeTable({ curve }: TransferAblation): string[][] {
  const sizes = [...new Set(curve.map(({ pairs }) => pairs))];
  return [
    ["Training pairs", ...CODES.map((code) => `${VARIANT_NAMES[code]}, % right`)],
    ...sizes.map((size) => [
      String(size),
      ...curve.filter(({ pairs }) => pairs === size).map(({ runs }) =>
        formatSpread(runs.map(({ all }) => all.exact), 1)
      ),
    ]),
  ];
}

/** The bands of rarity that have rows, each with the exact structures of both codes for each seed. */
export function rarityBands(
  { variants }: TransferAblation,
  part: "dev" | "test",
): { band: string; rows: number; exact: number[][] }[] {
  return variants.default[0][part].byRarity.map(({ seen, rows }, i) => ({
    band: ["never", "once", "twice"][seen] ?? `${seen} times or more`,
    rows,
    exact: CODES.map((code) => variants[code].map((run) => run[part].byRarity[i].exact)),
  }));
}

/** The exact rows by how often their rarest word was seen in training. */
export function rarityTable(ablation: TransferAblation): string[][] {
  return [
    [
      "How often training had the rarest word",
      "pairs",
      ...CODES.map((code) => `${VARIANT_NAMES[code]}, % right`),
    ],
    ...(["test", "dev"] as const).flatMap((part) =>
      rarityBands(ablation, part).map(({ band, rows, exact }) => [
        `${part === "dev" ? "development" : part} pairs: ${band}`,
        String(rows),
        ...exact.map((values) => formatSpread(values, 1)),
      ])
    ),
  ];
}

/** Whether each variant's feature layer shows what the paper found in it. */
export function featureLayerTable(ablation: TransferAblation): string[][] {
  return [
    [
      "Variant",
      "agreement with gender, 0 to 1",
      "with transitivity, 0 to 1",
      "synonym among nearest, % of words",
    ],
    ...namedVariants(ablation).filter(([name]) => name !== VARIANT_NAMES.halfThresholds).map((
      [name, runs],
    ) => [
      name,
      formatSpread(runs.map((run) => run.nounAgreement), 2),
      formatSpread(runs.map((run) => run.verbAgreement), 2),
      formatSpread(runs.map((run) => synonymPlace(run.synonyms, "rank")), 1),
    ]),
  ];
}

/** The points that each cause accounts for, and those that are left. */
export function gapTable({ gap: { points, causes, unexplained } }: TransferAblation): string[][] {
  const row = (label: string, share: number, alone?: number) => [
    label,
    alone === undefined ? "-" : fixed(alone, 1),
    fixed(share, 1),
    points > 0 ? fixed(percent(share, points), 0) : "-",
  ];
  return [
    [
      `From our ${(PAPER_FIGURES.test - points).toFixed(1)}% to the published ${PAPER_FIGURES.test}%`,
      "points gained alone",
      "share, in points",
      "share of the gap, %",
    ],
    ...causes.map(({ cause, alone, share }) => row(CAUSE_NAMES[cause], share, alone)),
    row("Unexplained", unexplained),
    row("The gap", points),
  ];
}

/** The gap's account in a sentence. */
export function gapSummary({ gap: { points, unexplained } }: TransferAblation): string {
  if (points <= 0) {
    return `There is no gap to explain: the mapper reaches the paper's ${PAPER_FIGURES.test}%.`;
  }
  const without = (PAPER_FIGURES.test - unexplained).toFixed(1);
  const rest = unexplained > 0
    ? `${unexplained.toFixed(1)} of the gap's ${points.toFixed(1)} points stay unexplained`
    : `together they are enough to close the gap of ${points.toFixed(1)} points`;
  return `With all three causes taken away, ${without}% of the test pairs are right, so ${rest}.`;
}
