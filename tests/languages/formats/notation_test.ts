import { assertEquals, assertThrows } from "@std/assert";
import * as fc from "npm:fast-check@5.0.1";
import { InputError } from "../../../text/input_error.ts";
import { formatBrackets, parseBrackets } from "../../../languages/formats/brackets.ts";
import { formatJson } from "../../../languages/formats/json.ts";
import { parseStructures } from "../../../languages/formats/read.ts";
import type { FStructure } from "../../../languages/fstructure.ts";
import { fuzz } from "../../support/fuzz.ts";
import { structures } from "../structures.ts";

const names = fc.oneof(
  fc.string({ maxLength: 4 }),
  fc.constantFrom("constructor", "__proto__", "toString", "größer", "日本", "a\nb", "\\", "{", "%"),
);

const WRITERS: Record<string, (structure: FStructure) => string> = {
  "brackets on one line": (structure) => formatBrackets(structure),
  "indented brackets": (structure) => formatBrackets(structure, { indented: true }),
  JSON: (structure) => formatJson(structure),
};

for (const [notation, write] of Object.entries(WRITERS)) {
  Deno.test(`a file of any structures round-trips through ${notation}`, async () => {
    const property = fc.property(fc.array(structures(names, 2), { maxLength: 3 }), (all) => {
      assertEquals(parseStructures(all.map(write).join("\n")).map(({ structure }) => structure), all);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
}

Deno.test("the head may stand among the sub-structures, as in the paper", () => {
  assertEquals(formatBrackets(parseBrackets("[obj [det THE] CONFERENCE]")), "[obj CONFERENCE [det THE]]");
});

Deno.test("ids are read from comments above brackets, and from the fields of JSON lines and arrays", () => {
  const ids = (text: string) => parseStructures(text).map(({ id }) => id);
  assertEquals(ids("# sent_id = a\n[s x]\n[s y]\n"), ["a", undefined]);
  assertEquals(ids(formatJson(parseBrackets("[s x]"), { id: "a" })), ["a"]);
  assertEquals(ids(JSON.stringify([1, 2].map((id) => ({ id, role: "s", head: "x" })), null, 2)), ["1", "2"]);
});

Deno.test("null in JSON leaves an optional field out", () => {
  const text =
    '{"id":null,"role":"s","head":"x","category":null,"features":null,"children":null,"position":null}';
  assertEquals(parseStructures(text).map(({ id, structure }) => [id, structure]), [[
    undefined,
    parseBrackets("[s x]"),
  ]]);
});

Deno.test("a mistake is reported with its place", () => {
  const cases = [
    ["[s x]\n[s y (tense)]", 'f:2:12: expected a value for "tense", found ")"'],
    ["[s x (a 1) (a 2)]", 'f:1:12: the feature "a" is given twice'],
    ["[s x\n[s y]", 'f:1:4: expected "]" or an indented line'],
    ['{"role":"s","head":"x"}\n{"role":"s"}', 'f:2: "head" is missing'],
    ['{"role":"s","head":"x","kids":[]}', 'f:1: "kids" is not a field of a structure'],
    ["Just a sentence.", "f:1: expected CoNLL-U, an XLE export, the bracket notation or JSON"],
  ];
  for (const [text, message] of cases) assertThrows(() => parseStructures(text, "f"), InputError, message);
});

Deno.test("nesting far past the limit is refused, and overflows no stack", () => {
  const levels = 50_000;
  const json = '{"role":"r","head":"h","children":['.repeat(levels) + "]}".repeat(levels);
  for (const text of ["[r h ".repeat(levels) + "]".repeat(levels), json]) {
    assertThrows(() => parseStructures(text), InputError, "limit of 100 levels");
  }
});

const SAMPLE = parseBrackets('[sentence:VP send (tense pres) [subj:NP you] [obj:NP "a: b" [det:DP the]]]');
fuzz(
  "the bracket reader",
  [`# sent_id = 1\n${formatBrackets(SAMPLE, { indented: true })}\n[s x]`],
  parseStructures,
);
fuzz(
  "the JSON structure reader",
  [`${formatJson(SAMPLE, { id: "1" })}\n`, `[${formatJson(SAMPLE)}]`],
  parseStructures,
);
