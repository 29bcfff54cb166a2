import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import * as fc from "npm:fast-check@5.0.1";
import { Matrix } from "../../blas/matrix.ts";
import { feature, primary } from "../../nets/choice/feature.ts";
import { FeatureSet } from "../../nets/choice/feature_set.ts";
import { ChoiceNetwork } from "../../nets/choice/network.ts";
import { ALWAYS, encode, type Question, QuestionList } from "../../nets/choice/question.ts";
import { ChoiceTrainer } from "../../nets/choice/trainer.ts";
import { wire } from "../../nets/choice/wire.ts";
import { Matches, Wiring } from "../../nets/choice/wiring.ts";
import { Random } from "../../nets/random.ts";
import { Tape } from "../../nets/tape.ts";
import { assertGradients } from "../support/gradients.ts";

/** A noun has its own gender, and its verb governs its case. */
function ask(noun: number, verb: number): [Question, string[]] {
  const group = (name: string) =>
    ["0", "1", "2"].map((answer) => ({ answer, outputs: [feature`${name}\t${answer}`] }));
  const inputs = () => [primary`noun\t${noun}`, primary`verb\t${verb}`];
  return [{ inputs, groups: [group("gender"), group("case")] }, [`${noun % 3}`, `${verb % 3}`]];
}

function build(examples: [Question, string[]][]) {
  const inputs = new FeatureSet({ names: [ALWAYS], embedded: [0] });
  const outputs = new FeatureSet({ names: [], embedded: [] });
  const questions = new QuestionList();
  for (const [question, answers] of examples) {
    questions.add(encode(question, inputs.add, outputs.add, answers));
  }
  const wiring = wire(questions, inputs, outputs);
  const network = new ChoiceNetwork({ name: "test", inputs, outputs, wiring, hidden: 6 }, new Random(1));
  return { network, questions };
}

function sample(count: number, nouns: number, verbs: number) {
  const random = new Random(2);
  return Array.from({ length: count }, () => ask(random.below(nouns), random.below(verbs)));
}

Deno.test("a choice network's gradients agree with finite differences", () => {
  const { network, questions } = build(sample(240, 3, 3));
  const batch = [0, 1, 2].map((index) => questions.at(index));
  // Positive inputs keep the differences away from the rectifier's corner.
  network.inputWeights.value.data.forEach((value, i, data) => data[i] = 0.1 + Math.abs(value));
  const tape = new Tape();
  assertGradients(network.parameters.all, (backward) => {
    const { loss } = network.leaveOneOutLoss(tape.startLearning(), batch);
    if (backward) tape.backward();
    return loss;
  });
});

Deno.test("a question put as known trains only the rare weights of primary input features, by their true gradient", () => {
  const { network, questions } = build(sample(6, 3, 3));
  const tape = new Tape();
  const { weights, gates } = network.direct;
  const loss = () => network.exceptionLoss(tape.startLearning(), [questions.at(0)]).loss;
  const before = loss();
  tape.backward();
  assert(
    weights.touchedCount > 0 &&
      gates.touchedCount + network.inputWeights.touchedCount === 0,
  );
  for (const row of weights.touchedRows.subarray(0, weights.touchedCount)) {
    assert(row >= network.shape.wiring.starts[1], "a bias learned an exception");
    weights.value.data[row] = 0.01;
    assertAlmostEquals((loss() - before) / 0.01, weights.gradient.data[row], 0.01);
    weights.value.data[row] = 0;
  }
});

Deno.test("a noun seen once keeps its gender, and not its case", () => {
  const { network, questions } = build([...sample(300, 90, 30), ask(100, 0)]);
  const trainer = new ChoiceTrainer(network, questions, 0);
  for (let epoch = 0; epoch < 8; epoch++) {
    trainer.train({
      rates: [0.03, 0.03],
      random: new Random(1, epoch),
      first: 0,
      objective: "leave-one-out",
    });
  }
  const [gender, governed] = network.answer(ask(100, 2)[0]);
  assert(gender[1] > 0.8, `gender ${gender}`);
  assert(governed[2] > 0.8, `case ${governed}`);
});

Deno.test("a network answers with the probabilities that its loss is made of", () => {
  const examples = sample(240, 3, 3);
  const { network, questions } = build(examples);
  const tape = new Tape();
  const random = new Random(3);
  // Without direct connections it makes no difference whether a question is put as new or as known.
  network.direct.gates.value.data.fill(0);
  for (const { value } of [network.inputWeights, network.outputWeights]) {
    value.data.forEach((_, i, data) => data[i] = 2 * random.uniform() - 1);
  }
  examples.slice(0, 20).forEach(([question, answers], index) => {
    const [gender, governed] = network.answer(question);
    const { loss } = network.leaveOneOutLoss(tape.startLearning(), [questions.at(index)]);
    assertAlmostEquals(Math.exp(-loss), gender[+answers[0]] * governed[+answers[1]], 1e-5);
  });
});

Deno.test("the wiring finds exactly the connections that a plain search finds", () => {
  const all = Array.from({ length: 100 }, (_, output) => output);
  fc.assert(
    fc.property(fc.array(fc.subarray(all), { maxLength: 5 }), fc.shuffledSubarray(all), (more, offered) => {
      const rows = [all, ...more];
      const starts = Int32Array.from([0, ...rows.map((_, input) => rows.slice(0, input + 1).flat().length)]);
      const wiring = new Wiring(starts, Int32Array.from(rows.flat()), new Matrix(starts.at(-1)!, 2));
      const matches = new Matches();
      wiring.match({ inputs: Int32Array.from(rows.keys()), outputs: Int32Array.from(offered) }, matches);
      const found = Array.from(
        { length: matches.length / 3 },
        (_, i) => `${matches.data.slice(3 * i, 3 * i + 3)}`,
      );
      const expected = rows.flatMap((row, input) =>
        row.flatMap((output, i) =>
          offered.includes(output) ? [`${starts[input] + i},${offered.indexOf(output)},${input}`] : []
        )
      );
      assertEquals(found.sort(), expected.sort());
    }),
    { seed: 1, numRuns: 60 },
  );
});
