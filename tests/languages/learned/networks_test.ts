import { assertAlmostEquals, assertEquals } from "@std/assert";
import { Classifier } from "../../../nets/classifier.ts";
import { Parameters } from "../../../nets/parameters.ts";
import { Random } from "../../../nets/random.ts";
import { Tape } from "../../../nets/tape.ts";
import { Vocabulary } from "../../../nets/vocabulary.ts";
import { ParserNetwork } from "../../../languages/learned/analysis/network.ts";
import { editBetween, EditIndex } from "../../../languages/learned/edits.ts";
import { OrderNetwork } from "../../../languages/learned/generation/order_network.ts";
import { assertGradients } from "../../support/gradients.ts";

/** Weights far from 0, so that none starts without a gradient, and few units sit at the bend of a rectifier. */
function spread({ all }: Parameters, width = 0.6) {
  const random = new Random(5);
  for (const { value: { data } } of all) {
    data.forEach((_, at) => data[at] = width * (2 * random.uniform() - 1));
  }
}

/** Every pass drops the same units. */
function check(parameters: Parameters, loss: (tape: Tape) => number) {
  const tape = new Tape();
  assertGradients(parameters.all, (backward) => {
    const sum = loss(tape.startLearning(new Random(3)));
    if (backward) tape.backward();
    return sum;
  }, { step: 1e-3, floor: 1e-2, samples: 6 });
}

Deno.test("the parser's gradients match finite differences", () => {
  const parameters = new Parameters(new Random(1));
  const sizes = { inputs: 6, units: 8, upos: 2, relations: 3, tags: [[0, 1], [2, 1], [3, 4]] };
  const network = new ParserNetwork(parameters, "parser", sizes);
  spread(parameters);
  const sentences = [[2, 2, 2, 0, 1, 3, 0, 2], [0], [1, 1]].map((parents) =>
    parents.map((parent, at) => (
      { spelling: [at % 4, 4], usage: [5], upos: at % 2, tag: at % 3, parent, relation: (at + 1) % 3 }
    ))
  );
  check(parameters, (tape) => network.loss(tape, sentences));
});

Deno.test("a classifier's gradients match finite differences", () => {
  const parameters = new Parameters(new Random(1));
  const classifier = new Classifier(parameters, "classifier", new Vocabulary(["a", "b", "c"]), 6, 4);
  spread(parameters);
  const examples = [{ rows: [0, 2], options: [0, 1, 3], answer: 3 }, {
    rows: [1, 2],
    options: [1, 2],
    answer: 1,
  }];
  check(parameters, (tape) => classifier.loss(tape, examples));
});

Deno.test("the probabilities of all orders add up to 1, and the loss is that of the given one", () => {
  const parameters = new Parameters(new Random(1));
  const network = new OrderNetwork(parameters, "order", 6);
  spread(parameters, 0.3);
  const items = [[0], [1, 5], [2], [3, 5], [4]];
  const orders = network.orders(items, 100);
  assertEquals(orders.length, 24);
  assertAlmostEquals(orders.reduce((sum, { score }) => sum + Math.exp(score), 0), 1, 1e-4);
  const given = orders.find((order) => order.items.join() === "1,2,3,4")!;
  assertAlmostEquals(network.loss(new Tape().startPredicting(), [items]), -given.score, 1e-4);
});

Deno.test("the edit between any two spellings turns the one into the other", () => {
  const random = new Random(2);
  const letters = (most: number) =>
    Array.from({ length: random.below(most) }, () => [..."abé𝒳"][random.below(4)]).join("");
  for (let round = 0; round < 300; round++) {
    const stem = `k${letters(4)}`;
    const [from, to] = [0, 1].map(() => letters(3) + stem + letters(4));
    const results: string[] = [];
    new EditIndex([[0, editBetween(from, to)]]).forEach(from, (_, result) => results.push(result));
    assertEquals(results, [to], from);
  }
});
