import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { formatBrackets } from "../../languages/formats/brackets.ts";
import { formatConllu } from "../../languages/formats/conllu_writer.ts";
import { parseStructures } from "../../languages/formats/read.ts";
import { structureKey, type StructurePair } from "../../languages/fstructure.ts";
import { deepstruct, inFolder, projectPath } from "../support/program.ts";
import { systemTest } from "../support/system.ts";
import { toyPairs } from "../languages/structures.ts";

const PAIRS = toyPairs();
const ADDED = toyPairs([["desk", "Tisch", "masc"]]);

function treebank(pairs: StructurePair[], side: keyof StructurePair) {
  return pairs.map((pair, i) => formatConllu(pair[side], { id: `s${i + 1}` })).join("");
}

const FILES = {
  en: treebank(PAIRS, "source"),
  de: treebank(PAIRS, "target"),
  "new.en": treebank(ADDED, "source"),
  "new.de": treebank(ADDED, "target"),
  empty: "",
};

/** Runs `deepstruct transfer` in a folder. The arguments have no spaces in them. */
function runner(cwd: string) {
  return (args: string, stdin?: string) => deepstruct(["transfer", ...args.split(" ")], { cwd, stdin });
}

const TRAIN = "train en de --net paper --hidden 24 --rate 0.05";

systemTest(
  "two treebanks give a model that can be applied, scored, resumed and extended",
  (t) =>
    inFolder(FILES, async (folder) => {
      const transfer = runner(folder);
      const bytes = (file: string) => Deno.readFileSync(`${folder}/${file}`);
      assertEquals((await transfer(`${TRAIN} --epochs 40 --out m`)).code, 0);

      await t.step("apply writes valid trees with the input's ids", async () => {
        assertEquals(
          parseStructures((await transfer("apply m en --format conllu")).stdout).map(({ id, structure }) =>
            id + structureKey(structure)
          ),
          parseStructures(FILES.de).map(({ id, structure }) => id + structureKey(structure)),
        );
      });
      await t.step(
        "apply gives one result for each sentence, and warns of the malformed and the unknown",
        async () => {
          const good = formatBrackets(PAIRS[0].source);
          const input = `${good}\n[broken\n${good.replace("table", "zebra")}\n`;
          const { code, stdout, stderr } = await transfer("apply m", input);
          assertEquals([code, stdout.split("\n").map((line) => line.slice(0, 14))], [0, [
            "[root:VP sehen",
            "",
            "[root:VP sehen",
            "",
          ]]);
          assertMatch(stderr, /warning: stdin:2:.*\n.*1 sentence has words .*: zebra/);
          const json = await transfer("apply m --format json --trace", input);
          assertEquals(parseStructures(json.stdout).map(({ structure }) => structure.head), [
            "sehen",
            "_",
            "sehen",
          ]);
          assertStringIncludes(json.stderr, "(0) IP network");
        },
      );
      await t.step("eval prints the scores beside copying, and the commonest errors", async () => {
        assertMatch(
          (await transfer("eval m en de")).stdout,
          /mapper +36 +100\.0 .*\ncopying the source +36 +0\.0/,
        );
        assertMatch((await transfer("eval m en en")).stdout, /Commonest errors:\n +\d+ +(missing|spurious)/);
      });
      await t.step(
        "resuming in a new process gives the same bytes, with the pairs named or not",
        async () => {
          await transfer(`${TRAIN} --epochs 20 --out half`);
          await transfer(`${TRAIN} --epochs 10 --resume half --out half`);
          await transfer("train --epochs 10 --resume half --out half");
          assertEquals(bytes("half"), bytes("m"));
        },
      );
      await t.step("extend needs only the new pairs, and keeps the old", async () => {
        const { stdout } = await transfer("extend m new.en new.de --out more");
        assertMatch(
          stdout,
          /New words: desk\n[^]*new pairs +6 +[\d.]+ +100\.0\nold pairs +36 +100\.0 +100\.0/,
        );
      });
      await t.step("a wrong call or bad data gets one message, and harms no file", async () => {
        const before = bytes("m");
        const cases: [string, number, string][] = [
          ["train en de", 2, "--out MODEL is required"],
          ["train en de --heads information --out m", 2, "--heads cannot be used without --net paper"],
          ["train en de --out de", 2, "would overwrite an input file"],
          ["train --resume m --hidden 5 --out m", 2, "--resume cannot change hidden"],
          ["eval m", 2, "name the pairs"],
          ["train en --out m", 1, "en: structures of one language are no pairs"],
          ["train en empty --out m", 1, "empty: holds no structures"],
          ["train en new.de --out m", 1, 'sentence "s7" has no partner'],
          ["train new.en new.de --resume m --out m", 1, "m: it was trained on other pairs"],
          ["apply en", 1, "en: not a deepstruct model"],
        ];
        for (const [args, expected, message] of cases) {
          const { code, stderr } = await transfer(args);
          assertStringIncludes(stderr, message);
          assertEquals([code, stderr.replace(/^Read .*\nPairs: .*\n/, "").trim().split("\n").length], [
            expected,
            1,
          ], args);
        }
        assertEquals(bytes("m"), before);
      });
    }),
);

