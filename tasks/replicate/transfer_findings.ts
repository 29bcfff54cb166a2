// What the runs of the transfer experiments say: the tables, and a verdict on each of the paper's claims.
import { median, percent } from "../../nets/statistics.ts";
import { fixed } from "../../text/counting.ts";
import { ERROR_CAUSES, type ErrorCause } from "../../transfer/experiments/generalization.ts";
import type { Clustering, LabelledWord } from "../../transfer/experiments/learnability.ts";
import {
  type MapperRun,
  PAPER_FIGURES,
  type PaperRun,
  type TrainingRun,
} from "../../transfer/experiments/runs.ts";
import { PAPER_EPOCHS } from "../../transfer/experiments/ablation.ts";
import type { Extension, SynonymRank } from "../../transfer/experiments/scalability.ts";
import { type Claim, formatSpread, verdictOf } from "./claims.ts";
import type { MapperResults, TransferResults } from "./transfer.ts";

const MAPPERS = ["paper", "factored"] as const;
const MAPPER_NAMES = { paper: "the paper's mapper", factored: "factored mapper" };

/** A heading for each mapper's column. */
function ofEachMapper(unit: string): string[] {
  return MAPPERS.map((kind) => `${MAPPER_NAMES[kind]}, ${unit}`);
}

/** Each cause of a wrong row, in words. */
export const ERROR_NAMES: Record<ErrorCause, string> = {
  "no parse": "sentence does not parse",
  "word not learnable": "word not in training",
  "head": "wrong word",
  "structure": "wrong structure",
  "features": "wrong features",
};

/** The clusters of some words in one run, with its trained and its untrained weights. */
type ClusterPair = PaperRun["nouns" | "verbs"];

/** The adjusted Rand index from which clusters count as following the labels. */
const CLEAR_AGREEMENT = 0.3;

function spread<Run>(runs: readonly Run[], figure: (run: Run) => number, digits = 1): string {
  return formatSpread(runs.map(figure), digits);
}

function typical<Run>(runs: readonly Run[], figure: (run: Run) => number): number {
  return median(runs.map(figure));
}

/** Exact structures of both mappers beside the paper's figures, under a row of headings. */
export function accuracyTable(results: TransferResults): string[][] {
  const { trainPairs, extendPairs, testRows, testPairs } = results.corpus;
  const row = (label: string, theirs: number | string, figure: (run: MapperRun) => number) => [
    label,
    String(theirs),
    ...MAPPERS.map((kind) => spread<MapperRun>(results[kind].runs, figure)),
  ];
  return [
    ["Pairs mapped exactly", "published, %", ...ofEachMapper("%")],
    row(`Training, ${trainPairs} pairs`, PAPER_FIGURES.train, (run) => run.train),
    row(`Extension, ${extendPairs} pairs`, PAPER_FIGURES.extension, (run) => run.extension.newAfter),
    row(`Unseen, all ${testRows} pairs`, "-", (run) => run.test.exact),
    row(`Unseen, the ${testPairs} that parse`, PAPER_FIGURES.test, (run) => run.test.exactOfParsed),
  ];
}

/** The wrong test rows of both mappers by cause, under a row of headings. */
export function errorTable(results: TransferResults): string[][] {
  return [
    ["Why an unseen pair is wrong", ...ofEachMapper("pairs")],
    ...ERROR_CAUSES.map((cause) => [
      ERROR_NAMES[cause],
      ...MAPPERS.map((kind) => spread<MapperRun>(results[kind].runs, (run) => run.test.errors[cause], 0)),
    ]),
  ];
}

/** A mapper's extensions from the smallest: the paper's size with every seed, then each larger one alone. */
export function extensionsBySize({ runs, heldOut }: MapperResults): Extension[][] {
  return [runs.map((run) => run.extension), ...heldOut.map((one) => [one])];
}

/** The medians of each size of extension, under a row of headings. */
export function extensionTable(results: TransferResults): string[][] {
  const rows = MAPPERS.flatMap((kind) => {
    return extensionsBySize(results[kind]).map((extensions) => {
      const shown = (figure: keyof Omit<Extension, "synonyms">, digits = 1) =>
        fixed(typical(extensions, (extension) => extension[figure]), digits);
      return [
        `${MAPPER_NAMES[kind]}, +${shown("growth", 0)}%`,
        shown("newWords", 0),
        shown("newPairs", 0),
        `${shown("newBefore")} to ${shown("newAfter")}`,
        `${shown("oldBefore")} to ${shown("oldAfter")}`,
        typical(extensions, timeShare).toFixed(0),
      ];
    });
  });
  return [[
    "Growth of the lexicon",
    "new words",
    "new pairs",
    "new pairs right, %",
    "old pairs right, %",
    "% of training time",
  ], ...rows];
}

