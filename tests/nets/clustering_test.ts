import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { clusterVectors, cutDendrogram } from "../../nets/clustering.ts";

const POINTS = [[0], [10], [1], [30], [12]];

function clusters(vectors: number[][], count: number) {
  return cutDendrogram(clusterVectors(vectors), count).map((cluster) => cluster.sort().join("")).sort();
}

Deno.test("cutting undoes the widest joins first, down to single words", () => {
  assertEquals([1, 2, 3, 4, 9].map((count) => clusters(POINTS, count).join(" ")), [
    "01234",
    "0124 3",
    "02 14 3",
    "02 1 3 4",
    "0 1 2 3 4",
  ]);
});

Deno.test("two vectors join at their distance, one is a leaf, and none is an error", () => {
  assertAlmostEquals(clusterVectors([[0, 0], [3, 4]]).height, 5, 1e-9);
  assertEquals(clusters([[7]], 2), ["0"]);
  assertThrows(() => clusterVectors([]), RangeError);
});
