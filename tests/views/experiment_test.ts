import { assert, assertEquals, assertNotEquals, assertThrows } from "@std/assert";
import * as library from "../../mod.ts";
import { Experiment, type Model, modelBytes, type RoleModel } from "../../mod.ts";
import { answersOf } from "../support/answers.ts";
import { fixture, STORED_MODELS } from "../support/stored_models.ts";
import { systemTest } from "../support/system.ts";
import { toyTreebanks } from "../languages/learned/toy.ts";

/** One stored model of each sort. The others differ from these in their settings, or in being exported. */
const SORTS = `srn modified binding assistant paper paper-local factored plain combined
  exported-modified exported-binding exported-assistant exported-bundled exported-plain exported-language`
  .split(/\s+/);
const MODELS = STORED_MODELS.filter(({ version, name }) => version === "v2" && SORTS.includes(name));

for (const { name, path, sentences } of MODELS) {
  systemTest(`an experiment on ${name} changes its answers, and undoing brings them back`, async () => {
    const model = await library.loadModel(Deno.readFileSync(path));
    const bytes = modelBytes(model);
    const answers = (model: Model) => answersOf(library, model, sentences.slice(0, 3));
    const experiment = new Experiment(model);
    const intact = answers(model);
    assertEquals(answers(experiment.model), intact);
    const changes = [
      () => experiment.layers.forEach((_, layer) => experiment.lesionUnits(layer, { share: 0.9 })),
      () => experiment.layers.forEach((_, layer) => experiment.addNoise(layer, 2)),
      () => experiment.weights.forEach((_, name) => experiment.lesionConnections(name, { share: 0.9 })),
      () => experiment.weights.forEach((_, name) => experiment.addNoise(name, 1)),
    ];
    // No feature of the small factored mapper is frequent enough to be reached through hidden units.
    for (const change of changes.slice(experiment.layers.size && name !== "factored" ? 0 : 2)) {
      change();
      assertNotEquals(answers(experiment.model), intact, `${change}`);
      assertEquals(answers(model), intact);
      assertEquals(answers(experiment.undoAll().model), intact);
    }
    assertEquals(modelBytes(model), bytes);
  });
}

type Subject = [name: string, model: Model | library.StoredModel, use: (model: Model) => unknown];

async function languageSubjects(): Promise<Subject[]> {
  const language = await library.trainLanguage(toyTreebanks(20).source, { hidden: 8, epochs: 3, rate: 0.02 });
  const pairs = [{ source: "The dog sees the cook.", target: "The cook sees the dog." }];
  const sides = { source: language, target: language };
  const combined = await library.trainCombinedModel(pairs, sides, { hidden: 6, epochs: 2 });
  return [
    ["a language", language, (model) => (model as typeof language).parse(pairs[0].source)],
    [
      "a combined translator",
      combined,
      (model) => (model as typeof combined).trace("The cook sees the old goat."),
    ],
  ];
}

systemTest("every layer of every kind of model is recorded, lesioned and restored by itself", async () => {
  const stored = MODELS.filter(({ name }) => /^(srn|modified|binding|paper|plain)$/.test(name)).map((
    { name, path, sentences },
  ): Subject => [
    name,
    library.readModelFile(path),
    (model) => answersOf(library, model, sentences.slice(0, 4)),
  ]);
  for (const [name, model, use] of [...stored, ...await languageSubjects()]) {
    const experiment = new Experiment(model);
    const intact = use(experiment.model);
    const recordings = [...experiment.layers].map(([layer, units]) => ({
      layer,
      units,
      before: experiment.record(layer, use),
    }));
    // A combined translator never parses its target language, and after one pair has no categories to choose between.
    const used = recordings.filter(({ before }) => before.length > 0);
    assert(
      used.length > 0 &&
        recordings.every((each) => used.includes(each) || /^target|^mapper.category/.test(each.layer)),
      name,
    );
    for (const { layer, units, before } of used) {
      const active = before.flat().findIndex((activation) => activation !== 0) % units;
      assert(before.every((row) => row.length === units) && active >= 0, layer);
      const lesioned = experiment.lesionUnits(layer, [active]).record(layer, use);
      assert(lesioned.every((row) => row[active] === 0), layer);
      assertEquals(experiment.undo().record(layer, use), before, layer);
    }
    for (const { layer } of used) experiment.lesionUnits(layer, { share: 1 });
    assertNotEquals(use(experiment.model), intact, name);
    assertEquals(use(experiment.undoAll().model), intact, name);
  }
});

const open = (name: string) => library.readModelFile(fixture("v2", `${name}.safetensors`));
const WORDS = "the dog barked at the cat".split(" ");

