// No export, nor the page that is made of it, gives away a training sentence.
import { assert, assertEquals } from "@std/assert";
import * as core from "../../core.ts";
import { Writer } from "../../languages/plain/generation.ts";
import { decodeModel } from "../../models/migration/migrate.ts";
import { inspectModel } from "../../mod.ts";
import { decodeFile } from "../../nets/codec.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { unpackLines } from "../../transfer/kept_pairs.ts";
import { plainDetails } from "../../transfer/plain/stored.ts";
import { tokenOf } from "../../transfer/plain/words.ts";
import { guesserOf } from "../../transfer/translator/guess.ts";
import { toyFiles } from "../languages/learned/toy.ts";
import { assertSameAnswers, withoutNearMatches } from "../support/answers.ts";
import { fixture } from "../support/stored_models.ts";
import { systemTest } from "../support/system.ts";

const SECRETS = [
  "wombat quokka axolotl tapir narwhal gecko ocelot ibex zorilla caracal marmot dugong".split(" "),
  "vumbo jerpa mikwa dzolu yapru ehwan rusko ambli tembo fisi swala chui".split(" "),
];
/** The head of each secret word, from 1. */
const HEADS = [2, 0, 2, 2, 2, 5, 6, 7, 2, 9, 9, 9];

const [sources, targets] = Object.values(toyFiles(24)).map((others, side) => {
  const rows = SECRETS[side].map((word, at) =>
    [at + 1, word, word, "NOUN", "_", "_", HEADS[at], HEADS[at] ? "conj" : "root", "_", "_"].join("\t")
  );
  // Twice, since some features are kept only if they recur.
  return core.parseTreebank(`${rows.join("\n")}\n\n`.repeat(2) + others);
});
const textOf = ({ tokens }: typeof sources[number]) => tokens.map(({ form }) => form).join(" ");
const sentences = sources.map((source, at) => ({ source: textOf(source), target: textOf(targets[at]) }));
const trees = sources.map((source, at) => ({
  source: core.treeOf(source),
  target: core.treeOf(targets[at]),
}));
const withoutPositions = ({ position: _, children, ...node }: core.FStructure): core.FStructure => (
  { ...node, children: children.map(withoutPositions) }
);
const structures = trees.map(({ source, target }, at) => ({
  source: withoutPositions(source),
  target: withoutPositions(target),
  sourceText: sentences[at].source,
  targetText: sentences[at].target,
}));
const grammar = core.readLanguage("S[F=[head=rain]] -> 'rains'");
const asked = [sentences[0].source, sentences[5].source, "The tapir sees the zebra of the old gecko."];

/** All the text of a model, with its packed parts unpacked. */
function textIn({ details }: StoredModel): string {
  const unpacked = (_: string, value: unknown) =>
    typeof value === "string" && value.startsWith("H4sI")
      ? unpackLines(value, {}, "", (line) => JSON.parse(line))
      : value;
  return JSON.stringify(details, unpacked);
}

/** The runs of six words of a sentence that a text has in their order, or backwards, whatever stands between them. */
function runsIn(text: string): string[] {
  return SECRETS.flatMap((words) => {
    const found = (text.match(new RegExp(words.join("|"), "g")) ?? [])
      .filter((word, at, all) => word !== all[at - 1]);
    const orders = [found, found.toReversed()].map((each) => each.join(" "));
    return words.slice(5).map((_, at) => words.slice(at, at + 6).join(" "))
      .filter((run) => orders.some((order) => order.includes(run)));
  });
}

/** The names and keys that say which two secret words go together. */
function pairsIn(text: string): string[] {
  const secret = new RegExp(SECRETS.flat().join("|"), "g");
  return text.split('"').filter((name) => new Set(name.match(secret)).size > 1);
}

function answersOf(model: core.Model): unknown {
  if ("generate" in model) {
    return asked.map((text) => [model.parse(text), model.generate(core.treeOf(model.parse(text)), 3)]);
  }
  if ("translate" in model) return asked.map((text) => withoutNearMatches(model).translate(text, 3));
  assert("mapper" in model);
  const unknown = core.parseBrackets("[root:NOUN tapir [conj:NOUN zebra] [conj:NOUN wombat]]");
  return [
    ...[trees[0].source, trees[5].source, unknown].map((source) => model.mapper.trace(source).steps),
    [...model.mapper.proposals?.(unknown, []) ?? []].map(({ doubts }) => doubts()),
    model.languages ? answersOf(guesserOf(model)) : [],
  ];
}

