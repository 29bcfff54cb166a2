// What a release promises. A program written against it must keep working, so these lists only ever grow.
import { assertEquals } from "@std/assert";
import * as core from "../core.ts";
import project from "../deno.json" with { type: "json" };
import * as library from "../mod.ts";
import { COMMANDS } from "../tasks/commands/index.ts";
import { projectPath } from "./support/program.ts";
import { systemTest } from "./support/system.ts";

const CORE_VALUES = `
  BlasError Experiment InputError Matrix ModelError Random RecurrentNetwork TrainingError Vocabulary
  WorkLimitError backend beside checkGradients clusterVectors createMapperLearner createNetwork
  createNetworkLearner createRoleLearner crossValidateRoles cutDendrogram defineLayer dense elman
  evaluateLanguage evaluateMapper exportModel extendCombinedModel extendPlainModel extendTransferModel
  formatBrackets formatConllu formatJson formatPlainPassage formatSentence formatStructure formatTrace
  formatTree grammarCorpus grammarPatterns jordan loadModel lstm modelBytes nodesOf parse parseBrackets
  parsePairTable parsePatterns parseRoleCorpus parseStructures parseTreebank predictRoles readGrammar
  readLanguage readStructure realise recurrent resumeMapperLearner resumePlainLearner resumeRoleLearner runStudy sameStructure
  samples scoreRoles scoreTranslations select sentences studyFigures train trainCombinedModel trainLanguage
  trainNetwork trainPlainModel trainRoleModel trainTransferModel translate treeOf useBackend whyUnrealised`;

const HOST_VALUES = `
  conferenceCorpus conferenceModel crossValidate crossValidateCombined crossValidatePlain curvesSvg defineJob
  dendrogramSvg english german heatMapSvg hintonSvg inWorker inspectModel loadGrammar loadLanguage
  loadLearnedLanguage loadNetwork loadRoleModel loadTransferModel modelHandler pathsSvg playgroundPage progressBar
  readModelFile readPairTable readPatterns readRoleCorpus readSentencePairs readStructures readTreebank
  readTreebankRows readTreebanks roleGrammar runJobs saveNetwork saveRoleModel saveTransferModel studyCorpus
  studySplit valueReader writeModelFile`;

const TYPES = `
  Activation ActiveOutput Alternative Backend BadRowHandling Binding BracketStyle Checkpoint Collection
  CombinedLanguages CombinedModel CombinedPair CombinedPassage CombinedSettings CombinedTraining CommonError
  Confusion Contender CorpusFormat CorpusOptions CurvesOptions Decision Dendrogram DenseOptions Doubt Entry
  EpochReport FStructure Failure FillerScores FoldSettings Forest Formula Frame GenerateOptions Generated
  Grammar GrammarOptions GrammarTask GridOptions Input InspectOptions Job LabelledSentence Language
  LanguageEvaluation LanguagePair LanguageSettings LanguageSource LanguageTraining Layer LayerOptions
  LayerSite LearnedLanguage Learner LearningSettings Loss Mapper MapperKind MapperLearner MapperSettings Model
  NamedPair Network NetworkDesign NetworkScores OwnLayer OwnWeights PairOptions PairProblem ParallelOptions
  ParseOptions ParseScores Parsed ParsedSentence ParsedWord Passage Pattern PatternColumns PatternSet Patterns
  Place PlainModel PlainPair PlainPassage PlainSettings PlainStep PlainTraining PredictOptions PredictedRole
  Prediction Probe Proposal RankedIntent Recurrence RecurrentSettings RoleLearner RoleModel RoleNet RoleScores
  RoleSettings RoleTraining Rows ScoredCandidate ScoredSentence Scores Sentence SentenceLabels SentenceRoles
  SentenceRow ServeOptions Span Step StoredModel Structure StructurePair StudyDesign StudyFigures
  StudyMeasures StudyNet StudyRun StudySettings StudySplit SvgOptions TextEvaluation TextScores Token Trace
  TraceStep TrainingControl TrainingResult TransferCorpus TransferEvaluation TransferModel TransferSettings
  TransferTraining TranslateOptions Translation TranslationScores Treatment Tree TreebankSentence UnitChoice
  Units Value ValueReader Variable Vector Warn WeightChoice WordLists WrittenToken WrongGradient WrongSentence`;

