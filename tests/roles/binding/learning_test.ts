import { assert, assertEquals, assertNotEquals, assertRejects, assertThrows } from "@std/assert";
import { decodeModel } from "../../../models/migration/migrate.ts";
import { encodeModel } from "../../../nets/codec.ts";
import { ModelError, TrainingError } from "../../../nets/errors.ts";
import { Parameters } from "../../../nets/parameters.ts";
import { Random } from "../../../nets/random.ts";
import { Tape } from "../../../nets/tape.ts";
import { train } from "../../../nets/training.ts";
import type { Details } from "../../../roles/binding/details.ts";
import { inputNames, Inputs } from "../../../roles/binding/inputs.ts";
import { takeInventory } from "../../../roles/binding/inventory.ts";
import { layOut } from "../../../roles/binding/layout.ts";
import { BindingNetwork } from "../../../roles/binding/network.ts";
import { parseRoleCorpus } from "../../../roles/formats/corpus.ts";
import { formatFrame } from "../../../roles/formats/frame_text.ts";
import { createRoleLearner, restoreRoleModel, resumeRoleLearner } from "../../../roles/models.ts";
import { trainRoleModel } from "../../../models/kinds/roles.ts";
import { InputError } from "../../../text/input_error.ts";
import { assertGradients } from "../../support/gradients.ts";
import { shallowForms, travelTable } from "../corpora.ts";

const travel = parseRoleCorpus(travelTable(30));
const SMALL = { hidden: 6 };

Deno.test("the binding network's gradients match finite differences", () => {
  const sharing = parseRoleCorpus(
    "Al asks Bo to wait\tagent=Al Action=asks goal=Bo xcomp=wait[agent=Bo for=Al]\nBo Al asks\tagent=Al goal=Bo",
  );
  const sentences = [...shallowForms(7), ...sharing, ...travel.slice(0, 3)];
  const layouts = sentences.filter(({ entry }) => !entry).map(layOut);
  const inventory = takeInventory(sentences, layouts);
  const inputs = new Inputs(inventory);
  assertEquals(inputNames(inventory).length, inputs.size);
  const parameters = new Parameters(new Random(1));
  const network = new BindingNetwork(parameters, inventory, inputs.size, 3);
  const encoded = layouts.map(({ words }) => inputs.encode(words));
  const tape = new Tape();
  assertGradients(parameters.all, (backward) => {
    const loss = network.loss(tape.startLearning(new Random(2)), encoded, layouts);
    if (backward) tape.backward();
    return loss;
  }, { floor: 2e-2, samples: 3 });
});

for (const [name, corpus] of [["flat", travel], ["nested", shallowForms(20)]] as const) {
  Deno.test(`stopping and resuming on ${name} frames gives the same bytes as running through`, async () => {
    const straight = await train(createRoleLearner(corpus, SMALL), { epochs: 3 });
    const first = await train(createRoleLearner(corpus, SMALL), { epochs: 1 });
    const rest = await train(resumeRoleLearner(decodeModel(encodeModel(first.model)), corpus), { epochs: 2 });
    assertEquals(encodeModel(rest.model), encodeModel(straight.model));
    assertEquals(encodeModel(restoreRoleModel(rest.model).store()), encodeModel(straight.model));
  });
}

Deno.test("the seed alone decides the weights, with Math.random out of order", async () => {
  const { random } = Math;
  Math.random = () => assert(false, "Math.random was called") as never;
  try {
    const bytes = async (seed: number) =>
      encodeModel((await trainRoleModel(travel, { ...SMALL, seed, epochs: 1 })).store());
    assertEquals(await bytes(1), await bytes(1));
    assertNotEquals(await bytes(1), await bytes(2));
  } finally {
    Math.random = random;
  }
});

Deno.test("constructor, __proto__ and toString are ordinary words, roles and labels, also after loading", async () => {
  const rows = [
    "ask constructor about __proto__\tAction=valueOf constructor=constructor __proto__=__proto__",
    "tell toString\tAction=hasOwnProperty toString=toString",
  ];
  const trained = await trainRoleModel(parseRoleCorpus(`${rows.join("\n")}\n`.repeat(4)), SMALL);
  const model = restoreRoleModel(decodeModel(encodeModel(trained.store())));
  for (const [sentence, frame] of rows.map((row) => row.split("\t"))) {
    assertEquals(formatFrame(model.predict(sentence.split(" ")).frame), frame);
  }
  assertEquals(model.predict(["valueOf", "constructor"]).unknown, ["valueOf"]);
});

