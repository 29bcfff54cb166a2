import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { parseBrackets } from "../../languages/formats/brackets.ts";
import { sameStructure } from "../../languages/fstructure.ts";
import { commonestErrors, scoreStructures } from "../../transfer/scoring.ts";

const REFERENCE = parseBrackets("[root see (tense past) [subj Ann] [obj dog (num sg) [det the]] [punct .]]");
const OUTPUT = parseBrackets("[root See (tense pres) [obj dog (num sg)] [obj Ann]]");

Deno.test("equality covers heads, roles and features, but not order or the feature that records it", () => {
  const same = (other: string) =>
    sameStructure(parseBrackets("[s a (f 1) (g 2) [r b] [r c]]"), parseBrackets(other));
  assert(same("[s a (order marked) (g 2) (f 1) [r c] [r b]]"));
  for (
    const other of [
      "[s A (f 1) (g 2) [r b] [r c]]",
      "[s a (f 1) [r b] [r c]]",
      "[s a (f 1) (g 2) [q b] [r c]]",
      "[s a (f 1) (g 2) [r b [r c]]]",
    ]
  ) {
    assert(!same(other), other);
  }
});

Deno.test("F1 pools the pieces of all sentences, without punctuation or letter case", () => {
  const scores = scoreStructures([{ reference: REFERENCE, output: OUTPUT }, {
    reference: REFERENCE,
    output: REFERENCE,
  }]);
  assertEquals([scores.sentences, scores.exact], [2, 50]);
  assertAlmostEquals(scores.triples, 200 * (2 + 4) / (7 + 8), 1e-9);
  assertAlmostEquals(scores.lemmas, 200 * (3 + 4) / (7 + 8), 1e-9);
  assertAlmostEquals(scores.features, 200 * (1 + 2) / (4 + 4), 1e-9);
});

Deno.test("a row that did not parse counts as wrong", () => {
  assertEquals(
    scoreStructures([{}, { reference: REFERENCE }, { reference: OUTPUT, output: OUTPUT }, {}]).exact,
    25,
  );
});

Deno.test("the commonest errors come first", () => {
  const outcomes = [OUTPUT, parseBrackets("[root see (tense past) [subj Ann] [obj dog (num sg)]]")]
    .map((output) => ({ reference: REFERENCE, output }));
  const errors = commonestErrors(outcomes, 10).map(({ count, kind, piece }) => `${count} ${kind} ${piece}`);
  assertEquals(errors, [
    "2 missing dog -det-> the",
    "1 missing see -subj-> ann",
    "1 spurious see -obj-> ann",
    "1 missing see tense=past",
    "1 spurious see tense=pres",
  ]);
});
