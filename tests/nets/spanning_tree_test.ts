import { assertAlmostEquals, assertEquals } from "@std/assert";
import { Matrix } from "../../blas/matrix.ts";
import { Random } from "../../nets/random.ts";
import { bestTree } from "../../nets/spanning_tree.ts";

function isTree(parents: number[]) {
  const reachesRoot = (node: number, steps = 0): boolean =>
    node < 0 || (steps < parents.length && reachesRoot(parents[node], steps + 1));
  return parents.filter((parent) => parent < 0).length === 1 && parents.every((_, node) => reachesRoot(node));
}

const total = (scores: Matrix, parents: number[]) =>
  parents.reduce((sum, parent, node) => sum + scores.row(node)[parent < 0 ? node : parent], 0);

Deno.test("the best tree scores as high as the best of all trees with one root", () => {
  const random = new Random(1);
  for (let trial = 0; trial < 200; trial++) {
    const size = 1 + trial % 5;
    const scores = new Matrix(size, size, new Float32Array(size * size).map(() => 10 * random.uniform() - 5));
    let best = -Infinity;
    for (let code = 0; code < size ** size; code++) {
      const parents = Array.from({ length: size }, (_, node) => Math.floor(code / size ** node) % size)
        .map((parent, node) => parent === node ? -1 : parent);
      if (isTree(parents)) best = Math.max(best, total(scores, parents));
    }
    const found = bestTree(scores);
    assertEquals(isTree(found), true);
    assertAlmostEquals(total(scores, found), best, 1e-4);
  }
});

Deno.test("there is a tree even if every arc is ruled out, or no number", () => {
  for (const score of [-Infinity, NaN, 0]) {
    assertEquals(isTree(bestTree(new Matrix(300, 300, new Float32Array(90_000).fill(score)))), true);
  }
  assertEquals(bestTree(new Matrix(0, 0)), []);
});
