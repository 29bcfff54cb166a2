/**
 * The library for any JavaScript runtime: Node, a browser or Deno. It reads corpora and grammars from strings, trains,
 * predicts and translates, and takes models from and to bytes. It needs no file, worker or native library.
 *
 * @module
 */

// Errors
export { BlasError } from "./blas/errors.ts";
export type { BadRowHandling } from "./text/bad_rows.ts";
export { InputError, type Place } from "./text/input_error.ts";
export { ModelError, TrainingError } from "./nets/errors.ts";

// Kernels
export { type Backend, backend, useBackend } from "./blas/backend.ts";
export { Matrix, type Vector } from "./blas/matrix.ts";

// Networks and training
export { clusterVectors, cutDendrogram, type Dendrogram } from "./nets/clustering.ts";
export { Random } from "./nets/random.ts";
export { RecurrentNetwork, type RecurrentSettings } from "./nets/recurrent_network.ts";
export type { WordVectors } from "./nets/word_vectors.ts";
export type { StoredModel } from "./nets/stored_model.ts";
export {
  type EpochReport,
  type Learner,
  train,
  type TrainingControl,
  type TrainingResult,
} from "./nets/training.ts";

// Grammars
export {
  type Collection,
  type Entry,
  type Forest,
  formatStructure,
  formatTree,
  type Formula,
  type GenerateOptions,
  type Grammar,
  type GrammarOptions,
  parse,
  type ParseOptions,
  readGrammar,
  readStructure,
  realise,
  samples,
  type Sentence,
  sentences,
  type Structure,
  type Tree,
  type Value,
  type Variable,
  whyUnrealised,
  WorkLimitError,
} from "./grammar/mod.ts";

// Roles
export { type CorpusOptions, parseRoleCorpus } from "./roles/formats/corpus.ts";
export type { CorpusFormat } from "./roles/formats/formats.ts";
export type { Binding, Frame, LabelledSentence, Offsets, Span, TypedText, WordLists } from "./roles/frame.ts";
export { grammarCorpus } from "./roles/from_grammar.ts";
export { createRoleLearner, resumeRoleLearner, type RoleSettings } from "./roles/models.ts";
export {
  predictAllRoles,
  type PredictedRole,
  type PredictOptions,
  predictRoles,
  type SentenceRoles,
} from "./roles/predict.ts";
export type {
  ActiveOutput,
  Prediction,
  RankedIntent,
  RoleLearner,
  RoleModel,
  RoleNet,
  TraceStep,
} from "./roles/role_model.ts";
export {
  type Confusion,
  type FillerScores,
  type RoleScores,
  scoreRoles,
  type WrongSentence,
} from "./roles/scoring.ts";
export type { PropositionScores } from "./roles/propositions/scores.ts";
export type { SentenceSettings } from "./text/sentences.ts";
export type { TokeniserSettings } from "./text/tokeniser.ts";
export type { PieceKind } from "./text/tokens.ts";
export type { Token } from "./text/words.ts";

// The thematic-role study
export type { StudySplit } from "./roles/study/split.ts";
export type { StudyDesign, StudyNet, StudySettings } from "./roles/study/designs.ts";
export {
  type Checkpoint,
  runStudy,
  type StudyFigures,
  studyFigures,
  type StudyRun,
} from "./roles/study/experiment.ts";
export type { StudyMeasures } from "./roles/study/measures.ts";

// Transfer
export type { LanguagePair, TransferCorpus } from "./transfer/corpus.ts";
export { parsePairTable } from "./transfer/pairs/parse.ts";
export type { TextEvaluation, TransferEvaluation } from "./transfer/evaluation.ts";
export { type BracketStyle, formatBrackets, parseBrackets } from "./languages/formats/brackets.ts";
export { formatConllu } from "./languages/formats/conllu_writer.ts";
export { formatJson } from "./languages/formats/json.ts";
export type { NamedPair } from "./transfer/pairs/pairing.ts";
export { parseStructures } from "./languages/formats/read.ts";
export type { Sentence as TreebankSentence, SentenceLabels, Warn } from "./languages/formats/sentence.ts";
export { type FStructure, nodesOf, sameStructure, type StructurePair } from "./languages/fstructure.ts";
export type {
  Alternative,
  Decision,
  Doubt,
  Mapper,
  MapperKind,
  MapperLearner,
  MapperSettings,
  Proposal,
  ScoredCandidate,
  Step,
  Trace,
} from "./transfer/mapper.ts";
export { resumeMapperLearner, type TransferModel, type TransferSettings } from "./transfer/models.ts";
export type { PairOptions, SentenceRow } from "./transfer/pairs/rows.ts";
export type { CommonError, Scores } from "./transfer/scoring.ts";
export { formatTrace } from "./transfer/trace_text.ts";

