import { assertEquals, assertStringIncludes } from "@std/assert";
import { gapSummary, gapTable } from "../../tasks/replicate/ablation_findings.ts";
import { formatSpread } from "../../tasks/replicate/claims.ts";
import type { TransferAblation } from "../../tasks/replicate/transfer_ablation.ts";
import { explainGap } from "../../tasks/replicate/transfer_gap.ts";

/** A run in which leaving untaught words out gains 2 points, and not scoring gender and case gains `lenient`. */
function run(exact: number, lenient: number) {
  const accuracy = (exact: number) => ({
    exact,
    withoutGenderAndCase: exact + lenient,
    withoutFeatures: 100,
  });
  return { test: { all: accuracy(exact), taught: accuracy(exact + 2), byRarity: [] } };
}

/** The other code gains 10 points, of which 4 are also gained by not scoring gender and case. */
function ablationFrom(exact: number) {
  const variants = { default: [run(exact - 1, 12), run(exact + 1, 12)], localCode: [run(exact + 10, 8)] };
  return { gap: explainGap(variants) } as TransferAblation;
}

Deno.test("the gap is divided among its causes, which halve what they share, and the rest is unexplained", () => {
  const ablation = ablationFrom(21.7);
  assertEquals(gapTable(ablation), [
    [
      "From our 21.7% to the published 61.7%",
      "points gained alone",
      "share, in points",
      "share of the gap, %",
    ],
    ["Words that training lacks", "2.0", "2.0", "5"],
    ["The row-and-column code", "10.0", "8.0", "20"],
    ["Gender and case", "12.0", "10.0", "25"],
    ["Unexplained", "-", "20.0", "50"],
    ["The gap", "-", "40.0", "100"],
  ]);
  assertStringIncludes(gapSummary(ablation), "41.7% of the test pairs are right, so 20.0 of the gap's 40.0");
});

Deno.test("the summary says so when the causes close the gap, or there is none", () => {
  assertStringIncludes(
    gapSummary(ablationFrom(50)),
    "70.0% of the test pairs are right, so together they are enough",
  );
  assertStringIncludes(gapSummary(ablationFrom(70)), "no gap");
  assertEquals(gapTable(ablationFrom(70))[1][3], "-");
});

Deno.test("a range that starts below zero has no second dash, and zero has no sign", () => {
  assertEquals(formatSpread([-0.03, -0.02, -0.001], 2), "-0.02 (-0.03 to 0.00)");
  assertEquals(formatSpread([-0.001, 0.01, 0.02], 2), "0.01 (0.00-0.02)");
});
