import { assertEquals, assertMatch, assertStringIncludes, assertThrows } from "@std/assert";
import {
  InputError,
  type PairOptions,
  parsePairTable,
  parseStructures,
  readSentencePairs,
  readTreebanks,
} from "../../../mod.ts";
import { pairLines, readPairRows } from "../../../transfer/pairs/read.ts";
import { fuzz } from "../../support/fuzz.ts";
import { inFolder, projectPath } from "../../support/program.ts";
import { systemTest } from "../../support/system.ts";

const SIDES = { source: "english", target: "german" };
const PAIRS = [["Yes, of course.", "Ja, natürlich."], ["No.", "Nein."]];

const TMX = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="en-US"/><body>
<tu tuid="1"><tuv xml:lang="de-DE"><seg>Ja, nat&#252;rlich.</seg></tuv>
  <tuv xml:lang="EN-us"><prop type="x">note</prop><seg>Yes, <hi>of</hi> course.</seg></tuv></tu>
<tu><tuv lang="en"><seg><![CDATA[No.]]></seg></tuv><tuv lang="de"><seg>Nein.</seg></tuv></tu>
</body></tmx>`;

const PO = String.raw`# A catalogue
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"

#: dialog.c:12
msgctxt "answer"
msgid ""
"Yes, "
"of course."
msgstr "Ja, natürlich."
msgid "No."
msgstr "Nein."
`;

const SAVED = [
  "id\tenglish\tgerman\n1\tYes, of course.\tJa, natürlich.\n2\tNo.\tNein.\n",
  "Yes, of course.\tJa, natürlich.\nNo.\tNein.",
  "a\tYes, of course.\tJa, natürlich.\nb\tNo.\tNein.",
  '\uFEFFMy pairs\r\n\r\nENGLISH,German\r\n"Yes, of course.","Ja, natu\u0308rlich."\r\n,\r\nNo.,Nein.\r\n',
  "German;Notes;English\nJa, natürlich.;common;Yes, of course.\nNein.;;No.",
  "ID\tSpanish\tSwedish\n1\tYes, of course.\tJa, natürlich.\n2\tNo.\tNein.",
  "No.\tFrase\tTraducción\tNotas\n1\tYes, of course.\tJa, natürlich.\tmuy común\n2\tNo.\tNein.",
  "source\tde_DE\ten-GB\nthe web\tJa, natürlich.\tYes, of course.\na book\tNein.\tNo.",
  "Translation\tComment\tSource text\nJa, natürlich.\tpolite\tYes, of course.\nNein.\tcurt\tNo.",
  "Unnamed: 0;français;svenska\n0;Yes, of course.;Ja, natürlich.\n1;No.;Nein.",
  "1276\tYes, of course.\t77\tJa, natürlich.\n1280\tNo.\t5413\tNein.",
  "Yes, of course.\tJa, natürlich.\t0.93\nNo.\tNein.\t1",
  TMX,
  PO,
];

function read(text: string, options: PairOptions = {}, sides = SIDES) {
  return readPairRows(text, "t", options, sides).rows.map(({ source, target }) => [source, target]);
}

function warningsOf(action: (warn: (message: string) => void) => unknown) {
  const warnings: string[] = [];
  action((message) => warnings.push(message));
  return warnings;
}

Deno.test("pairs read the same however they were saved", () => {
  for (const text of SAVED) assertEquals(read(text), PAIRS, text);
});

systemTest("tables that look like something else give the right pairs", () => {
  const greetings = [["Hello.", "Hallo."], ["No", "Nein"]];
  const expected = {
    "credit-column.txt": [["I need a room.", "Ich brauche ein Zimmer."], [
      "Where is the hotel?",
      "Wo ist das Hotel?",
    ]],
    "line-break.csv": [["Hello.\nThanks.", "Hallo.\nDanke."], ["Yes.", "Ja."]],
    "row-like-header.tsv": [...greetings, ["Thank you.", "Danke."]],
    "numbered-row-like-header.tsv": [...greetings, ["Thanks.", "Danke."]],
    "index-column.csv": [["Hello.", "Salut."]],
    "topic-column.tsv": [["Hello.", "Hej."]],
  };
  for (const [name, pairs] of Object.entries(expected)) {
    assertEquals(read(Deno.readTextFileSync(projectPath(`tests/fixtures/pairs/${name}`))), pairs, name);
  }
  assertEquals(read("No\tNein\nYes\tJa"), [["No", "Nein"], ["Yes", "Ja"]]);
});

systemTest("catalogues and memories give the pairs that their own tools would", () => {
  const pairsIn = (name: string, columns?: string[]) =>
    readSentencePairs([projectPath(`tests/fixtures/pairs/${name}`)], { columns })
      .map(({ source, target }) => `${source} = ${target}`);
  for (const name of ["blank-inside.po", "latin1.po"]) {
    assertEquals(pairsIn(name), ["Open = Öffnen", "Size = Größe"]);
  }
  assertEquals(pairsIn("utf16.tmx"), ["Open = Öffnen", "Close = Schließen"]);
  assertEquals(pairsIn("credits.po"), ["Open = Öffnen"]);
  assertEquals(pairsIn("six-plurals.po").slice(0, 3), [
    "%d files = لا ملفات",
    "%d file = ملف واحد",
    "%d files = ملفان",
  ]);
  assertEquals(pairsIn("line-break-code.tmx"), ["First line second line = Erste Zeile zweite Zeile"]);
  for (const columns of [undefined, ["en", "zh"]]) {
    assertThrows(
      () => pairsIn("two-scripts.tmx", columns),
      InputError,
      "it has zh-cn and zh-tw; say which, as in --columns en,zh-cn",
    );
  }
  assertEquals(pairsIn("two-scripts.tmx", ["en", "zh-TW"]), ["Open = ", "Close = 關閉", "Save = 儲存"]);
});

Deno.test("a unit's own srclang goes before the header's", () => {
  for (const usual of ["*all*", "en"]) {
    const text = TMX.replace("en-US", usual).replaceAll(/<tu\b/g, '<tu srclang="de"');
    assertEquals(read(text), PAIRS.map((pair) => pair.toReversed()));
  }
  assertEquals(read(TMX.replace("en-US", "*all*").replace("<tu>", '<tu srclang="en">')), PAIRS);
});

Deno.test("a header's languages choose the direction", () => {
  assertEquals(
    read(SAVED[0], {}, { source: "german", target: "english" }),
    PAIRS.map((pair) => pair.toReversed()),
  );
  const three = "english\tspanish\tswedish\nYes.\tSí.\tJa.";
  assertEquals(read(three, {}, { source: "g/Swedish.fcfg", target: "g/spanish.fcfg" }), [["Ja.", "Sí."]]);
});

Deno.test("what can be read two ways is refused, and --columns settles it", () => {
  const [bare, headed] = [
    "Yes, sir.\tJa, Herr.\tOui, monsieur.\nNo way.\tNie im Leben.\tPas question.",
    "en\tes\tfr\nYes.\tSí.\tOui.",
  ];
  assertThrows(
    () => read(bare),
    InputError,
    "t:1: more than two columns could be the sentence and its translation; say which, as in --columns source,target,-",
  );
  assertEquals(read(bare, { columns: ["target", "-", "Source"] })[0], ["Oui, monsieur.", "Yes, sir."]);
  assertThrows(() => read(headed), InputError, "--columns");
  assertEquals(read(headed, { columns: ["FR", "es"] }), [["Oui.", "Sí."]]);
  assertEquals(read("Frage,Antwort\nJa.,Yes.", { columns: ["antwort", "frage"] }), [["Yes.", "Ja."]]);
  assertThrows(() => read(headed, { columns: ["en", "it"] }), InputError, "the header's names (en, es, fr)");
  assertThrows(() => read(bare, { columns: ["source", "target"] }), InputError, "the table has 3");
  const three = TMX.replace("</tu>", '<tuv xml:lang="fr"><seg>Oui, <ph>{0}</ph>.</seg></tuv></tu>');
  assertThrows(() => read(three), InputError, "name two, as in --columns");
  assertEquals(read(three, { columns: ["de", "fr"] }), [["Ja, natürlich.", "Oui, {0}."], ["Nein.", ""]]);
});

Deno.test("whatever is not used is named", () => {
  assertMatch(
    warningsOf((onWarning) => read(SAVED[4], { onWarning }))[0],
    /^t: not used: column 2 \(notes\)/,
  );
  assertStringIncludes(readPairRows(SAVED[3], "t").understood, "without 1 title (line 1)");
  const more = PO + String.raw`
