// `replicate transfer`: which runs of the transfer experiments are made, and their results gathered.
import { defineJob } from "../../host/workers/job.ts";
import { median } from "../../nets/statistics.ts";
import {
  type LabelledWord,
  nounsByGender,
  verbsByTransitivity,
} from "../../transfer/experiments/learnability.ts";
import {
  type MapperRun,
  type PaperRun,
  runFactored,
  runHeldOut,
  runPaper,
  type StudyData,
} from "../../transfer/experiments/runs.ts";
import type { Extension } from "../../transfer/experiments/scalability.ts";
import { headsOf } from "../../transfer/experiments/translations.ts";
import { conferenceCorpus } from "../../transfer/conference.ts";
import type { MapperKind } from "../../transfer/mapper.ts";
import { type Plan, type ReplicationRequest, seedsOf } from "./request.ts";
import { planAblation, type TransferAblation } from "./transfer_ablation.ts";

/** One mapper's results. The four figures are medians over the runs of exact structures, in percent. */
export interface MapperResults<Run extends MapperRun = MapperRun> {
  train: number;
  /** On the new pairs, after `transfer extend`. */
  extension: number;
  /** Over all test rows. */
  test: number;
  /** Over the test rows that parse. */
  testParsed: number;
  /** One for each seed. */
  runs: Run[];
  /** Extensions by 10% and 30% of the lexicon, with the first seed. */
  heldOut: Extension[];
}

/** All that `replicate transfer` finds, as plain data. */
export interface TransferResults {
  seeds: number[];
  corpus: {
    trainPairs: number;
    extendPairs: number;
    testRows: number;
    /** The test rows that parse on both sides. */
    testPairs: number;
    sourceWords: number;
    targetWords: number;
  };
  /** The words of the clusterings, which refer to them by index. Labels are genders. */
  nouns: readonly LabelledWord[];
  /** Labels are `transitive` if the German translation takes an accusative object, and otherwise `intransitive`. */
  verbs: readonly LabelledWord[];
  paper: MapperResults<PaperRun>;
  factored: MapperResults;
  /** What costs the paper's mapper unseen pairs, if that was asked for. */
  ablation?: TransferAblation;
}

/** In percent of the lexicon. */
const GROWTHS = [10, 30];

interface RunInput {
  data: StudyData;
  kind: MapperKind;
  seed: number;
  /** If given, the run extends the lexicon by this many percent, with words held out of training. */
  growth?: number;
}

const job = defineJob(import.meta.url, "replicate transfer", ({ data, kind, seed, growth }: RunInput) => {
  if (growth !== undefined) return runHeldOut(data, kind, growth, seed);
  return kind === "paper" ? runPaper(data, seed) : runFactored(data, seed);
});

/** Plans both mappers for each seed, their larger extensions for the first, and the ablation if it is asked for. */
export function planTransfer(
  request: ReplicationRequest,
  data: StudyData = conferenceData(),
): Plan<TransferResults> {
  const seeds = seedsOf(request);
  const inputs = (["factored", "paper"] as const).flatMap((kind): RunInput[] => [
    ...seeds.map((seed) => ({ data, kind, seed })),
    ...GROWTHS.map((growth) => ({ data, kind, seed: seeds[0], growth })),
  ]);
  const ablation = request.ablate ? planAblation(data, seeds) : undefined;
  return {
    runs: [...inputs.map((input) => ({ job, input })), ...ablation?.runs ?? []],
    collect(outputs) {
      const resultsOf = <Run extends MapperRun>(kind: MapperKind) => {
        const own = outputs.filter((_, i) => inputs[i]?.kind === kind);
        return summarise(own.slice(0, seeds.length) as Run[], own.slice(seeds.length) as Extension[]);
      };
      const { nouns, verbs } = data;
      const mappers = { paper: resultsOf<PaperRun>("paper"), factored: resultsOf("factored") };
      const ablated = ablation && { ablation: ablation.collect(outputs.slice(inputs.length)) };
      return { ...mappers, seeds, corpus: describe(data), nouns, verbs, ...ablated };
    },
  };
}

function conferenceData(): StudyData {
  const [train, extend, dev] = (["train", "extend", "dev"] as const).map((part) =>
    conferenceCorpus(part).pairs
  );
  const { pairs, unparsed } = conferenceCorpus("test");
  const words = { nouns: nounsByGender(train), verbs: verbsByTransitivity(train) };
  return { train, extend, dev, test: { pairs, unparsed }, ...words };
}

function describe({ train, extend, test: { pairs, unparsed = [] } }: StudyData): TransferResults["corpus"] {
  return {
    trainPairs: train.length,
    extendPairs: extend.length,
    testRows: pairs.length + unparsed.length,
    testPairs: pairs.length,
    sourceWords: headsOf(train, "source").size,
    targetWords: headsOf(train, "target").size,
  };
}

function summarise<Run extends MapperRun>(runs: Run[], heldOut: Extension[]): MapperResults<Run> {
  return {
    train: median(runs.map((run) => run.train)),
    extension: median(runs.map((run) => run.extension.newAfter)),
    test: median(runs.map((run) => run.test.exact)),
    testParsed: median(runs.map((run) => run.test.exactOfParsed)),
    runs,
    heldOut,
  };
}
