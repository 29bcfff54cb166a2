import { assertEquals, assertThrows } from "@std/assert";
import { InputError } from "../../text/input_error.ts";
import { contiguousFolds } from "../../models/folds.ts";

const pairs = ["1", "2/alt1", "2/alt2", "3", "4"].map((id) => ({ id }));

Deno.test("folds are contiguous, and keep a sentence's variants together", () => {
  assertEquals(contiguousFolds(pairs, 2).map((fold) => fold.map(({ id }) => id)), [
    ["1", "2/alt1", "2/alt2"],
    ["3", "4"],
  ]);
  assertThrows(() => contiguousFolds(pairs, 5), InputError, "5 folds need");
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
