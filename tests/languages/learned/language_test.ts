import { assert, assertEquals, assertRejects, assertThrows } from "@std/assert";
import * as core from "../../../core.ts";
import { textOf } from "../../../languages/formats/parsed_sentence.ts";
import { scoreParses } from "../../../languages/learned/scores.ts";
import { assertAlike } from "../../support/alike.ts";
import { fuzz, mutate } from "../../support/fuzz.ts";
import { QUICK, toyFiles, toyLanguage, toyTreebanks } from "./toy.ts";

const { InputError, parseBrackets, parseTreebank, Random, trainLanguage, treeOf } = core;
const held = toyTreebanks(40, 1000);
const rows = (...lines: string[]) => lines.map((line) => line.replaceAll(" ", "\t")).join("\n");

Deno.test("a language parses and generates sentences that it never saw", async () => {
  for (const side of ["source", "target"] as const) {
    const { runningText, casedGeneration } = core.evaluateLanguage(await toyLanguage(side), held[side]);
    const least = Math.min(...Object.values(runningText), casedGeneration.exact);
    assert(least >= 95, JSON.stringify({ side, runningText, casedGeneration }));
  }
});

Deno.test("a contraction is two words, arcs may cross, and the result is CoNLL-U", async () => {
  const parsed = (await toyLanguage("source")).parse("The kings won't feed the goat today of the poet.");
  assertEquals(
    core.formatSentence(parsed, "7"),
    "# sent_id = 7\n# text = The kings won't feed the goat today of the poet.\n" + rows(
      "1 The the DET _ _ 2 det _ _",
      "2 kings king NOUN _ Number=Plur 5 nsubj _ _",
      "3-4 won't _ _ _ _ _ _ _ _",
      "3 will will AUX _ _ 5 aux _ _",
      "4 not not PART _ _ 5 advmod _ _",
      "5 feed feed VERB _ _ 0 root _ _",
      "6 the the DET _ _ 7 det _ _",
      "7 goat goat NOUN _ Number=Sing 5 obj _ _",
      "8 today today ADV _ _ 5 advmod _ _",
      "9 of of ADP _ _ 11 case _ _",
      "10 the the DET _ _ 11 det _ _",
      "11 poet poet NOUN _ Number=Sing 7 nmod _ SpaceAfter=No",
      "12 . . PUNCT _ _ 5 punct _ _",
      "\n",
    ),
  );
});

Deno.test("a list of sentences is parsed as each is alone", async () => {
  const language = await toyLanguage("source");
  const sentences = [...held.source, ...held.source.map(textOf), ["?"], ...held.source];
  assertAlike(language.parseAll(sentences), sentences.map((sentence) => language.parse(sentence)), 1e-3);
  assertEquals(language.parseAll([]), []);
});

Deno.test("a web or mail address is one word", async () => {
  const { words } = (await toyLanguage("source")).parse(
    "See https://a.example/B.c?d=1, or call The.King@a.example.",
  );
  assertEquals(
    words.map(({ form }) => form).join(" "),
    "See https://a.example/B.c?d=1 , or call The.King@a.example .",
  );
});

Deno.test("new lemmas are inflected, and new forms lemmatised", async () => {
  const language = await toyLanguage("target");
  const [tree] = parseTreebank(rows(
    "1 _ . PUNCT _ _ 2 punct _ _",
    "2 _ pima VERB _ Polarity=Neg 0 root _ _",
    "3 _ twiga NOUN _ Case=Acc|Number=Plur 2 obj _ _",
    "4 _ rafiki NOUN _ Case=Nom|Number=Sing 2 nsubj _ _",
  ));
  const sentences = language.generate(treeOf(tree), 3);
  assertEquals(sentences[0].text, "Rafiki twigatem pimasi.");
  assertEquals(new Set(sentences.map(({ text }) => text)).size, 3);
  assert(sentences[0].score > sentences[1].score && sentences[1].score >= sentences[2].score);
  assertEquals(language.parse("Rafiki twigatem onasi.").words.map(({ lemma }) => lemma), [
    "rafiki",
    "twiga",
    "ona",
    ".",
  ]);
});

Deno.test("generation learns nothing from the order of a tree's nodes", async () => {
  const [language, random] = [await toyLanguage("source"), new Random(1)];
  for (const sentence of held.source.slice(0, 10)) {
    const shuffled = treeOf(sentence);
    for (const node of core.nodesOf(shuffled)) {
      random.shuffle(node.children);
      node.position = random.below(100);
    }
    assertEquals(language.generate(shuffled, 4), language.generate(treeOf(sentence), 4));
  }
});

