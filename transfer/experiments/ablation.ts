// Why the paper's mapper gets fewer unseen pairs right here than in the paper. It is trained with one thing changed
// at a time and on fewer or more pairs, and scored more leniently and by how familiar a row's words are.
import { Random } from "../../nets/random.ts";
import { percent } from "../../nets/statistics.ts";
import { nodesOf, sameStructure, type StructurePair } from "../../languages/fstructure.ts";
import type { Mapper } from "../mapper.ts";
import { paperFamily } from "../paper/family.ts";
import type { PaperSettings } from "../paper/settings.ts";
import { startTraining } from "../paper/training.ts";
import { withoutFeatures } from "./generalization.ts";
import { clusterWords } from "./learnability.ts";
import { inPaperShape } from "./paper_shape.ts";
import type { StudyData } from "./runs.ts";
import { type SynonymRank, testExtension } from "./scalability.ts";
import { type TimedTraining, trainTimed } from "./timed_training.ts";

/** The fewest epochs for which the paper trains a network. */
export const PAPER_EPOCHS = 500;

/** Settings, a number of epochs, or another shape for the structures. */
interface Departure extends Partial<PaperSettings> {
  epochs?: number;
  reshape?: (pair: StructurePair) => StructurePair;
}

/** How each variant differs from the default mapper. */
export const VARIANTS = {
  default: {},
  evenWeights: { initialWeights: "even" },
  halfThresholds: { thresholds: "half" },
  paperShape: { reshape: inPaperShape },
  paperEpochs: { epochs: PAPER_EPOCHS },
  information: { heads: "information" },
  parallelLexicons: { wordCode: "parallel" },
  localCode: { wordCode: "local" },
  informationLocal: { heads: "information", wordCode: "local" },
  slotDropout: { slotDropout: 0.3 },
} as const satisfies Record<string, Departure>;

/** A way to train the paper's mapper. */
export type Variant = keyof typeof VARIANTS;

/** A band of rows holds those whose rarest word occurs in training at least this often, and less than the next. */
export const RARITY_BANDS = [0, 1, 2, 3] as const;

/** What the German noun and its governor decide, and what a generator could therefore be left to add. */
const AGREEMENT = ["gender", "case"];

/** The rows that are right in percent, by how strictly they are scored. */
export interface Accuracy {
  exact: number;
  withoutGenderAndCase: number;
  withoutFeatures: number;
}

/** How a mapper did on the unseen rows that parse. */
export interface UnseenScores {
  all: Accuracy;
  /** On the rows whose every word, on both sides, occurs in training. */
  taught: Accuracy;
  /** Each of `RARITY_BANDS` that has rows, with its exact structures in percent. */
  byRarity: { seen: number; rows: number; exact: number }[];
}

/** One training of a variant on the training pairs. */
export interface VariantRun {
  seed: number;
  dev: UnseenScores;
  test: UnseenScores;
  /** The adjusted Rand index of the nouns' clusters and their genders. */
  nounAgreement: number;
  /** The same for the verbs' clusters and their transitivity. */
  verbAgreement: number;
  /** Where the new words lie after the extension. */
  synonyms: SynonymRank[];
}

/** Trains one variant, scores it on the dev and test rows, and looks at what its feature layer has learned. */
export function runVariant(
  data: StudyData,
  variant: Variant,
  seed: number,
): VariantRun {
  const { reshape }: Departure = VARIANTS[variant];
  const [train, extend, dev, test] = [data.train, data.extend, data.dev, data.test.pairs]
    .map((pairs) => reshape ? pairs.map(reshape) : pairs);
  const base = trainVariant(train, variant, seed);
  const mapper = base.learner.mapper();
  return {
    seed,
    dev: scoreUnseen(mapper, train, dev),
    test: scoreUnseen(mapper, train, test),
    nounAgreement: clusterWords(mapper, "DP", data.nouns).agreement,
    verbAgreement: clusterWords(mapper, "VP", data.verbs).agreement,
    synonyms: testExtension(paperFamily, base, train, extend).synonyms,
  };
}

