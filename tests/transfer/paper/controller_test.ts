import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import * as fc from "npm:fast-check@5.0.1";
import { Random } from "../../../nets/random.ts";
import { formatBrackets, parseBrackets } from "../../../languages/formats/brackets.ts";
import { nodesOf, structureKey, type StructurePair } from "../../../languages/fstructure.ts";
import { type Networks, transfer } from "../../../transfer/paper/controller.ts";
import { paperFamily } from "../../../transfer/paper/family.ts";
import { NIL } from "../../../transfer/paper/representation.ts";
import { extractSamples } from "../../../transfer/paper/samples.ts";
import { CATEGORIES, type Category } from "../../../transfer/paper/tasks.ts";
import { startTraining } from "../../../transfer/paper/training.ts";
import { formatTrace } from "../../../transfer/trace_text.ts";
import { pairOf, structures, toyPairs } from "../../languages/structures.ts";

/** Trains on one pair with its counterparts given, as the authors gave theirs, and traces it. */
function traced(pair: StructurePair, counterparts: number[]) {
  const learner = startTraining([pair], { hidden: 24, rate: 0.05 }, extractSamples([pair], [counterparts]));
  for (let epoch = 0; epoch < 400; epoch++) learner.trainEpoch();
  const trace = learner.mapper().trace(pair.source);
  assertEquals(structureKey(trace.target), structureKey(pair.target));
  const steps = trace.steps.map(({ network, decisions }) => {
    const made = decisions.filter(({ question, choice }) => choice !== "none" && question !== "category");
    return `${network}: ${made.map(({ question, choice }) => `${question} ${choice}`).join(", ")}`;
  });
  return { trace, steps };
}

Deno.test("the worked example of section 4 takes the paper's steps", () => {
  const { trace, steps } = traced(
    pairOf(
      `[sentence [subj I] WOULD [xcomp [subj I] LIKE [xcomp [subj I] REGISTER
        [pp-adj FOR [obj [det THE] CONFERENCE]]]]]`,
      `[sentence:VP (MOOD DECLARATIVE) (FORM FIN) [subj:NP PRONOUN] WERDE
        [xcomp:VP (FORM INF) [subj:NP PRONOUN] [adj:AP GERNE] ANMELDEN [obj:NP PRONOUN]
        [pp-adj:PP ZU [obj:NP [det:DP DER] KONFERENZ]]]]`,
    ),
    [0, 1, 4, 5, 2, -1, 6, 7, 8],
  );
  assertEquals(steps, [
    "IP network: head NIL, sub sentence <WOULD VP> (1), feature MOOD DECLARATIVE",
    "VP network: head WERDE, sub subj <I NP> (2), sub xcomp <LIKE VP> (3), feature FORM FIN",
    "NP network: head PRONOUN",
    "VP network: head NIL, sub xcomp <REGISTER VP> (4), sub adj <LIKE AP> (10)",
    "VP network: head ANMELDEN, sub subj <I NP> (5), sub obj <nil NP> (6), sub pp-adj <FOR PP> (7), feature FORM INF",
    "NP network: head PRONOUN",
    "NP network: head PRONOUN",
    "PP network: head ZU, sub obj <CONFERENCE NP> (8)",
    "NP network: head KONFERENZ, sub det <THE DP> (9)",
    "DP network: head DER",
    "AP network: head GERNE",
  ]);
  const heads = trace.steps.map(({ target }) => nodesOf(trace.target)[target!].head);
  assertEquals(heads.slice(0, 5), ["WERDE", "WERDE", "PRONOUN", "ANMELDEN", "ANMELDEN"]);
  const text = formatTrace(trace).replace(/ +/g, " ");
  assertStringIncludes(
    text,
    "(1) VP network\n Input:\n source: [sentence WOULD [subj I] [xcomp LIKE [subj I] [xcomp REGISTER]]]\n",
  );
  assertStringIncludes(text, " context: NIL\n role: sentence\n p-head: NIL\n Output:\n head: WERDE");
  assertStringIncludes(text, "assembled by the controller:\n [xcomp ANMELDEN [adj GERNE] [subj PRONOUN]");
});

Deno.test("a specifier may point at the input structure itself, and the p-head tells the levels apart", () => {
  const { steps } = traced(pairOf("[sentence GOODBYE]", "[sentence:MP AUF [obj:MP WIEDERHOEREN]]"), [0, 0]);
  assertEquals(steps.slice(1), [
    "MP network: head AUF, sub obj <GOODBYE MP> (2)",
    "MP network: head WIEDERHOEREN",
  ]);
});

Deno.test("a counterpart beyond the input slots is reached through a NIL head with one sub-structure", () => {
  const { steps } = traced(pairOf("[s a [p b [q c [r d]]]]", "[s:VP A [obj:NP D]]"), [0, 3]);
  assertEquals(steps.slice(1), [
    "VP network: head A, sub obj <c NP> (2)",
    "NP network: head NIL, sub obj <d NP> (3)",
    "NP network: head D",
  ]);
});

Deno.test("a role may repeat, with or without counterparts", () => {
  const { steps } = traced(pairOf("[s a [m b]]", "[s:VP A [m:AP B] [m:AP X] [m:AP Y]]"), [0, 1, -1, -1]);
  assertEquals(steps[1], "VP network: head A, sub m <nil AP> (2), sub m#2 <nil AP> (3), sub m#3 <b AP> (4)");
});

Deno.test("the controller ends with a well-formed structure whatever the networks answer", async () => {
  const source = structures(fc.constantFrom("a", "b", "xcomp"), 2);
  const property = fc.property(
    source,
    fc.nat(),
    fc.constantFrom(0.2, 0.6, 1),
    (structure, seed, eagerness) => {
      const random = new Random(seed);
      const pick = <T>(items: readonly T[]) => ({
        meaning: items[random.below(items.length)],
        score: Number(random.uniform() < eagerness),
      });
      const networks: Networks = new Map(
        CATEGORIES.slice(0, 5).map((category) => [category, {
          run: (_tree, _task, slots) => ({
            heads: [pick([NIL, `word${random.below(1000)}`])],
            features: [["f", [pick(["v"])]]],
            subs: ["xcomp", "obj", "adj"].slice(random.below(3)).map((role) => ({
              role,
              rank: 1,
              specifiers: [pick([null, ...slots.keys()])],
              categories: [pick<Category>(CATEGORIES)],
            })),
          }),
        }]),
      );
      const { target, steps } = transfer(networks, structure);
      assert(steps.length <= 21 + 4 * nodesOf(structure).length);
      assert(nodesOf(target).every(({ head }) => head !== NIL));
      assertEquals(parseBrackets(formatBrackets(target)), target);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

Deno.test("the mapper ends with weights that are huge, or not numbers", () => {
  const pairs = toyPairs();
  for (const weight of [1e30, -1e30, NaN]) {
    const stored = paperFamily.create(pairs, { hidden: 4 }).store();
    for (const { data } of stored.tensors.values()) data.fill(weight);
    const candidates = [...paperFamily.load(stored).candidates(pairs[0].source)];
    assert(candidates.every((structure) => nodesOf(structure).every(({ head }) => head !== NIL)));
  }
});