Deno.test("any text parses to a tree that is written and read back whole", async () => {
  const language = await toyLanguage("source");
  for (let round = 0; round < 60; round++) {
    const text = mutate(held.source.map(textOf), new Random(1, round)).slice(0, 200).toWellFormed();
    if (!/[\p{L}\p{N}]/u.test(text)) continue;
    const parsed = language.parse(text);
    const [read] = parseTreebank(core.formatSentence(parsed));
    assertEquals(textOf(read), text.normalize("NFC").replace(/\s+/g, " ").trim());
    assertEquals(read.words.map(({ head }) => head), parsed.words.map(({ head }) => head));
  }
});

Deno.test("a stored language gives the same answers, and the same seed the same bytes", async () => {
  const language = await toyLanguage("source");
  const loaded = await core.loadModel(core.exportModel(language)) as core.LearnedLanguage;
  const [sentence] = held.source;
  assertEquals(loaded.parse(textOf(sentence)), language.parse(textOf(sentence)));
  assertEquals(loaded.generate(treeOf(sentence), 3), language.generate(treeOf(sentence), 3));
  const bytes = async (seed: number) =>
    core.modelBytes(await trainLanguage(held.source.slice(0, 3), { hidden: 4, epochs: 1, seed })).join();
  assert(await bytes(1) === await bytes(1) && await bytes(1) !== await bytes(2));
});

Deno.test("a treebank without lemmas or features trains the rest, and says so", async () => {
  const bare = toyTreebanks(60).target.map((sentence) => (
    { ...sentence, words: sentence.words.map((word) => ({ ...word, lemma: "", features: "" })) }
  ));
  const warnings: string[] = [];
  const language = await trainLanguage(bare, { ...QUICK, onWarning: (warning) => warnings.push(warning) });
  assertEquals(warnings.map((warning) => /has no (\w+)/.exec(warning)![1]), ["lemmas", "features"]);
  const parsed = bare.map((sentence) => language.parse(sentence));
  assert(scoreParses(bare, parsed).las > 90);
  assert(parsed.every(({ words }) => words.every(({ lemma, features }) => lemma + features === "")));
  assertEquals(language.generate(treeOf(bare[0]))[0].text, textOf(bare[0]));
});

Deno.test("what is empty or past the limit is refused", async () => {
  const language = await toyLanguage("source");
  assertThrows(() => language.parse(" "), InputError, "no words");
  assertThrows(() => language.parse("dog ".repeat(501)), InputError, "501 words, and the limit is 500");
  assertThrows(
    () => language.generate(parseBrackets(`[root see ${"[obj dog]".repeat(500)}]`)),
    InputError,
    "limit",
  );
  await assertRejects(() => trainLanguage([]), core.TrainingError, "no sentences");
});

Deno.test("cycles and missing heads are reported with their lines, and empty nodes are ordinary", () => {
  const good = ["# note", "1 a a X _ _ 0 root _ _", "1.1 b b X _ _ _ _ 1:dep _", "2 c c X _ _ 1 dep _ _", ""];
  const cycle = ["1 a a X _ _ 0 root _ _", "2 b b X _ _ 3 dep _ _", "3 c c X _ _ 2 dep _ _", ""];
  const text = rows(
    ...good,
    ...cycle,
    "1 a a X _ _ 0 root _ _",
    "2 b b X _ _ 9 dep _ _",
    "",
    "1 a a X _ _ _ _ _ _",
  );
  const { message } = assertThrows(() => parseTreebank(text, "bank"), InputError);
  assertEquals(message.match(/bank:\d+/g), ["bank:7", "bank:11", "bank:13"]);
  const [{ words }, ...others] = parseTreebank(text, "bank", { skipBad: true });
  assertEquals([words.map(({ form }) => form), others], [["a", "c"], []]);
});

Deno.test("parses are scored by the spans of their words, however the text is cut", () => {
  const reference = parseTreebank(
    rows("1 a a X _ _ 2 dep:x _ _", "2 b b X _ _ 0 root _ _", "3 cd cd X _ _ 2 obj _ _"),
  );
  const output = parseTreebank(
    rows(
      "1 a z X _ _ 2 dep _ _",
      "2 b b X _ _ 0 root _ _",
      "",
      "1 c c X _ _ 0 root _ _",
      "2 d d X _ _ 1 obj _ _",
    ),
  );
  const scores = scoreParses(reference, output);
  assertEquals([scores.sentences, scores.words, scores.lemmas, scores.las].map(Math.round), [0, 57, 29, 57]);
});

fuzz("a treebank", [toyFiles(4).source, toyFiles(2).target], (text) => parseTreebank(text).map(treeOf));
