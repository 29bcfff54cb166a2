import { assertEquals, assertMatch, assertThrows } from "@std/assert";
import * as fc from "npm:fast-check@5.0.1";
import { InputError } from "../../../text/input_error.ts";
import { formatBrackets, parseBrackets } from "../../../languages/formats/brackets.ts";
import { parseTreebank } from "../../../languages/formats/treebank.ts";
import { formatConllu, formatSentence } from "../../../languages/formats/conllu_writer.ts";
import { parseStructures } from "../../../languages/formats/read.ts";
import { MAX_DEPTH, MAX_NODES } from "../../../languages/formats/sentence.ts";
import { structureKey } from "../../../languages/fstructure.ts";
import { fuzz } from "../../support/fuzz.ts";
import { structures } from "../structures.ts";

/** Rows are written with spaces for tabs. */
function conllu(...lines: string[]) {
  return lines.map((line) => line.startsWith("#") ? line : line.replaceAll(" ", "\t")).join("\n") + "\n\n";
}

function read(text: string) {
  return parseStructures(text, "t.conllu").map(({ structure }) => formatBrackets(structure));
}

const SAMPLE = conllu(
  "# newdoc",
  "# sent_id = s1",
  "# parallel_id = demo/1",
  "# text = Große alte Türen",
  "1 Große groß ADJ _ Degree=Pos 3 amod _ _",
  "2 alte alt ADJ _ _ 3 amod _ Flag|Gloss=a=b",
  "3 Türen Tür NOUN _ Gender=Fem|Number[psor]=Plur 0 root _ _",
);
const SAMPLE_TREE =
  `[root:NOUN Tür (Gender Fem) ("Number[psor]" Plur) [amod:ADJ groß (Degree Pos)] [amod:ADJ alt]]`;

Deno.test("lemmas become heads, features terminal features, and relations roles that may repeat", () => {
  assertEquals(read(SAMPLE), [SAMPLE_TREE]);
});

Deno.test("ranges and empty nodes are no words of the tree", () => {
  const text = conllu(
    "0.1 _ _ _ _ _ _ _ 1:dep _",
    "1 geh gehen VERB _ _ 0 root _ _",
    "2-3 zum _ _ _ _ _ _ _ _",
    "2 zu zu ADP _ _ 1 obl _ _",
    "3 dem der DET _ _ 2 det _ _",
    "3.1 _ _ _ _ _ _ _ 1:dep _",
    "3.2 _ _ _ _ _ _ _ 1:dep _",
  );
  assertEquals(read(text), ["[root:VERB gehen [obl:ADP zu [det:DET der]]]"]);
});

Deno.test("a MISC entry without a value and a bare # newdoc are read, and the ids and # newdoc written back", () => {
  const [sentence] = parseStructures(SAMPLE);
  assertEquals(
    formatConllu(sentence.structure, sentence),
    conllu(
      "# newdoc",
      "# sent_id = s1",
      "# parallel_id = demo/1",
      "# source_text = Große alte Türen",
      "# text = groß alt Tür",
      "1 groß groß ADJ _ Degree=Pos 3 amod _ _",
      "2 alt alt ADJ _ _ 3 amod _ _",
      "3 Tür Tür NOUN _ Gender=Fem|Number[psor]=Plur 0 root _ _",
    ),
  );
});

Deno.test("the form stands in for a blank lemma, and for a lemma column that global.columns leaves out", () => {
  assertEquals(read(conllu("1 Hallo _ INTJ _ _ 0 root _ _")), ["[root:INTJ Hallo]"]);
  assertEquals(read(conllu("# global.columns = ID FORM HEAD DEPREL", "1 Hallo 0 root")), ["[root Hallo]"]);
});

Deno.test("columns beyond the tenth are kept, and written back", () => {
  const text = conllu(
    "# sent_id = 1",
    "# text = Don't",
    "1-2 Don't _ _ _ _ _ _ _ _ _ _",
    "1 Do do VERB _ _ 0 root _ _ do.01 V",
    "2 n't not PART _ _ 1 advmod _ _ _ ARGM-NEG",
  );
  const [sentence] = parseTreebank(text);
  assertEquals(sentence.words.map(({ extra }) => extra), [["do.01", "V"], ["_", "ARGM-NEG"]]);
  assertEquals(formatSentence(sentence), text);
  assertEquals(read(text), ["[root:VERB do [advmod:PART not]]"]);
});

Deno.test("the short rows under global.columns are no title to a treebank", () => {
  const [{ words }] = parseTreebank(conllu("# global.columns = ID FORM HEAD", "1 a 0", "2 b 1"));
  assertEquals(words.map(({ form, head }) => [form, head]), [["a", 0], ["b", 1]]);
});

