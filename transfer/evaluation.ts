// A mapper's or a translator's scores on a corpus, beside those of copying the source.
import type { TransferCorpus } from "./corpus.ts";
import type { FStructure } from "../languages/fstructure.ts";
import type { Mapper } from "./mapper.ts";
import type { PlainPair } from "./plain/corpus.ts";
import { type CommonError, commonestErrors, type Scores, scoreStructures } from "./scoring.ts";
import { scoreTranslations, type TextScores } from "../languages/text_scores.ts";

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

/** How a translator did on sentence pairs. */
export interface TextEvaluation {
  /** Capitals count. */
  scores: TextScores;
  /** Capitals do not count. */
  lowercase: TextScores;
  /** What giving back each source sentence would score. */
  copying: TextScores;
}

const LISTED_ERRORS = 10;

/** Scores `outputs`, a translation for each pair. */
export function evaluateTexts(pairs: readonly PlainPair[], outputs: readonly string[]): TextEvaluation {
  const translated = pairs.map(({ target }, i) => ({ output: outputs[i], reference: target }));
  return {
    scores: scoreTranslations(translated),
    lowercase: scoreTranslations(translated, { lowercase: true }),
    copying: scoreTranslations(pairs.map(({ source, target }) => ({ output: source, reference: target }))),
  };
}

/** Maps each source structure of a corpus, and scores the results against its targets. */
export function evaluateMapper(mapper: Mapper, corpus: TransferCorpus): TransferEvaluation {
  return evaluation(corpus, corpus.pairs.map(({ source }) => mapper.map(source)));
}

/** Scores `outputs`, one for each pair of the corpus. */
export function evaluation(
  { pairs, unparsed = [] }: TransferCorpus,
  outputs: FStructure[],
): TransferEvaluation {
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
