// Reading Universal Propositions and CoNLL-2009, and scoring propositions.
import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { parseRoleCorpus } from "../../../roles/formats/corpus.ts";
import { formatFrame } from "../../../roles/formats/frame_text.ts";
import { scorePropositions } from "../../../roles/propositions/scores.ts";
import { InputError } from "../../../text/input_error.ts";
import { fuzz } from "../../support/fuzz.ts";
import { LAYOUTS, toyFile } from "./toy.ts";

const layouts = Object.keys(LAYOUTS) as (keyof typeof LAYOUTS)[];
const framesOf = (text: string) => parseRoleCorpus(text, "data").map(({ frame }) => formatFrame(frame));

/** Rows in the English layout, from a form, a head, a relation, a sense and roles. */
const rows = (...words: string[]) =>
  words.map((word, at) => {
    const [form, head, relation, ...rest] = word.split(" ");
    return `${[at + 1, form, form, "X", "_", "_", head, relation, "_", "_", ...rest].join("\t")}\n`;
  }).join("") + "\n";

const FROG = rows(
  "the 2 det _ _ _",
  "frog 6 nsubj _ ARG1 ARG0",
  ", 4 punct _ _ _",
  "frozen 2 acl freeze.01 V _",
  ", 4 punct _ _ _",
  "jumped 0 root jump.03 _ V",
);

Deno.test("the three layouts give the same frames, and each is named", () => {
  const names = layouts.map((layout) => {
    let summary = "";
    const corpus = parseRoleCorpus(toyFile(30, 0, layout), "data", { onSummary: (text) => summary = text });
    assertEquals(corpus.map(({ frame }) => formatFrame(frame)), framesOf(toyFile(30)));
    return summary.split("\n")[0];
  });
  ["column 11", "column 10", "CoNLL-2009"].forEach((name, at) => assertStringIncludes(names[at], name));
});

Deno.test("an argument is the phrase that it heads, without the predicate's own branch or loose marks", () => {
  assertEquals(framesOf(FROG), [
    'Action=freeze.01[ARG1="the frog"] Action=jump.03[ARG0="the frog , frozen"]',
  ]);
});

Deno.test("no shape is refused: several roots, a predicate that is its own argument, a role twice, no predicate", () => {
  const text =
    rows("bakers 0 root bake.01 A0 A0", "work 0 root work.01 _ V", "here 2 a _ _ LOC", "now 2 a _ _ LOC") +
    rows("Hello 0 root _");
  assertEquals(framesOf(text), ["Action=bake.01[A0=bakers] Action=work.01[A0=bakers LOC=here LOC=now]", ""]);
});

Deno.test("a BOM, CRLF, and spaces for tabs in CoNLL-2009 change nothing", () => {
  const text = toyFile(5, 0, "conll2009");
  for (const saved of [`\uFEFF${text.replaceAll("\n", "\r\n")}`, text.replaceAll("\t", "  ")]) {
    assertEquals(framesOf(saved), framesOf(text));
  }
});

Deno.test("columns that do not fit the predicates are refused with their line", () => {
  const faults = [
    [rows("go 0 root go.01 V", "run 1 a run.01 _"), "data:8: the sentence has 2 predicates, but 1 column"],
    [rows("go 0 root go.01 V _", "home 1 a _ _ A1"), "data:9: the sentence has 1 predicate, but this word"],
  ];
  for (const [text, message] of faults) assertThrows(() => framesOf(FROG + text), InputError, message);
});

Deno.test("a treebank without predicates, and version 2.0, are named for what they are", () => {
  assertThrows(
    () => framesOf(rows("go 0 root", "home 1 obl")),
    InputError,
    "data: is a treebank without predicates",
  );
  const second = "# global.columns = ID UP:PRED UP:ARGHEADS UP:ARGSPANS\n1\tgo.01\t_\t_\n";
  assertThrows(() => framesOf(second), InputError, "use version 1.0");
});

Deno.test("a missed predicate loses its arguments, and a wrong sense does not", () => {
  const [right] = parseRoleCorpus(FROG);
  const [{ frame }] = parseRoleCorpus(
    rows("a 2 x _ _", "b 6 x _ ARG0", "c 6 x _ ARG1", "d 6 x _ _", "e 6 x _ _", "f 0 x jump.01 V"),
  );
  const { found } = scorePropositions([{ frame, unknown: [] }], [right]);
  assertEquals(
    [found.predicates, found.senses, found.arguments, found.semantic].map(({ precision, recall }) =>
      [precision, recall].map(Math.round)
    ),
    [[100, 50], [0, 0], [50, 50], [33, 25]],
  );
});

fuzz("the reader of propositions", [FROG, ...layouts.map((layout) => toyFile(2, 3, layout))], framesOf);
