import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import * as fc from "npm:fast-check@5.0.1";
import { decodeModel } from "../../../models/migration/migrate.ts";
import { encodeModel } from "../../../nets/codec.ts";
import { ModelError } from "../../../nets/errors.ts";
import type { StoredModel } from "../../../nets/stored_model.ts";
import { respell } from "../../../transfer/alignment/spelling.ts";
import { factoredFamily } from "../../../transfer/factored/family.ts";
import { FOR_GRAMMARS } from "../../../transfer/factored/method.ts";
import { alignReferences, learnTables } from "../../../transfer/factored/references.ts";
import { parseBrackets } from "../../../languages/formats/brackets.ts";
import { type FStructure, nodesOf, structureKey, type StructurePair } from "../../../languages/fstructure.ts";
import type { Mapper, MapperLearner } from "../../../transfer/mapper.ts";
import { NOUNS, pairOf, structures, toyPairs } from "../../languages/structures.ts";

function finish(learner: MapperLearner, epochs = learner.plannedEpochs - learner.history.length) {
  for (let epoch = 0; epoch < epochs; epoch++) learner.trainEpoch();
  return learner;
}

function assertMaps(mapper: Mapper, pairs: StructurePair[]) {
  for (const { source, target } of pairs) {
    assertEquals(structureKey(mapper.map(source)), structureKey(target));
  }
}

/** One word gives two nodes, and a preposition gives none. */
const hurry = (subject: string, Subjekt: string) =>
  pairOf(
    `[sentence:VP hurry (mood decl) [subj:NP ${subject}]]`,
    `[sentence:VP beeilen (mood decl) [subj:NP ${Subjekt} (case nom)] [refl:NP sich]]`,
  );
const lookFor = ([noun, Nomen, gender]: string[]) =>
  pairOf(
    `[sentence:VP look (mood decl) [subj:NP I] [obl:PP for [obj:NP ${noun} [det:DP the]]]]`,
    `[sentence:VP suchen (mood decl) [subj:NP ich (case nom)]
      [obj:NP ${Nomen} (case acc) (gender ${gender}) [det:DP der (gender ${gender})]]]`,
  );
const seeName = (name: string) =>
  pairOf(
    `[sentence:VP see (mood decl) [subj:NP I] [obj:NP ${name}]]`,
    `[sentence:VP sehen (mood decl) [subj:NP ich (case nom)] [obj:NP ${name} (case acc)]]`,
  );

const seenOnce = toyPairs([["bag", "Tasche", "fem"]]);
const corpus = [
  ...toyPairs(),
  seenOnce[0],
  hurry("I", "ich"),
  hurry("I", "ich"),
  ...NOUNS.slice(0, 3).map(lookFor),
  ...["Anna", "Otto", "Lena"].map(seeName),
];
let trained: MapperLearner | undefined;
const learner = () => trained ??= finish(factoredFamily.create(corpus, {}));

Deno.test("the factored mapper learns its training pairs", () => assertMaps(learner().mapper(), corpus));

Deno.test("a noun seen once keeps its gender under other verbs, which govern its case", () => {
  assertMaps(learner().mapper(), seenOnce);
});

Deno.test("one word may give two nodes, and two words one, in sentences never seen", () => {
  assertMaps(learner().mapper(), [hurry("we", "wir"), ...NOUNS.slice(3).map(lookFor)]);
});

Deno.test("a name never seen is copied and reported", () => {
  assertMaps(learner().mapper(), [seeName("Zbyszek")]);
  assertEquals(learner().mapper().unknownWords(seeName("Zbyszek").source), ["Zbyszek"]);
});

Deno.test("a name never seen gets the category of rare words, not that of a common word with two", () => {
  const tagged = (head: string, category: string) =>
    pairOf(`[root:VERB see [obj:PROPN ${head}]]`, `[root:VERB gör [obj:${category} ${head}]]`);
  const pairs = Array.from({ length: 40 }, (_, i) => [
    tagged(`Name${i}`, "PROPN"),
    tagged("Airline", i % 8 === 0 ? "PROPN" : "NOUN"),
  ]).flat();
  const mapper = finish(factoredFamily.create(pairs, {})).mapper();
  const categoryOf = (head: string) => mapper.map(tagged(head, "X").source).children[0].category;
  assertEquals(["Zbyszek", "Airline"].map(categoryOf), ["PROPN", "NOUN"]);
});

