import { assertEquals, assertThrows } from "@std/assert";
import { InputError } from "../../grammar/text/input_error.ts";
import { contiguousFolds } from "../../transfer/folds.ts";

const pairs = ["1", "2/alt1", "2/alt2", "3", "4"].map((id) => ({ id }));

Deno.test("folds are contiguous, and keep a sentence's variants together", () => {
  assertEquals(contiguousFolds(pairs, 2).map((fold) => fold.map(({ id }) => id)), [
    ["1", "2/alt1", "2/alt2"],
    ["3", "4"],
  ]);
  assertThrows(() => contiguousFolds(pairs, 5), InputError, "5 folds need");
});
