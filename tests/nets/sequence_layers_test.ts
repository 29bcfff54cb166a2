import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { Crf } from "../../nets/layers/crf.ts";
import { NOWHERE, Pointer } from "../../nets/layers/pointer.ts";
import { Parameters, uniform } from "../../nets/parameters.ts";
import { Random } from "../../nets/random.ts";
import { Tape } from "../../nets/tape.ts";
import { assertGradients } from "../support/gradients.ts";

const TAGS = 3;
/** Tag 2 may only follow tag 1, and tag 1 may not end a sequence. */
const allows = (from: number, to: number) => (to !== 2 || from === 1) && (to !== 0 || from !== 1);

function randomCrf(seed: number, rows: number) {
  const random = new Random(seed);
  const parameters = new Parameters(random);
  const scores = parameters.dense("scores", rows, TAGS, uniform(2));
  const crf = new Crf(parameters, "crf", TAGS, allows);
  const transitions = parameters.all[1].value.data;
  transitions.forEach((_, i) => transitions[i] = 2 * random.uniform() - 1);
  return { parameters, scores, crf, transitions };
}

Deno.test("a CRF's total, marginals, best path and loss match a list of all paths", () => {
  const rows = 5;
  for (let seed = 1; seed <= 40; seed++) {
    const { scores, crf, transitions } = randomCrf(seed, rows);
    // Scores so far apart that tags are dropped.
    if (seed > 20) scores.value.data.forEach((score, at, all) => all[at] = 7 * Math.tanh(score));
    const paths = Array.from({ length: TAGS ** rows }, (_, code) => {
      const tags = [...code.toString(TAGS).padStart(rows, "0")].map(Number);
      const steps = [...tags, 0].map((to, i) => {
        const from = tags[i - 1] ?? 0;
        return allows(from, to) ? transitions[from * TAGS + to] : -Infinity;
      });
      const terms = [...steps, ...tags.map((tag, row) => scores.value.row(row)[tag])];
      return { tags, weight: Math.exp(terms.reduce((a, b) => a + b)) };
    }).sort((a, b) => b.weight - a.weight);
    const total = (some: typeof paths) => some.reduce((sum, { weight }) => sum + weight, 0);

    const { logTotal, best } = crf.tagger()(new Tape(), scores.value);
    const { tags, probabilities } = best();
    assertAlmostEquals(logTotal, Math.log(total(paths)), 1e-3);
    assertEquals(tags, paths[0].tags);
    probabilities.data.forEach((probability, at) => {
      const through = paths.filter(({ tags }) => tags[Math.floor(at / TAGS)] === at % TAGS);
      assertAlmostEquals(probability, total(through) / total(paths), 1e-3);
    });
    const loss = crf.loss(new Tape(), scores, [rows], paths[3].tags);
    assertAlmostEquals(loss, -Math.log(paths[3].weight / total(paths)), 1e-3);
  }
});

Deno.test("a CRF gives a valid path through a long sequence whose scores all favour a forbidden one", () => {
  const { scores, crf } = randomCrf(1, 1000);
  for (let row = 0; row < 1000; row++) scores.value.row(row)[2] = 500;
  const { logTotal, best } = crf.tagger()(new Tape(), scores.value);
  const { tags } = best();
  assert(Number.isFinite(logTotal));
  assert([...tags, 0].every((tag, i) => allows(tags[i - 1] ?? 0, tag)));
  assertEquals(tags.filter((tag) => tag === 2).length, 500);
});

Deno.test("a CRF's gradients match finite differences", () => {
  const { parameters, scores, crf } = randomCrf(2, 8);
  const tape = new Tape();
  assertGradients(
    parameters.all,
    (backward) =>
      crf.loss(backward ? tape.startLearning() : tape.startPredicting(), scores, [3, 1, 4], [
        1,
        2,
        0,
        0,
        0,
        1,
        1,
        2,
      ]),
  );
});

Deno.test("a pointer's loss is that of its probabilities, and its gradients match finite differences", () => {
  const parameters = new Parameters(new Random(3));
  const items = parameters.dense("items", 5, 4, uniform(1));
  const pointer = new Pointer(parameters, "pointer", 4, 3);
  const targets = [3, NOWHERE, 1, 0, 2];
  const tape = new Tape();
  const chances = pointer.probabilities(new Tape(), items);
  const expected = targets.reduce(
    (sum, target, row) => sum - Math.log(chances.row(row)[target < 0 ? row : target]),
    0,
  );
  assertAlmostEquals(pointer.loss(tape.startPredicting(), items, targets), expected, 1e-3);
  assertGradients(parameters.all, (backward) => {
    const loss = pointer.loss(backward ? tape.startLearning() : tape.startPredicting(), items, targets);
    tape.backward();
    return loss;
  }, { floor: 5e-3 });
});
