import { assertEquals, assertRejects, assertThrows } from "@std/assert";
import { crossValidate, dense, InputError, KINDS, parseRoleCorpus } from "../../mod.ts";
import { contiguousFolds } from "../../models/folds.ts";

const pairs = ["1", "2/alt1", "2/alt2", "3", "4"].map((id) => ({ id, source: "a", target: "b" }));
const here = { workers: 1 };

Deno.test("folds are contiguous, keep a sentence's variants together, and leave out what cannot be scored", () => {
  assertEquals(KINDS.plain.folds!([...pairs, { source: "a", target: " " }], 2, {}), [[0, 1, 2], [3, 4]]);
  assertThrows(() => KINDS.plain.folds!(pairs, 5, {}), InputError, "5 folds need");
});

Deno.test("a number of folds that cannot divide a corpus is refused by name", () => {
  for (const count of [1, 0, -2, 2.5, NaN]) {
    assertThrows(
      () => contiguousFolds(pairs, count),
      RangeError,
      `a whole number of 2 or more, not ${count}`,
    );
  }
});

Deno.test("cross-validation predicts no sentence by a model that saw it, or a copy of it", async () => {
  const sentences = parseRoleCorpus(`text,intent\n${"aaa,a\nbbb,b\nccc,c\nddd x,d\nddd y,d\n".repeat(3)}`);
  const { scores } = await crossValidate(KINDS.roles, sentences, 2, { hidden: 2, epochs: 1 }, here);
  assertEquals([..."abcd"].map((intent) => scores.intents.get(intent)!.recall), [0, 0, 0, 100]);
  await assertRejects(
    () => crossValidate(KINDS.roles, sentences, 6, {}, here),
    InputError,
    "sentences than 5",
  );
});

Deno.test("a network of one's own is cross-validated too: a rule carries over, and an exception does not", async () => {
  const patterns = [-4, 3, -2, 1, -1, 2, -3, 4].map((x) => ({ input: [x], target: [+(x > 0 && x !== 4)] }));
  const settings = { design: { inputs: 1, layers: [dense(1)] }, rate: 0.01 };
  const { answers, folds } = await crossValidate(KINDS.network, patterns, 4, settings, here);
  assertEquals([folds.length, answers[0][0].accuracy, answers[7][0].accuracy], [4, 100, 0]);
});