const QUICK = { hidden: 6, epochs: 2 };
const learned: Promise<core.LearnedLanguage>[] = [];
const language = (side: number) => learned[side] ??= core.trainLanguage([sources, targets][side], QUICK);
const paper = (settings: object) => () =>
  core.trainTransferModel({ pairs: trees }, { net: "paper", ...QUICK, ...settings });

const SORTS: Record<string, () => Promise<core.Model>> = {
  "the paper's mapper": paper({}),
  "the paper's mapper with a unit for each word": paper({ wordCode: "local" }),
  "the paper's mapper with counted heads": paper({ heads: "information" }),
  "a factored mapper with grammars and a guesser": () =>
    core.trainTransferModel({ pairs: structures, languages: { source: grammar, target: grammar } }, QUICK),
  "a treebank's factored mapper": () => core.trainTransferModel({ pairs: trees }, QUICK),
  "a plain translator": () => core.trainPlainModel(sentences, QUICK),
  "a learned language": () => language(0),
  "a combined translator": async () =>
    core.trainCombinedModel(sentences, { source: await language(0), target: await language(1) }, QUICK),
};

for (const [sort, train] of Object.entries(SORTS)) {
  systemTest(`the export of ${sort} gives the same answers, and not its training sentences`, async () => {
    const model = await train();
    assert(runsIn(textIn(decodeModel(core.modelBytes(model)))).length > 0, "the whole model has them");
    const bytes = core.exportModel(model);
    const exported = decodeModel(bytes);
    for (const text of [textIn(exported), await inspectModel(exported)]) assertEquals(runsIn(text), []);
    assertEquals(pairsIn(textIn(exported)), []);
    assertSameAnswers(answersOf(await core.loadModel(bytes)), answersOf(model));
    assertEquals(textIn(decodeModel(core.exportModel(exported))), textIn(exported));
  });
}

Deno.test("the tensors of a plain translator hold no chain of a sentence's words", async () => {
  const { details, tensors } = decodeModel(core.exportModel(await core.trainPlainModel(sentences, QUICK)));
  const { words } = details as { words: Record<"source" | "target", string[]> };
  for (const [name, { data }] of tensors) {
    for (const side of [words.source, words.target]) {
      assertEquals(runsIn(Array.from(data, (number) => side[number]).join(" ")), [], name);
    }
  }
});

Deno.test("the near matches, which short keys open, are in no export of a translator", async () => {
  const sealedWords = (bytes: Uint8Array) =>
    [...decodeModel(bytes).tensors].filter(([name]) => name.includes("matches."))
      .reduce((sum, [, { data }]) => sum + data.length, 0);
  for (const sort of ["a plain translator", "a combined translator"]) {
    const model = await SORTS[sort]();
    assert(sealedWords(core.modelBytes(model)) > 0);
    assertEquals(sealedWords(core.exportModel(model)), 0);
  }
});

Deno.test("a plain translator writes a word's capitals after another as it learned, and holds no such pair", async () => {
  const [source, target] = SECRETS.map((words) => words.slice(0, 3));
  const shouted = { source: source.join(" "), target: target.join(" ").toUpperCase() };
  const usual = source.map((word, at) => ({ source: `the ${word}`, target: `ya ${target[at]}` }));
  const pairs = [shouted, shouted, ...usual, ...usual, ...usual];
  const exported = decodeModel(core.exportModel(await core.trainPlainModel(pairs, QUICK)));
  assertEquals(pairsIn(textIn(exported)), []);
  const writer = new Writer(plainDetails(exported).writing);
  const written = (...keys: string[]) => writer.write(keys.map(tokenOf), "no case");
  assertEquals([written(...target), written("ya", target[1])], ["vumbo JERPA MIKWA", "ya jerpa"]);
});

Deno.test("the units of a table of sequences are not in the order of its words", () => {
  const rows = SECRETS[0].map((word, at) => `1,${word},${SECRETS[1][at]}`);
  const { inputs, outputs } = core.parsePatterns(["sequence,input,target", ...rows].join("\n"));
  assertEquals([inputs, outputs], SECRETS.map((words) => words.toSorted()));
});

systemTest("what format 2 exported loses the order of its words when it is exported again", () => {
  const lists = {
    paper: "lexicons",
    plain: "capitals",
    language: "entries",
    bundled: "cues",
    combined: "entries",
  };
  for (const [name, key] of Object.entries(lists)) {
    const bytes = Deno.readFileSync(fixture("v2", `exported-${name}.safetensors`));
    let list = "";
    JSON.parse(
      textIn(decodeFile(bytes).stored),
      (own, value) => (own === key && (list = JSON.stringify(value)), value),
    );
    assert(list.length > 20, name);
    assert(!textIn(decodeModel(core.exportModel(decodeModel(bytes)))).includes(list), name);
  }
});
