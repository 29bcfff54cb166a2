import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { writeModelFile } from "../../host/model_files.ts";
import { inspectModel } from "../../host/pages.ts";
import { ModelError } from "../../nets/errors.ts";
import { createRoleLearner } from "../../roles/models.ts";
import { InputError } from "../../text/input_error.ts";
import { formatBrackets } from "../../languages/formats/brackets.ts";
import { createMapperLearner } from "../../transfer/models.ts";
import { paperAnatomy } from "../../views/inspector/anatomy/paper.ts";
import { studyAnatomy } from "../../views/inspector/anatomy/study.ts";
import { deepstruct, inFolder } from "../support/program.ts";
import { systemTest } from "../support/system.ts";
import { pairOf, toyPairs } from "../languages/structures.ts";
import { textsOf } from "./dom.ts";
import { hostileModel, meetings } from "./fixtures.ts";

const MEGABYTE = 1_000_000;

Deno.test("the architecture follows the model's own settings, not the name of its kind", () => {
  const feeding = (settings: object) => {
    const stored = createRoleLearner(meetings(["a", "b"]), { net: "srn", hidden: 7, ...settings }).store();
    const [{ layers, weights, size }] = studyAnatomy(stored).networks;
    for (const { matrix, rows: [, rows], columns: [, columns] } of weights) {
      assertEquals([rows?.length ?? 7, columns?.length ?? 7], [matrix.rows, matrix.columns]);
    }
    return [size, ...layers.filter(({ learnsFrom }) => learnsFrom).map(({ learnsFrom }) => learnsFrom)];
  };
  // 3 words, 7 hidden units and 4 outputs.
  assertEquals(feeding({}), [7 * (3 + 7 + 4 + 1) + 4 * (7 + 1), ["Input", "Hidden state", "Output state"], [
    "Hidden",
  ]]);
  assertEquals(feeding({ direct: true, splitState: true }), [
    7 * (3 + 7 + 1) + 4 * (3 + 7 + 4 + 1),
    ["Input", "Hidden state"],
    ["Hidden", "Input", "Output state"],
  ]);
});

Deno.test("every matrix of the binding network is shown under a name, and the optimiser's state is not", async () => {
  const names = textsOf(await inspectModel(await hostileModel("binding")), "#weights option");
  assert(names.length >= 6);
  assertEquals(names.filter((name) => !/^[A-Z]/.test(name)), []);
});

Deno.test("a unit of the paper's mapper is labelled with its whole feature, commas and all", () => {
  const pair = pairOf("[root who [obj it]]", "[root wer [obj es]]");
  for (const { features } of [pair.source, pair.target]) features.set("PronType", "Int,Rel");
  const stored = createMapperLearner({ pairs: [pair] }, { net: "paper", hidden: 1 }).store();
  const labels = paperAnatomy(stored).networks[0].weights.flatMap(({ rows: [, labels = []] }) => labels);
  assertEquals(labels.filter((label) => label.startsWith("PronType")), [
    "PronType=Int,Rel",
    "PronType=Int,Rel",
  ]);
  assert(labels.includes("root from source"), labels.join("; "));
});

Deno.test("the smallest untrained models have a page", async () => {
  const sentences = [{ words: ["hi"], frame: [{ role: "Greeting", filler: "hi" }] }];
  const pairs = [pairOf("[root a]", "[root b]")];
  const learners = [
    createRoleLearner(sentences, { net: "srn", hidden: 1 }),
    createRoleLearner(sentences, { net: "binding", hidden: 1 }),
    createMapperLearner({ pairs }, { net: "paper", hidden: 1, heads: "information" }),
    createMapperLearner({ pairs }, { net: "factored", hidden: 1 }),
  ];
  for (const learner of learners) {
    const page = await inspectModel(learner.store());
    assertStringIncludes(page, "has not been trained");
    assertEquals(page.split("<script")[0].match(/.{0,40}(NaN|undefined|Infinity)/)?.[0], undefined);
  }
});

Deno.test("a model of 10,000 words, with sentences of any length, gives a page under 5.2 MB", async () => {
  const sentences = Array.from({ length: 50 }, (_, i) => {
    const words = Array.from({ length: 200 }, (_, at) => `word${i}x${at}`);
    return { words, frame: [{ role: "Agent", filler: words[0] }] };
  });
  const page = await inspectModel(createRoleLearner(sentences, { net: "binding", hidden: 32 }).store());
  assertStringIncludes(page, "of 10,000 words");
  assertStringIncludes(page, "Only the first 60 of its 200 words");
  assert(new TextEncoder().encode(page).length < 5.2 * MEGABYTE, `${page.length} characters`);
});

Deno.test("a damaged or foreign model, and an empty list of examples, are refused", async () => {
  const [roles, mapper] = [await hostileModel("srn"), await hostileModel("factored")];
  await assertRejects(() => inspectModel({ ...roles, tensors: new Map() }), ModelError, "damaged");
  await assertRejects(() => inspectModel({ ...mapper, details: {} }), ModelError, "damaged");
  await assertRejects(() => inspectModel({ ...roles, kind: "vision" }), ModelError, "vision");
  await assertRejects(() => inspectModel(roles, { sentences: ["..."] }), InputError, "no sentences");
  await assertRejects(() => inspectModel(mapper, { pairs: [] }), InputError, "no pairs");
  await assertRejects(() => inspectModel(mapper, { sentences: ["a"] }), InputError, "pairs");
});

systemTest(
  "inspect steps through a user's own sentences or pairs, and overwrites none of its inputs",
  async () => {
    const [{ source, target }] = toyPairs();
    const files = {
      "own.txt": "\uFEFFZebras met gnus.\tAgent=zebras\r\n\r\nGnus met.\r\n",
      "blank.txt": "\n...\n",
      "source.txt": formatBrackets(source),
      "target.txt": formatBrackets(target),
    };
    await inFolder(files, async (cwd) => {
      writeModelFile(`${cwd}/roles`, await hostileModel("modified"));
      writeModelFile(`${cwd}/mapper`, await hostileModel("paper"));
      const inspect = (...args: string[]) => deepstruct(["inspect", ...args], { cwd });
      const options = (section: string) =>
        textsOf(Deno.readTextFileSync(`${cwd}/page.html`), `${section} option`);

      assertStringIncludes((await inspect("roles", "own.txt", "--out", "page.html")).stderr, "page.html");
      assertEquals(options("#word-by-word"), ["Zebras met gnus.", "Gnus met."]);
      await inspect("mapper", "source.txt", "target.txt", "--out", "page.html");
      assertEquals(options("#decision-by-decision").length, 1);
      for (
        const [args, code, message] of [
          [["roles", "--out", "roles"], 2, "would overwrite"],
          [["roles", "blank.txt", "--out", "page.html"], 1, "blank.txt: holds no sentences"],
          [["own.txt", "--out", "page.html"], 1, "own.txt"],
        ] as const
      ) {
        const result = await inspect(...args);
        assertEquals([result.code, result.stderr.includes(message)], [code, true], result.stderr);
      }
    });
  },
);