Deno.test("a rate that overflows the weights stops training, and the epoch is named", async () => {
  const error = await assertRejects(() => trainRoleModel(travel, { ...SMALL, rate: 1e30 }), TrainingError);
  assert(/no longer finite in epoch 1;/.test(error.message), error.message);
});

Deno.test("settings that no network can have are refused by name", () => {
  assertThrows(() => createRoleLearner(travel, { hidden: 0 }), TrainingError, "hidden cannot be 0");
  assertThrows(() => createRoleLearner(travel, { momentum: 1 }), TrainingError, "momentum cannot be 1");
  assertThrows(
    () => createRoleLearner(travel, { net: "lstm" as "srn" }),
    TrainingError,
    '"lstm" is not one of',
  );
  assertThrows(() => createRoleLearner([]), InputError, "no sentences");
  const manyRoles = parseRoleCorpus(
    Array.from({ length: 301 }, (_, i) => `go home\trole${i}=home`).join("\n"),
  );
  assertThrows(() => createRoleLearner(manyRoles), InputError, "301 roles; the limit is 300");
});

Deno.test("resuming takes new words, but refuses a new role with its line", () => {
  const stored = createRoleLearner(travel, SMALL).store();
  const resume = (text: string) => resumeRoleLearner(stored, parseRoleCorpus(text, "more.tsv"));
  assert(Number.isFinite(resume("sail to Turku\tAction=book to=Turku").trainEpoch()));
  assertThrows(
    () => resume("fly to Oslo\tAction=book to=Oslo\nfly by night\tAction=book time=night"),
    InputError,
    'more.tsv:2: the model has no role "time"',
  );
});

Deno.test("a model that lies about its sizes, or is of another kind, is refused by name", () => {
  const lies: ((details: Details) => unknown)[] = [
    ({ settings }) => settings.hidden = 2 ** 30,
    ({ settings }) => settings.hidden = 2048,
    ({ inventory }) => inventory.words.push("extra"),
    ({ inventory }) => inventory.roles = Array.from({ length: 1e5 }, (_, i) => `role${i}`),
    ({ inventory }) => inventory.labels = [],
    ({ inventory }) => inventory.labelUses.pop(),
    ({ inventory }) => inventory.phrases.push(["oslo", 99, 1]),
    ({ inventory }) => inventory.nested = true,
  ];
  const fresh = () => ({ ...createRoleLearner(travel, SMALL).store(), file: "m.safetensors" });
  for (const lie of lies) {
    const stored = fresh();
    lie(stored.details as Details);
    assertThrows(() => restoreRoleModel(stored), ModelError, "m.safetensors: damaged model");
    assertThrows(() => resumeRoleLearner(stored, travel), ModelError, "m.safetensors: damaged model");
  }
  assertThrows(
    () => restoreRoleModel({ ...fresh(), kind: "transfer/paper" }),
    ModelError,
    "not a role network",
  );
});

Deno.test("sentences built in code need no spans, and are left as they were", async () => {
  const sentences = [{ words: ["wake", "me", "at", "six"], frame: [{ role: "time", filler: "six" }] }];
  const model = await trainRoleModel(sentences, SMALL);
  assertEquals(formatFrame(model.predict(sentences[0].words).frame), "time=six");
  assertEquals(sentences[0].frame, [{ role: "time", filler: "six" }]);
});

Deno.test("a corpus of intents alone trains a classifier, whose best epoch dev sentences choose", async () => {
  const corpus = parseRoleCorpus(
    "text,intent\nturn it on,start\nswitch it off,stop\nlights on,start\nall off,stop",
  );
  const scores: number[] = [];
  const model = await trainRoleModel(corpus, {
    ...SMALL,
    dev: corpus,
    onEpoch: ({ score }) => scores.push(score!),
  });
  assertEquals(Math.max(...scores), 100);
  assertEquals(formatFrame(model.predict(["all", "off"]).frame), "Action=stop");
});
