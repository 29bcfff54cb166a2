// Messages that are longer and worse spelt than the examples, and words that only their vectors tell of.
import { assert, assertEquals, assertRejects } from "@std/assert";
import { gzipSync, strToU8 } from "npm:fflate@0.8.4";
import { join } from "node:path";
import * as library from "../../mod.ts";
import { decodeModel } from "../../models/migration/migrate.ts";
import { Random } from "../../nets/random.ts";
import { parseWordVectors } from "../../nets/vector_text.ts";
import { VectorTable } from "../../nets/word_vectors.ts";
import { hashOf } from "../../roles/intents/ngrams.ts";
import { mended } from "../../roles/intents/slips.ts";
import { inFolder } from "../support/program.ts";
import { systemTest } from "../support/system.ts";
import { assistant } from "./assistant.ts";

const { exportModel, InputError, loadModel, parseRoleCorpus, predictRoles, trainRoleModel } = library;

Deno.test("a request is found among other words, with or without punctuation, and with a slip", async () => {
  const model = await assistant();
  const messages = [
    "My aunt suggested trying here, so forgive any mistakes: is the plane delayed? Many regards.",
    "my aunt suggested trying here so forgive any mistakes is the plane delayed",
    "is the palne dealyed",
  ];
  for (const text of messages) {
    assertEquals(predictRoles(model, text, { reject: true }).roles[0].filler, "status", text);
  }
  assert(
    predictRoles(model, "My aunt suggested trying here, so forgive any mistakes.", { reject: true }).rejected,
  );
});

Deno.test("each kind of slip is mended, but not two, nor a number", () => {
  const mend = (word: string) =>
    mended(word, "aehlrtw", 5, (hash) => hash === hashOf("weather") ? 0 : Infinity);
  assertEquals(
    ["waether", "wether", "weatther", "weathar", "weathe"].map(mend),
    new Array(5).fill("weather"),
  );
  assertEquals(["wethar", "weath3r", "leather"].map(mend), ["wethar", "weath3r", "leather"]);
});

const GROUPS = ["pear plum mango kiwi fig lime", "red blue green pink teal grey", "i want a the it in paint"];

/** Words of one group lie close. Many others, in a wide cloud, keep whitening from stretching the groups. */
function vectorLines(): string[] {
  const random = new Random(1);
  const line = (word: string, group: number) =>
    [
      word,
      ...[0, 1, 2, 3, 4, 5].map((at) => (at === group ? 4 : 0) + (group < 0 ? 1 : 0.1) * random.normal()),
    ].join(" ");
  return [
    ...GROUPS.flatMap((words, group) => words.split(" ").map((word) => line(word, group))),
    ...Array.from({ length: 300 }, (_, at) => line(`w${at}`, -1)),
  ];
}

Deno.test("vectors come out uncorrelated, whatever a file's header, line ends and capitals", async () => {
  const lines = vectorLines();
  const vectors = await parseWordVectors(lines);
  const saved = [
    `${lines.length} 6`,
    "",
    ...lines.map((line) => `${line} \r`),
    "PEAR 1 1 1 1 1 1",
    "a b 1 1 1 1 1 1",
  ];
  assertEquals(await parseWordVectors(saved), vectors);
  const table = new VectorTable(vectors);
  assertEquals(["Plum", "plum's", "walrus"].map((word) => table.rowOf(word)), [1, 1, -1]);
  const meanProduct = (a: number, b: number) =>
    lines.reduce(
      (sum, _, row) => sum + table.matrix.row(row)[a] * table.matrix.row(row)[b] / (row + 100),
      0,
    ) /
    lines.reduce((sum, _, row) => sum + 1 / (row + 100), 0);
  assert(Math.abs(meanProduct(0, 0) - 1) < 0.02 && Math.abs(meanProduct(0, 1)) < 0.02);
  await assertRejects(
    () => parseWordVectors(["a 1 2", "b 1"], "v"),
    InputError,
    "v:2: expected a word and 2 numbers",
  );
  await assertRejects(() => parseWordVectors([], "v"), InputError, "holds no word vectors");
});

Deno.test("vectors tell the intent and role of a new word, and an export's are the same for any corpus", async () => {
  const vectors = await parseWordVectors(vectorLines());
  const [fruits, colours] = GROUPS.map((words) => words.split(" ").slice(0, 5));
  const rows = [
    ...fruits.map((w) => `I want ${w}\tAction=eat fruit=${w}`),
    ...colours.map((w) => `I want ${w}\tAction=dye colour=${w}`),
  ];
  const corpus = parseRoleCorpus(rows.join("\n"));
  const whole = await trainRoleModel(corpus, { hidden: 8, vectors });
  const bytes = exportModel(whole);
  const exported = await loadModel(bytes);
  for (const [text, right] of [["I want lime", "eat fruit"], ["I want grey", "dye colour"]]) {
    const { roles } = predictRoles(exported, text);
    assertEquals(`${roles[0].filler} ${roles[1].role}`, right);
    assertEquals(roles, predictRoles(whole, text).roles);
  }
  assert(!/mango|green/.test(new TextDecoder().decode(bytes)));
  for (const [name, tensor] of new VectorTable(vectors).store()) {
    assert(decodeModel(bytes).tensors.get(name)!.data.every((value, at) => value === tensor.data[at]));
  }
  const resumed = library.resumeRoleLearner(decodeModel(library.modelBytes(whole)), corpus);
  assert(Number.isFinite(resumed.trainEpoch()));
  assert((await library.inspectModel(whole.store())).includes("Pretrained vector"));
});

Deno.test("a language tags a new word by its vector, and keeps it when exported", async () => {
  const [fruits, colours] = GROUPS.map((words) => words.split(" ").slice(0, 5));
  const tree = (word: string, upos: string) =>
    `1 want want VERB _ _ 0 root _ _\n2 ${word} ${word} ${upos} _ _ 1 obj _ _\n\n`.replaceAll(" ", "\t");
  const trees = [...fruits.map((word) => tree(word, "NOUN")), ...colours.map((word) => tree(word, "ADJ"))];
  const settings = { hidden: 16, vectors: await parseWordVectors(vectorLines()) };
  const trained = await library.trainLanguage(library.parseTreebank(trees.join("")), settings);
  const language = await loadModel(exportModel(trained)) as library.LearnedLanguage;
  assertEquals(["lime", "grey"].map((word) => language.parse(["want", word]).words[1].upos), ["NOUN", "ADJ"]);
});

systemTest(
  "a file of vectors may be gzipped, and a binary one is refused",
  () =>
    inFolder({ "v.bin": "2 3\nthe \0\0\0", "bad.gz": "the 1 2" }, async (folder) => {
      Deno.writeFileSync(join(folder, "v.vec.gz"), gzipSync(strToU8(vectorLines().join("\n"))));
      const read = (name: string) => library.readWordVectors(join(folder, name));
      assertEquals(await read("v.vec.gz"), await parseWordVectors(vectorLines()));
      await assertRejects(() => read("v.bin"), InputError, "not word vectors as text");
      await assertRejects(() => read("bad.gz"), InputError, "not gzipped");
      await assertRejects(() => read("none"), InputError, "no such file");
    }),
);
