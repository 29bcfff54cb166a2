// The report on Wang and Waibel's mapper and the factored one: claims, accuracy, errors, extension and clusters.
import { ERROR_CAUSES } from "../../transfer/experiments/generalization.ts";
import { type MapperRun, PAPER_FIGURES } from "../../transfer/experiments/runs.ts";
import { fixed } from "../../text/counting.ts";
import { curveChart } from "../../views/charts/curves.ts";
import { dendrogramChart } from "../../views/charts/dendrogram.ts";
import type { Range, RangeLabels } from "../../views/charts/ranges.ts";
import { type Markup, markup } from "../../views/html.ts";
import type { Section } from "../../views/page.ts";
import type { TransferResults } from "../replicate/transfer.ts";
import {
  accuracyTable,
  ERROR_NAMES,
  errorTable,
  extensionsBySize,
  extensionTable,
  headsTable,
  synonymTable,
  transferClaims,
} from "../replicate/transfer_findings.ts";
import { type Exhibits, overSeeds } from "./exhibits.ts";
import { ablationSection } from "./transfer_ablation.ts";

const MAPPERS = [["paper", "the paper's mapper"], ["factored", "factored mapper"]] as const;
const PHRASES =
  "IP builds the top of a sentence; VP, NP, AP, PP and DP build verb, noun, adjective, prepositional and determiner phrases; MP builds all others";
const EXACT = { x: "Pairs mapped exactly, %", domain: [0, 100], digits: 1 } satisfies Partial<RangeLabels>;

/** The transfer experiments' sections of the report. */
export function transferSections(results: TransferResults, exhibits: Exhibits): Section[] {
  const { trainPairs, sourceWords, targetWords } = results.corpus;
  const accuracy =
    markup`<p>Wang and Waibel (1996) map English f-structures to German ones with a network for each phrasal
category. Their mapper is run beside our factored one, which shares its weights across roles and categories. The corpus is
model-written and is not the authors': ${trainPairs} training pairs with ${sourceWords} English and ${targetWords} German words.
So their figures are references, not values to be matched. ${overSeeds(results.seeds)}</p>
<div class="columns">${accuracyChart(results, exhibits)}${errorChart(results, exhibits)}</div>
${
      exhibits.table(
        "accuracy",
        accuracyTable(results),
        "A pair is mapped exactly if every word, role and feature is right. The authors left out the pairs that did not parse.",
      )
    }
${
      exhibits.table(
        "errors",
        errorTable(results),
        "A pair counts under the first cause that applies, from the top.",
      )
    }
${exhibits.claims("transfer-claims", transferClaims(results))}`;
  const learning = markup`<div class="columns">${
    MAPPERS.map((mapper) => curves(results, mapper, exhibits))
  }</div>
${
    exhibits.table(
      "heads",
      headsTable(results),
      "The paper's mapper with its two ways of learning which target word to choose.",
    )
  }`;
  const extension =
    markup`<p>A trained mapper gets new words. First only its input weights learn, from the new pairs; then all
weights are tuned on old and new pairs. The paper grows the lexicon by 2%. The larger extensions hold rare words out of the
training pairs, and use the first seed alone.</p>
<div class="columns">${MAPPERS.map((mapper) => extensionChart(results, mapper, exhibits))}</div>
${
      exhibits.table(
        "extension",
        extensionTable(results),
        "Each change is from before the extension to after it.",
      )
    }
${
      exhibits.table(
        "synonyms",
        synonymTable(results),
        "The place of a new word's synonym among the old words of its category, nearest first, from before the extension to after it.",
      )
    }`;
  const clusters =
    markup`<p>English words are clustered by their patterns in the feature layer of the paper's mapper, with seed
${
      results.seeds[0]
    }. Their agreement with the classes is the adjusted Rand index: 0 by chance, and 1 if clusters and classes are the same.
A verb is transitive if its German translation mostly has an accusative object or a reflexive pronoun.</p>
<div class="columns">${dendrogram(results, "nouns", exhibits)}${
      dendrogram(results, "verbs", exhibits)
    }</div>`;
  return [
    { title: "F-structure transfer", content: accuracy },
    ...results.ablation ? [ablationSection(results.ablation, results.seeds, exhibits)] : [],
    { title: "How the mappers learn", content: learning },
    { title: "Extending the lexicon", content: extension },
    { title: "What the feature layer learns", content: clusters },
  ];
}

function ofBothMappers(results: TransferResults, row: string, figure: (run: MapperRun) => number): Range[] {
  return MAPPERS.map(([kind, series]) => ({ row, series, values: results[kind].runs.map(figure) }));
}