/** Each new word's synonym, and its place among the word's neighbours, under a row of headings. */
export function synonymTable(results: TransferResults): string[][] {
  const rows = results.paper.runs[0].extension.synonyms.map(({ word, synonym, of }) => [
    `${word}: ${synonym}, among ${of} words`,
    ...MAPPERS.map((kind) => {
      const ranks = results[kind].runs.flatMap((run) =>
        run.extension.synonyms.filter((rank) => rank.word === word)
      );
      return `${typical(ranks, (rank) => rank.rankBefore)} to ${typical(ranks, (rank) => rank.rank)}`;
    }),
  ]);
  return [["New word and its synonym", ...ofEachMapper("rank")], ...rows];
}

/** The two ways to learn heads, under a row of headings. */
export function headsTable({ paper: { runs } }: TransferResults): string[][] {
  const row = (label: string, own: TrainingRun[]) => [
    label,
    spread(own, (run) => run.train),
    spread(own, (run) => run.test.exact),
    spread(own, (run) => run.seconds),
    formatEpochsToLearn(own),
  ];
  return [
    [
      "Words are learned by",
      "training pairs right, %",
      "unseen pairs right, %",
      "seconds",
      `epochs until ${PAPER_FIGURES.train}% are right`,
    ],
    row("back-propagation", runs),
    row("mutual information", runs.map((run) => run.information)),
  ];
}

/** The paper's claims about its own mapper, judged by the medians of this run. */
export function transferClaims(results: TransferResults): Claim[] {
  const { runs } = results.paper;
  const reaches = (claim: string, theirs: number, figure: (run: PaperRun) => number): Claim => ({
    claim,
    paper: `${theirs}% of pairs exactly right`,
    ours: `${spread(runs, figure)}% of pairs exactly right`,
    criterion: `the median is at least ${theirs}%, though our corpus is not the authors'`,
    verdict: verdictOf(typical(runs, figure) >= theirs),
  });
  const unseen = reaches(
    "Three in five unseen pairs are mapped exactly",
    PAPER_FIGURES.test,
    (run) => run.test.exactOfParsed,
  );
  return [
    reaches("The mapper learns its training pairs", PAPER_FIGURES.train, (run) => run.train),
    ...headsClaims(runs),
    genderClaim(results),
    verbClaim(results),
    reaches(
      "A 2% larger lexicon is learned by limited retraining",
      PAPER_FIGURES.extension,
      (run) => run.extension.newAfter,
    ),
    ...extensionClaims(runs.map((run) => run.extension)),
    synonymClaim(results),
    { ...unseen, ours: `${unseen.ours}, ${departures(results)}` },
  ];
}

/** How our run differs from the paper's, with what undoing that gives if the ablation has tried it. */
function departures({ paper: { runs }, ablation }: TransferResults): string {
  const ours = `with our grammars' structures and ${runs[0].curves[0].losses.length} epochs`;
  if (!ablation) {
    return `${ours}; --ablate tries the paper's shape of structure and its ${PAPER_EPOCHS} epochs`;
  }
  const [shape, epochs] = (["paperShape", "paperEpochs"] as const).map((variant) =>
    spread(ablation.variants[variant], (run) => run.test.all.exact)
  );
  return `${ours}; ${shape}% in the paper's shape, and ${epochs}% after its ${PAPER_EPOCHS} epochs`;
}

/** The median place of the new words' synonyms, in percent of the old words of their category. */
export function synonymPlace(synonyms: readonly SynonymRank[], when: "rank" | "rankBefore"): number {
  return typical(synonyms, (synonym) => percent(synonym[when], synonym.of));
}

function timeShare({ seconds, secondsFromNothing }: Extension): number {
  return percent(seconds, secondsFromNothing);
}

function epochsToLearn({ reachedAt }: TrainingRun): number {
  return reachedAt ?? Infinity;
}

function formatEpochsToLearn(runs: readonly TrainingRun[]): string {
  return spread(runs, epochsToLearn, 0).replaceAll("Infinity", "never");
}

function headsClaims(runs: readonly PaperRun[]): Claim[] {
  const counted = runs.map((run) => run.information);
  const figures = [(run: TrainingRun) => run.train, (run: TrainingRun) => run.test.exact];
  const [training, unseen] = figures.map((figure) =>
    `${spread(counted, figure)} against ${spread(runs, figure)}`
  );
  return [{
    claim: "Choosing words by mutual information does about as well as back-propagation",
    paper: "comparable",
    ours: `${training}% of training pairs right, and ${unseen}% of unseen ones`,
    criterion: "neither median is more than 5 percentage points lower",
    verdict: verdictOf(figures.every((figure) => typical(counted, figure) >= typical(runs, figure) - 5)),
  }, {
    claim: "Choosing words by mutual information shortens training",
    paper: "less time",
    ours: `${formatEpochsToLearn(counted)} against ${formatEpochsToLearn(runs)} epochs`,
    // Epochs cost both about the same, and unlike seconds they do not vary from run to run.
    criterion: `${PAPER_FIGURES.train}% of the training pairs are exact in at least a fifth fewer epochs`,
    verdict: verdictOf(typical(counted, epochsToLearn) < 0.8 * typical(runs, epochsToLearn)),
  }];
}