Deno.test("a dozen pairs whose nouns are each seen once are all learned", () => {
  const genders = ["masc", "fem", "neut"];
  const pairs = Array.from(
    { length: 12 },
    (_, i) => toyPairs([[`n${i}`, `W${"x".repeat(i)}`, genders[i % 3]]])[i % 5],
  );
  assertMaps(finish(factoredFamily.create(pairs, {})).mapper(), pairs);
});

Deno.test("any structure maps to a tree, and mapping changes neither it nor later results", () => {
  const mapper = learner().mapper();
  const first = mapper.map(corpus[0].source);
  const kept = structuredClone(first);
  fc.assert(
    fc.property(structures(fc.constantFrom("the", "for", "obj", "NP", "hurry", "", "?")), (source) => {
      const copy = structuredClone(source);
      const { target, steps } = mapper.trace(source);
      const built = steps.filter(({ network }) => network === "parent network");
      assertEquals(new Set(nodesOf(target)).size, built.length);
      assertEquals(source, copy);
    }),
    { seed: 1, numRuns: 40 },
  );
  assertEquals([first, mapper.map(corpus[0].source)], [kept, kept]);
});

Deno.test("any pairs train with a finite loss, those with the words constructor and __proto__ too", () => {
  const tree = structures(fc.constantFrom("constructor", "__proto__", "toString", "", "a\tb"), 2);
  fc.assert(
    fc.property(
      fc.array(fc.record({ source: tree, target: tree }), { minLength: 1, maxLength: 3 }),
      (pairs) => {
        const learner = finish(factoredFamily.create(pairs, { hidden: 2 }), 4);
        assert(learner.history.every(Number.isFinite));
        const loaded = factoredFamily.load(decodeModel(encodeModel(learner.store())));
        assertEquals(loaded.map(pairs[0].source), learner.mapper().map(pairs[0].source));
      },
    ),
    { seed: 1, numRuns: 20 },
  );
});

Deno.test("words are numbered in the target language's order", () => {
  const placed = (text: string, order: string[]): FStructure => {
    const structure = parseBrackets(text);
    for (const node of nodesOf(structure)) node.position = order.indexOf(node.role) + 1;
    return structure;
  };
  const pairs = ["x", "y", "z"].map((noun) => ({
    source: placed(`[root see [subj I] [obj ${noun}]]`, ["subj", "root", "obj"]),
    target: placed(`[root gör [subj ben] [obj ${noun}]]`, ["subj", "obj", "root"]),
  }));
  const output = finish(factoredFamily.create(pairs, {})).mapper().map(pairs[0].source);
  assertEquals(nodesOf(output).map(({ head, position }) => `${position} ${head}`), ["3 gör", "1 ben", "2 x"]);
});

Deno.test("candidates start with the best structure, differ and end", () => {
  const mapper = learner().mapper();
  const { source } = toyPairs([["zebra", "Zebra", "neut"]])[0];
  const candidates = [...mapper.candidates(source)];
  assertEquals(candidates[0], mapper.map(source));
  assertEquals(new Set(candidates.map(structureKey)).size, candidates.length);
  const genders = candidates.map(({ children }) => children[1]?.features.get("gender"));
  for (const gender of ["masc", "fem", "neut"]) assert(genders.includes(gender), gender);
});

Deno.test("a candidate's log probability is that of its decisions, and all of them share at most 1", () => {
  const mapper = learner().mapper();
  const { source } = toyPairs([["zebra", "Zebra", "neut"]])[0];
  const scored = [...mapper.scoredCandidates!(source)];
  assertEquals(scored.map(({ structure }) => structure), [...mapper.candidates(source)]);
  const decisions = mapper.trace(source).steps.flatMap(({ decisions }) => decisions);
  const product = decisions.reduce((product, { score }) => product * score, 1);
  assertAlmostEquals(Math.exp(scored[0].logProbability), product, 1e-6);
  const total = scored.reduce((sum, { logProbability }) => sum + Math.exp(logProbability), 0);
  assert(total > 0.9 && total < 1.0001, `${total}`);
});