Deno.test("a BOM, CRLF, decomposed umlauts, blank rows and a title change nothing", () => {
  const saved = `\uFEFFMy treebank\n\n\n${SAMPLE}\n\n`.normalize("NFD").replaceAll("\n", "\r\n");
  assertEquals(read(saved), [SAMPLE_TREE]);
  assertEquals(read(SAMPLE.trimEnd()), [SAMPLE_TREE]);
});

Deno.test("a malformed tree is refused with its line", () => {
  const root = "1 a a X _ _ 0 root _ _";
  const cases = [
    ["2 b b X _ _ 1 dep _", "t.conllu:2: expected 10 columns with tabs between them, found 9"],
    ["2 b b X _ _ 1 dep _ _ c", "t.conllu:2: expected 10 columns with tabs between them, found 11"],
    ["3 b b X _ _ 1 dep _ _", "t.conllu:2: expected the word with ID 2"],
    ["2 b b X _ _ 0 root _ _", "t.conllu:2: a second word with HEAD 0"],
    ["2 b b X _ _ 2 dep _ _", "t.conllu:2: the HEAD column leads round in a circle"],
    ["2 b b X _ _ 7 dep _ _", "t.conllu:2: HEAD 7 is not in the sentence"],
    ["2 b b X _ Case 1 dep _ _", 't.conllu:2: the feature "Case" is not of the form Name=Value'],
  ];
  for (const [row, message] of cases) assertThrows(() => read(conllu(root, row)), InputError, message);
});

Deno.test("a tree at the limits is read, and one past them is refused", () => {
  const tree = (size: number, parent: (id: number) => number) =>
    conllu(...Array.from({ length: size }, (_, i) => `${i + 1} w w X _ _ ${i && parent(i + 1)} dep _ _`));
  assertEquals(read(tree(MAX_NODES, () => 1) + tree(MAX_DEPTH, (id) => id - 1)).length, 2);
  assertThrows(() => read(tree(MAX_NODES + 1, () => 1)), InputError, "limit of 1000 nodes");
  assertThrows(() => read(tree(MAX_DEPTH + 1, (id) => id - 1)), InputError, "limit of 100 levels");
});

Deno.test("any structure is written as a tree that reads back, and with plain names as the same tree", async () => {
  const options = { seed: 1, numRuns: 100 };
  await fc.assert(
    fc.property(
      structures(fc.string({ unit: "binary", maxLength: 3 }).map((name) => name.replaceAll("\0", ""))),
      (structure) => {
        assertEquals(parseStructures(formatConllu(structure)).length, 1);
      },
    ),
    options,
  );
  await fc.assert(
    fc.property(structures(fc.stringMatching(/^[a-e]{1,2}$/)), (structure) => {
      const [back] = parseStructures(formatConllu(structure));
      assertEquals(structureKey(back.structure), structureKey({ ...structure, role: "root" }));
    }),
    options,
  );
});

Deno.test("a grammar's labels are written as the format allows, and read back as they were", () => {
  const structure = parseBrackets(
    '[sentence:VP come (tense past) (finite +) [subj:NP I (TNS-ASP.X "b,a") (ü 1)] [det the]]',
  );
  const written = formatConllu(structure, { id: "my 1" });
  assertEquals(
    written,
    conllu(
      "# sent_id = my_1",
      "# text = come I the",
      "1 come come X _ Finite=Yes|Tense=Past 0 root _ FCat=VP|FFeats=tense:past,finite:+",
      "2 I I X _ TNSASPX=A,B 1 dep:subj _ FCat=NP|FFeats=TNS-ASP.X:b%2Ca,ü:1|FRole=subj",
      "3 the the X _ _ 1 det _ _",
    ),
  );
  assertEquals(
    structureKey(parseStructures(written)[0].structure),
    structureKey({ ...structure, role: "root" }),
  );
  assertMatch(formatConllu(structure), /^# sent_id = \w+\n/);
});

Deno.test("features are written in alphabetical order, whatever their letter case", () => {
  const row = formatConllu(parseBrackets("[s x (NumType Card) (Number Sing) (Case Nom)]")).split("\n")[2];
  assertEquals(row.split("\t")[5], "Case=Nom|Number=Sing|NumType=Card");
});

fuzz(
  "the CoNLL-U reader",
  [SAMPLE + SAMPLE, conllu("# global.columns = ID FORM HEAD", "1 a 0", "2 b 1")],
  read,
);