/** Trains one variant on `size` pairs, and scores it on the test rows. */
export function runSize(data: StudyData, variant: Variant, size: number, seed: number): UnseenScores {
  const pairs = drawPairs(data, size, new Random(seed));
  return scoreUnseen(trainVariant(pairs, variant, seed).learner.mapper(), pairs, data.test.pairs);
}

/** Draws from the training pairs, and from the dev pairs once those are used up. */
export function drawPairs(
  { train, dev }: Pick<StudyData, "train" | "dev">,
  size: number,
  random: Random,
): StructurePair[] {
  const drawn = new Set([train, dev].flatMap((part) => random.shuffle([...part])).slice(0, size));
  // The pairs keep their order, which places the words in the lexicon.
  return [...train, ...dev].filter((pair) => drawn.has(pair));
}

/** Scores a mapper that was trained on `training`. */
export function scoreUnseen(
  mapper: Mapper,
  training: readonly StructurePair[],
  pairs: readonly StructurePair[],
): UnseenScores {
  const rarestOf = rarestWordCounter(training);
  const rows = pairs.map((pair) => {
    const output = mapper.map(pair.source);
    const sameWithout = (names?: string[]) =>
      sameStructure(withoutFeatures(output, names), withoutFeatures(pair.target, names));
    return {
      seen: RARITY_BANDS.findLast((least) => rarestOf(pair) >= least)!,
      exact: sameWithout([]),
      withoutGenderAndCase: sameWithout(AGREEMENT),
      withoutFeatures: sameWithout(),
    };
  });
  return {
    all: accuracyOf(rows),
    taught: accuracyOf(rows.filter(({ seen }) => seen > 0)),
    byRarity: RARITY_BANDS.flatMap((seen) => {
      const band = rows.filter((row) => row.seen === seen);
      return band.length > 0 ? [{ seen, rows: band.length, exact: accuracyOf(band).exact }] : [];
    }),
  };
}

/**
 * How much of `gain(causes)` each cause accounts for: what it adds to those before it, averaged over every order of
 * the causes (its Shapley value). The shares add up to the whole gain, however the causes overlap.
 */
export function sharesOf<Cause>(
  causes: readonly Cause[],
  gain: (some: readonly Cause[]) => number,
): number[] {
  const orders = permutations(causes);
  return causes.map((cause) => {
    const added = orders.map((order) => {
      const before = order.slice(0, order.indexOf(cause));
      return gain([...before, cause]) - gain(before);
    });
    return added.reduce((sum, points) => sum + points, 0) / orders.length;
  });
}

function permutations<Item>(items: readonly Item[]): Item[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((first) =>
    permutations(items.filter((item) => item !== first)).map((rest) => [first, ...rest])
  );
}

function trainVariant(pairs: readonly StructurePair[], variant: Variant, seed: number): TimedTraining {
  const departure: Departure = VARIANTS[variant];
  return trainTimed(() => {
    const learner = startTraining(pairs, { ...departure, seed });
    learner.model.plan.epochs = departure.epochs ?? learner.plannedEpochs;
    return learner;
  });
}

/** Gives the number of times that a pair's rarest word occurs on its own side of `training`. */
function rarestWordCounter(training: readonly StructurePair[]): (pair: StructurePair) => number {
  const wordsOf = (pair: StructurePair) =>
    (["source", "target"] as const).flatMap((side) =>
      nodesOf(pair[side]).map(({ head }) => `${side} ${head}`)
    );
  const counts = new Map<string, number>();
  for (const word of training.flatMap(wordsOf)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return (pair) => Math.min(...wordsOf(pair).map((word) => counts.get(word) ?? 0));
}

function accuracyOf(rows: readonly Record<keyof Accuracy, boolean>[]): Accuracy {
  const share = (scoring: keyof Accuracy) => percent(rows.filter((row) => row[scoring]).length, rows.length);
  return {
    exact: share("exact"),
    withoutGenderAndCase: share("withoutGenderAndCase"),
    withoutFeatures: share("withoutFeatures"),
  };
}
