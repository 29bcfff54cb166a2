/**
 * Small networks that learn a sentence's deep structure (its thematic roles), and learn to carry structure from one
 * language to another. This is `core.ts` with what needs Deno: files, workers and OpenBLAS, and the bundled data.
 * Importing it needs no permission and loads nothing native.
 *
 * @example
 * ```ts
 * import { predictRoles, studySplit, trainRoleModel } from "./mod.ts";
 *
 * const model = await trainRoleModel(studySplit().training, { net: "modified" });
 * console.log(predictRoles(model, "The cat was talked to by the waitress.").roles[0].role);
 * // Goal
 * ```
 *
 * @module
 */
import "./blas/openblas/loader.ts";

export * from "./core.ts";

// Files. `loadModel`, `parsePairTable` and `readGrammar` take the place of the core's, and do more.
export type { FilledFile } from "./host/document_bytes.ts";
export { type FileOptions, translateFile } from "./host/documents.ts";
export { withFileLock } from "./host/file_lock.ts";
export { loadGrammar, readGrammar } from "./host/grammars.ts";
export { loadLanguage } from "./host/languages.ts";
export {
  loadLearnedLanguage,
  loadModel,
  loadNetwork,
  loadRoleModel,
  loadTransferModel,
  openModel,
  readModelFile,
  writeModelFile,
  writeModelFile as saveNetwork,
  writeModelFile as saveRoleModel,
  writeModelFile as saveTransferModel,
} from "./host/model_files.ts";
export { parsePairTable, readPairTable, readSentencePairs, readTreebanks } from "./host/pairs.ts";
export { readRoleCorpus } from "./host/role_corpus.ts";
export { readStructures } from "./host/structures.ts";
export { readTreebank, readTreebankRows } from "./host/treebanks.ts";

// Workers
export { crossValidate, crossValidateCombined, type CrossValidation } from "./host/cross_validation.ts";
export { defineJob, type Job } from "./host/workers/job.ts";
export { type ParallelOptions, runJobs } from "./host/workers/parallel.ts";
export { inWorker } from "./host/workers/scope.ts";
export { useSecondCore } from "./host/workers/second_core.ts";

// The bundled grammars and corpora
export { conferenceModel } from "./host/conference_model.ts";
export { studyCorpus, studySplit } from "./roles/study/corpus.ts";
export { roleGrammar } from "./roles/study/grammar.ts";
export { english, german } from "./languages/grammars/bundled.ts";
export { conferenceCorpus } from "./transfer/conference.ts";

// Numbers, dates and amounts. Their library is large, so the core leaves it out.
export { readWordVectors } from "./host/word_vectors.ts";
export {
  dataFaults,
  type Overlap,
  type Suspect,
  type ThresholdEffect,
  thresholdEffects,
  unknownIntents,
} from "./roles/faults.ts";
export { type ValueReader, valueReader } from "./roles/values.ts";

// HTTP
export type { ApiOptions } from "./host/http/apis.ts";
export { type ModelHandler, modelHandler, type ServeOptions } from "./host/http/handler.ts";
export { type ModelServer, serveModel } from "./host/http/server.ts";

// Pages
export { inspectModel, playgroundPage } from "./host/pages.ts";
export { type InspectOptions } from "./views/inspector/options.ts";

// Networks of one's own: their patterns, the progress bar, and charts
export { readPatterns, readTlearn } from "./host/patterns.ts";
export { progressBar } from "./tasks/progress_bar.ts";
export {
  type CurvesOptions,
  curvesSvg,
  dendrogramSvg,
  type GridOptions,
  heatMapSvg,
  hintonSvg,
  pathsSvg,
  type Rows,
  type SvgOptions,
} from "./views/svg.ts";
