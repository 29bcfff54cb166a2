// A localiser's whole path, with a model that is trained on a catalogue in an invented language.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { Buffer } from "node:buffer";
import { openModel, readSentencePairs, translateDocument, translateFile } from "../../mod.ts";
import { acceptedByGettext, gettextTest } from "../support/gettext.ts";
import { deepstruct, inFolder } from "../support/program.ts";
import { whileServing } from "../support/server.ts";
import { systemTest } from "../support/system.ts";
import { toyPairs } from "../transfer/plain/toy.ts";

const ALL = toyPairs(230).filter(({ source }) => !source.includes("%"));
const [KNOWN, NEW] = [ALL.slice(10), ALL.slice(0, 10)];
const [SOURCE, TARGET] = ["The dog sees the old horse.", "Kuri Farasu zeeni onaka."];

const header = (charset: string, language = "sw") =>
  `msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=${charset}\\n"\n"Language: ${language}\\n"\n"Plural-Forms: nplurals=2; plural=n != 1;\\n"\n`;
const entries = (pairs: readonly { source: string; target: string }[]) =>
  pairs.map(({ source, target }) => `\nmsgid "${source}"\nmsgstr "${target}"\n`).join("");
const gaps = (...sources: string[]) => entries(sources.map((source) => ({ source, target: "" })));
const PLURAL =
  '\n#, c-format\nmsgid "The dog calls %d bird."\nmsgid_plural "The dog calls %d birds."\nmsgstr[0] ""\nmsgstr[1] ""\n';
const DONE = header("UTF-8") + entries([...KNOWN, { source: "Euro", target: "€uro" }]);

let trained: Promise<Uint8Array> | undefined;

/** Calls `action` in a folder with the model `m` and some files. */
async function withModel(
  files: Record<string, string | Uint8Array>,
  action: (
    run: (call: string) => ReturnType<typeof deepstruct>,
    read: (name: string) => string,
    cwd: string,
  ) => Promise<void>,
) {
  trained ??= inFolder({ "sw.po": DONE }, async (cwd) => {
    const { code, stderr } = await deepstruct("transfer train sw.po --out m --epochs 4".split(" "), { cwd });
    assertEquals(code, 0, stderr);
    return Deno.readFileSync(`${cwd}/m`);
  });
  await inFolder({ m: await trained, ...files }, (cwd) =>
    action(
      (call) => deepstruct(`translate ${call} --model m`.split(" "), { cwd }),
      (name) => Deno.readTextFileSync(`${cwd}/${name}`),
      cwd,
    ));
}

gettextTest("a catalogue is filled in its own place, with a count, and msgfmt accepts the drafts", () => {
  const known = `\nmsgctxt "again"${gaps(KNOWN[0].source)}`;
  return withModel(
    { "sw.po": DONE + known + gaps(...NEW.map(({ source }) => source)) + PLURAL },
    async (run, read) => {
      const printed = await run("sw.po");
      const { code, stdout, stderr } = await run("sw.po --out sw.po");
      assertEquals([code, stdout], [0, ""], stderr);
      assertMatch(stderr, /1 from memory, 11 drafted, 0 left for a person\n$/);
      assertEquals(read("sw.po"), printed.stdout);
      assert(printed.stdout.startsWith(DONE));
      for (const { target } of NEW.slice(0, 3)) assertStringIncludes(printed.stdout, `msgstr "${target}"`);
      await acceptedByGettext(printed.stdout);
    },
  );
});

systemTest(
  "nothing is written over a model, a source or a person's translation, nor from a bad document",
  () => {
    const files = {
      "app.pot": header("CHARSET", "") + gaps(SOURCE),
      "sw.po": DONE,
      "fr.po": header("UTF-8", "fr") + gaps(SOURCE),
      "bad.po": `${header("UTF-8")}\nmsgid "a`,
      "en.json": `{"a": "${SOURCE}"}`,
      "fr.json": "{}",
      "a.html": SOURCE,
      "a.txt": SOURCE,
      "terms.tsv": "dog\tKuri",
      "po.txt": DONE,
    };
    return withModel(files, async (run, read) => {
      const refusals = [
        ...[
          "sw.po --out m",
          "en.json --out en.json",
          "a.html --out ./a.html",
          "a.txt --out a.txt",
          "sw.po --glossary terms.tsv --out terms.tsv",
        ]
          .map((call) => [call, "would overwrite an input"]),
        ["app.pot --out sw.po", "sw.po:7: this translation is not in app.pot, and would be lost"],
        ["sw.po --out en.json", "must be of the same kind"],
        ["fr.po --out fr.po", "fr.po: its language is fr, but the model translates into sw"],
        ["en.json --out fr.json", "fr.json: its language is fr"],
        ["bad.po --out bad.po", "bad.po:7: expected"],
        ["po.txt --out a.txt", "po.txt:1: this is a document"],
      ];
      for (const [call, message] of refusals) {
        const { code, stderr } = await run(call);
        assert(code !== 0 && stderr.includes(message), `${call}: ${stderr}`);
      }
      for (const [name, text] of Object.entries(files)) assertEquals(read(name), text);
    });
  },
);

