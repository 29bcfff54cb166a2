// What the pages work out about a model's answers, apart from any browser.
import { assert, assertEquals, assertRejects, assertStringIncludes, assertThrows } from "@std/assert";
import * as library from "../../mod.ts";
import { decodeModel } from "../../models/migration/migrate.ts";
import { restoreNetwork } from "../../nets/builder/network.ts";
import { reasoner } from "../../roles/binding/evidence.ts";
import type { BindingModel } from "../../roles/binding/model.ts";
import { parseBrackets } from "../../languages/formats/brackets.ts";
import { describeCount } from "../../transfer/plain/passage_text.ts";
import { dependencyTreeChart } from "../../views/charts/dependency_tree.ts";
import { markup } from "../../views/html.ts";
import { firstMistake } from "../../views/inspector/first_mistake.ts";
import { inTurn } from "../../views/inspector/stepper.ts";
import { formatInputs, readInputs } from "../../views/inspector/typed_patterns.ts";
import { packBytes, packData, unpackBytes, unpackData } from "../../views/page_data.ts";
import { projectPath, runScript } from "../support/program.ts";
import { fixture } from "../support/stored_models.ts";
import { systemTest } from "../support/system.ts";
import { select, textsOf } from "./dom.ts";
import { HOSTILE, xorNetwork } from "./fixtures.ts";

const { createNetwork, dense, elman, inspectModel, InputError } = library;

Deno.test("the weightiest evidence for a role is the word that decided it in training", async () => {
  const cities = ["Oslo", "Rome", "Lima", "Bern"];
  const rows = cities.flatMap((city) =>
    ["to", "from"].map((role) => `fly ${role} ${city} now\t${role}=${city}`)
  );
  const model = await library.trainRoleModel(library.parseRoleCorpus(rows.join("\n")), {
    hidden: 16,
    epochs: 150,
  });
  const [, , { chosen, runnerUp, evidence: [first] }] = reasoner(model as BindingModel)([
    "fly",
    "from",
    "Rome",
    "now",
  ]);
  assertEquals([chosen.role, runnerUp.role, first.kind, first.at], ["from", "to", "context", 1]);
  assert(first.weight > 1 && chosen.probability > runnerUp.probability, `${first.weight}`);
});

Deno.test("the first mistake is the earliest decision that the reference contradicts", () => {
  const decided = (target: number, ...answers: string[][]) => ({
    network: "net",
    inputs: [],
    target,
    decisions: answers.map(([question, choice]) => ({ question, choice, score: 1, runnersUp: [] })),
  });
  const target = parseBrackets("[root sehen (tense past) [subj ich] [obj Tisch]]");
  const steps = [
    decided(0, ["head", "sehen"], ["feature tense", "past"]),
    decided(1, ["head", "ich"], ["role", "subj"]),
    decided(2, ["head", "Tisch"], ["role", "obj"]),
  ];
  const mistake = (reference: string) =>
    firstMistake({ source: target, target, steps }, parseBrackets(reference));
  assertEquals(mistake("[root sehen (tense now) [subj ich] [obj Sofa]]"), {
    step: 0,
    decision: 1,
    expected: "now",
  });
  assertEquals(mistake("[root sehen (tense past) [obj Sofa] [subj ich]]"), {
    step: 2,
    decision: 0,
    expected: "Sofa",
  });
  assertEquals(mistake("[root sehen (tense past) [iobj ich] [obj Tisch]]"), {
    step: 1,
    decision: 1,
    expected: "iobj",
  });
  assertEquals(mistake("[root sehen (tense past) [subj ich] [obj Tisch [det der]]]"), {
    step: 2,
    expected: "also det der",
  });
});

Deno.test("a built network's input may be typed as numbers or names, with or without steps", () => {
  const built = (inputs: library.Units, layer: library.Layer) =>
    restoreNetwork(createNetwork({ inputs, layers: [layer] }).store());
  const names = ["dog", "New York", "New", "."];
  const [plain, named, counting, reading] = [
    built(2, dense(1)),
    built(names, dense(1)),
    built(2, elman(1)),
    built(names, elman(1)),
  ];
  assertEquals(readInputs(plain, "[0.5, −1]"), [[0.5, -1]]);
  assertEquals(readInputs(named, "Dog, new york"), [["dog", "New York"]]);
  assertEquals(readInputs(named, "1 0 0 1"), [[1, 0, 0, 1]]);
  assertEquals(readInputs(counting, "0 1 1 0"), [[0, 1], [1, 0]]);
  assertEquals(readInputs(reading, "New dog."), ["New", "dog", "."]);
  for (const inputs of [[["dog", "."]], [["dog", "New York"], ["."]], ["dog", "New York"]]) {
    assertEquals(readInputs(reading, formatInputs(reading, inputs)), inputs);
  }
  assertThrows(
    () => readInputs(reading, "dog dogs"),
    InputError,
    'step 2 has "dogs", which is no input unit',
  );
  assertThrows(() => readInputs(counting, "0 1 1"), InputError, "has 3 numbers");
  assertThrows(() => readInputs(plain, " ; "), InputError, "no input");
});

