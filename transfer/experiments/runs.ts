// The experiments of section 5, grouped so that each trained mapper serves as many of them as it can.
import { Random } from "../../nets/random.ts";
import type { TransferCorpus } from "../corpus.ts";
import type { StructurePair } from "../../languages/fstructure.ts";
import type { MapperKind, MapperSettings } from "../mapper.ts";
import { FAMILIES } from "../models.ts";
import { restoreModel } from "../paper/model.ts";
import { scoreMapper } from "../scoring.ts";
import { type Generalization, testGeneralization } from "./generalization.ts";
import { type Clustering, clusterWords, type LabelledWord } from "./learnability.ts";
import { type Extension, holdWordsOut, testExtension } from "./scalability.ts";
import { type TimedTraining, trainTimed } from "./timed_training.ts";

/** The paper's exact structures in percent, on its own corpus. */
export const PAPER_FIGURES = { train: 92.4, extension: 83.3, test: 61.7 } as const;

/** The four parts of a corpus, and the words of its training part that are clustered. */
export interface StudyData {
  train: readonly StructurePair[];
  extend: readonly StructurePair[];
  /** Only the ablation uses these. */
  dev: readonly StructurePair[];
  test: Pick<TransferCorpus, "pairs" | "unparsed">;
  nouns: readonly LabelledWord[];
  verbs: readonly LabelledWord[];
}

/** One training from nothing, and how the result does. */
export interface TrainingRun {
  seed: number;
  /** Exact structures on the training pairs, in percent. */
  train: number;
  test: Generalization;
  seconds: number;
  /** The first epoch with the paper's 92.4% of training pairs exact. Only the paper's mapper is watched. */
  reachedAt?: number;
  /** Each network's mean loss in each epoch. The factored mapper is one network. */
  curves: { network: string; losses: number[] }[];
}

/** A training run that was then extended. */
export interface MapperRun extends TrainingRun {
  extension: Extension;
}

/** Clusters of the trained feature patterns, and as a control of the same network's initial ones. */
export type ControlledClustering = Record<"trained" | "untrained", Clustering>;

/** A run of the paper's mapper, with what is done for that mapper alone. */
export interface PaperRun extends MapperRun {
  /** The same training with information-theoretic heads. */
  information: TrainingRun;
  nouns: ControlledClustering;
  verbs: ControlledClustering;
}

/** Trains, tests and extends the factored mapper. */
export function runFactored(data: StudyData, seed: number): MapperRun {
  const base = trainTimed(() => FAMILIES.factored.create(data.train, { seed }));
  return {
    ...assess(data, base, seed),
    curves: [{ network: "factored", losses: [...base.learner.history] }],
    extension: testExtension(FAMILIES.factored, base, data.train, data.extend),
  };
}

/** Trains the paper's mapper with both kinds of head, and tests, extends and clusters the first. */
export function runPaper(data: StudyData, seed: number): PaperRun {
  const { base, run } = trainPaper(data, { seed });
  const mappers = [base.learner.mapper(), FAMILIES.paper.create(data.train, { seed }).mapper()];
  const cluster = (category: string, words: readonly LabelledWord[]) => {
    const [trained, untrained] = mappers.map((mapper) => clusterWords(mapper, category, words));
    return { trained, untrained };
  };
  return {
    ...run,
    extension: testExtension(FAMILIES.paper, base, data.train, data.extend),
    information: trainPaper(data, { seed, heads: "information" }).run,
    nouns: cluster("DP", data.nouns),
    verbs: cluster("VP", data.verbs),
  };
}

/** Trains without enough words that the lexicon then grows by `growth` percent, and extends with the rest. */
export function runHeldOut({ train }: StudyData, kind: MapperKind, growth: number, seed: number): Extension {
  const { known, added } = holdWordsOut(train, growth, new Random(seed, growth));
  const base = trainTimed(() => FAMILIES[kind].create(known, { seed }));
  return testExtension(FAMILIES[kind], base, known, added);
}

function trainPaper(
  data: StudyData,
  settings: MapperSettings & { seed: number },
): { base: TimedTraining; run: TrainingRun } {
  let reachedAt: number | undefined;
  const base = trainTimed(() => FAMILIES.paper.create(data.train, settings), (learner) => {
    if (reachedAt === undefined && scoreMapper(learner.mapper(), data.train).exact >= PAPER_FIGURES.train) {
      reachedAt = learner.history.length;
    }
  });
  const curves = [...restoreModel(base.learner.store()).curves].map(([network, losses]) => ({
    network,
    losses,
  }));
  return { base, run: { ...assess(data, base, settings.seed), reachedAt, curves } };
}

function assess(
  { train, test }: StudyData,
  { learner, seconds }: TimedTraining,
  seed: number,
): Omit<TrainingRun, "curves"> {
  const mapper = learner.mapper();
  return {
    seed,
    train: scoreMapper(mapper, train).exact,
    test: testGeneralization(mapper, train, test),
    seconds,
  };
}
