import { assertEquals } from "@std/assert";
import { relink } from "../../../transfer/alignment/relink.ts";

/** A pair whose target words all hang from the first. */
function pair(sources: string, targets: string, anchors: number[]) {
  return {
    sources: sources.split(" "),
    targets: targets.split(" "),
    anchors,
    parents: anchors.map((_, i) => i > 0 ? 0 : -1),
    sourceParents: sources.split(" ").map((_, i) => i > 0 ? 0 : -1),
  };
}

Deno.test("crossed links are swapped, and a spare word goes to the unlinked word that it always occurs with", () => {
  const pairs = [
    pair("want cancel", "stornieren wollen", [0, 1]),
    pair("cancel", "stornieren", [0]),
    pair("like come", "kommen gerne", [1, 1]),
    pair("like pay", "zahlen gerne", [1, 1]),
    pair("come", "kommen", [0]),
    pair("pay", "zahlen", [0]),
  ];
  relink(pairs);
  assertEquals(pairs.map(({ anchors }) => anchors), [[1, 0], [0], [1, 0], [1, 0], [0], [0]]);
});

Deno.test("of two articles that one gave, the one that hangs elsewhere comes with its own noun", () => {
  const genitive = {
    sources: ["name", "author", "the"],
    sourceParents: [-1, 0, 1],
    targets: ["Name", "der", "Autor", "der"],
    parents: [-1, 0, 0, 2],
    anchors: [0, 2, 1, 2],
  };
  relink([genitive]);
  assertEquals(genitive.anchors, [0, 0, 1, 2]);
});
