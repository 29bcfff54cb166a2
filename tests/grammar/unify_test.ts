import { assert, assertEquals } from "@std/assert";
import * as fc from "npm:fast-check@5.0.1";
import { freeze, thaw } from "../../grammar/features/cell.ts";
import { structureFromJson, structureToJson } from "../../grammar/features/json.ts";
import { structureOf } from "../../grammar/features/structure.ts";
import { featureName, type Graph } from "../../grammar/features/term.ts";
import { clashesAtOnce, unify } from "../../grammar/features/unify.ts";
import { formatStructure, readStructure } from "../../grammar/mod.ts";
import { readCategory } from "../../grammar/notation/rules.ts";
import { Scanner } from "../../grammar/notation/scanner.ts";

const graph = (text: string) => readCategory(new Scanner(text)).graph;

function unified(a: Graph | undefined, b: Graph | undefined) {
  if (!a || !b) return undefined;
  const [cell] = thaw(a);
  return unify(cell, thaw(b)[0]) ? undefined : freeze([cell]);
}

const same = (a?: Graph, b?: Graph) => a && b ? a.equals(b) : a === b;
const show = (a: string, b: string) => formatStructure(structureOf(unified(graph(a), graph(b))!));

const { structure } = fc.letrec<{ structure: string; value: string }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("?x", "?y", "?z", "?x", "a", "a|b", "b|c|a"),
    tie("structure"),
  ),
  structure: fc.uniqueArray(fc.tuple(fc.constantFrom("F", "G", "H"), tie("value")), {
    selector: ([name]) => name,
  })
    .map((features) => `[${features.map((feature) => feature.join("=")).join(", ")}]`),
}));
const SEEDED = { seed: 1, numRuns: 500 };

Deno.test("unification is commutative, associative and idempotent", async () => {
  let successes = 0;
  await fc.assert(
    fc.property(structure, structure, structure, (x, y, z) => {
      const [a, b, c] = [x, y, z].map(graph);
      assert(same(unified(a, b), unified(b, a)));
      assert(same(unified(unified(a, b), c), unified(a, unified(b, c))));
      assert(same(unified(a, a), a));
      if (unified(a, b)) successes++;
    }),
    SEEDED,
  );
  assert(successes > 100 && successes < 490, `${successes} pairs unified`);
});

Deno.test("the quick check refuses only what unification refuses", async () => {
  await fc.assert(
    fc.property(structure, structure, (x, y) => {
      const [a, b] = [x, y].map(graph);
      return !(clashesAtOnce(a.root(), a, b.root(), b) && unified(a, b));
    }),
    SEEDED,
  );
});

Deno.test("structures, cyclic ones too, read back from their text and from their JSON", async () => {
  await fc.assert(
    fc.property(structure, structure, (a, b) => {
      const value = structureOf(unified(graph(a), graph(b)) ?? graph(a));
      const text = formatStructure(value);
      assertEquals(formatStructure(readStructure(text)), text);
      assertEquals(
        formatStructure(structureFromJson(JSON.parse(JSON.stringify(structureToJson(value))), {})),
        text,
      );
    }),
    SEEDED,
  );
});

Deno.test("structures are equal up to the names of variables, but not up to sharing", () => {
  assert(graph("[A=?x, B=?x]").equals(graph("[B=?y, A=?y]")));
  assert(!graph("[A=?x, B=?x]").equals(graph("[A=?x, B=?y]")));
  assert(graph("[A=(1)[C=1], B->(1)]").equals(graph("[B=?v&[C=1], A=?v]")));
  assert(!graph("[A=(1)[C=1], B->(1)]").equals(graph("[A=[C=1], B=[C=1]]")));
});

Deno.test("what is learned of a shared value holds at each of its places", () => {
  assertEquals(show("[A=(1)[], B->(1)]", "[A=[X=1], B=[Y=2]]"), "[A=(1)[X=1, Y=2], B->(1)]");
  assertEquals(show("[A=?x&a|b|c, B=?x]", "[A=a|b, B=b|c]"), "[A=b, B=b]");
});

Deno.test("cyclic structures unify, and the result is finite", () => {
  assertEquals(show("(1)[A->(1)]", "[A=[A=[B=1]]]"), "(1)[A->(1), B=1]");
});

Deno.test("open sets pool their members", () => {
  assertEquals(show("[S={a, ...}]", "[S={b, a, ...}]"), "[S={a, b, a}]");
});

Deno.test("a failure gives the path and the two values", () => {
  const { path, left, right } = unify(thaw(graph("[A=[B=x], C=1]"))[0], thaw(graph("[A=[B=y], C=1]"))[0])!;
  assertEquals([path.map(featureName), left?.term.label, right?.term.label], [["A", "B"], "x", "y"]);
});