systemTest(
  "--folds scores each pair with a mapper that never saw it, and --dev keeps the best epoch",
  () =>
    inFolder(FILES, async (folder) => {
      const { stdout, stderr } = await runner(folder)(
        `${TRAIN} --epochs 30 --folds 3 --dev en --dev de --out m`,
      );
      // Each fold has nouns of its own, so all but they can be right.
      const [, exact, lemmas] = /\nmapper +36 +(\S+) +\S+ +(\S+)/.exec(stdout)!;
      assert(+exact === 0 && +lemmas > 70 && +lemmas <= 75, stdout);
      assertStringIncludes(stderr, "the best on dev with 100.0");
    }),
);

systemTest("a table of sentences trains a model that takes sentences, and its bad rows are listed", () => {
  const table =
    "english;german\nGoodbye.;Auf Wiederhören.\nI need a room.;Ich brauche ein Zimmer.\nRoom a the.;Nein.\n";
  return inFolder({
    "pairs.csv": table,
    "new.csv": "I need an umbrella.;Ich brauche einen Schirm.\n",
    "en.txt": "language english\nnoun umbrella\n",
    "de.txt": "language german\nnoun Schirm masc\n",
  }, async (folder) => {
    const transfer = runner(folder);
    assertMatch(
      (await transfer(
        "train pairs.csv --source-language english --target-language german --net paper --epochs 300 --out m",
      )).stderr,
      /^Read pairs.csv as a table.*\nPairs: 3, .*\nwarning: pairs.csv:4: /,
    );
    const { stdout, stderr } = await transfer("apply m", "I need a room.\nRoom a the.\n");
    assertMatch(stdout, /^\[sentence:VP brauchen .*Zimmer.*\n\n$/);
    assertStringIncludes(stderr, "warning: stdin:2: ");
    const { scores, parsed } = JSON.parse((await transfer("eval m pairs.csv --json")).stdout);
    assertEquals([Math.round(scores.exact), parsed.exact], [67, 100]);

    // The grammars that parsed an extension are kept, so that the new word can be read afterwards.
    await transfer("extend m new.csv --source-language en.txt --target-language de.txt --out m");
    assertStringIncludes((await transfer("apply m", "I need an umbrella.")).stdout, "[obj:NP Schirm");
  });
});

systemTest("a long file, which workers share, is mapped as standard input is", async () => {
  const padding = `# ${"x".repeat(20_000)}\n`;
  const trees = Array.from(
    { length: 110 },
    (_, at) =>
      padding +
      (at === 70 ? "1\ta\ta\tX\t_\t_\t9\tdep\t_\t_\n\n" : formatConllu(PAIRS[at % PAIRS.length].source)),
  );
  await inFolder({ trees: trees.join("") }, async (cwd) => {
    const call = [
      "transfer",
      "apply",
      projectPath("tests/fixtures/treebank_mapper/exported.safetensors"),
      "--format",
      "conllu",
    ];
    const alone = await deepstruct(call, { cwd, stdin: trees.join("") });
    assertEquals(parseStructures(alone.stdout).length, 110);
    assertStringIncludes(alone.stderr, "stdin:");
    assertEquals(await deepstruct([...call, "trees"], { cwd }), {
      ...alone,
      stderr: alone.stderr.replace("stdin:", "trees:"),
    });
  });
});
