import { assert, assertEquals, assertNotEquals, assertRejects, assertThrows } from "@std/assert";
import { decodeModel } from "../../../models/migration/migrate.ts";
import { encodeModel } from "../../../nets/codec.ts";
import { ModelError, TrainingError } from "../../../nets/errors.ts";
import { train } from "../../../nets/training.ts";
import { VARIANTS } from "../../../transfer/experiments/ablation.ts";
import { parseBrackets } from "../../../languages/formats/brackets.ts";
import { sameStructure, structureKey, type StructurePair } from "../../../languages/fstructure.ts";
import type { Mapper, MapperLearner } from "../../../transfer/mapper.ts";
import { paperFamily } from "../../../transfer/paper/family.ts";
import { restoreModel } from "../../../transfer/paper/model.ts";
import { WordCode } from "../../../transfer/paper/representation.ts";
import { rescaled, thresholdsFor } from "../../../transfer/paper/thresholds.ts";
import { startTraining } from "../../../transfer/paper/training.ts";
import { NOUNS, toyPairs } from "../../languages/structures.ts";

// At higher rates an extension may swing, and whether it does turns on the processor's rounding.
const SMALL = { hidden: 24, rate: 0.02 };
const PAIRS = toyPairs();
const ADDED = toyPairs([["desk", "Tisch", "masc"], ["constructor", "__proto__", "fem"], [
  "toString",
  "Bild",
  "neut",
]]);

function run(learner: MapperLearner, epochs: number) {
  for (let epoch = 0; epoch < epochs; epoch++) learner.trainEpoch();
  return learner;
}

function wrong(mapper: Mapper, pairs: StructurePair[]) {
  return pairs.filter(({ source, target }) => !sameStructure(mapper.map(source), target)).length;
}

const saved = (learner: MapperLearner) => decodeModel(encodeModel(learner.store()));
const trained = saved(run(paperFamily.create(PAIRS, SMALL), 40));

Deno.test("a lexical vector has two of 2·⌈√n⌉ units on, differs for each word, and stays as words are added", () => {
  const lexicon = new WordCode();
  const vectors: string[][] = [];
  for (let n = 1; n <= 410; n++) {
    lexicon.add(`w${n}`);
    vectors.push(lexicon.vector(`w${n}`));
    assertEquals(lexicon.units.length, 2 * Math.ceil(Math.sqrt(n)));
    assertEquals(lexicon.units.filter((unit) => vectors[n - 1].includes(unit)).length, 2);
  }
  assertEquals(lexicon.items.map((word) => lexicon.vector(word)), vectors);
  assertEquals(new Set(vectors.map(String)).size, 410);
});

for (const variant of ["default", "evenWeights", "information", "localCode", "slotDropout"] as const) {
  const settings = { ...SMALL, ...VARIANTS[variant] };

  Deno.test(`the variant "${variant}" learns words, gender and governed case, and combines them anew`, () => {
    const unseen = PAIRS.filter((_, i) => i % 7 === 0);
    const learner = startTraining(PAIRS.filter((pair) => !unseen.includes(pair)), settings);
    assert(wrong(learner.mapper(), PAIRS) === PAIRS.length);
    assertEquals(wrong(paperFamily.load(saved(run(learner, 60))), PAIRS), 0);
  });

  Deno.test(`with the variant "${variant}", stopping and resuming gives the same bytes as running through`, () => {
    const start = () => startTraining(PAIRS, settings);
    const resumed = run(paperFamily.resume(saved(run(start(), 2)), PAIRS), 2);
    assertEquals(encodeModel(resumed.store()), encodeModel(run(start(), 4).store()));
  });
}

Deno.test("with a unit for each word, a word's training moves no other word's pattern", () => {
  const moved = (wordCode: "grid" | "local") => {
    const stored = saved(run(startTraining(PAIRS, { ...SMALL, wordCode, momentum: 0 }), 5));
    const learner = paperFamily.extend(stored, PAIRS, ADDED, {});
    const patterns = () => NOUNS.map(([noun]) => String(learner.mapper().wordVector(noun, "NP")));
    const before = patterns();
    run(learner, 3);
    return patterns().filter((pattern, i) => pattern !== before[i]).length;
  };
  assertEquals(moved("local"), 0);
  assert(moved("grid") > 0);
});

Deno.test("parallel lexicons give a word its translation's row and column, whatever their order", () => {
  // The German structures list their parts backwards, and one word has two translations.
  const pairs = [...PAIRS, ...toyPairs([["table", "Tabelle", "fem"]]).slice(0, 1)].map((
    { source, target },
  ) => ({
    source,
    target: { ...target, children: target.children.toReversed() },
  }));
  const sharing = (wordCode: "grid" | "parallel") => {
    const { source, target } = startTraining(pairs, { ...SMALL, wordCode }).model.lexicons;
    return NOUNS.filter(([noun, Nomen]) => String(source.vector(noun)) === String(target.vector(Nomen)));
  };
  assertEquals(sharing("parallel"), NOUNS);
  assertNotEquals(sharing("grid"), NOUNS);
});

