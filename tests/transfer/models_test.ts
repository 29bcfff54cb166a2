import { assert, assertEquals, assertThrows } from "@std/assert";
import { decodeModel } from "../../models/migration/migrate.ts";
import { encodeModel } from "../../nets/codec.ts";
import { ModelError, TrainingError } from "../../nets/errors.ts";
import { keepPairs, keptPairs } from "../../transfer/kept_pairs.ts";
import {
  createMapperLearner,
  extendMapperLearner,
  restoreTransferModel,
  resumeMapperLearner,
} from "../../transfer/models.ts";
import { toyPairs } from "../languages/structures.ts";

const pairs = toyPairs().map((pair, i) => ({
  ...pair,
  id: `${i}`,
  sourceText: "I see",
  targetText: "ich sehe",
}));

for (const net of ["paper", "factored"] as const) {
  Deno.test(`a stored ${net} mapper maps as it did, and gives its training pairs back`, () => {
    const learner = createMapperLearner({ pairs }, { net, hidden: 16 });
    learner.trainEpoch();
    const model = restoreTransferModel(decodeModel(encodeModel(learner.store())));
    assertEquals(model.mapper.kind, net);
    assertEquals(model.mapper.map(pairs[0].source), learner.mapper().map(pairs[0].source));
    assertEquals(model.pairs(), pairs);
  });

  Deno.test(`an extended ${net} mapper resumes from its file alone, with the same bytes`, () => {
    const base = createMapperLearner({ pairs }, { net, hidden: 16 }).store();
    const learner = extendMapperLearner(base, { pairs: toyPairs([["desk", "Tisch", "masc"]]) });
    learner.trainEpoch();
    const resumed = resumeMapperLearner(decodeModel(encodeModel(learner.store())));
    for (const each of [learner, resumed]) each.trainEpoch();
    assertEquals(encodeModel(resumed.store()), encodeModel(learner.store()));
  });
}

Deno.test("of a large corpus an evenly spaced sample is kept, and resuming asks for the whole", () => {
  const sample = keepPairs(pairs, 100);
  assertEquals(keptPairs(sample, {}), pairs.filter((_, i) => i % 3 === 0));
  const whole = createMapperLearner({ pairs }, { net: "paper", hidden: 4 }).store();
  const stored = { ...whole, details: { ...whole.details as object, corpus: { pairs: sample } } };
  assertThrows(() => resumeMapperLearner(stored), ModelError, "only a sample");
  assert(resumeMapperLearner(stored, pairs).trainEpoch() > 0);
});

Deno.test("another kind of model, damaged pairs and an empty corpus are refused", () => {
  const stored = { ...createMapperLearner({ pairs }, { net: "paper", hidden: 4 }).store(), file: "m" };
  assertThrows(
    () => restoreTransferModel({ ...stored, kind: "roles/srn" }),
    ModelError,
    'm: a "roles/srn" model, not a mapper',
  );
  const corpus = { pairs: { ...keepPairs(pairs), packed: "AAAA" } };
  const damaged = restoreTransferModel({ ...stored, details: { ...stored.details as object, corpus } });
  assertThrows(() => damaged.pairs(), ModelError, "m: damaged model");
  assertThrows(() => createMapperLearner({ pairs: [] }), TrainingError, "no pairs");
});
