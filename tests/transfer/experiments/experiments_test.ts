import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { Random } from "../../../nets/random.ts";
import { testGeneralization } from "../../../transfer/experiments/generalization.ts";
import {
  adjustedRandIndex,
  clusterWords,
  nounsByGender,
  verbsByTransitivity,
} from "../../../transfer/experiments/learnability.ts";
import { holdWordsOut } from "../../../transfer/experiments/scalability.ts";
import { headsOf } from "../../../transfer/experiments/translations.ts";
import type { Mapper } from "../../../transfer/mapper.ts";
import { NOUNS, pairOf, toyPairs } from "../../languages/structures.ts";

Deno.test("each wrong row is counted under its first cause, and one that does not parse as wrong", () => {
  const copying = { map: (source) => source } as Mapper;
  const pairs = [
    pairOf("[s a [r b]]", "[s a [r b]]"),
    pairOf("[s a [r b]]", "[s a [r untaught]]"),
    pairOf("[s a [r Name]]", "[s b [r Name]]"),
    pairOf("[s a [r b]]", "[s a (f 1) [q b]]"),
    pairOf("[s a [r b]]", "[s a (f 1) [r b]]"),
    pairOf("[s a]", "[s a [r b]]"),
    pairOf("[s a [r b]]", "[s a]"),
    pairOf("[s b]", "[s b]"),
  ];
  assertEquals(testGeneralization(copying, [pairs[0]], { pairs, unparsed: [{}, {}] }), {
    exact: 20,
    exactOfParsed: 25,
    errors: { "no parse": 2, "word not learnable": 1, head: 1, structure: 3, features: 1 },
  });
});

Deno.test("the adjusted Rand index is 1 for equal partitions, and has the values worked out by hand", () => {
  assertEquals(adjustedRandIndex([0, 0, 1, 1], ["b", "b", "a", "a"]), 1);
  assertAlmostEquals(adjustedRandIndex([0, 0, 1, 1], [0, 0, 1, 2]), 4 / 7, 1e-12);
  assertAlmostEquals(adjustedRandIndex([0, 0, 1, 1], [0, 1, 0, 1]), -0.5, 1e-12);
});

Deno.test("nouns take the gender of their aligned translation, and clusters are scored against it", () => {
  const nouns = nounsByGender(toyPairs());
  assertEquals(nouns.map(({ word, translation, label }) => [word, translation, label]), NOUNS);
  const scored = (places: number[]) => {
    const wordVector = (word: string) => Float32Array.of(places[NOUNS.findIndex(([noun]) => noun === word)]);
    const { purity, agreement } = clusterWords({ wordVector } as unknown as Mapper, "DP", nouns);
    return [purity, agreement];
  };
  assertEquals(scored([0, 1, 10, 11, 20, 21]), [100, 1]);
  assertEquals(scored([0, 10, 20, 1, 11, 21]), [50, -0.25]);
});

Deno.test("a verb is transitive if its translation has an accusative object or a reflexive pronoun", () => {
  const verbs = [
    ["see", "sehen [obj:NP es (case acc)]", "transitive"],
    ["register", "anmelden (reflexive yes) [obj:NP es (case dat) (pform zu)]", "transitive"],
    ["help", "helfen [obj:NP es (case dat)]", "intransitive"],
    ["await", "warten [obj:NP es (case acc) (pform auf)]", "intransitive"],
    ["attend", "teilnehmen [obl:PP an [obj:NP es (case acc)]]", "intransitive"],
  ];
  const pairs = verbs.map(([verb, german]) => pairOf(`[s:VP ${verb} [obj:NP it]]`, `[s:VP ${german}]`));
  assertEquals(
    verbsByTransitivity(pairs).map(({ word, label }) => [word, label]),
    verbs.map(([verb, , label]) => [verb, label]),
  );
});

Deno.test("a verb whose place is taken by the one that it governs is not said to mean that", () => {
  const verbs = verbsByTransitivity([
    pairOf("[s:VP want [xcomp:VP cancel]]", "[s:VP stornieren [modal:MP wollen]]"),
    pairOf("[s:VP try [xcomp:VP pay]]", "[s:VP versuchen [xcomp:VP zahlen]]"),
  ]);
  assertEquals(verbs.filter(({ isBorrowed }) => isBorrowed).map(({ word }) => word), ["want"]);
});

Deno.test("holding words out divides the pairs so that the lexicon grows by the share asked for", () => {
  const pairs = Array.from({ length: 100 }, (_, i) => pairOf(`[s common [r rare${i >> 1}]]`, "[s x]"));
  const { known, added } = holdWordsOut(pairs, 30, new Random(1));
  assertEquals([headsOf(known, "source").size, known.length, added.length], [39, 76, 24]);
  assert(added.every(({ source }) => !headsOf(known, "source").has(source.children[0].head)));
});
