// What the manual shows, and so what a release promises. Anything else that the library exports may change.
import { assertEquals } from "@std/assert";
import * as core from "../core.ts";
import project from "../deno.json" with { type: "json" };
import * as library from "../mod.ts";
import { COMMANDS } from "../tasks/commands/index.ts";
import { projectPath } from "./support/program.ts";
import { systemTest } from "./support/system.ts";

const CORE_VALUES = `
  Experiment Random RecurrentNetwork WorkLimitError backend beside checkGradients clusterVectors createNetwork
  createNetworkLearner createRoleLearner cutDendrogram defineLayer dense elman evaluateLanguage exportModel
  extendCombinedModel extendPlainModel extendTransferModel formatBrackets formatSentence formatTrace formatTree
  grammarCorpus grammarPatterns jordan loadModel loadRoleNetwork lstm modelBytes parse parsePairTable parsePatterns parseRoleCorpus
  predictRoles readGrammar readLanguage realise recurrent resumeMapperLearner resumePlainLearner resumeRoleLearner
  runStudy samples scoreRoles scoreTranslations select sentences studyFigures train trainCombinedModel
  trainLanguage trainNetwork trainPlainModel trainRoleModel trainTransferModel translate treeOf useBackend
  KINDS Results parseLensExamples parseTlearn resumeLearner scoreModel translateDocument`;

const HOST_VALUES = `
  conferenceCorpus conferenceModel crossValidateCombined curvesSvg defineJob dendrogramSvg english german heatMapSvg
  hintonSvg inWorker inspectModel loadGrammar loadLanguage loadLearnedLanguage loadNetwork loadRoleModel
  modelHandler pathsSvg playgroundPage progressBar readModelFile readPatterns readRoleCorpus readSentencePairs
  readTreebank readTreebankRows runJobs saveNetwork saveRoleModel studySplit valueReader writeModelFile
  crossValidate readTlearn openModel serveModel withFileLock translateFile`;

const TYPES = "Input Language Layer Learner Model Network StoredModel TransferModel Units";

const TASKS = `
  bench bundle compile export generate inspect kernels language pack parse playground replicate roles serve
  setup test transfer translate`;

/** A flag that takes a value ends in "=" and any choices. */
const CALLS = [
  ["replicate", "seeds= seed= ablate workers= out= json"],
  ["generate", "limit= sample seed= from= work-limit="],
  ["parse", "count format=text|json limit= work-limit="],
  [
    "roles train",
    "net=srn|modified|binding out= dev= folds= json out-of-scope= as=table|conll|json|json-code-points|json-utf16|rasa columns= skip-bad epochs= resume= hidden= rate= momentum= seed= decay= time-varying no-time-varying direct no-direct split-state no-split-state no-recombine",
  ],
  [
    "roles predict",
    "format=text|json|bio|cogs trace reject threshold= values=en|es|fr|pt|zh now=",
  ],
  ["roles eval", "json as=table|conll|json|json-code-points|json-utf16|rasa columns= skip-bad"],
  [
    "transfer train",
    "net=paper|factored out= dev= folds= heads=backprop|information word-code=grid|local epochs= resume= hidden= rate= momentum= seed= source-language= target-language= columns= skip-bad",
  ],
  ["transfer apply", "format=text|json|conllu trace"],
  [
    "transfer eval",
    "json source-language= target-language= columns= skip-bad",
  ],
  [
    "transfer extend",
    "out= seed= source-language= target-language= columns= skip-bad",
  ],
  ["language train", "out= dev= epochs= hidden= rate= seed= skip-bad"],
  ["language parse", "running-text"],
  ["language generate", "best="],
  ["language eval", "json skip-bad"],
  ["translate", "model= out= best= guess reference= trace"],
  ["inspect", "out= embed no-embed"],
  ["playground", "out="],
  ["export", "out="],
  ["serve", "port= host= cors= deadline= reject threshold= values=en|es|fr|pt|zh languages="],
];

const missing = (promised: string, present: string[]) =>
  promised.trim().split(/\s+/).filter((name) => !present.includes(name));

Deno.test("core.ts exports these values, and mod.ts these more", () => {
  assertEquals(missing(CORE_VALUES, Object.keys(core)), []);
  assertEquals(missing(CORE_VALUES + HOST_VALUES, Object.keys(library)), []);
});

systemTest("the library exports these types", () => {
  const lists = Deno.readTextFileSync(projectPath("core.ts")).matchAll(/^export (?:type )?\{([^}]*)\}/gm);
  assertEquals(missing(TYPES, [...lists].flatMap(([, list]) => list.match(/\w+(?=,|\s*$)/g)!)), []);
});

Deno.test("these tasks exist", () => {
  assertEquals(missing(TASKS, Object.keys(project.tasks)), []);
});

Deno.test("the commands take these flags, with these choices", () => {
  const lacking = CALLS.flatMap(([name, promised]) => {
    const spelled = Object.entries(COMMANDS.get(name)!.flags).flatMap(([flag, { placeholder }]) =>
      placeholder ? [`${flag}=`, ...placeholder.split("|").map((choice) => `${flag}=${choice}`)] : flag
    );
    const each = promised.replace(
      /(\S+=)(\S+)/g,
      (_, flag, choices) => flag + choices.replaceAll("|", ` ${flag}`),
    );
    return missing(each, spelled).map((flag) => `${name} --${flag}`);
  });
  assertEquals(lacking, []);
});