function accuracyChart(results: TransferResults, exhibits: Exhibits): Markup {
  const row = (name: string, figure: (run: MapperRun) => number, reported?: number) => [
    ...ofBothMappers(results, name, figure),
    ...reported ? [{ row: name, series: "as published", values: [reported] }] : [],
  ];
  const ranges = [
    ...row("Training", (run) => run.train, PAPER_FIGURES.train),
    ...row("Extension", (run) => run.extension.newAfter, PAPER_FIGURES.extension),
    ...row("Unseen, all", (run) => run.test.exact),
    ...row("Unseen, parsed", (run) => run.test.exactOfParsed, PAPER_FIGURES.test),
  ];
  return exhibits.ranges(
    "mappers",
    ranges,
    { title: "The two mappers", headings: ["pairs", "mapper"], ...EXACT },
    "Median and range over seeds.",
  );
}

function errorChart(results: TransferResults, exhibits: Exhibits): Markup {
  const ranges = ERROR_CAUSES.flatMap((cause) =>
    ofBothMappers(results, ERROR_NAMES[cause], (run) => run.test.errors[cause])
  );
  return exhibits.ranges(
    "error-causes",
    ranges,
    {
      title: "Errors by cause",
      headings: ["cause", "mapper"],
      x: `Wrong pairs, of ${results.corpus.testRows} unseen`,
    },
    "A pair counts under the first cause that applies, from the top.",
  );
}

function curves(results: TransferResults, [kind, name]: typeof MAPPERS[number], exhibits: Exhibits): Markup {
  const { runs } = results[kind];
  const lines = runs[0].curves.map(({ network }) => ({
    name: network,
    runs: runs.flatMap(({ curves }) =>
      curves.filter((curve) => curve.network === network).map(({ losses }) => losses)
    ),
  }));
  const rows = runs.flatMap(({ seed, curves }) =>
    curves.flatMap(({ network, losses }) => losses.map((loss, i) => [network, seed, i + 1, loss]))
  );
  return exhibits.chart(
    `learning-${kind}`,
    curveChart(lines, { title: `Learning curves: ${name}`, y: "Mean loss", logarithmic: true }),
    [["network", "seed", "epoch", "mean training loss"], ...rows],
    `${
      lines.length > 1 ? `One line for each phrasal network: ${PHRASES}. ` : ""
    }The band is the range over seeds.`,
  );
}

function extensionChart(
  results: TransferResults,
  [kind, name]: typeof MAPPERS[number],
  exhibits: Exhibits,
): Markup {
  const ranges = extensionsBySize(results[kind]).flatMap((extensions) =>
    (["new", "old"] as const).flatMap((pairs) =>
      (["Before", "After"] as const).map((when) => ({
        row: `+${extensions[0].newWords} words, ${pairs} pairs`,
        series: `${when.toLowerCase()} extending`,
        values: extensions.map((extension) => extension[`${pairs}${when}`]),
      }))
    )
  );
  const caption = "The new pairs should rise, and the old ones should not fall.";
  return exhibits.ranges(
    `extension-${kind}`,
    ranges,
    { title: `Extension: ${name}`, headings: ["extension and pairs", "when"], ...EXACT },
    caption,
  );
}

function dendrogram(results: TransferResults, part: "nouns" | "verbs", exhibits: Exhibits): Markup {
  const words = results[part];
  const { trained, untrained } = results.paper.runs[0][part];
  const title = part === "nouns" ? "Nouns, by German gender" : "Verbs, by German transitivity";
  const leaves = words.map(({ word, translation, isBorrowed, label }) => ({
    text: isBorrowed ? `${word} *` : `${word} (${translation})`,
    label,
    bold: word === "register",
  }));
  const rows = words.map((
    { word, translation, isBorrowed, label },
    i,
  ) => [word, isBorrowed ? "" : translation, label, trained.clusters[i], untrained.clusters[i]]);
  return exhibits.chart(
    part,
    dendrogramChart(title, trained.dendrogram, leaves),
    [[
      "English word",
      "German word",
      part === "nouns" ? "gender" : "transitivity",
      "number of its cluster",
      "number of its cluster before training",
    ], ...rows],
    `In the ${part === "nouns" ? "noun" : "verb"} phrase network. Agreement with the classes is ${
      fixed(trained.agreement, 2)
    }, and before training ${fixed(untrained.agreement, 2)}.${
      words.some(({ isBorrowed }) => isBorrowed)
        ? " A word with * has no German verb of its own in these structures, and takes the class of the verb that it governs."
        : ""
    }`,
  );
}