systemTest(
  "lines and JSON go to --out, whose translations stay and then train as pairs",
  () =>
    withModel(
      { "a.txt": SOURCE, "en.json": `{"a": "Mine", "b": "${SOURCE}"}`, "sw.json": '{"a": "Yangu"}' },
      async (run, read, cwd) => {
        assertEquals([(await run("a.txt --out b.txt")).stdout, read("b.txt")], ["", `${TARGET}\n`]);
        await run("en.json --out sw.json");
        assertEquals(read("sw.json"), `{"a": "Yangu","b": "${TARGET}"}`);
        assertEquals(readSentencePairs([`${cwd}/en.json`, `${cwd}/sw.json`]).map(({ target }) => target), [
          "Yangu",
          TARGET,
        ]);
        const { stderr } = await deepstruct("transfer train en.json sw.json --out n --epochs 1".split(" "), {
          cwd,
        });
        assertStringIncludes(stderr, "as JSON messages, paired by their keys with sw.json (sw)");
      },
    ),
);

systemTest("a document keeps its encoding, and gets no character that this lacks", () => {
  const latin = `${header("ISO-8859-1")}\n# Größe${gaps("Euro", SOURCE)}`;
  const xliff = (target: string) =>
    `\uFEFF<xliff version="2.0" trgLang="sw"><file><unit><segment${target}</segment></unit></file></xliff>`;
  const page = (text: string) => Buffer.from(`<meta charset="koi8-r"><!-- \xc1 --><p>${text}`, "latin1");
  const files = {
    "a.po": Buffer.from(latin, "latin1"),
    "a.xlf": Buffer.from(xliff("><source>Euro</source>"), "utf16le"),
    "a.html": page("Euro"),
  };
  return withModel(files, async (_, __, cwd) => {
    const model = await openModel(`${cwd}/m`);
    const [po, xlf, html] = await Promise.all(
      Object.keys(files).map((name) => translateFile(model, `${cwd}/${name}`)),
    );
    assertStringIncludes(Buffer.from(po.bytes).toString("latin1"), `# Größe${gaps("Euro")}\n# deepstruct`);
    assertMatch(po.warnings[0], /a\.po:8: .* has "€", which ISO-8859-1 lacks/);
    assertEquals(
      Buffer.from(xlf.bytes).toString("utf16le"),
      xliff(' state="initial" subState="deepstruct:memory-1.00"><source>Euro</source><target>€uro</target>'),
    );
    assertEquals(Buffer.from(html.bytes), page("&#8364;uro"));
  });
});

systemTest("workers fill a long catalogue as one thread does", () => {
  const text = header("UTF-8") +
    gaps(SOURCE, ...Array.from({ length: 1500 }, (_, at) => KNOWN[at % KNOWN.length].source));
  return withModel({ "a.po": text }, async (_, __, cwd) => {
    const model = await openModel(`${cwd}/m`);
    const shared = await translateFile(model, `${cwd}/a.po`, { workers: 2 });
    assertEquals([shared.text, shared.fromMemory], [
      translateDocument(model, text, { file: "a.po" }).text,
      1500,
    ]);
  });
});

systemTest(
  "LibreTranslate's client lists, detects and translates, and pages, batches and files are answered",
  () =>
    withModel({}, (_, __, cwd) =>
      whileServing(["m"], cwd, async (address) => {
        const { libreTranslate } = await import("npm:libretranslate-ts@0.5.12");
        libreTranslate.setApiEndpoint(address);
        assertEquals(await libreTranslate.listLanguages(), [
          { code: "en", name: "English", targets: ["sw"] },
          { code: "sw", name: "Swahili", targets: [] },
        ] as unknown);
        const detected = await Promise.all([SOURCE, "Guten Tag"].map((text) => libreTranslate.detect(text)));
        assertEquals(detected.map(({ language, confidence }) => [language, confidence]), [["en", 100], [
          "en",
          0,
        ]]);
        assertEquals((await libreTranslate.translate(SOURCE, "auto", "sw-KE")).translatedText, TARGET);
        assertEquals((await libreTranslate.translate(SOURCE, "en", "fr")).error, '"fr" is not supported');

        const post = async (path: string, body: BodyInit) =>
          await (await fetch(address + path, { method: "POST", body })).json();
        const translated = async (fields: object) =>
          (await post("/translate", JSON.stringify({ source: "en", target: "sw", ...fields })))
            .translatedText;
        assertEquals(
          await translated({
            q: '<p>The <b>dog</b> <a title="a > b">sees</a> the <i>old</i> horse.</p><code>the dog</code>',
            format: "html",
          }),
          '<p><b>Kuri</b> Farasu <i>zeeni</i> <a title="a > b">onaka</a>.</p><code>the dog</code>',
        );
        const q = Array(20).fill(SOURCE.padEnd(5000));
        assertEquals(await translated({ q }), q.map((text) => text.replace(SOURCE, TARGET)));

        const send = (name: string, text: string) => {
          const form = new FormData();
          for (
            const [field, value] of Object.entries({
              source: "en",
              target: "sw",
              file: new File([text], name),
            })
          ) form.set(field, value);
          return post("/translate_file", form);
        };
        const download = await fetch((await send("my page.html", `<p>${SOURCE}`)).translatedFileUrl);
        assertEquals([await download.text(), download.headers.get("content-disposition")], [
          `<p>${TARGET}`,
          'attachment; filename="my_page.html"',
        ]);
        assertMatch((await send("a.po", "msgid")).error, /^a\.po:1: expected/);
        assertMatch((await send("a.docx", "")).error, /file format not supported/);
      })),
);