Deno.test("a built network's page marks its patterns, and labels its weights with its units", async () => {
  const stored = xorNetwork().store();
  const patterns = [{ input: Float32Array.of(0, 1), target: [1] }, {
    input: [1, 1],
    target: [1],
    name: "both",
  }, { input: [0, 0] }];
  const page = await inspectModel(stored, { patterns });
  assertEquals(textsOf(page, ".explorer option"), ["✓ 0 1", "✗ both", "0 0"]);
  assert(textsOf(page, "#weights text").includes("<u>and"));
  await assertRejects(
    () => inspectModel(stored, { patterns: [{ input: [1], target: [1] }] }),
    InputError,
    "pattern 1",
  );
  await assertRejects(() => inspectModel(stored, { pairs: [] }), InputError, "not pairs");
});

systemTest("a network with a layer of the user's own has a page, which says why it cannot run", async () => {
  const notices: string[] = [];
  const stored = library.readModelFile(projectPath("tests/fixtures/networks/own-layer.safetensors"));
  const page = await inspectModel(stored, { onNotice: (notice) => notices.push(notice) });
  assertStringIncludes(notices[0], "is not in its file");
  assertEquals(textsOf(page, ".notice"), notices);
  assertEquals(textsOf(page, "#weights option"), [...restoreNetwork(stored).weights.keys()]);
});

Deno.test("an arc runs above every arc that it spans", () => {
  const words = [3, 3, 0, 3].map((head, at) => ({ form: "w", upos: "X", head, relation: `r${at}` }));
  const heights = select(dependencyTreeChart("Tree", words).svg.text, "text[paint-order]").map((label) =>
    -label.getAttribute("y")
  );
  assert(heights[2] > heights[0] && heights[0] > heights[1] && heights[1] === heights[3], `${heights}`);
});

Deno.test("parts in turn have their steps renumbered, and their text left alone", () => {
  const part = { content: markup`<p data-step="0 1">${'<p data-step="0">'}</p>`, steps: 2 };
  const { content, steps } = inTurn([part, markup`<hr>`, part]);
  assertEquals(select(content.text, "p").map((p) => [p.getAttribute("data-step"), p.textContent]), [
    ["0 1", '<p data-step="0">'],
    ["2 3", '<p data-step="0">'],
  ]);
  assertEquals(steps, 4);
});

Deno.test("a page's data comes back as it was, and cannot end its element", () => {
  const data = { words: HOSTILE, features: new Map(HOSTILE.map((word) => [word, "<!--"])) };
  assert(!packData(data).text.includes("<"));
  assertEquals(unpackData(packData(data).text), data);
  assertEquals(unpackBytes(packBytes(Uint8Array.of(0, 255, 7))), Uint8Array.of(0, 255, 7));
});

systemTest("a script without any permission still gets a page, and is told what it lacks", async () => {
  const { stdout, stderr } = await runScript(
    `import { createNetwork, dense, inspectModel } from "@/mod.ts";
    const page = await inspectModel(createNetwork({ inputs: 1, layers: [dense(1)] }).store(), { onNotice: console.log });
    console.log(page.includes("output.weights"), page.length < 100_000);`,
    ["--no-prompt"],
  );
  assertStringIncludes(stdout, "run it with --allow-read.\ntrue true\n", stderr);
});

Deno.test("words differ in what they add to an intent, however sure the network is", async () => {
  const rows = ["cancel", "book"].flatMap((verb) =>
    ["room", "flight", "table", "car", "seat"].flatMap((noun) =>
      ["my", "the"].map((own) => `please ${verb} ${own} ${noun},${verb}ing`)
    )
  );
  const model = await library.trainRoleModel(library.parseRoleCorpus(`text,intent\n${rows.join("\n")}`), {
    hidden: 8,
    epochs: 5,
  });
  const page = await inspectModel(model.store(), { sentences: ["please cancel my seat"], embed: false });
  const [please, cancel, ...others] = textsOf(page, ".intent b").map((weight) =>
    Number(weight.replace("−", "-"))
  );
  assert([please, ...others].every((weight) => cancel > 1 + Math.abs(weight)), `${[please, cancel, others]}`);
  assertStringIncludes(textsOf(page, ".known p")[0], "book · cancel · car");
  const sealed = await inspectModel(decodeModel(library.exportModel(model)));
  assertEquals(/cancel(?!ing)|flight/.test(sealed.split("<script>")[0]), false);
});

systemTest(
  "a learned language's page has examples, explains its labels, and marks unknown words",
  async () => {
    const stored = decodeModel(Deno.readFileSync(fixture("v2", "exported-language.safetensors")));
    assert(textsOf(await inspectModel(stored, { embed: false }), ".explorer option").length > 1);
    const page = await inspectModel(stored, { sentences: ["The zorp sees the king ¡"], embed: false });
    assertEquals(textsOf(page, ".words button:has(small)"), ["zorp (unknown)", "¡ (unknown)"]);
    assertStringIncludes(textsOf(page, ".labels dd").join(), "the subject");
    assertEquals(textsOf(page, ".generated li").filter((text) => text.includes("¡")), []);
  },
);

Deno.test("a word that training never had is not said to have been seen", () => {
  const source = [{ word: "zorp", treatment: "unknown", readAs: "?" }, {
    word: "dog",
    treatment: "known",
    readAs: "dog",
  }] as const;
  assertEquals(
    describeCount({ span: [0, 1], count: 3 }, [...source]),
    'only with another word in place of "zorp", 3 times',
  );
  assertEquals(describeCount({ span: [1, 2], count: 1 }, [...source]), "1 time");
});
