import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import page from "../../docs/treebanks.md" with { type: "text" };
import { textOf } from "../../languages/formats/parsed_sentence.ts";
import { parseTreebank } from "../../languages/formats/treebank.ts";
import { blocksOf } from "../support/pages.ts";
import { deepstruct, denoRunArgs, inFolder, projectPath, run, runScript } from "../support/program.ts";
import { fixture } from "../support/stored_models.ts";
import { systemTest } from "../support/system.ts";
import { toyFiles } from "../languages/learned/toy.ts";

/** The toy treebanks, under the names that the manual's have. */
const [training, dev] = [toyFiles(40), toyFiles(20, 500)];
const TREEBANKS = {
  "en_atis-ud-train.conllu": training.source,
  "tr_atis-ud-train.conllu": training.target,
  "en_atis-ud-dev.conllu": dev.source,
  "tr_atis-ud-dev.conllu": dev.target,
};

systemTest(
  "the manual goes from two treebanks to a parsed and a translated sentence",
  () =>
    inFolder(TREEBANKS, async (cwd) => {
      const [typed, translated] = [dev.source, dev.target].map((file) => textOf(parseTreebank(file)[0]));
      const script = `set -e\n${blocksOf(page, "sh").slice(1).join("")}`
        .replace(/(language|transfer) train/g, "$& --hidden 12 --epochs 5 --rate 0.03")
        .replace(/"show me[^"]*"/g, `"${typed}"`).replaceAll("deno task", '"$0" "$@"');
      const program = [Deno.execPath(), ...denoRunArgs(projectPath("tasks/main.ts"))];
      const { code, stdout, stderr } = await run("sh", ["-c", script, ...program], { cwd });
      assertEquals(code, 0, stderr);
      assertMatch(stdout, /^given the words +100\.0 [^]*^The .*\.\nParsing[^]*^in lower case /m);
      assertEquals(stdout.split("\n").at(-2), translated);
      const scripted = await runScript(
        blocksOf(page, "ts")[0].replace('"./mod.ts"', '"@/mod.ts"').replace(
          /"([\w-]+\.(safetensors|conllu))"/g,
          `"${cwd}/$1"`,
        ),
      );
      assertMatch(scripted.stdout, /^list\/\w+ the\/det [^]*score: /, scripted.stderr);
    }),
  Deno.build.os !== "windows",
);

systemTest("a bad sentence fails alone, and what cannot work is refused with its cause", async () => {
  const cycle = "1\ta\ta\tX\t_\t_\t2\tdep\t_\t_\n2\tb\tb\tX\t_\t_\t1\tdep\t_\t_\n\n";
  const files = {
    en: Deno.readFileSync(fixture("v2", "exported-language.safetensors")),
    text: `\uFEFFThe dog sees the goat.\r\n\r\n${"dog ".repeat(600)}\r\nThe kings won't call the poet.\r\n`,
    "bad.conllu": cycle + toyFiles(1).source,
    "en.conllu": dev.source,
    "tr.conllu": dev.target,
  };
  await inFolder(files, async (cwd) => {
    const call = (line: string) => deepstruct(line.split(" "), { cwd });
    const parsed = await call("language parse en text");
    assertEquals(parseTreebank(parsed.stdout).map(({ words }) => words.length), [6, 1, 8]);
    assertStringIncludes(parsed.stderr, "text:3: the sentence has 600 words, and the limit is 500");
    const generated = await call("language generate en bad.conllu");
    assertMatch(generated.stdout, /^\nThe .*\.\n$/);
    assertStringIncludes(generated.stderr, "bad.conllu:1:");
    const calls: [line: string, code: number, said: string][] = [
      ["language train bad.conllu --out m", 1, "bad.conllu:1:"],
      [
        "transfer train en.conllu tr.conllu --source-language en.conllu --target-language en --out m",
        1,
        '"language train"',
      ],
      [
        "transfer train en.conllu tr.conllu --source-language en --hidden 4 --epochs 1 --folds 2 --out m",
        0,
        "fold 2",
      ],
      ["transfer eval m en.conllu tr.conllu --target-language en", 2, "is not the target language of m"],
      ["transfer extend m en.conllu tr.conllu --source-language en --out m", 0, "100.0"],
    ];
    for (const [line, code, said] of calls) {
      const result = await call(line);
      assertStringIncludes(result.stdout + result.stderr, said);
      assert(result.code === code, `${line}: ${result.code}`);
    }
  });
});

systemTest("a long file, which workers share, is parsed as standard input is", async () => {
  const sentences = parseTreebank(training.source).map(textOf);
  const text = Array.from(
    { length: 170 },
    (_, at) => (at === 99 ? "a ".repeat(501) : sentences[at % 40]).padEnd(1000),
  ).join("\n");
  await inFolder({ text }, async (cwd) => {
    const call = ["language", "parse", fixture("v2", "exported-language.safetensors")];
    const alone = await deepstruct(call, { cwd, stdin: text });
    assertEquals(parseTreebank(alone.stdout).length, 170);
    assertEquals(await deepstruct([...call, "text"], { cwd }), {
      ...alone,
      stderr: alone.stderr.replace("stdin:100:", "text:100:"),
    });
  });
});
