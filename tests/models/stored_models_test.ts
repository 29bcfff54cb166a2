// Models that a release stored must open whole in every later one, and give the same answers.
import { assert, assertEquals, assertRejects } from "@std/assert";
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import * as core from "../../core.ts";
import * as library from "../../mod.ts";
import { CombinedLearner } from "../../transfer/combined/learner.ts";
import { PlainLearner } from "../../transfer/plain/learner.ts";
import { answersOf, assertSameAnswers } from "../support/answers.ts";
import { projectPath } from "../support/program.ts";
import { fixture, STORED_MODELS, VERSIONS } from "../support/stored_models.ts";
import { systemTest } from "../support/system.ts";

const WITH_PLACEHOLDER = "Ana durmió 3 {horas}. El perro duerme.";

/** Where the steps around a translator change a stored answer: the model, the sentence, and what is given now. */
const CHANGED: [model: string, sentence: string, now: object][] = [
  // It was "Ich habe mich.", which loses the number, so it is withheld.
  ["v1 bundled-paper", "I need 3 rooms.", { text: "" }],
  // Training pairs, which come from memory.
  ["v2 plain", "El hombre duerme.", { confidence: 1, fromMemory: true }],
  ["v2 corrected-plain", "El hombre duerme.", { confidence: 1, fromMemory: true }],
  ["v2 paper-information", "Un perro duerme.", { text: "En hund sover." }],
  ["v2 paper-information", "Un hombre grande duerme.", { text: "En stor man sover." }],
  ["v2 paper-information", "Una niña durmió.", { text: "En flicka sov." }],
  ["v2 bundled-factored", "It ends in April.", { text: "Sie endet im April." }],
  // The same text. The candidates' agreement is now measured with a stand-in in the place of {horas}.
  ["v2 plain", WITH_PLACEHOLDER, { confidence: 0.7025 }],
  ["v2 exported-plain", WITH_PLACEHOLDER, { confidence: 0.7025 }],
  ["v2 corrected-plain", WITH_PLACEHOLDER, { confidence: 0.7112 }],
  ["v2 exported-corrected-plain", WITH_PLACEHOLDER, { confidence: 0.7112 }],
];

systemTest("every format version has its fixtures, and every fixture its answers", () => {
  assertEquals(readdirSync(projectPath("tests/fixtures/models")).sort(), VERSIONS);
  const files = VERSIONS.flatMap((version) =>
    readdirSync(fixture(version, "")).map((name) => fixture(version, name))
  );
  assertEquals(
    files.filter((file) => file.endsWith(".safetensors")).sort(),
    STORED_MODELS.map(({ path }) => path).sort(),
  );
});

for (const { version, name, path, sentences, answers } of STORED_MODELS) {
  systemTest(`the ${version} model "${name}" and its export give the answers that were stored`, async () => {
    const expected = answers.map((answer) => ({
      ...answer,
      ...CHANGED.find(([model, sentence]) => model === `${version} ${name}` && sentence === answer.sentence)
        ?.[2],
    }));
    const model = await library.loadModel(Deno.readFileSync(path));
    assertSameAnswers(answersOf(core, model, sentences), expected);
    // An export lacks a translator's near matches, so it must answer as the export that was stored beside it.
    const hasNearMatches = [...library.readModelFile(path).tensors]
      .some(([name, { data }]) => name.includes("matches.") && data.length > 0);
    const twin = STORED_MODELS.find((other) =>
      other.path === fixture(version, `exported-${name}.safetensors`)
    );
    assertSameAnswers(
      answersOf(core, await core.loadModel(core.exportModel(model)), sentences),
      hasNearMatches ? twin!.answers : expected,
    );
  });

  if (name.startsWith("exported") || ["language", "network", "propositions"].includes(name)) continue;
  systemTest(`the ${version} model "${name}" resumes and can be inspected`, async () => {
    const stored = library.readModelFile(path);
    const corpus = fixture(version, name === "assistant" ? "nlu.yml" : "roles.tsv");
    const learner = stored.kind.startsWith("roles/")
      ? library.resumeRoleLearner(stored, library.readRoleCorpus(corpus))
      : name === "combined"
      ? CombinedLearner.resume(stored)
      : name.endsWith("plain")
      ? PlainLearner.resume(stored)
      : library.resumeMapperLearner(stored);
    // Format 2 had no near matches and no bonds, and counting the pairs again finds them.
    const weights = ({ tensors }: typeof stored) =>
      [...tensors].filter(([name]) => !/(matches|bonds)\./.test(name));
    assertEquals(new Map(weights(learner.store())), new Map(weights(stored)));
    assert(learner.trainEpoch() < learner.history[0]);
    assert(/waitress|hund|Konferenz|Oslo|kuri/.test(await library.inspectModel(stored)));
  });
}

systemTest("the grammars that format 1 only names are as they were, with every form of every word", () => {
  const { languages } = library.openModel(fixture("v1", "added-words.safetensors"), ["mapper"]);
  const texts = JSON.stringify(
    [languages!.source.source, languages!.target.source].map((source) => ({
      ...source,
      tokeniser: undefined,
    })),
  );
  assertEquals(createHash("sha256").update(texts).digest("hex").slice(0, 16), "041dacd39219e745");
});

systemTest("the core asks for a format 1 translator to be exported first", async () => {
  const bytes = Deno.readFileSync(fixture("v1", "bundled-paper.safetensors"));
  await assertRejects(() => core.loadModel(bytes), core.ModelError, '"deepstruct export"');
});

systemTest("loadRoleNetwork opens every stored role network, and refuses every other model", async () => {
  for (const { path, sentences, answers } of STORED_MODELS) {
    const loading = () => core.loadRoleNetwork(Deno.readFileSync(path));
    if (library.readModelFile(path).kind.startsWith("roles/")) {
      assertSameAnswers(answersOf(core, await loading(), sentences), answers);
    } else await assertRejects(loading, core.ModelError, "not a role network");
  }
});
