import { assert, assertEquals } from "@std/assert";
import * as fc from "npm:fast-check@5.0.1";
import { alignPairs } from "../../../transfer/alignment/align.ts";
import { learnSpelling, respell } from "../../../transfer/alignment/spelling.ts";
import { nodesOf, type StructurePair } from "../../../languages/fstructure.ts";
import { pairOf, structures, toyPairs } from "../../languages/structures.ts";

/** The links of the last pair, as `target<source`. */
function linksOfLast(pairs: StructurePair[]) {
  const { source, target } = pairs.at(-1)!;
  const { anchors } = alignPairs(pairs).at(-1)!;
  return nodesOf(target).map(({ head }, node) => `${head}<${nodesOf(source)[anchors[node]].head}`).join(" ");
}

Deno.test("words seen once are aligned by their places, in whatever order the children come", () => {
  const pair = pairOf(
    "[sentence:VP chase [subj:NP cat] [obj:NP dog [det:DP the]]]",
    "[sentence:VP jagen [obj:NP Hund [det:DP der]] [subj:NP Mieze]]",
  );
  assertEquals(linksOfLast([...toyPairs(), pair]), "jagen<chase Hund<dog der<the Mieze<cat");
});

Deno.test("known words are aligned although they swap roles", () => {
  const pair = pairOf(
    "[sentence:VP like [subj:NP I] [obj:NP lamp [det:DP the]]]",
    "[sentence:VP gefallen [subj:NP Lampe [det:DP der]] [obj:NP ich]]",
  );
  assertEquals(linksOfLast([...toyPairs(), pair]), "gefallen<like Lampe<lamp der<the ich<I");
});

Deno.test("a head without a counterpart goes with the word that calls for it, though that is below it", () => {
  const verbs = [["fly", "uç"], ["leave", "ayrıl"], ["arrive", "var"], ["return", "dön"]];
  const days = [["Monday", "pazartesi"], ["Tuesday", "salı"], ["Friday", "cuma"], ["Sunday", "pazar"]];
  const pairs = verbs.flatMap(([verb, fiil]) => [
    ...Array.from(
      { length: 60 },
      () => pairOf(`[root:V ${verb} [subj:P we]]`, `[root:V ${fiil} [subj:P biz]]`),
    ),
    ...days.flatMap(([day, gün]) => [
      pairOf(`[root:N ${day}]`, `[root:N ${gün}]`),
      pairOf(`[root:V ${verb} [obl:N ${day}]]`, `[root:V ${fiil} [obl:X gün [obl:N ${gün}]]]`),
    ]),
  ]);
  assertEquals(alignPairs(pairs).at(-1)!.counterparts, [0, -1, 1]);
  assertEquals(linksOfLast(pairs), "dön<return gün<Sunday pazar<Sunday");
});

Deno.test("every target node of any pair gets an anchor in the source", () => {
  const tree = structures(fc.constantFrom("a", "b", "", "__proto__"));
  fc.assert(
    fc.property(fc.array(fc.record({ source: tree, target: tree }), { maxLength: 3 }), (pairs) => {
      alignPairs(pairs).forEach(({ anchors, strengths }, i) => {
        assertEquals(anchors.length, nodesOf(pairs[i].target).length);
        assert(anchors.every((anchor) => nodesOf(pairs[i].source)[anchor]));
        assert(strengths.every((strength) => strength >= 0 && strength < 1.001));
      });
    }),
    { seed: 1, numRuns: 15 },
  );
});

Deno.test("spelling is learned across scripts, from a list in which some pairs are unrelated", () => {
  const list =
    "kalam калам, mata мата, tala тала, kol кол, lom лом, molo моло, tok ток, kota кота, atom атом, " +
    "lak лак, mak мак, loto лото, talk тальк, kam дверь, tomo синий, alto рыба";
  const rules = learnSpelling(list.split(", ").map((pair) => pair.split(" ") as [string, string]));
  assertEquals(respell(rules, "Matok"), "маток");
});
