// Other assistants' exports, and slips that show across a corpus. All the samples are model-written.
import { assert, assertEquals, assertThrows } from "@std/assert";
import { strToU8, zipSync } from "npm:fflate@0.8.4";
import { join } from "node:path";
import {
  dataFaults,
  InputError,
  type LabelledSentence,
  parseRoleCorpus,
  readRoleCorpus,
  thresholdEffects,
  unknownIntents,
} from "../../../mod.ts";
import { formatFrame } from "../../../roles/formats/frame_text.ts";
import letterCase from "../../fixtures/assistant/letter-case.csv" with { type: "text" };
import twoIntents from "../../fixtures/assistant/two-intents.csv" with { type: "text" };
import { inFolder } from "../../support/program.ts";
import { systemTest } from "../../support/system.ts";

const framesOf = (corpus: LabelledSentence[]) => corpus.map(({ frame }) => formatFrame(frame));
const json = (value: unknown) => JSON.stringify(value, null, 1);

const AGENT = {
  "agent.json": json({ language: "en" }),
  "intents/go.json": json({ name: "travel.go" }),
  "intents/go_usersays_en.json": json([{
    data: [
      { text: "🎉 to " },
      { text: "Oslo", alias: "to", meta: "@city" },
      { text: " please ", meta: "@sys.ignore" },
      { text: "today", alias: "day", meta: "@sys.date" },
    ],
  }, { data: [{ text: "to @city:to" }], isTemplate: true }]),
  "intents/go_usersays_de.json": json([{ data: [{ text: "nach Oslo" }] }]),
  "entities/city.json": json({ name: "city" }),
  "entities/city_entries_en.json": json([{ value: "Oslo", synonyms: ["Oslo", "Kristiania"] }]),
  "entities/code.json": json({ name: "code", isRegexp: true }),
  "entities/code_entries_en.json": json([{ value: "\\d+", synonyms: [] }]),
};

systemTest(
  "a Dialogflow agent is read from its folder or its zip",
  () =>
    inFolder({ ...AGENT, "bad.zip": "no" }, (folder) => {
      const zip = join(folder, "agent.zip");
      const files = Object.entries(AGENT).map(([name, text]) => [`bot/${name}`, strToU8(text)]);
      Deno.writeFileSync(zip, zipSync(Object.fromEntries(files)));
      for (const path of [folder, zip]) {
        let summary = "";
        const corpus = readRoleCorpus(path, { onSummary: (text) => summary = text });
        assertEquals(framesOf(corpus), ["Action=travel.go city@to=Oslo day=today"]);
        assertEquals(corpus[0].lists, {
          synonyms: [["Oslo", "Oslo", "city"], ["Kristiania", "Oslo", "city"]],
          lookups: [],
          patterns: [["code", "\\d+"]],
        });
        assert(/templates.*the language "de"/.test(summary), summary);
      }
      assertThrows(() => readRoleCorpus(join(folder, "bad.zip")), InputError, "not a zip file");
    }),
);

const LUIS = {
  luis_schema_version: "7.0.0",
  utterances: [{
    text: "two teas to oslo",
    intent: "order",
    entities: [
      { entity: "item", startPos: 0, endPos: 7, children: [{ entity: "count", startPos: 0, endPos: 2 }] },
      { entity: "city", role: "to", startPos: 12, endPos: 15 },
    ],
  }],
  closedLists: [{ name: "drink", subLists: [{ canonicalForm: "tea", list: ["chai"] }] }],
  regex_entities: [{ name: "code", regexPattern: "ab\\d" }],
};

const CLU = {
  projectFileVersion: "2022-10-01-preview",
  assets: {
    entities: [{
      category: "city",
      list: { sublists: [{ listKey: "Oslo", synonyms: [{ values: ["OSL"] }] }] },
    }],
    utterances: [
      {
        text: "🎉 to Oslo",
        intent: "go",
        dataset: "Train",
        entities: [{ category: "city", offset: 6, length: 4 }],
      },
      { text: "to Rome", intent: "go", dataset: "Test" },
    ],
  },
};

