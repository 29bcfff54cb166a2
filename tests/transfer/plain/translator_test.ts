import {
  assert,
  assertEquals,
  assertMatch,
  assertRejects,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { decodeModel } from "../../../models/migration/migrate.ts";
import { encodeModel } from "../../../nets/codec.ts";
import { ModelError, TrainingError } from "../../../nets/errors.ts";
import { Random } from "../../../nets/random.ts";
import { train } from "../../../nets/training.ts";
import { conferenceCorpus } from "../../../transfer/conference.ts";
import { trainTransferModel } from "../../../models/kinds/mapper.ts";
import type { PairProblem, PlainPair } from "../../../transfer/plain/corpus.ts";
import { keptPlainPairs, PlainLearner } from "../../../transfer/plain/learner.ts";
import { extendPlainModel, trainPlainModel } from "../../../models/kinds/plain.ts";
import { type PlainModel, restorePlainModel } from "../../../transfer/plain/translator.ts";
import { translate } from "../../../transfer/translator/translate.ts";
import { exportModel, loadModel, modelBytes } from "../../../models/model.ts";
import { mutate, MUTATIONS } from "../../support/fuzz.ts";
import { QUICK, toyModel, toyPairs } from "./toy.ts";
import { withoutNearMatches } from "../../support/answers.ts";

const unseen = toyPairs(240).slice(200);
const wrongOf = (model: PlainModel, pairs: PlainPair[]) =>
  pairs.map(({ source, target }) => [translate(model, source).text, target]).filter(([output, target]) =>
    output !== target
  );

Deno.test("new sentences come out as real text, in the target language's order", async () => {
  assertEquals(wrongOf(await toyModel(), unseen), []);
});

Deno.test("a script without spaces is read and written as it is", async () => {
  const pairs = toyPairs(220, true);
  const reversed = pairs.map(({ source, target }) => ({ source: target, target: source }));
  for (const all of [pairs, reversed]) {
    // Two names or placeholders in a row are one word in such a script.
    const clear = all.filter(({ source, target }) => !/[a-z}](Pat|%s|\{)/.test(source + target));
    const wrong = wrongOf(await trainPlainModel(clear.slice(0, -20), QUICK), clear.slice(-20));
    assert(wrong.length <= 2, wrong.join("\n"));
  }
});

Deno.test("names, numbers, addresses, placeholders and unknown words come through as typed", async () => {
  const model = await toyModel();
  for (
    const copied of [
      "McAllister",
      "{count}",
      "%(name)s",
      "ann@example.org",
      "https://example.org/a_b",
      "Ærøskøbing",
    ]
  ) {
    const { text, warnings } = translate(model, `The dog calls ${copied} 1,024.5 times.`);
    assertEquals([text, warnings], [`Kuri ${copied} mara 1,024.5 itwa.`, []]);
  }
  const { text, warnings } = translate(model, "The child sees the quokka.");
  assertEquals([text, warnings], ["Toto quokka onaka.", [
    'transfer: no training pair has "quokka", so it is copied',
  ]]);
  assertEquals(translate(model, "(The child sees the dog.) ★").text, "(Toto Kuri onaka.) ★");
  assertMatch(translate(model, "%s sees <b>the old dog</b> %d times.").text, /^%s.* <b>Kuri zeeni<\/b> .*%d/);
});

Deno.test("where the source side has no capitals, names get those of the target side", async () => {
  const named = toyPairs(100).map(({ source, target }) => ({ source: source.toLowerCase(), target }));
  const name = /Pat\w+/.exec(named.map(({ target }) => target).join(" "))![0];
  const model = await trainPlainModel(named, QUICK);
  assertEquals(translate(model, `the dog calls ${name.toLowerCase()}.`).text, `Kuri ${name} itwa.`);
});

Deno.test("sentences and lines are translated one by one, and nothing gives nothing", async () => {
  const model = await toyModel();
  const text = "The dog sees the bird. The bird sees the dog?\n\nThe child feeds the horse.";
  assertEquals(translate(model, text).text, "Kuri Dege onaka. Dege Kuri onaka\u00a0?\n\nToto Farasu lishe.");
  assertEquals([translate(model, " ").text, translate(model, "!!").text], ["", "!!"]);
});

Deno.test(`fuzz: any text is translated, and keeps its numbers and placeholders`, async () => {
  const model = await toyModel();
  const samples = ["The old dog sees {user} 12 times.", "%s calls <i>Anna</i>, 3.5 (a@b.org)?"];
  let withheld = 0;
  for (let round = 0; round < MUTATIONS / 5; round++) {
    const source = mutate(samples, new Random(1, round)).slice(0, 150);
    const { text, confidence, warnings } = translate(model, source);
    assert(confidence >= 0 && confidence <= 1, source);
    if (!text && source.trim() && warnings[0].startsWith("check: withheld")) withheld++;
    else {for (const kept of source.match(/\{user\}|%s |\b12\b/g) ?? []) {
        assertStringIncludes(text, kept.trim());
      }}
  }
  assert(withheld < MUTATIONS / 50, `${withheld} are withheld`);
});

Deno.test("alternatives differ, come best first and leave the best as it is; a garbled sentence is less sure", async () => {
  const model = await toyModel();
  const source = "The small dog sees the bird. The child calls the horse.";
  const best = translate(model, source, { best: 5 });
  const all = [best, ...best.alternatives!];
  assertEquals([new Set(all.map(({ text }) => text)).size, best.text], [5, translate(model, source).text]);
  assert(all.every(({ confidence }, at) => at === 0 || confidence <= all[at - 1].confidence));
  assert(translate(model, "Sees quokka small the wombat.").confidence < best.confidence - 0.2);
  assertThrows(() => translate(model, source, { best: 0 }), RangeError);
});

Deno.test("a trace tells which source word gave which target word", async () => {
  const [{ source, steps }] = (await toyModel()).trace("The old horse follows Anna.");
  const links = steps.flatMap(({ words }) =>
    words.map(({ word, origin }) => `${source[origin].word}:${word}`)
  );
  assertEquals(links, ["horse:farasu", "old:zeeni", "Anna:Anna", "follows:fuata", ".:."]);
});

Deno.test("a correction is learned exactly, its new word carries over, and nothing else changes", async () => {
  const taught = [
    { source: "The teacher sees the camel.", target: "Malimo Ngamia onaka." },
    { source: "The dog follows the bird.", target: "Hatari, KURI!" },
  ];
  const once = extendPlainModel(await toyModel(), taught.slice(0, 1));
  const twice = extendPlainModel(once, taught.slice(1));
  const exported = await loadModel(exportModel(twice)) as PlainModel;
  const carried = { source: "The camel feeds the child.", target: "Ngamia Toto lishe." };
  for (const model of [twice, exported]) assertEquals(wrongOf(model, [...taught, carried, ...unseen]), []);
  const [{ source }] = taught;
  assertEquals(translate(extendPlainModel(twice, [{ source, target: "Hapana." }]), source).text, "Hapana.");
  assert(!new TextDecoder().decode(modelBytes(exported)).includes("Hatari, KURI"));
  assertThrows(() => extendPlainModel(exported, taught), ModelError, "exported from");
});

Deno.test("an export is small, keeps no pairs, and answers as the model does without its near matches", async () => {
  const model = await toyModel();
  const exported = await loadModel(exportModel(model)) as PlainModel;
  const answers = (model: PlainModel) =>
    unseen.slice(0, 10).map(({ source }) => translate(model, source, { best: 3 }));
  assertEquals(answers(exported), answers(withoutNearMatches(model)));
  assertEquals([model, exported].map(({ stored }) => keptPlainPairs(stored).length), [200, 0]);
  assert(exportModel(model).length < modelBytes(model).length / 2);
});

Deno.test("stopping and resuming gives the same bytes as running through, and another seed does not", async () => {
  const start = (seed: number) => PlainLearner.create(toyPairs(30), { hidden: 6, seed });
  const bytesOf = async (learner: PlainLearner, epochs: number) =>
    encodeModel((await train(learner, { epochs })).model);
  const whole = await bytesOf(start(1), 2);
  assertEquals(await bytesOf(PlainLearner.resume(decodeModel(await bytesOf(start(1), 1))), 1), whole);
  assert(String(await bytesOf(start(2), 2)) !== String(whole));
});

Deno.test("empty, overlong and misaligned pairs are reported, and sound ones are not", async () => {
  const pairs = toyPairs(200);
  pairs[3] = { source: "Hello.", target: " " };
  pairs[5] = { source: "The dog. ".repeat(100), target: "Kuri." };
  pairs[7] = {
    source: "The small dog sees the old horse 7 times?",
    target: "Malimo furahi Toto furahi lishe.",
  };
  const problems: PairProblem[] = [];
  PlainLearner.create(pairs, { onProblem: (problem) => problems.push(problem) });
  assertEquals(problems.map(({ index, problem }) => `${index} ${problem}`), [
    "3 empty",
    "5 overlong",
    "7 misaligned",
  ]);
  const [sound, slipped] = [toyPairs(201), [] as PairProblem[]];
  const offByOne = sound.slice(1).map(({ source }, at) => ({ source, target: sound[at].target }));
  assertThrows(
    () => PlainLearner.create(offByOne, { onProblem: (problem) => slipped.push(problem) }),
    TrainingError,
    "do not go together",
  );
  assertEquals(slipped.length, 200);
  await assertRejects(() => trainPlainModel([pairs[3]]), TrainingError, "no pairs");
  await assertRejects(() => trainPlainModel(Array(100_001).fill(pairs[0])), TrainingError, "at most 100000");
});

Deno.test("one pair is enough to train on", async () => {
  assertEquals(translate(await trainPlainModel([{ source: "Yes", target: "Ja" }], QUICK), "Yes").text, "Ja");
});

Deno.test("a model whose tables point nowhere, or in circles, is refused", async () => {
  const { stored } = await toyModel();
  for (
    const name of [...stored.tensors.keys()].filter((name) =>
      /\.(firsts|seconds|fanouts|lengths|words)$/.test(name) && !name.startsWith("plurals.")
    )
  ) {
    const tensor = stored.tensors.get(name)!.clone();
    tensor.data[0] = /(Phrases|Grams)\.firsts/.test(name) ? 0 : 1e6;
    assertThrows(
      () => restorePlainModel({ ...stored, tensors: new Map(stored.tensors).set(name, tensor) }),
      ModelError,
      name,
    );
  }
});

Deno.test("what the grammars refuse is guessed, with a warning, by an exported model too", async () => {
  const { pairs, languages } = conferenceCorpus("extend");
  const model = await trainTransferModel({ pairs: pairs.slice(0, 8), languages }, { hidden: 8, epochs: 20 });
  const [{ sourceText: sound, targetText: right }] = pairs;
  const garbled = `${sound!.slice(0, -1)} the the`;
  assertEquals(translate(model, garbled).text, "");
  assertEquals(translate(model, sound!, { guess: true }), translate(model, sound!));
  const guessed = translate(model, `${sound} ${garbled}`, { guess: true });
  assert(guessed.text.startsWith(`${right} `) && guessed.text.length > 1.5 * right!.length, guessed.text);
  assertMatch(guessed.warnings[0], /^parse: .*guessed without the grammars$/);
  const byExport = translate(await loadModel(exportModel(model)), `${sound} ${garbled}`, { guess: true });
  assertEquals([byExport.text, byExport.warnings], [guessed.text, guessed.warnings]);
});