Deno.test("dropping every slot that the answer does not need leaves the context's weights untrained", () => {
  const contextMoves = (slotDropout: number) => {
    const learner = startTraining(PAIRS, { ...SMALL, slotDropout });
    const slot = learner.model.networks.get("DP")!.layers.slots.indexOf("context");
    const weights = () =>
      String(learner.store().tensors.get("DP.featureToHidden.weights")!.row((slot + 1) * SMALL.hidden - 1));
    const before = weights();
    run(learner, 1);
    return weights() !== before;
  };
  assertEquals([contextMoves(0), contextMoves(1)], [true, false]);
});

Deno.test('a better fit lowers the specifiers\' threshold, and the setting "half" keeps 0.5', () => {
  const { settings } = restoreModel(trained);
  const specifier = (loss?: number) => thresholdsFor(settings, loss).specifier;
  assertEquals([specifier(), specifier(9), specifier(0.5), specifier(0)], [0.25, 0.25, 0.1, 0.02]);
  assertEquals(thresholdsFor({ ...settings, thresholds: "half" }, 0), { feature: 0.5, specifier: 0.5 });
  assertEquals([0, 0.2, 1].map((activation) => rescaled(activation, 0.2)), [0, 0.5, 1]);
  assertEquals(rescaled(Math.fround(0.3), 0.5), Math.fround(0.3));
});

Deno.test("the seed alone decides the weights", () => {
  const original = Math.random;
  Math.random = () => {
    throw new Error("Math.random was called");
  };
  try {
    const [first, again, other] = [1, 1, 2].map((seed) =>
      run(paperFamily.create(PAIRS, { ...SMALL, seed }), 1).store().tensors
    );
    assertEquals(first, again);
    assertNotEquals(first, other);
  } finally {
    Math.random = original;
  }
});

Deno.test("extension first trains only the input-feature weights, then learns the new pairs and keeps the old", async () => {
  const learner = paperFamily.extend(trained, PAIRS, ADDED, {});
  const start = learner.store().tensors;
  for (const [name, { data }] of trained.tensors) {
    assertEquals(start.get(name)!.data.slice(0, data.length), data);
  }
  const frozen = saved(run(learner, 40));
  const moved = [...frozen.tensors].filter(([name, { data }]) =>
    name.endsWith("weights") && String(data) !== String(start.get(name)!.data)
  );
  assertEquals(new Set(moved.map(([name]) => name.split(".")[1])), new Set(["inputToFeature"]));

  const { model } = await train(learner);
  assertEquals(wrong(paperFamily.load(decodeModel(encodeModel(model))), [...PAIRS, ...ADDED]), 0);
  const resumed = await train(paperFamily.resume(frozen, [...PAIRS, ...ADDED]));
  assertEquals(encodeModel(resumed.model), encodeModel(model));
});

Deno.test("an unknown word, role or feature is mapped all the same, and the word is reported", () => {
  const source = parseBrackets(
    "[sentence:VP see (mood odd) [subj:NP zebra] [obj:NP door [det:DP the]] [x zebra]]",
  );
  const mapper = paperFamily.load(trained);
  assertEquals(mapper.unknownWords(source), ["zebra"]);
  assertEquals(mapper.map(source).head, "sehen");
  assertEquals(mapper.wordVector("zebra", "NP"), undefined);
  assertEquals(mapper.wordVector(NOUNS[0][0], "DP")?.length, 48);
});

Deno.test("a result does not depend on what was mapped before, and candidates are distinct and start with it", () => {
  const mapper = paperFamily.load(trained);
  const first = mapper.trace(PAIRS[0].source);
  for (const { source } of PAIRS) mapper.map(source);
  assertEquals(mapper.trace(PAIRS[0].source), first);
  const keys = [...mapper.candidates(PAIRS[0].source)].map(structureKey);
  assertEquals(keys[0], structureKey(first.target));
  assert(keys.length > 5 && new Set(keys).size === keys.length);
});

Deno.test("a rate that overflows the weights stops training, and names the epoch and the pair", async () => {
  const error = await assertRejects(
    () => train(paperFamily.create(PAIRS, { hidden: 8, rate: 1e39 })),
    TrainingError,
  );
  assert(/in epoch 1, at example \d+/.test(error.message), error.message);
});

Deno.test("a model that lies about its sizes or units is refused before anything large is allocated", () => {
  const lies: [string, string, string][] = [
    ['"hidden":24', '"hidden":2000000000', "should be"],
    ['"featureUnits":48', '"featureUnits":2000000000', "should be"],
    ['"category":"IP"', '"category":"MP"', "the IP network is missing"],
    ['"outputs":["row 0"', '"outputs":["[oops"', "not an output unit"],
  ];
  for (const [truth, lie, message] of lies) {
    const details = JSON.parse(JSON.stringify(trained.details).replace(truth, lie));
    assertThrows(() => paperFamily.load({ ...trained, details }), ModelError, message);
  }
});
