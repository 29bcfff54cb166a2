import { assert, assertEquals } from "@std/assert";
import { Random } from "../../../nets/random.ts";
import { train } from "../../../nets/training.ts";
import { PlainLearner } from "../../../transfer/plain/learner.ts";
import { fullPlanFor, planFor } from "../../../transfer/plain/plan.ts";
import { agreements } from "../../../transfer/plain/search/consensus.ts";
import { restorePlainModel } from "../../../transfer/plain/translator.ts";
import { toyPairs } from "./toy.ts";

Deno.test("only many long sentences get fewer epochs and a narrower search", () => {
  assertEquals(planFor(5000, 5000 * 9), fullPlanFor(5000));
  assertEquals(planFor(800, 800 * 20), fullPlanFor(800));
  for (const pairs of [1001, 3000, 10_000, 100_000]) {
    const { plannedEpochs, breadth } = planFor(pairs, pairs * 20);
    assert(plannedEpochs <= fullPlanFor(pairs).plannedEpochs && breadth !== "wide", `${pairs}`);
  }
});

Deno.test("a narrow search translates a toy language, and finds alternatives by a wide one", async () => {
  const pairs = toyPairs(220);
  const plan = (count: number) => ({ ...fullPlanFor(count), plannedEpochs: 6, breadth: "narrow" as const });
  const model = restorePlainModel(
    (await train(PlainLearner.create(pairs.slice(20), { hidden: 24 }, plan))).model,
  );
  const unseen = pairs.slice(0, 20).map(({ source, target }) => ({ ...model.translate(source, 3), target }));
  assert(unseen.filter(({ text, target }) => text === target).length >= 16);
  assert(unseen.some(({ alternatives }) => alternatives!.length === 2));
});

Deno.test("agreement is the F-score of clipped n-grams, as counted one by one", () => {
  const random = new Random(1);
  const sequences = Array.from(
    { length: 6 },
    (_, nth) => Array.from({ length: 2 * nth + 1 }, () => random.below(3)),
  );
  const chances = [0.3, 0.1, 0.2, 0, 0.15, 0.25];
  const grams = sequences.map((items) =>
    [1, 2, 3, 4].flatMap((length) =>
      items.slice(length - 1).map((_, at) => items.slice(at, at + length).join())
    )
  );
  const expected = (has: (gram: string) => boolean) =>
    grams.reduce((sum, own, nth) => sum + chances[nth] * own.filter(has).length, 0);
  agreements(sequences, chances, 4, 2).forEach((agreement, nth) => {
    const shared = [...new Set(grams[nth])].reduce(
      (sum, gram) =>
        sum + Math.min(grams[nth].filter((own) => own === gram).length, expected((own) => own === gram)),
      0,
    );
    assert(Math.abs(agreement - 5 * shared / (4 * expected(() => true) + grams[nth].length)) < 1e-9);
  });
});
