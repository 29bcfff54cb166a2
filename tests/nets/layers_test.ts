import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { Adam } from "../../nets/adam.ts";
import { batchesByLength, batchesOf } from "../../nets/descent.ts";
import { add, dropout, relu, tanh } from "../../nets/layers/elementwise.ts";
import { dotRows, Linear } from "../../nets/layers/linear.ts";
import { Lstm } from "../../nets/layers/lstm.ts";
import { joinColumns, pickRows, poolRows } from "../../nets/layers/rows.ts";
import { softmaxLoss } from "../../nets/layers/softmax.ts";
import { hyperbolicTangent, logistic } from "../../nets/logistic.ts";
import { Parameters, uniform } from "../../nets/parameters.ts";
import { Random } from "../../nets/random.ts";
import { Tape, type Tensor } from "../../nets/tape.ts";
import { assertGradients } from "../support/gradients.ts";

function checkLayer(parameters: Parameters, forward: (tape: Tape) => Tensor) {
  const tape = new Tape();
  assertGradients(parameters.all, (backward) => {
    const scores = forward(tape.startLearning(new Random(3)));
    const targets = Array.from(
      { length: scores.value.rows },
      (_, i) => i === 1 ? -1 : i % scores.value.columns,
    );
    const loss = softmaxLoss(tape, scores, targets, 0.5);
    if (backward) tape.backward();
    return loss;
  }, { step: 2e-3 });
}

Deno.test("the gradients of the feed-forward layers match finite differences", () => {
  const parameters = new Parameters(new Random(1));
  const words = parameters.table("words", 7, 3, uniform(1));
  const first = new Linear(parameters, "first", 9, 5);
  const keys = parameters.dense("keys", 4, 5);
  checkLayer(parameters, (tape) => {
    const input = joinColumns(
      tape,
      pickRows(tape, words, [2, -1, 2, 6]),
      poolRows(tape, words, [[0, 1], [], [3, 3, 4], [5]], "mean"),
      poolRows(tape, words, [[1], [2, -1], [0, 6], []]),
    );
    const net = first.forward(tape, dropout(tape, input, 0.25));
    return dotRows(tape, add(tape, relu(tape, net), tanh(tape, net)), keys);
  });
});

for (const direction of ["forwards", "backwards"] as const) {
  Deno.test(`the gradients of an LSTM running ${direction} match finite differences`, () => {
    const parameters = new Parameters(new Random(2));
    const input = parameters.dense("input", 10, 3, uniform(1.5));
    const lstm = new Lstm(parameters, "lstm", 3, 4);
    checkLayer(parameters, (tape) => lstm.forward(tape, input, [2, 5, 0, 3], direction));
  });

  Deno.test(`an LSTM running ${direction} treats a sequence the same alone as in a batch`, () => {
    const parameters = new Parameters(new Random(2));
    const input = parameters.dense("input", 10, 3, uniform(1.5));
    const lstm = new Lstm(parameters, "lstm", 3, 4);
    const tape = new Tape().startPredicting();
    const batched = lstm.forward(tape, input, [2, 5, 3], direction).value.rowRange(7, 3).data;
    const alone = lstm.forward(tape, pickRows(tape, input, [7, 8, 9]), [3], direction).value.data;
    alone.forEach((value, i) => assertAlmostEquals(batched[i], value, 1e-6));
  });
}

Deno.test("an LSTM learns from a batch that it cuts in two what it learns from each sequence alone", () => {
  const even = Array.from({ length: 16 }, (_, at) => 7 * at % 30);
  const lopsided = [...new Array(15).fill(0), 220];
  for (const lengths of [even, lopsided, lopsided.toReversed()]) {
    const [batched, singly] = [[lengths], lengths.filter(Boolean).map((length) => [length])].map(
      (batches) => {
        const [parameters, tape] = [new Parameters(new Random(2)), new Tape()];
        const input = parameters.dense("input", 240, 64, uniform(1));
        const lstm = new Lstm(parameters, "lstm", 64, 96);
        let done = 0;
        for (const batch of batches) {
          const rows = batch.flatMap((length) => Array.from({ length }, () => done++));
          const states = lstm.forward(tape.startLearning(), pickRows(tape, input, rows), batch, "forwards");
          softmaxLoss(tape, states, rows.map((row) => row % 96));
          tape.backward();
        }
        return parameters.all.flatMap(({ gradient }) => [...gradient.data]);
      },
    );
    batched.forEach((slope, at) => assertAlmostEquals(slope, singly[at], 1e-4));
  }
});