// Languages and the translator
export {
  type Failure,
  type Generated,
  type Language,
  type Parsed,
  readLanguage,
} from "./languages/grammars/language.ts";
export type { LanguageSource } from "./languages/grammars/source.ts";
export { scoreTranslations, type TextScores, type TranslationScores } from "./languages/text_scores.ts";
export type { KnowledgeSettings } from "./transfer/translator/knowledge.ts";
export { pluralFormOf } from "./transfer/translator/plurals.ts";
export type {
  LanguageCodes,
  Passage,
  Term,
  TranslateOptions,
  Translation,
  Wording,
} from "./transfer/translator/translation.ts";
export { translate, translateAll, type Translator } from "./transfer/translator/translate.ts";

// Catalogues and pages
export type { NamedText } from "./transfer/documents/document.ts";
export { type DocumentOptions, type FilledDocument, translateDocument } from "./transfer/documents/fill.ts";

// Translators learned from sentence pairs alone
export type { PairProblem, PlainPair } from "./transfer/plain/corpus.ts";
export type { PlainSettings } from "./transfer/plain/learner.ts";
export type { PlainPassage, PlainStep } from "./transfer/plain/passage.ts";
export type { PlainModel } from "./transfer/plain/translator.ts";

// Languages learned from treebanks
export type { LearnedLanguage, ScoredSentence } from "./languages/learned/language.ts";
export type { LanguageSettings } from "./languages/learned/learner.ts";
export { evaluateLanguage, type LanguageEvaluation, type ParseScores } from "./languages/learned/scores.ts";
export {
  type ParsedSentence,
  type ParsedWord,
  treeOf,
  type WrittenToken,
} from "./languages/formats/parsed_sentence.ts";
export { parseTreebank } from "./languages/formats/treebank.ts";
export { formatSentence } from "./languages/formats/conllu_writer.ts";

// Translators that combine learned languages with a plain translator
export type { CombinedLanguages } from "./transfer/combined/languages.ts";
export type { CombinedPair, CombinedSettings } from "./transfer/combined/learner.ts";
export type { CombinedModel, CombinedPassage, Contender } from "./transfer/combined/translator.ts";

// Models of any kind
export type { Kind } from "./models/kind.ts";
export { extendCombinedModel, trainCombinedModel } from "./models/kinds/combined.ts";
export { trainLanguage } from "./models/kinds/language.ts";
export { extendTransferModel, trainTransferModel } from "./models/kinds/mapper.ts";
export { extendPlainModel, resumePlainLearner, trainPlainModel } from "./models/kinds/plain.ts";
export { trainRoleModel } from "./models/kinds/roles.ts";
export { exportModel, loadModel, loadRoleNetwork, modelBytes } from "./models/model.ts";
export { KINDS, type Model, type ModelOf, type Sort } from "./models/registry.ts";
export { resumeLearner, scoreModel, type Training } from "./models/training.ts";

// Experiments on any model
export type { Probe, Treatment } from "./nets/probe.ts";
export { Experiment, type UnitChoice, type WeightChoice } from "./views/experiment.ts";

// Networks of one's own
export type { Activations, Input } from "./nets/builder/coder.ts";
export type { ChainDesign, Layer } from "./nets/builder/chain.ts";
export type { NetworkDesign } from "./nets/builder/design.ts";
export type {
  Activation,
  DenseGroup,
  GraphDesign,
  Group,
  GroupBase,
  Loss,
  Projection,
  Settling,
  Units,
  Weighting,
} from "./nets/builder/graph.ts";
export { checkGradients, type WrongGradient } from "./nets/builder/gradient_check.ts";
export {
  beside,
  dense,
  type DenseOptions,
  elman,
  jordan,
  type LayerOptions,
  lstm,
  type Recurrence,
  recurrent,
  select,
} from "./nets/builder/layers.ts";
export { createNetworkLearner, type NetworkTraining, trainNetwork } from "./nets/builder/learner.ts";
export { type Course, createNetwork, type Network, type NetworkScores } from "./nets/builder/network.ts";
export { defineLayer, type LayerSite, type OwnLayer, type OwnWeights } from "./nets/builder/own_layer.ts";
export type { LearningSettings, TrainingCriterion } from "./nets/builder/settings.ts";
export type { Pattern, Patterns, PatternSet } from "./nets/builder/patterns.ts";
export { parsePatterns, type PatternColumns } from "./nets/builder/table.ts";
export { type LensOptions, parseLensExamples } from "./nets/formats/lens.ts";
export { parseTlearn, type TlearnFiles, type TlearnProject } from "./nets/formats/tlearn.ts";
export { type ResultOptions, type ResultRow, Results } from "./views/results.ts";
export { grammarPatterns, type GrammarTask } from "./roles/grammar_patterns.ts";