const TASKS = `
  bench bundle compile export generate inspect kernels language pack parse playground replicate roles serve
  setup test transfer translate`;

/** A flag that takes a value ends in "=" and any choices. */
const CALLS = [
  ["replicate [roles|transfer]", "seeds= seed= ablate workers= out= json"],
  ["generate [GRAMMAR]", "limit= sample seed= from= work-limit="],
  ["parse GRAMMAR [FILE]", "count format=text|json limit= work-limit="],
  [
    "roles train [DATA]",
    "net=srn|modified|binding out= dev= folds= json out-of-scope= as=table|conll|json|json-code-points|json-utf16|rasa columns= skip-bad epochs= resume= hidden= rate= momentum= seed= decay= time-varying no-time-varying direct no-direct split-state no-split-state no-recombine",
  ],
  [
    "roles predict MODEL [FILE]",
    "format=text|json|bio|cogs trace reject threshold= values=en|es|fr|pt|zh now=",
  ],
  ["roles eval MODEL [DATA]", "json as=table|conll|json|json-code-points|json-utf16|rasa columns= skip-bad"],
  [
    "transfer train [SOURCE|TABLE] [TARGET]",
    "net=paper|factored out= dev= folds= heads=backprop|information word-code=grid|local epochs= resume= hidden= rate= momentum= seed= source-language= target-language= source-grammar= target-grammar= columns= skip-bad",
  ],
  ["transfer apply MODEL [FILE]", "format=text|json|conllu trace"],
  [
    "transfer eval MODEL [SOURCE|TABLE] [TARGET]",
    "json source-language= target-language= source-grammar= target-grammar= columns= skip-bad",
  ],
  [
    "transfer extend MODEL [SOURCE|TABLE] [TARGET]",
    "out= seed= source-language= target-language= source-grammar= target-grammar= columns= skip-bad",
  ],
  ["language train TREEBANK...", "out= dev= epochs= hidden= rate= seed= skip-bad"],
  ["language parse LANGUAGE [FILE]", "running-text"],
  ["language generate LANGUAGE [FILE]", "best="],
  ["language eval LANGUAGE TREEBANK", "json skip-bad"],
  ["translate [FILE]", "model= best= guess reference= trace"],
  ["inspect MODEL [SENTENCES|TABLE|SOURCE] [TARGET]", "out= embed no-embed"],
  ["playground ", "out="],
  ["export MODEL", "out="],
  ["serve MODEL", "port= host= cors= reject threshold= values=en|es|fr|pt|zh languages="],
];

const listed = (names: string) => names.trim().split(/\s+/).sort();

Deno.test("core.ts exports these values, and mod.ts these more", () => {
  assertEquals(Object.keys(core).sort(), listed(CORE_VALUES));
  assertEquals(Object.keys(library).sort(), listed(CORE_VALUES + HOST_VALUES));
});

systemTest("the library exports these types", () => {
  const lists = ["core.ts", "mod.ts"].map((file) => Deno.readTextFileSync(projectPath(file))).join("")
    .matchAll(/^export (?:type )?\{([^}]*)\}/gm);
  const names = [...lists].flatMap(([, list]) => list.match(/\w+(?=,|\s*$)/g)!);
  assertEquals(names.filter((name) => !(name in library)).sort(), listed(TYPES));
});

Deno.test("these tasks exist", () => {
  assertEquals(Object.keys(project.tasks).sort(), listed(TASKS));
});

Deno.test("the commands take these operands and flags", () => {
  const calls = [...COMMANDS].map(([name, { operands, flags }]) => {
    const spelled = Object.entries(flags).map(([flag, { placeholder }]) =>
      placeholder ? `${flag}=${placeholder.includes("|") ? placeholder : ""}` : flag
    );
    return [`${name} ${operands}`, spelled.join(" ")];
  });
  assertEquals(calls, CALLS);
});
