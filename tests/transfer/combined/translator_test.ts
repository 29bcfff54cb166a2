import { assert, assertAlmostEquals, assertEquals, assertRejects, assertThrows } from "@std/assert";
import * as core from "../../../core.ts";
import { train } from "../../../nets/training.ts";
import { CombinedLearner } from "../../../transfer/combined/learner.ts";
import { restoreCombinedModel } from "../../../transfer/combined/translator.ts";
import { type Ballot, vote } from "../../../transfer/combined/voting.ts";
import { VOTING, votingFor } from "../../../transfer/combined/weights.ts";
import { PLAIN_TEXT, Scanner } from "../../../languages/plain/tokens.ts";
import { textOf } from "../../../languages/formats/parsed_sentence.ts";
import { toyLanguage, toyTreebanks } from "../../languages/learned/toy.ts";
import { withoutNearMatches } from "../../support/answers.ts";

const { trainCombinedModel, translate } = core;
const QUICK = { hidden: 18, rate: 0.02 };

function pairsOf(count: number, first: number) {
  const { source, target } = toyTreebanks(count, first);
  return source.map((sentence, at) => ({ source: textOf(sentence), target: textOf(target[at]) }));
}

const [few, held] = [pairsOf(30, 500), pairsOf(25, 1000)];
const languages = async () => ({ source: await toyLanguage("source"), target: await toyLanguage("target") });
let trained: Promise<core.CombinedModel> | undefined;
const toyModel = () => trained ??= languages().then((both) => trainCombinedModel(few, both, QUICK));

Deno.test("with few pairs, trees give forms that the pairs never had, and beat the plain path alone", async () => {
  const model = await toyModel();
  const passages = held.map(({ source }) => model.trace(source)[0]);
  const bleu = (output: (passage: core.CombinedPassage) => string) =>
    core.scoreTranslations(passages.map((each, at) => ({ output: output(each), reference: held[at].target })))
      .bleu;
  const [both, trees, plain] = [bleu((p) => p.text), bleu((p) => p.trees!.text), bleu((p) => p.plainText)];
  assert(trees > 70 && both > plain + 15, `${[both, trees, plain]}`);
  for (const [at, { text, contenders }] of passages.entries()) {
    assertEquals(translate(model, held[at].source, { best: 3 }).text, text);
    assertAlmostEquals(contenders.reduce((sum, { votes }) => sum + votes, 0), 1, 1e-6);
  }
});

Deno.test("numbers, placeholders, unknown marks and line breaks come through", async () => {
  const model = await toyModel();
  for (
    const [text, pattern] of [
      ["The dog sees {user}.", /\{user\}/],
      ["The dog sees 17 goats.", /^\D* 17\D*$/],
      ["«The dog sees the goat.»", /^«\S.*\S»$/],
      ["The dog sees the goat.\nThe king calls the poet.", /^.+\.\n.+\.$/],
      ["", /^$/],
      ["?!", /^\?!$/],
    ] as const
  ) {
    const { text: output, confidence } = translate(model, text);
    assert(pattern.test(output) && confidence >= 0 && confidence <= 1, `${text} gives ${output}`);
  }
});

Deno.test("an export answers as the model does without its near matches, and cannot be trained further", async () => {
  const model = await toyModel();
  const exported = await core.loadModel(core.exportModel(model)) as core.CombinedModel;
  const without = withoutNearMatches(model);
  for (const { source } of held.slice(0, 5)) {
    assertEquals(translate(exported, source), translate(without, source));
  }
  await assertRejects(() => core.extendCombinedModel(exported, held), core.ModelError, "exported");
  const details = { ...model.stored.details as object, mapper: undefined };
  assertThrows(() => restoreCombinedModel({ ...model.stored, details }), core.ModelError, "damaged");
});

Deno.test("stopping and resuming gives the bytes of running through", async () => {
  const create = async () => CombinedLearner.create(few.slice(0, 5), await languages(), { hidden: 6 });
  const whole = await train(await create(), { epochs: 2 });
  const resumed = await train(CombinedLearner.resume((await train(await create(), { epochs: 1 })).model), {
    epochs: 1,
  });
  assert(core.modelBytes(resumed.model).join() === core.modelBytes(whole.model).join());
});

