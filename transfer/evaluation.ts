// A mapper's scores on a corpus, beside those of copying the source; and cross-validation over the cores.
import { defineJob, type ParallelOptions, runJobs } from "../nets/parallel.ts";
import { train } from "../nets/training.ts";
import type { TransferCorpus } from "./corpus.ts";
import { contiguousFolds } from "./folds.ts";
import type { FStructure, StructurePair } from "./fstructure.ts";
import type { Mapper } from "./mapper.ts";
import { FAMILIES, type TransferSettings } from "./models.ts";
import { type CommonError, commonestErrors, type Scores, scoreStructures } from "./scoring.ts";

/** How a mapper did on a corpus. */
export interface TransferEvaluation {
  /** Over all rows. One that does not parse counts as wrong. */
  scores: Scores;
  /** Over the rows that parse on both sides. */
  parsed: Scores;
  /** What giving back each source structure would score, over all rows. */
  copying: Scores;
  /** The triples and features that are most often wrong. */
  errors: CommonError[];
}

/** Which mapper `crossValidate` trains, and how. */
export interface FoldSettings extends TransferSettings {
  /** Train each fold for exactly this many epochs. */
  epochs?: number;
}

const LISTED_ERRORS = 10;

/** Maps each source structure of a corpus, and scores the results against its targets. */
export function evaluateMapper(mapper: Mapper, corpus: TransferCorpus): TransferEvaluation {
  return evaluation(corpus, corpus.pairs.map(({ source }) => mapper.map(source)));
}

const foldJob = defineJob(
  import.meta.url,
  "transfer fold",
  async (fold: { training: StructurePair[]; sources: FStructure[]; settings: FoldSettings }) => {
    const { net = "factored", epochs, ...settings } = fold.settings;
    const learner = FAMILIES[net].create(fold.training, settings);
    await train(learner, { epochs });
    const mapper = learner.mapper();
    return fold.sources.map((source) => mapper.map(source));
  },
);

/**
 * Cuts the corpus into contiguous folds, maps each with a mapper trained on the others, and scores all the
 * results together. Throws a `RangeError` unless `count` is a whole number of 2 or more, and an `InputError` if
 * there are more folds than sentences.
 */
export async function crossValidate(
  corpus: TransferCorpus,
  count: number,
  settings: FoldSettings = {},
  options: ParallelOptions = {},
): Promise<TransferEvaluation & { folds: Scores[] }> {
  const folds = contiguousFolds(corpus.pairs, count);
  const inputs = folds.map((held) => ({
    training: folds.filter((fold) => fold !== held).flat(),
    sources: held.map(({ source }) => source),
    settings,
  }));
  const outputs = await runJobs(foldJob, inputs, options);
  return {
    ...evaluation({ ...corpus, pairs: folds.flat() }, outputs.flat()),
    folds: folds.map((pairs, i) => evaluation({ pairs }, outputs[i]).scores),
  };
}

function evaluation({ pairs, unparsed = [] }: TransferCorpus, outputs: FStructure[]): TransferEvaluation {
  const mapped = pairs.map(({ target }, i) => ({ reference: target, output: outputs[i] }));
  const copied = pairs.map(({ source, target }) => ({ reference: target, output: source }));
  const lost = unparsed.map(({ target }) => ({ reference: target }));
  return {
    scores: scoreStructures([...mapped, ...lost]),
    parsed: scoreStructures(mapped),
    copying: scoreStructures([...copied, ...lost]),
    errors: commonestErrors(mapped, LISTED_ERRORS),
  };
}