systemTest("a recording has the activations that a trace shows, and a lesioned unit is at 0", () => {
  const experiment = new Experiment<RoleModel>(open("srn"));
  const recorded = () => experiment.record("hidden", (model) => model.predict(WORDS));
  assertEquals(recorded(), experiment.model.trace(WORDS).map(({ hidden }) => hidden));
  experiment.lesionUnits("hidden", [1]).lesionUnits("hidden", [2]).undo();
  assert(recorded().every((units) => units[0] > 0 && units[1] === 0 && units[2] > 0));
});

systemTest("a lesioned unit of an LSTM no longer reaches the other units", () => {
  const experiment = new Experiment<RoleModel>(open("binding")).lesionUnits("forwards", [0]);
  const units = experiment.layers.get("forwards")!;
  const recorded = () => experiment.record("forwards", (model) => model.predict(WORDS));
  const before = recorded();
  const cutInputsOf = (unit: number) =>
    experiment.lesionConnections("forwards.input.bias", (_, gate) => gate % units === unit);
  cutInputsOf(0);
  // The model rounds each row of weights by its largest, which the cut may have been.
  const gap = () => Math.max(...recorded().flat().map((value, at) => Math.abs(value - before.flat()[at])));
  assert(gap() < 1e-6, `${gap()}`);
  cutInputsOf(1);
  assert(gap() > 1e-4);
});

const sentences = () => library.readRoleCorpus(fixture("v2", "roles.tsv"));
const RESUMES: Record<string, (stored: library.StoredModel) => library.Learner> = {
  srn: (stored) => library.resumeRoleLearner(stored, sentences()),
  modified: (stored) => library.resumeRoleLearner(stored, sentences()),
  binding: (stored) => library.resumeRoleLearner(stored, sentences()),
  paper: (stored) => library.resumeMapperLearner(stored),
  plain: library.resumePlainLearner,
  factored: (stored) => library.resumeMapperLearner(stored),
};

for (const [name, resume] of Object.entries(RESUMES)) {
  systemTest(`${name} trains to the same bytes under an experiment that changes nothing`, async () => {
    const alone = await library.train(resume(open(name)), { epochs: 1 });
    const under = await new Experiment(open(name)).train(resume, { epochs: 1 });
    assertEquals(modelBytes(under.model), modelBytes(alone.model));
  });

  systemTest(`training ${name} moves neither frozen weights nor cut ones, but the others`, async () => {
    const experiment = new Experiment(open(name));
    const before = experiment.weights;
    for (const weights of before.keys()) {
      experiment.freeze(weights, (row, column) => (row + column) % 3 === 0);
      experiment.lesionConnections(weights, (row, column) => (row + column) % 3 === 1);
    }
    await experiment.train(resume, { epochs: 2 });
    let moved = 0;
    for (const [weights, { columns, data }] of experiment.weights) {
      const old = before.get(weights)!.data;
      const group = (at: number) => (Math.floor(at / columns) + at % columns) % 3;
      assert(data.every((value, at) => group(at) === 2 || value === (group(at) ? 0 : old[at])), weights);
      moved += +data.some((value, at) => group(at) === 2 && value !== old[at]);
    }
    // Most of the small factored mapper's matrices are empty.
    assert(moved > Math.min(4, before.size / 2));
    assertEquals(experiment.undoAll().weights, before);
  });
}

systemTest("weights can be frozen before a paper's network has learned anything", async () => {
  const untrained = library.createRoleLearner(sentences(), { net: "modified" }).store();
  const experiment = new Experiment(untrained).freeze("stateToHidden.weights");
  await experiment.train(RESUMES.modified, { epochs: 2 });
  const moved = [...experiment.weights].filter(([name, { data }]) =>
    `${data}` !== `${untrained.tensors.get(name)!.data}`
  );
  assertEquals(
    moved.map(([name]) => name),
    [...experiment.weights.keys()].filter((name) => name !== "stateToHidden.weights"),
  );
});

systemTest("a wrong name, unit, share or deviation is refused with what would be right", () => {
  const experiment = new Experiment(open("srn"));
  assertThrows(
    () => experiment.lesionUnits("hiden", [0]),
    RangeError,
    'no layer called "hiden"; it has hidden',
  );
  assertThrows(() => experiment.lesionUnits("hidden", [999]), RangeError, "has the units 0 to");
  assertThrows(() => experiment.lesionUnits("hidden", { share: 50 }), RangeError, "from 0 to 1, not 50");
  assertThrows(() => experiment.freeze("hidden"), RangeError, "stateToHidden.weights");
  assertThrows(() => experiment.addNoise("hidden", NaN), RangeError, "0 or more, not NaN");
});
