// The report on what costs the paper's mapper unseen pairs.
import { PAPER_FIGURES } from "../../transfer/experiments/runs.ts";
import { curveChart } from "../../views/charts/curves.ts";
import { type Markup, markup } from "../../views/html.ts";
import type { Section } from "../../views/page.ts";
import {
  featureLayerTable,
  gapSummary,
  gapTable,
  namedVariants,
  rarityBands,
  rarityTable,
  SCORINGS,
  sizeTable,
  VARIANT_NAMES,
  variantTable,
} from "../replicate/ablation_findings.ts";
import { CODES, type TransferAblation } from "../replicate/transfer_ablation.ts";
import { accuracyWithout, type Cause, CAUSES } from "../replicate/transfer_gap.ts";
import type { Exhibits } from "./exhibits.ts";

const RIGHT = { x: "Test pairs right, %", domain: [0, 100] as [number, number], digits: 1 };
const PUBLISHED = { name: "as published", value: PAPER_FIGURES.test };

const REMEDIES: Record<Cause, string> = {
  untaughtWords: "only taught words",
  wordCode: VARIANT_NAMES.localCode,
  genderAndCase: "no gender or case",
};

/** The ablation's section of the report. */
export function ablationSection(ablation: TransferAblation, seeds: number[], exhibits: Exhibits): Section {
  const gap = exhibits.table(
    "gap",
    gapTable(ablation),
    "Means over seeds. “Alone” is the gain from taking one cause away. Causes overlap, so a cause's share is its gain " +
      "averaged over every order of taking all three away. A negative remainder means that they more than close the gap.",
  );
  const variants = exhibits.table(
    "mapper-variants",
    variantTable(ablation),
    "Of the pairs that parse. Even weights and thresholds of 0.5 each undo a choice that the paper leaves open. " +
      "In the paper's shape, auxiliaries and governed prepositions head phrases, an infinitive repeats its subject, a " +
      "reflexive is an object, and the sentence network gives the mood. Mutual information is the " +
      "paper's own alternative. The last four rows go beyond the paper. Parallel lexicons give a word and its " +
      "translation the same row and column. A unit for each word starts from even weights.",
  );
  const sizes = exhibits.table("sizes", sizeTable(ablation), "Test pairs that are mapped exactly.");
  const rarity = exhibits.table("rarity", rarityTable(ablation), "Pairs that are mapped exactly.");
  const featureLayer = exhibits.table(
    "feature-layer",
    featureLayerTable(ablation),
    "The paper's findings about learned patterns, under each variant: how well clusters of nouns follow gender and " +
      "clusters of verbs transitivity, and how near a new word ends up to its synonym.",
  );
  const content =
    markup`<p>The paper's mapper is trained again with one thing changed at a time, and scored in several ways, on the
unseen pairs that parse. Three things cost it pairs and can be taken away: words that no training pair has, the code that gives
a source word a row and a column in place of a unit of its own, and German gender and case. ${
      gapSummary(ablation)
    }
This shows what the mapper loses on our corpus. It cannot show which of these losses the authors were spared.</p>
<div class="columns">${gapChart(ablation, exhibits)}${variantChart(ablation, exhibits)}</div>${gap}
<h3>One change at a time</h3>${variants}${featureLayer}
<h3>More pairs, and rare words</h3>
<div class="columns">${sizeChart(ablation, seeds, exhibits)}${rarityChart(ablation, exhibits)}</div>
${sizes}${rarity}`;
  return { title: `Why not ${PAPER_FIGURES.test}%?`, content };
}

function gapChart({ variants }: TransferAblation, exhibits: Exhibits): Markup {
  const rows = [VARIANT_NAMES.default, ...CAUSES.map((cause) => `+ ${REMEDIES[cause]}`)];
  return exhibits.ranges(
    "gap-steps",
    rows.map((row, i) => ({ row, series: "ours", values: accuracyWithout(variants, CAUSES.slice(0, i)) })),
    {
      title: "Taking the causes away in turn",
      headings: ["change", "whose result"],
      ...RIGHT,
      reference: PUBLISHED,
    },
    "Each row keeps the changes above it. Median and range over seeds.",
  );
}

function variantChart(ablation: TransferAblation, exhibits: Exhibits): Markup {
  const ranges = namedVariants(ablation).flatMap(([row, runs]) =>
    SCORINGS.map(([scoring, series]) => ({ row, series, values: runs.map(({ test }) => test.all[scoring]) }))
  );
  return exhibits.ranges(
    "scorings",
    ranges,
    {
      title: "Each variant, scored in three ways",
      headings: ["variant", "scoring"],
      ...RIGHT,
      reference: PUBLISHED,
    },
    "Words and roles always count.",
  );
}

function sizeChart({ curve }: TransferAblation, seeds: number[], exhibits: Exhibits): Markup {
  const curves = CODES.map((code) => {
    const points = curve.filter(({ variant }) => variant === code);
    return {
      name: VARIANT_NAMES[code],
      at: points.map(({ pairs }) => pairs),
      runs: seeds.map((_, seed) => points.map(({ runs }) => runs[seed].all.exact)),
    };
  });
  const rows = curves.flatMap(({ name, at, runs }) =>
    runs.flatMap((run, seed) => run.map((exact, i) => [name, seeds[seed], at[i], exact]))
  );
  return exhibits.chart(
    "training-pairs",
    curveChart(curves, {
      title: "Accuracy against training pairs",
      x: "Training pairs",
      y: "Test pairs mapped exactly, %",
      reference: PUBLISHED,
    }),
    [["variant", "seed", "training pairs", "test pairs mapped exactly, %"], ...rows],
    "Fewer pairs are drawn at random for each seed. The last point adds the development pairs to the training pairs.",
  );
}

function rarityChart(ablation: TransferAblation, exhibits: Exhibits): Markup {
  const ranges = rarityBands(ablation, "test").flatMap(({ band, rows, exact }) =>
    CODES.map((code, i) => ({ row: `${band} (${rows})`, series: VARIANT_NAMES[code], values: exact[i] }))
  );
  return exhibits.ranges(
    "rarest-word",
    ranges,
    {
      title: "By how often a pair's rarest word was seen",
      headings: ["how often training had the rarest word (pairs)", "variant"],
      ...RIGHT,
      x: "Test pairs mapped exactly, %",
      reference: PUBLISHED,
    },
    "The word may be English or German. In brackets is the number of pairs.",
  );
}
