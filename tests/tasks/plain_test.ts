import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import page from "../../docs/translating.md" with { type: "text" };
import { modelBytes } from "../../models/model.ts";
import { blocksOf } from "../support/pages.ts";
import { deepstruct, denoRunArgs, inFolder, projectPath, run } from "../support/program.ts";
import { systemTest } from "../support/system.ts";
import { toyModel, toyPairs } from "../transfer/plain/toy.ts";

const promised = (block: string) =>
  [...block.matchAll(/^(?:#|\/\/) (.*\n)/gm)].map((match) => match[1]).join("");

systemTest(
  "the manual goes from two text files to a scored translator in a page",
  () =>
    inFolder({}, async (cwd) => {
      Deno.symlinkSync(projectPath("data"), `${cwd}/data`);
      let printed = "";
      for (const block of blocksOf(page, "sh")) {
        const script = `set -e\n${block.replaceAll("deno task", '"$0" "$@"')}`;
        const { code, stdout, stderr } = await run("sh", [
          "-c",
          script,
          Deno.execPath(),
          ...denoRunArgs(projectPath("tasks/main.ts")),
        ], { cwd });
        assertEquals([code, stdout], [0, promised(block) || stdout], `${block}\n${stderr}`);
        printed += stdout;
      }
      assert(Number(/^translator +60 +[\d.]+ +[\d.]+ +([\d.]+)$/m.exec(printed)![1]) > 55, printed);
      assertMatch(printed, /^(1\t0\.\d\d\t.+\n){3}Analysis\n.*\nTransfer\n[^]*→[^]*\nGeneration\n/m);

      const runModule = async (source: string) => {
        Deno.writeTextFileSync(
          `${cwd}/script.ts`,
          source.replace(/"\.\/(core|mod)\.[jt]s"/, `"${new URL("../../", import.meta.url)}$1.ts"`),
        );
        const { stdout, stderr } = await run(Deno.execPath(), denoRunArgs("script.ts"), { cwd });
        return stdout || stderr;
      };
      const [[script], [html]] = [blocksOf(page, "ts"), blocksOf(page, "html")];
      assertEquals(await runModule(script), promised(script));
      const inPage = `const fetch = (name) => new Response(Deno.readFileSync(name));
      const document = { querySelectorAll: () => [{ value: ${/value=(".*?")/.exec(html)![1]} }, {}] };
      ${/<script.*?>([^]*)<\/script>/.exec(html)![1]} console.log(output.value);`;
      assertEquals(await runModule(inPage), "Wo ist die Garderobe?\n");
    }),
  Deno.build.os !== "windows",
);

systemTest("tables and catalogues train plain translators, and what cannot work is refused", async () => {
  const pairs = toyPairs(12);
  const files = {
    model: modelBytes(await toyModel()),
    "pairs.tsv": pairs.map(({ source, target }) => `${source}\t${target}\n`).join("") + "Alone.\t\n",
    "pairs.po": pairs.map(({ source, target }) => `msgid "${source}"\nmsgstr "${target}"\n\n`).join(""),
  };
  await inFolder(files, async (cwd) => {
    const calls: [line: string, code: number, said: string][] = [
      [
        "transfer train pairs.tsv --target-language plain --hidden 6 --epochs 1 --out m",
        0,
        "pairs.tsv:13: left out: one side is empty",
      ],
      ["transfer train pairs.po --resume m --out m", 1, "trained on other pairs"],
      ["transfer train pairs.po --hidden 6 --epochs 1 --folds 2", 0, "fold 2"],
      ["transfer train pairs.po --source-language english --out m", 2, "with --target-language too"],
      ["transfer apply model", 1, "a plain translator, not a mapper"],
    ];
    for (const [line, code, said] of calls) {
      const result = await deepstruct(line.split(" "), { cwd });
      assertStringIncludes(result.stdout + result.stderr, said);
      assertEquals(result.code, code, line);
    }
  });
});

systemTest("a long file, which workers share, gives what standard input does", async () => {
  const pairs = toyPairs(12);
  const lines = Array.from(
    { length: 220 },
    (_, i) => i % 7 ? `${pairs[i % 12].source}`.padEnd(200) : "Qwfp arst?",
  );
  const text = `${lines.join("\n")}\n`;
  const files = { model: modelBytes(await toyModel()), text, endless: text + "a".repeat(2 ** 21) };
  await inFolder(files, async (cwd) => {
    const call = ["translate", "--model", "model", "--best", "2"];
    const alone = await deepstruct(call, { cwd, stdin: text });
    assertMatch(alone.stdout, /^220\t/m);
    assertEquals(await deepstruct([...call, "text"], { cwd }), {
      ...alone,
      stderr: alone.stderr.replaceAll("stdin:", "text:"),
    });
    const { code, stdout, stderr } = await deepstruct([...call, "endless"], { cwd });
    assertEquals([code, stdout], [1, alone.stdout]);
    assertStringIncludes(stderr, "endless:221: line is longer");
  });
});

systemTest(
  "several corpora, a glossary and target text train one translator, whose results can be had as JSON",
  async () => {
    const catalogue = (language: string) =>
      `msgid ""\nmsgstr "Language: ${language}\\nContent-Type: text/plain; charset=UTF-8\\n"\n\nmsgid "open page"\nmsgstr "Seite öffnen"\n`;
    const files = {
      "de.po": catalogue("de"),
      "sv.po": catalogue("sv"),
      "more.csv": "source,target\nopen,öffnen\npage,Seite\n",
      "terms.csv": "\uFEFFen;de\r\npicture;Foto\r\n",
      "de.txt": "Foto öffnen\n",
    };
    await inFolder(files, async (cwd) => {
      const call = (line: string, stdin?: string) => deepstruct(line.split(" "), { cwd, stdin });
      await call(
        "transfer train de.po more.csv --glossary terms.csv --target-text de.txt --hidden 6 --out m",
      );
      const { stdout, stderr } = await call(
        "translate --model m --format json",
        "open page\npicture\nnever open\n",
      );
      const results = stdout.trimEnd().split("\n").map((line) => JSON.parse(line));
      assertEquals(results.map(({ text, fromMemory }) => [text, fromMemory]), [["Seite öffnen", true], [
        "Foto",
        false,
      ], ["", false]]);
      assertEquals([results[0].confidence, results[2].warnings.length], [1, 1]);
      assertStringIncludes(stderr, "stdin:3: check: withheld, since the translation loses a negation");
      assertStringIncludes(
        (await call("transfer train de.po sv.po --out other")).stderr,
        "sv.po: its target language is sv",
      );
    });
  },
);