#, c-format, fuzzy
msgid "Maybe."
msgstr "Nein."

msgid "Later."
msgstr ""

#~ msgid "Old."
#~ msgstr "Alt."

msgid "One \"file\""
msgid_plural "%d files"
msgstr[0] "Eine Datei"
msgstr[1] "%d Dateien"`;
  assertEquals(read(more).slice(2), [['One "file"', "Eine Datei"], ["%d files", "%d Dateien"]]);
  assertEquals(warningsOf((onWarning) => read(more, { onWarning })), [
    "t: entries not used: 1 fuzzy, 1 untranslated, 1 obsolete",
  ]);
});

Deno.test("what holds no pairs is refused with its line, and bad rows are listed together", () => {
  assertThrows(() => read("id\tenglish\tgerman\n"), InputError, "t: holds no sentence pairs");
  assertThrows(() => read("Hello.\nGoodbye."), InputError, "t:1: expected two columns");
  assertThrows(() => read("id\tenglish\n1\tHello."), InputError, "no column for the translations");
  assertThrows(() => read(TMX.replace("</hi>", "")), InputError, "t:5: not well-formed XML");
  assertThrows(() => read(PO.replace('"Nein."', "Nein.")), InputError, "t:13: expected msgid, msgstr");
  const table = "english,german\nNo, no.,Nein.\nYes.,Ja.\nWell, yes.,Ja.";
  assertMatch(
    assertThrows(() => read(table), InputError).message,
    /^t:2: 3 cells.*\nt:4: 3 cells.*\n2 of 3 rows.*--skip-bad/,
  );
  assertEquals(read(table, { skipBad: true }), [["Yes.", "Ja."]]);
});

Deno.test("two texts pair line by line, and unequal ones are refused with both counts", () => {
  const paired = (source: string, target: string) =>
    pairLines({ file: "en", text: source }, { file: "de", text: target }).rows.map((
      { line, source, target },
    ) => `${line}${source}${target}`);
  assertEquals(paired("\uFEFFa\r\n\r\nb\r\n\r\n", "x\n\ny"), ["1ax", "3by"]);
  assertEquals(paired("a\n\nb", "x\ny\nz\n\n"), ["1ax", "2y", "3bz"]);
  assertEquals(paired("\na\nb", "x\ny"), ["2ax", "3by"]);
  assertThrows(() => paired("a\nb\nc", "x\ny"), InputError, "en: has 3 lines, but de has 2");
});

Deno.test("a table of which most rows do not parse is refused with the likely cause", () => {
  assertThrows(
    () => parsePairTable("Kann ich Ihnen helfen?\tCan I help you?"),
    InputError,
    "seem to be reversed",
  );
  const french = "Hello.\tHallo.\nYes.\tOui, bien sûr.\nNo.\tPas du tout.";
  assertThrows(
    () => parsePairTable(french),
    InputError,
    "2 of 3 rows do not parse on both sides; they are outside the grammar of german",
  );
  assertEquals(parsePairTable(french, {}, undefined, "t", { skipBad: true }).pairs.length, 1);
  const warnings = warningsOf((warn) =>
    parsePairTable("Hello.\tHallo.\n".repeat(30) + "a zebra\tein Zebra\n".repeat(25), {}, warn)
  );
  assertEquals([warnings.length, warnings.at(-1)], [
    21,
    "table: 25 of 55 rows do not parse on both sides; the first 20 are shown",
  ]);
});

systemTest("treebanks that share no id are paired by order, with a warning", () => {
  const [en, sv] = ["en", "sv"].map((side) => projectPath(`tests/fixtures/pairs/ids-${side}.conllu`));
  assertEquals(readTreebanks(en, sv).pairs.map(({ source, target }) => [source.head, target.head]), [[
    "bark",
    "skälla",
  ]]);
  assertMatch(warningsOf((warn) => readTreebanks(en, sv, warn)).join(), /paired by order$/);
});

systemTest(
  "malformed trees are listed together, and skipping one leaves the others with their partners",
  () => {
    const trees = (words: string) =>
      [...words].map((word) => `1\t${word}\t_\tX\t_\t_\t${word === "!" ? 9 : 0}\troot\t_\t_\n\n`).join("");
    return inFolder({ en: trees("a!cd"), de: trees("wx!z") }, (folder) => {
      const readBoth = (skipBad: boolean) =>
        readTreebanks(`${folder}/en`, `${folder}/de`, undefined, { skipBad });
      assertMatch(assertThrows(() => readBoth(false), InputError).message, /en:3: HEAD 9.*\n.*de:5: HEAD 9/);
      assertEquals(readBoth(true).pairs.map(({ source, target }) => source.head + target.head), ["aw", "dz"]);
    });
  },
);

fuzz("the reader of sentence pairs", SAVED, (text) => read(text));

Deno.test("a line of pairs or of a structure is read up to the limit, and beyond it is refused by name", () => {
  const readers: ((text: string) => unknown)[] = [
    (text) => readPairRows(`msgid "a"\nmsgstr "${text}"`, "f"),
    (text) => readPairRows(`Yes.\tJa.\n${text}\tNein.`, "f"),
    (text) => readPairRows(TMX.replace("Nein.", text), "f"),
    (text) => pairLines({ file: "e", text: "Yes." }, { file: "f", text }),
    (text) => parseStructures(`[root "${text}"]`, "f"),
    (text) =>
      parseStructures(
        `fstructure('${text}',[],[],[],[cf(1,eq(attr(var(0),'PRED'),semform('a',1,[],[])))],[]).`,
        "f",
      ),
  ];
  for (const read of readers) {
    read("\\n".repeat(499_000));
    const { message } = assertThrows(() => read("\\n".repeat(500_001)), InputError);
    assertMatch(
      message,
      /^f:\d+: the (line|segment|structure) has \d+ characters, and the limit is 1000000$/,
    );
  }
});