Deno.test("a correction is translated exactly so, and its new word in other forms too", async () => {
  const added = [{ source: "The zebra sees the dog.", target: "Punda kuriem onaka." }];
  const model = await core.extendCombinedModel(await toyModel(), added);
  assertEquals(translate(model, added[0].source).text, added[0].target);
  assertEquals(model.trace("The king sees the zebra.")[0].trees!.text, "Falme pundaem onaka.");
});

Deno.test("a learned source language reads a new form as one that the pairs have", async () => {
  const pairs = [{ source: "The dogs call", target: "Kurit itaka" }, {
    source: "The birds see",
    target: "Deget onaka",
  }];
  const model = await trainCombinedModel(pairs, { source: await toyLanguage("source") }, {
    hidden: 6,
    epochs: 1,
  });
  const [{ source, trees }] = model.trace("The dog sees");
  assertEquals([source.map(({ readAs }) => readAs), trees], [["the", "dogs", "see"], undefined]);
  await assertRejects(() => trainCombinedModel(pairs, {}), core.TrainingError, "learned language");
});

Deno.test("a grammar and a learned language make a pair, and what the grammar refuses goes as words", async () => {
  const source = core.readLanguage(`
    S[F=[head=?v, subj=[head=?n]]] -> N[H=?n] V[H=?v]
    N[H=dog] -> 'dogs'
    N[H=king] -> 'kings'
    V[H=see] -> 'see'
    V[H=call] -> 'call'`);
  const pairs = [
    ["dogs see", "Kurit onaka."],
    ["kings see", "Falmet onaka."],
    ["dogs call", "Kurit itaka."],
    ["birds call", "Deget itaka."],
  ].map(([source, target]) => ({ source, target }));
  const problems: core.PairProblem[] = [];
  const settings = { ...QUICK, onProblem: (problem: core.PairProblem) => problems.push(problem) };
  const trained = await trainCombinedModel(pairs, { source, target: await toyLanguage("target") }, settings);
  const model = await core.loadModel(core.modelBytes(trained)) as core.CombinedModel;
  assertEquals(problems.map(({ index, problem }) => [index, problem]), [[3, "unparsed"]]);
  assertEquals(model.trace("kings call")[0].trees!.text, "Falmet itaka.");
  const [{ text, trees }] = model.trace("birds see");
  assertEquals([text, trees], ["Deget onaka.", undefined]);
});

Deno.test("what both paths rank second beats what one ranks first, and fluency breaks a tie", () => {
  const ballots = (path: Ballot["path"], ...texts: string[]) =>
    texts.map((text, at) => ({ text, path, score: -at / 10 }));
  const shared = [...ballots("plain", "aa bb", "ee ff"), ...ballots("trees", "cc dd", "ee ff")];
  assertEquals(vote(shared, VOTING, new Scanner(PLAIN_TEXT))[0].text, "ee ff");
  const fluencyOf = (text: string) => ({ logProbability: text === "bb aa" ? -2 : -9, words: 2, unknown: 0 });
  assertEquals(
    vote(ballots("plain", "aa bb", "bb aa"), VOTING, new Scanner(PLAIN_TEXT), fluencyOf)[0].text,
    "bb aa",
  );
});

Deno.test("a treebank counts for less where it lacks the pairs' words, or they outweigh it", async () => {
  const both = await languages();
  const foreign = few.map(({ source }) => ({ source, target: source }));
  const [usual, unknown, outweighed] = [few, foreign, Array(100).fill(few).flat()].map((pairs) =>
    votingFor(pairs, both)
  );
  assert(Math.min(usual.trees, outweighed.trees) > 0.9 * VOTING.trees);
  assert(usual.fluency > 0.2 && outweighed.fluency < 0.03 && unknown.fluency + unknown.trees < 0.01);
});
