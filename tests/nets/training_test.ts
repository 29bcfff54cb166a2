import { assertEquals, assertNotEquals, assertRejects } from "@std/assert";
import { Matrix } from "../../blas/matrix.ts";
import { TrainingError } from "../../nets/errors.ts";
import { Random } from "../../nets/random.ts";
import { train } from "../../nets/training.ts";

/** A learner that goes through the given losses, and stores its epoch. */
function scripted(losses: number[], weight = 0) {
  const history: number[] = [];
  return {
    history,
    plannedEpochs: 3,
    trainEpoch: () => history[history.push(losses[history.length]) - 1],
    store: () => ({
      kind: "scripted",
      details: history.length,
      tensors: new Map([["weight", new Matrix(1, 1, Float32Array.of(weight))]]),
    }),
  };
}

Deno.test("training runs to the plan, and then exactly as many more epochs as asked", async () => {
  const learner = scripted([5, 4, 3, 2, 1]);
  assertEquals((await train(learner)).epoch, 3);
  assertEquals((await train(learner, { epochs: 2 })).model.details, 5);
});

Deno.test("with a score, the best epoch's model is the result", async () => {
  const learner = scripted([3, 1, 2]);
  const { model, epoch, score } = await train(learner, { score: () => -learner.history.at(-1)! });
  assertEquals([model.details, epoch, score], [2, 2, -1]);
});

Deno.test("an interruption gives the last epoch rather than the best, for resuming", async () => {
  const [learner, stop] = [scripted([1, 2, 3]), new AbortController()];
  const { model, interrupted } = await train(learner, {
    score: () => -learner.history.at(-1)!,
    onEpoch: ({ epoch }) => epoch === 2 && stop.abort(),
    signal: stop.signal,
  });
  assertEquals([model.details, interrupted], [2, true]);
});

Deno.test("a loss or a weight that is not finite stops training", async () => {
  await assertRejects(() => train(scripted([1, NaN, 1])), TrainingError, "no longer finite in epoch 2");
  await assertRejects(() => train(scripted([1, 1, 1], Infinity)), TrainingError, "the weights are");
});

Deno.test("each seed and stream has its own repeatable numbers", () => {
  const draw = (seed: number, ...stream: number[]) => [...new Random(seed, ...stream).order(20)];
  assertEquals(draw(1, 2), draw(1, 2));
  for (const other of [draw(1), draw(2, 1), draw(1, 3)]) assertNotEquals(draw(1, 2), other);
  assertEquals(draw(7).sort((a, b) => a - b), [...Array(20).keys()]);
});