function extensionClaims(extensions: readonly Extension[]): Claim[] {
  return [{
    claim: "Extension does not affect the old pairs",
    paper: "no effect",
    ours: `${spread(extensions, (one) => one.oldBefore)}% of them right before, ${
      spread(extensions, (one) => one.oldAfter)
    }% after`,
    criterion: "the median loss is at most 1 percentage point",
    verdict: verdictOf(typical(extensions, (one) => one.oldBefore - one.oldAfter) <= 1),
  }, {
    claim: "Extension takes far less time than training from nothing",
    paper: "greatly reduced",
    ours: `${spread(extensions, (one) => Math.round(timeShare(one)), 0)}% of the time`,
    criterion: "the median is under half",
    verdict: verdictOf(typical(extensions, timeShare) < 50),
  }];
}

function synonymClaim({ paper: { runs }, ablation }: TransferResults): Claim {
  const [after, before] = (["rank", "rankBefore"] as const).map((rank) =>
    runs.map(({ extension }) => synonymPlace(extension.synonyms, rank))
  );
  const withEvenWeights = ablation
    ? `from even ones it is ${
      spread(ablation.variants.evenWeights, (run) => synonymPlace(run.synonyms, "rank"))
    }%`
    : "--ablate tries even ones";
  return {
    claim: "New words end up near their synonyms, from our initial weights",
    paper: "hoped for",
    ours:
      `among the nearest ${formatSpread(after, 1)}% of words, and before training ${
        formatSpread(before, 1)
      }%. ` +
      `This depends on the initial weights, which the paper does not give; ${withEvenWeights}`,
    criterion: "the median synonym is among the nearest 10% of the old words of its category",
    verdict: verdictOf(median(after) <= 10),
  };
}

function formatClusters(clusterings: readonly ClusterPair[]): string {
  const [trained, untrained] = (["trained", "untrained"] as const).map((weights) => {
    const own = clusterings.map((clustering) => clustering[weights]);
    return `${spread(own, (one) => one.agreement, 2)}, with ${
      typical(own, (one) => one.purity).toFixed(0)
    }% of words in a cluster of their class`;
  });
  return `clusters agree with classes by ${trained}; before training by ${untrained}`;
}

function followsLabels(clusterings: readonly ClusterPair[]): boolean {
  return typical(clusterings, ({ trained }) => trained.agreement) >= CLEAR_AGREEMENT;
}

function genderClaim({ paper: { runs } }: TransferResults): Claim {
  const clusterings = runs.map((run) => run.nouns);
  return {
    claim: "English nouns in the noun phrase network cluster by German gender",
    paper: "three classes, roughly by gender",
    ours: formatClusters(clusterings),
    criterion:
      `three clusters agree with the genders by at least ${CLEAR_AGREEMENT}, where 0 is chance and 1 is perfect`,
    verdict: verdictOf(followsLabels(clusterings)),
  };
}

/** The share of all transitive verbs that are in the cluster of `word`, in percent. */
function transitiveCompany(word: string, verbs: readonly LabelledWord[], { clusters }: Clustering): number {
  const own = clusters[verbs.findIndex((verb) => verb.word === word)];
  const transitive = clusters.filter((_, i) => verbs[i].label === "transitive");
  return percent(transitive.filter((cluster) => cluster === own).length, transitive.length);
}

function verbClaim({ paper: { runs }, verbs }: TransferResults): Claim {
  const clusterings = runs.map((run) => run.verbs);
  const company = (weights: "trained" | "untrained") =>
    clusterings.map((clustering) => Math.round(transitiveCompany("register", verbs, clustering[weights])));
  return {
    claim: 'In the verb phrase network, "register" falls in the class of the transitive verbs',
    paper: "with most of them",
    ours:
      `with ${formatSpread(company("trained"), 0)}% of them, and before training ${
        median(company("untrained"))
      }%; ` +
      formatClusters(clusterings),
    criterion:
      "it is with most verbs whose translation takes an accusative object, and two clusters agree with that class " +
      `by at least ${CLEAR_AGREEMENT}, where 0 is chance and 1 is perfect`,
    verdict: verdictOf(median(company("trained")) > 50 && followsLabels(clusterings)),
  };
}
