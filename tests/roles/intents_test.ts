import { assert, assertEquals, assertThrows } from "@std/assert";
import { decodeModel } from "../../models/migration/migrate.ts";
import { encodeModel } from "../../nets/codec.ts";
import { ModelError } from "../../nets/errors.ts";
import { parseRoleCorpus } from "../../roles/formats/corpus.ts";
import { createRoleLearner, restoreRoleModel, resumeRoleLearner } from "../../roles/models.ts";
import { trainRoleModel } from "../../models/kinds/roles.ts";
import { type PredictOptions, predictRoles } from "../../roles/predict.ts";
import type { RoleModel } from "../../roles/role_model.ts";
import { scoreRoles } from "../../roles/scoring.ts";
import { exportModel, loadModel, modelBytes } from "../../models/model.ts";
import { projectPath } from "../support/program.ts";
import { systemTest } from "../support/system.ts";
import { assistant, NLU } from "./assistant.ts";

const said = (model: RoleModel, text: string, options?: PredictOptions) =>
  predictRoles(model, text, options).roles.map(({ role, filler }) => `${role}=${filler}`).join(" ");
const trained = (text: string, epochs?: number) =>
  trainRoleModel(parseRoleCorpus(text), { hidden: 8, epochs });
const corpus = parseRoleCorpus(NLU, "nlu.yml");

Deno.test("intents are ranked, also through slips of spelling, and the confidences are probabilities", async () => {
  const { roles, ranking } = predictRoles(await assistant(), "wether forcast?");
  assertEquals([roles[0].filler, roles[0].confidence, ranking!.length], [
    "weather",
    ranking![0].confidence,
    6,
  ]);
  const confidences = ranking!.map(({ confidence }) => confidence);
  assertEquals(confidences, confidences.toSorted((a, b) => b - a));
  assert(confidences.reduce((sum, confidence) => sum + confidence) <= 1.001);
});

Deno.test("a sentence out of scope is rejected, and examples of such sentences teach what looks in scope", async () => {
  const model = await assistant();
  assertEquals(said(model, "quantum chromodynamics lecture", { reject: true }), "Action=none");
  assertEquals(said(model, "", { reject: true }), "Action=none");
  assertEquals(said(model, "fly me to Lima", { reject: true }), "Action=book city@to=Lima");
  assertEquals(predictRoles(model, "fly me to Lima", { reject: 1 }).rejected, true);

  const outOfScope = ["a book", "a good book", "a comic book", "the book", "my book", "that book"]
    .flatMap((book) => [`read me ${book}`, `who wrote ${book}`]);
  const [before, after] = await Promise.all(
    [undefined, outOfScope].map((outOfScope) => trainRoleModel(corpus, { hidden: 8, outOfScope })),
  );
  const sure = (model: RoleModel) => predictRoles(model, "read a book to me").ranking![0].confidence;
  assert(
    sure(after) < after.threshold! && sure(after) < sure(before),
    `${sure(before)} ${sure(after)} ${after.threshold}`,
  );
  const withoutIntents = await trained("to Oslo\tto=Oslo", 1);
  assertThrows(() => predictRoles(withoutIntents, "to Oslo", { reject: true }), ModelError, "cannot reject");
});

Deno.test("where sentences have several intents, a set that training never had is found", async () => {
  const [verbs, things] = [["cancel", "change", "show"], ["card", "loan", "account"]];
  const rows = verbs.flatMap((verb) =>
    things.flatMap((thing) =>
      verb === "cancel" && thing === "card" ? [] : ["%", "please %", "% now"].map((form) => ({
        text: form.replace("%", `${verb} my ${thing}`),
        intent: [verb, thing],
      }))
    )
  );
  const model = await trained(JSON.stringify(rows), 1);
  assertEquals(said(model, "cancel my card").split(" ").sort(), ["Action=cancel", "Action=card"]);
});