Deno.test("a trace gives each decision with its runners-up", () => {
  const { target, steps } = learner().mapper().trace(seenOnce[4].source);
  const step = steps.find((step) =>
    step.network === "features network" && nodesOf(target)[step.target!].head === "Tasche"
  )!;
  assertEquals(step.inputs, [["head", "Tasche"], ["p-head", "folgen"], ["role", "obj"]]);
  const { choice, score, runnersUp } = step.decisions.find(({ question }) => question === "feature case")!;
  assertEquals(choice, "dat");
  assert(runnersUp.some(({ choice }) => choice === "acc") && runnersUp.every((other) => other.score < score));
});

Deno.test("stopping and resuming gives the same bytes as running through, without Math.random", () => {
  const { random } = Math;
  Math.random = () => assert(false, "Math.random was called") as never;
  try {
    const create = () => factoredFamily.create(corpus, { seed: 3, momentum: 0.5 });
    const stopped = decodeModel(encodeModel(finish(create(), 2).store()));
    const resumed = finish(factoredFamily.resume(stopped, corpus), 3);
    assertEquals(encodeModel(resumed.store()), encodeModel(finish(create(), 5).store()));
  } finally {
    Math.random = random;
  }
});

Deno.test("each setting changes what is learned", () => {
  const losses = [{}, { seed: 2 }, { hidden: 4 }, { rate: 0.1 }, { momentum: 0.9 }]
    .map((settings) => factoredFamily.create(corpus, settings).trainEpoch());
  assertEquals(new Set(losses).size, losses.length);
});

Deno.test("extending learns new words next to their synonyms, and keeps words that it is not shown again", () => {
  const added = toyPairs([["desk", "Tisch", "masc"]]).slice(0, 3);
  const mapper = finish(factoredFamily.extend(learner().store(), toyPairs(NOUNS.slice(0, 4)), added, {}))
    .mapper();
  assertMaps(mapper, [...toyPairs([["desk", "Tisch", "masc"]]), ...toyPairs()]);
  const likeness = (word: string) =>
    mapper.wordVector(word, "")!.reduce(
      (sum, value, i) => sum + value * mapper.wordVector("desk", "")![i],
      0,
    );
  for (const [other] of NOUNS.slice(1)) assert(likeness("table") > likeness(other), other);
});

Deno.test("a model that lies about its sizes is refused before anything large is allocated", () => {
  const lies: ((model: StoredModel) => void)[] = [
    ({ details }) => (details as { settings: { hidden: number } }).settings.hidden = 2 ** 30,
    ({ details }) => (details as { networks: unknown[] }).networks.pop(),
    ({ tensors }) => tensors.get("head.fanout")!.data[1] = 2 ** 30,
    ({ tensors }) => tensors.get("head.fanout")!.data[1] = -1,
    ({ tensors }) => tensors.get("role.traits")!.data[0] = 2 ** 30,
  ];
  for (const lie of lies) {
    const model = learner().store();
    lie(model);
    assertThrows(() => factoredFamily.load(model), ModelError, "damaged model");
  }
});

Deno.test("words of one or two letters teach no spelling", () => {
  const rulesFrom = (rows: string[]) => {
    const pairs = rows.map((row) => row.split(" ")).map(([from, to]) =>
      pairOf(`[root ${from}]`, `[root ${to}]`)
    );
    return learnTables(alignReferences(pairs, FOR_GRAMMARS), FOR_GRAMMARS).spelling;
  };
  const related = ["kalem kaləm", "temel təməl", "elma əlma", "demir dəmir", "kemer kəmər"];
  assertEquals(respell(rulesFrom(related), "mermer"), "mərmər");
  assertEquals(rulesFrom([...related, "mi i", "mu u", "o o"]), rulesFrom(related));
});
