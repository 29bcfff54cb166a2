import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { decodeModel } from "../../../models/migration/migrate.ts";
import { encodeModel } from "../../../nets/codec.ts";
import { Random } from "../../../nets/random.ts";
import { train } from "../../../nets/training.ts";
import { CONFIDENCE, confidenceOf } from "../../../transfer/plain/confidence.ts";
import { fitConfidence, fitWeights } from "../../../transfer/plain/fitting.ts";
import { PlainLearner } from "../../../transfer/plain/learner.ts";
import { NearMatches, type StoredMatches, storeMatches } from "../../../transfer/plain/near_matches.ts";
import { plainDetails } from "../../../transfer/plain/stored.ts";
import { toyPairs } from "./toy.ts";

Deno.test("a score that goes with the better candidates gains weight, and one that goes against them loses it", () => {
  const random = new Random(1);
  const lists = Array.from({ length: 200 }, () => {
    const scores = Array.from({ length: 8 }, () => [random.uniform(), random.uniform(), 1]);
    return { scores, gains: scores.map(([good, bad]) => (1 + good - bad) / 2), size: 1 };
  });
  const [good, bad, idle] = fitWeights(lists, [1, 1, 1]);
  assert(good > 1 && bad < 0.5, `${[good, bad]}`);
  assertEquals(idle, 1);
});

Deno.test("the confidence follows a corpus in which the usual signs mislead", () => {
  const random = new Random(1);
  const none = Object.fromEntries(Object.keys(CONFIDENCE).map((name) => [name, 0])) as typeof CONFIDENCE;
  const outcomes = Array.from({ length: 300 }, () => {
    const agreement = random.uniform();
    return { evidence: { ...none, bias: 1, agreement }, chrF: 0.6 - 0.4 * agreement };
  });
  const weights = fitConfidence(outcomes);
  for (const { evidence, chrF } of outcomes) assertAlmostEquals(confidenceOf(evidence, weights), chrF, 0.05);
});

Deno.test("a model is fitted once, and the same whether or not training stops before that", async () => {
  const start = () => PlainLearner.create(toyPairs(220), { hidden: 4 });
  const learner = start();
  const epochs = Math.ceil(0.4 * learner.plannedEpochs);
  const early = (await train(learner, { epochs: epochs - 1 })).model;
  const resumed = PlainLearner.resume(decodeModel(encodeModel(early)));
  const [whole, parts] = [
    (await train(learner, { epochs: 1 })).model,
    (await train(resumed, { epochs: 1 })).model,
  ];
  assertEquals(plainDetails(early).confidence, CONFIDENCE);
  assert(plainDetails(whole).confidence.bias !== CONFIDENCE.bias);
  assertEquals(encodeModel(parts), encodeModel(whole));
});

Deno.test("a pair is opened by a sentence much like its source, and by no other", () => {
  const pairs = [{ source: [1, 2, 3, 4, 5, 6], target: [7, 8] }, { source: [10, 11, 12], target: [13] }];
  const columns = Object.entries(storeMatches(pairs, 20)).map(([name, own]) => [name, new Int32Array(own)]);
  const matches = new NearMatches(Object.fromEntries(columns) as StoredMatches<Int32Array>, 20, () => 1);
  const near = matches.of([1, 2, 3, 9, 5, 6]);
  assertAlmostEquals(near.likeness, 5 / 6, 1e-9);
  assertEquals([near.word(7), near.pair(7, 8), near.pair(8, 7), near.word(13)].map(Math.sign), [1, 1, 0, 0]);
  assertEquals(matches.of([1, 14, 15, 16, 17, 18]).likeness, 0);
});