Deno.test("synonyms, lookup lists and regular expressions are used, and words are split as the corpus's were", async () => {
  const model = await assistant();
  const [, city] = predictRoles(model, "🎉 fly me to the Big Apple🎉!").roles;
  assertEquals([city.text, city.value, city.start, city.end], ["the Big Apple", "New York", 13, 26]);
  assertEquals(said(model, "is Ulan Bator cold"), "Action=weather city=Ulan Bator");
  assertEquals(said(model, "what is the status of BA9001"), "Action=status flight=BA9001");
  assertEquals(said(model, "pay $9 into Jones's account"), "Action=pay sum=$9 name=Jones");
  assertEquals(["👍", "?", "🎉", " "].map((text) => said(model, text)), ["Action=affirm", "", "", ""]);
});

systemTest("a filler is its words as typed, unless the corpus gives it another value", async () => {
  const fixture = (name: string) =>
    trained(Deno.readTextFileSync(projectPath(`tests/fixtures/assistant/${name}`)));
  const [orders, amounts] = [await fixture("entity-values.jsonl"), await fixture("amounts.tsv")];
  const requests = [
    "order some hummus",
    "order two fries",
    "deliver at 12am",
    "order two pizzas",
    "order two soups",
  ];
  assertEquals(requests.map((text) => predictRoles(orders, text).roles[1].filler), [
    "hummus",
    "fries",
    "12am",
    "pizza",
    "soup",
  ]);
  assertEquals(said(amounts, "add .75 litres"), "Action=add amount=.75");
});

Deno.test("Chinese needs no spaces, in the corpus or in what is typed", async () => {
  const rows = ["北京", "上海", "广州", "南京"].flatMap((
    city,
  ) => [`明天${city}下雨吗？\tAction=weather city=${city}`, `我想去${city}\tAction=book to=${city}`]);
  const [, city] =
    predictRoles(await trainRoleModel(parseRoleCorpus(`${rows.join("\n")}\n`.repeat(2))), "🎉明天南海下雨吗")
      .roles;
  assertEquals([city.role, city.filler, city.start, city.end], ["city", "南海", 4, 6]);
});

Deno.test("an export with intents is a quarter of the size, and answers the very same", async () => {
  const model = await assistant();
  const bytes = exportModel(model);
  const exported = await loadModel(bytes) as RoleModel;
  assert(bytes.length <= modelBytes(model).length / 4);
  for (const text of ["to the big apple", "is LH99 late", "zzz"]) {
    assertEquals(predictRoles(exported, text), predictRoles(model, text));
  }
  assertEquals([exported.threshold, exportModel(exported)], [model.threshold, bytes]);
});

Deno.test("resuming on a few sentences learns them and keeps the other intents", async () => {
  const model = await assistant();
  const more = parseRoleCorpus("text,intent\ngo ahead and land,status");
  const resumed = resumeRoleLearner(decodeModel(modelBytes(model)), more).model();
  assertEquals([model, resumed].map((one) => said(one, "go ahead and land")), [
    "Action=affirm",
    "Action=status",
  ]);
  assertEquals(scoreRoles(resumed, corpus).actionAccuracy, 100);
});

Deno.test("a direct path whose tensors do not fit is refused by name", () => {
  for (const [name, value] of [["counts", 5.5], ["counts", 0], ["classes", 7], ["classes", -1]] as const) {
    const stored = decodeModel(encodeModel(createRoleLearner(corpus, { hidden: 2 }).store()), "m");
    stored.tensors.get(`direct.${name}`)!.data[0] = value;
    assertThrows(() => restoreRoleModel(stored), ModelError, "m: damaged model");
  }
});

Deno.test("scores name each intent's precision and recall, and the wrong sentences", async () => {
  const labelled = parseRoleCorpus("text,intent\nhello,greet\nyes,affirm\nhi there,affirm", "dev.csv");
  const { intents, wrong, confusions } = scoreRoles(await assistant(), labelled);
  assertEquals([...intents].map(([name, { precision, recall }]) => [name, precision, recall]), [[
    "affirm",
    100,
    50,
  ], ["greet", 50, 100]]);
  assertEquals(wrong, [{
    sentence: "hi there",
    file: "dev.csv",
    line: 4,
    expected: "Action=affirm",
    predicted: "Action=greet",
  }]);
  assertEquals(confusions, [{ expected: "Action=affirm", predicted: "Action=greet", count: 1 }]);
});
