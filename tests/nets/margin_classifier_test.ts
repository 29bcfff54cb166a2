import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import * as fc from "npm:fast-check@5.0.1";
import { Slab } from "../../blas/simd/memory.ts";
import { calibrationError, fitCurve, fitSharpness, onCurve } from "../../nets/calibration.ts";
import { HashTable } from "../../nets/hash_table.ts";
import { MarginClassifier, trainMargins } from "../../nets/margin_classifier.ts";
import { Random } from "../../nets/random.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";

Deno.test("the weights minimise the squared hinge loss: its gradient there is zero", () => {
  const random = new Random(1);
  const examples = Array.from({ length: 30 }, (_, i) => {
    const features = [...random.order(60).slice(0, 4)];
    const input = { features, values: features.map(() => random.uniform()) };
    return {
      input: () => input,
      classes: [i % 3, 3].slice(0, 1 + i % 2),
    };
  });
  const classifier = trainMargins(examples, { features: 60, classes: 4 }, random);
  for (const wanted of [0, 3]) {
    const gradient = classifier.weightsOf(wanted);
    assert(Math.max(...gradient) > 0.5);
    for (const { input, classes } of examples.map(({ input, classes }) => ({ input: input(), classes }))) {
      const sign = classes.includes(wanted) ? 1 : -1;
      const shortfall = Math.max(0, 1 - sign * classifier.scores(input)[wanted]);
      input.features.forEach((feature, i) => gradient[feature] -= 2 * 2 * shortfall * sign * input.values[i]);
    }
    assert(gradient.every((slope) => Math.abs(slope) < 0.05), `${gradient}`);
  }
});

Deno.test("calibration finds the curve and the sharpness that the outcomes were drawn with", () => {
  const random = new Random(1);
  const outcomes = Array.from({ length: 3000 }, () => {
    const score = 4 * random.uniform() - 2;
    return { score, isRight: random.uniform() < onCurve([3, 0.5], score), weight: 1 };
  });
  const [slope, middle] = fitCurve(outcomes, [1.5, 0]);
  assertAlmostEquals(slope, 3, 0.3);
  assertAlmostEquals(middle, 0.5, 0.1);
  const answers = outcomes.map(({ score, isRight }) => ({
    scores: Float32Array.of(0.5, score),
    right: +isRight,
  }));
  assertAlmostEquals(fitSharpness(answers, 6), 3, 0.3);
  const sure = (confidence: number, isRight: boolean) => ({ confidence, isRight });
  assertAlmostEquals(
    calibrationError([sure(1, true), sure(0.9, false), sure(0.2, true), sure(0.2, false)]),
    0.375,
    1e-9,
  );
});

Deno.test("a hash table numbers as a vocabulary does", () => {
  const hashes = fc.array(fc.oneof(fc.nat(2 ** 30), fc.nat(20).map((n) => 512 * n)), {
    size: "max",
    maxLength: 900,
  });
  fc.assert(
    fc.property(hashes, (all) => {
      const [table, names] = [new HashTable(), new Vocabulary()];
      assertEquals(
        all.map((hash) => [table.indexOf(hash), table.add(hash)]),
        all.map((hash) => [names.indexOf(`${hash}`), names.add(`${hash}`)]),
      );
    }),
    { seed: 1, numRuns: 20 },
  );
});

Deno.test("the routine that trains four classes at once does for each what its definition says", () => {
  const [random, slab] = [new Random(1), new Slab()];
  const [table, order, weights] = [slab.vector(12 * 9), slab.integers(30), slab.vector(4 * 20)];
  const examples = Array.from({ length: 9 }, (_, nth) => {
    const entries = [...random.order(20).slice(0, nth + 1)].map((
      feature,
    ) => [feature, Math.fround(random.uniform())]);
    const signs = [0, 1, 2, 3].map(() => random.below(2) * 2 - 1);
    const square = entries.reduce((sum, [, value]) => sum + value ** 2, 0);
    const start = slab.reserve(2 * entries.length);
    entries.forEach(([feature, value], at) => {
      slab.words[start / 4 + 2 * at] = 16 * feature;
      slab.floats[start / 4 + 2 * at + 1] = value;
    });
    slab.words.set([start, start + 8 * entries.length], table.byteOffset / 4 + 12 * nth);
    table.set([square, 0, ...signs], 12 * nth + 2);
    return { entries, signs, square };
  });
  order.forEach((_, at) => order[at] = random.below(9));
  const largest = slab.routines.improveMargins(
    table.byteOffset,
    order.byteOffset,
    30,
    weights.byteOffset,
    -1,
    0.25,
  );
  const changes = [0, 1, 2, 3].flatMap((lane) => {
    const [own, multipliers] = [new Float64Array(20), new Float64Array(9)];
    const changes = Array.from(order, (nth) => {
      const { entries, signs: { [lane]: sign }, square } = examples[nth];
      const score = entries.reduce((sum, [feature, value]) => sum + own[feature] * value, -1);
      const change = Math.max(
        -multipliers[nth],
        (1 - sign * score - 0.25 * multipliers[nth]) / (square + 0.25),
      );
      multipliers[nth] += change;
      for (const [feature, value] of entries) own[feature] += change * sign * value;
      return Math.abs(change);
    });
    own.forEach((weight, feature) => assertAlmostEquals(weights[4 * feature + lane], weight, 1e-4));
    return changes;
  });
  assertAlmostEquals(largest, Math.max(...changes), 1e-4);
});

Deno.test("scores are the plain sums of weights, whether a feature has few or many", () => {
  const [random, classCount, features] = [new Random(1), 61, [...Array(700).keys()]];
  const lists = features.map(() => [...random.order(classCount).slice(0, random.below(12))]);
  const classes = Float32Array.from(lists.flat());
  const counts = Float32Array.from(lists, ({ length }) => length);
  const classifier = new MarginClassifier(
    { counts, classes, values: classes.map(() => random.normal()) },
    classCount,
  );
  const values = features.map(() => random.uniform());
  classifier.scores({ features, values }).forEach((score, one) => {
    const sum = classifier.weightsOf(one).reduce((sum, weight, at) => sum + weight * values[at], -1);
    assertAlmostEquals(score, sum, 1e-4);
  });
});
