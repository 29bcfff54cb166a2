import { assertEquals, assertMatch } from "@std/assert";
import { formatBrackets } from "../../languages/formats/brackets.ts";
import { english, german } from "../../languages/grammars/bundled.ts";
import { parseSentencePairs } from "../../transfer/parsed_pairs.ts";
import { readPairRows } from "../../transfer/pairs/read.ts";

const parsed = (table: string) => parseSentencePairs(readPairRows(table, "t").rows, english(), german());

Deno.test("a row that does not parse has its line and reason, and the others parse", () => {
  const rows = parsed("Hello.\tHallo.\n\nI need a zebra.\tIch brauche ein Zimmer.\nNo.\t\nYes.\tJa.");
  assertEquals(rows.map(({ line, failure }) => [line, Boolean(failure)]), [[1, false], [3, true], [4, true], [
    5,
    false,
  ]]);
  assertMatch(rows[1].failure!, /^english does not parse .*unknown word "zebra"/);
  assertMatch(rows[2].failure!, /^german does not parse "": the sentence is empty/);
});

Deno.test("an ambiguous translation gets the reading that its source has", () => {
  const rows = parsed(
    "They come.\tSie kommen.\nYou come.\tSie kommen.\nI need trains to London.\tIch brauche Züge nach London.",
  );
  assertEquals(rows.map(({ targetStructure }) => formatBrackets(targetStructure!, { abbreviated: true })), [
    "[sentence kommen [subj sie]]",
    "[sentence kommen [subj Sie]]",
    "[sentence brauchen [obj Zug [adjunct nach [obj London]]] [subj ich]]",
  ]);
});