Deno.test("the tabulated logistic and tanh follow the exact ones, and keep NaN", () => {
  for (let x = -40; x <= 40; x += 0.0137) {
    assertAlmostEquals(logistic(x), 1 / (1 + Math.exp(-x)), 1e-5);
    assertAlmostEquals(hyperbolicTangent(x), Math.tanh(x), 2e-5);
  }
  assert(Number.isNaN(logistic(NaN)));
});

Deno.test("dropout keeps the mean, and is off when predicting", () => {
  const tape = new Tape().startLearning(new Random(1));
  const ones = tape.tensor(100, 101);
  ones.value.data.fill(1);
  const { data } = dropout(tape, ones, 0.25).value;
  assertAlmostEquals(data.filter((value) => value === 0).length / data.length, 0.25, 0.02);
  assertAlmostEquals(data.reduce((sum, value) => sum + value) / data.length, 1, 0.03);
  assert(dropout(tape.startPredicting(), ones, 0.25) === ones);
});

Deno.test("looking up a row that does not exist throws", () => {
  const table = new Parameters(new Random(1)).table("words", 3, 2);
  assertThrows(() => pickRows(new Tape(), table, [3]), RangeError, "no row 3");
});

Deno.test("Adam follows the published update, and leaves unused rows of a table alone", () => {
  const parameters = new Parameters(new Random(1));
  const table = parameters.table("words", 2, 1);
  const adam = new Adam(parameters.all);
  const unused = table.value.data[0];
  let [expected, mean, square] = [table.value.data[1], 0, 0];
  [0.5, -2, 0.1].forEach((gradient, i) => {
    table.gradient.data[1] = gradient;
    table.touch(1);
    adam.step(0.01);
    mean = 0.9 * mean + 0.1 * gradient;
    square = 0.99 * square + 0.01 * gradient ** 2;
    expected -= 0.01 * (mean / (1 - 0.9 ** (i + 1))) / Math.sqrt(square / (1 - 0.99 ** (i + 1)));
    assertAlmostEquals(table.value.data[1], expected, 1e-6);
  });
  assertEquals([table.value.data[0], table.gradient.data[1]], [unused, 0]);
});

Deno.test("a layer gives some of its outputs as it gives all, and their gradients match finite differences", () => {
  const parameters = new Parameters(new Random(1));
  const [input, layer] = [parameters.dense("input", 5, 3), new Linear(parameters, "layer", 3, 7)];
  layer.bias.value.data.forEach((_, at, all) => all[at] = at / 5);
  const [tape, outputs] = [new Tape(), [6, 0, 3]];
  const [all, some] = [layer.forward(tape, input).value, layer.forwardTo(tape, input, outputs).value];
  some.data.forEach((value, at) =>
    assertAlmostEquals(value, all.row(Math.floor(at / 3))[outputs[at % 3]], 1e-5)
  );
  checkLayer(parameters, (tape) => layer.forwardTo(tape, input, outputs));
});

Deno.test("batches by length hold every example once, and take fewer time steps", () => {
  const random = new Random(1);
  const lengths = Array.from({ length: 205 }, () => 1 + random.below(1 + random.below(60)));
  const batches = batchesByLength([...lengths.keys()], 12, (at) => lengths[at]);
  assertEquals(batches.flat().sort((a, b) => a - b), [...lengths.keys()]);
  const steps = (all: number[][]) =>
    all.reduce((sum, batch) => sum + Math.max(...batch.map((at) => lengths[at])), 0);
  assert(steps(batches) < 0.8 * steps([...batchesOf(lengths.keys(), 12)]));
});
