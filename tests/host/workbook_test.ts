import { assertEquals, assertThrows } from "@std/assert";
import { strToU8, zipSync } from "npm:fflate@0.8.4";
import { sheetText } from "../../host/workbook.ts";
import { InputError, parseRoleCorpus, readPatterns, readRoleCorpus, readSentencePairs } from "../../mod.ts";
import { inFolder } from "../support/program.ts";
import { systemTest } from "../support/system.ts";

/** A workbook whose first visible sheet has these rows. */
function workbook(rows: string, strings = "") {
  const links = {
    1: "worksheet worksheets/a.xml",
    2: "worksheet /xl/b.xml",
    3: "sharedStrings s.xml",
    4: "styles t.xml",
  };
  const parts = {
    "xl/workbook.xml":
      '<workbook><sheets><sheet name="Old" state="hidden" r:id="1"/><sheet name="Data" r:id="2"/><sheet name="Notes" r:id="1"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": `<Relationships>${
      Object.entries(links).map(([id, link]) =>
        `<Relationship Id="${id}" Type="/${link.replace(" ", '" Target="')}"/>`
      ).join("")
    }</Relationships>`,
    "xl/b.xml": `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
    "xl/s.xml": `<sst>${strings}</sst>`,
    "xl/t.xml":
      '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>',
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])));
}

const table = (...rows: string[][]) =>
  workbook(
    rows.map((cells) =>
      `<row>${cells.map((text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`).join("")}</row>`
    ).join(""),
  );

Deno.test("a sheet's cells come as they are shown, each row on its own line, and other sheets are named", () => {
  const warnings: string[] = [];
  const bytes = workbook(
    `<row r="2"><c r="B2" t="s"><v>0</v></c><c r="D2" t="str"><f>A1</f><v>"a" b</v></c></row>
     <row r="3"><c r="B3" s="1"><v>45292</v></c><c s="2"><v>11</v></c><c><v>0.30000000000000004</v></c></row>`,
    "<si><r><t>東</t></r><r><t>京_x0021_</t></r><rPh><t>トウキョウ</t></rPh></si>",
  );
  assertEquals(
    sheetText(bytes, "a", (message) => warnings.push(message)),
    '\n東京!\t\t"""a"" b"\n2024-01-01\t0011\t0.3',
  );
  assertEquals(warnings, ["a: sheets not used: Notes"]);
});

Deno.test("an error in a cell, a damaged workbook and another ZIP file are refused by name", () => {
  const cases: [Uint8Array, string][] = [
    [
      workbook('<row r="7"><c r="A7" t="e"><v>#NAME?</v></c></row>'),
      "a:7: the cell A7 holds the error #NAME?",
    ],
    [table(["a"]).subarray(0, 99), "a: the workbook is damaged"],
    [workbook('<row r="99999999"><c><v>1</v></c></row>'), "a: the workbook is damaged"],
    [zipSync({ other: strToU8("") }), "a: a ZIP file, but no Excel workbook"],
  ];
  for (const [bytes, message] of cases) assertThrows(() => sheetText(bytes, "a"), InputError, message);
});

systemTest("pairs, labelled sentences and patterns are read from workbooks", () =>
  inFolder({
    "pairs.xlsx": table(["en", "de"], ["Yes, sir", "Ja;\nHerr"]),
    "roles.xlsx": table(["text", "intent"], ["hi, there", "greet"]),
    "patterns.xlsx": table(["input", "target"], ["0 1", "0.5"]),
  }, (folder) => {
    assertEquals(readSentencePairs([`${folder}/pairs.xlsx`]).map(({ source, target }) => [source, target]), [[
      "Yes, sir",
      "Ja;\nHerr",
    ]]);
    assertEquals(
      readRoleCorpus(`${folder}/roles.xlsx`),
      parseRoleCorpus('text,intent\n"hi, there",greet', `${folder}/roles.xlsx`),
    );
    assertEquals(readPatterns(`${folder}/patterns.xlsx`).patterns, [{ input: [0, 1], target: [0.5] }]);
  }));