const MARKDOWN = `<!-- ## intent:hidden
- no -->
## intent:go
- to [Oslo](city) <!-- a note -->
# a remark
* #1 in [ratio : odds]

## synonym:Oslo
+ OSL
## lookup:city
- Rome
`;

systemTest("LUIS, Azure CLU and Rasa's Markdown are read with their lists", () =>
  inFolder({
    "luis.json": `\uFEFF${json(LUIS)}`,
    "bad.json": json({ ...LUIS, utterances: [{ text: "hi" }] }),
    "clu.json": json(CLU),
    "data/nlu.md": MARKDOWN.replaceAll("\n", "\r\n"),
    "data/stories.md": "## happy path\n* go\n  - utter_go",
  }, (folder) => {
    const [luis, clu, ...markdown] = ["luis.json", "clu.json", "data", "data/nlu.md"]
      .map((name) => readRoleCorpus(join(folder, name)));
    assertEquals(framesOf(luis), ["Action=order count=two city@to=oslo"]);
    assertEquals([luis[0].lists!.synonyms[1], luis[0].lists!.patterns], [["chai", "tea", "drink"], [[
      "code",
      "(?i)ab\\d",
    ]]]);
    assertEquals([framesOf(clu), clu[0].lists!.synonyms[1]], [["Action=go city=Oslo"], [
      "OSL",
      "Oslo",
      "city",
    ]]);
    for (const corpus of markdown) {
      assertEquals([framesOf(corpus), corpus[1].line], [["Action=go city=Oslo", "Action=go"], 6]);
      assertEquals(corpus[0].lists, {
        synonyms: [["OSL", "Oslo"]],
        lookups: [["city", ["Rome"]]],
        patterns: [],
      });
    }
    assertThrows(
      () => readRoleCorpus(join(folder, "bad.json")),
      InputError,
      'bad.json:4: not as in a LUIS app: "intent"',
    );
  }));

Deno.test("in Rasa's YAML a line that starts with # is passed over, and square brackets alone mark nothing", () => {
  const corpus = parseRoleCorpus("nlu:\n- intent: go\n  examples: |\n    # - no\n    - #1 [a : b]");
  assertEquals(corpus.map(({ typed, frame }) => [typed!.text, frame.length]), [["#1 [a : b]", 1]]);
});

Deno.test("intents that differ in letter case are one, and a sentence under two intents is named", () => {
  const warnings: string[] = [];
  const read = (text: string) =>
    parseRoleCorpus(text, "f", { onWarning: (warning) => warnings.push(warning) });
  assertEquals(new Set(framesOf(read(letterCase))).size, 2);
  read(twoIntents);
  assertEquals(warnings, [
    'f:3: the intent "Greet" is taken for "greet"',
    'f:3: "stop it" is pause here, but cancel on line 2',
  ]);
});

Deno.test("answers show what a threshold costs, which examples look mislabelled, and which intents overlap", () => {
  const sentences = parseRoleCorpus("text,intent\none,a\ntwo,a\nthree,b\nfour,b\nfive,other");
  const answers = ([["a", 0.9], ["b", 0.8], ["b", 0.4], ["a", 0.3], ["a", 0.2]] as const)
    .map(([intent, confidence]) => ({ frame: [], unknown: [], ranking: [{ intent, confidence }] }));
  assertEquals([...unknownIntents(sentences, ["a", "b"])], [["other", 1]]);
  assertEquals(thresholdEffects(answers, sentences, ["a", "b"], [0.5]), [
    {
      threshold: 0.5,
      answered: 40,
      precision: 50,
      rightLost: 50,
      wrongRejected: 50,
      outOfScopeRejected: 100,
      accuracy: 40,
    },
  ]);
  const { suspects, overlaps } = dataFaults(answers, sentences);
  assertEquals(suspects.map(({ line, predicted }) => [line, predicted]), [[3, "b"]]);
  assertEquals(overlaps, [{ intents: ["a", "b"], count: 2, share: 50 }]);
});
