import { assertEquals, assertThrows } from "@std/assert";
import { InputError } from "../../../text/input_error.ts";
import { readPairRows } from "../../../transfer/pairs/read.ts";
import { fuzz } from "../../support/fuzz.ts";
import { filled } from "./pseudo.ts";

const DRAFT = 'state="needs-review-translation" state-qualifier="leveraged-mt"';
const NOTE = "<note>deepstruct: draft, confidence 0.50</note>";
const CODES =
  '<g id="1">Tom &amp; 🐭</g> <x id="2"/> <bpt id="3">&lt;b></bpt>run<ept id="3">&lt;/b></ept> &lt;1&gt;';

const version1 = (units: string, language = ' target-language="de"') =>
  `<?xml version="1.0"?>
<xliff version="1.2"><file original='a>b' source-language="en"${language}><body>
  <trans-unit id="a" resname="save"><source>Save <x id="1"/><x id="2"/></source><target state='final'><x id="2"/><x id="1"/> sichern</target></trans-unit>
  <trans-unit id="b"><source>Close</source><target state="needs-review-translation">Zu</target></trans-unit>
  <group translate="no"><trans-unit id="c"><source>Brand</source></trans-unit></group>
  <trans-unit id="d"><source>A secret</source><alt-trans><target>x</target></alt-trans></trans-unit>
  ${units}
</body></file></xliff>`;

const GAPS = `<trans-unit id="e">
    <source>${CODES}</source>
    <note>Keep me</note>
  </trans-unit>
  <trans-unit id="f"><source>Open</source><target xml:lang="de" state="new">Open</target></trans-unit>
  <trans-unit id="g"><source>A. B.</source><seg-source><mrk mtype="seg" mid="1">A.</mrk> <mrk mtype="seg" mid="2">B.</mrk></seg-source><target/></trans-unit>`;

const version2 = (language: string, segment: string) =>
  `<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en"${language}><file id="f">
  <unit id="1"><notes><note>Keep me</note></notes>${segment}<ignorable><source> </source></ignorable>
    <segment translate="no"><source>Brand</source></segment><segment><source>Yes</source><target>Ja</target></segment></unit>
</file></xliff>`;
const INLINE =
  '<pc id="1">Go</pc> <ph id="2"/> <sc id="3"/>on<ec startRef="3"/> <mrk id="4" translate="no">Brand</mrk>';

Deno.test("XLIFF 1.2 gets targets for review, with their codes, and keeps its notes and states", () => {
  const { text, drafted, left } = filled("a.xlf", version1(GAPS, ""), { locale: "de" });
  const expected = `<trans-unit id="e">
    <source>${CODES}</source>
    <target ${DRAFT}>«${CODES}»</target>
    ${NOTE}
    <note>Keep me</note>
  </trans-unit>
  <trans-unit id="f"><source>Open</source><target xml:lang="de" ${DRAFT}>«Open»</target>${NOTE}</trans-unit>
  <trans-unit id="g"><source>A. B.</source><seg-source><mrk mtype="seg" mid="1">A.</mrk> <mrk mtype="seg" mid="2">B.</mrk></seg-source><target ${DRAFT}><mrk mtype="seg" mid="1">«A.»</mrk> <mrk mtype="seg" mid="2">«B.»</mrk></target>${NOTE}</trans-unit>`;
  assertEquals([text, drafted, left], [version1(expected), 3, 1]);
  assertEquals(filled("a.xml", text).text, text);
});

Deno.test("XLIFF 2 gets targets in the initial state, and its target language", () => {
  const sources: string[] = [];
  const { text } = filled("a.xliff", version2("", `<segment><source>${INLINE}</source></segment>`), {
    locale: "de",
  }, ({ source }) => {
    sources.push(source);
    return source;
  });
  assertEquals(sources, ["<1>Go</1> <2/> <3>on</3> <4/>"]);
  const segment =
    `<segment state="initial" subState="deepstruct:draft-0.50"><source>${INLINE}</source><target>${INLINE}</target></segment>`;
  assertEquals(text, version2(' trgLang="de"', segment));
  assertEquals(filled("a.xliff", text).text, text);
  assertEquals(readPairRows(text, "a").rows.map(({ target }) => target), ["Ja"]);
});

Deno.test("a draft that loses, repeats or crosses a code is left out", () => {
  const page = version2("", '<segment><source><pc id="1">a</pc> <pc id="2">b</pc></source></segment>');
  const drafts = ["<1>a</1> b", "<1>a<2></1>b</2>", "<1>a</1><1>a</1>", "<2>b</2> <1>a</1>"];
  assertEquals(drafts.map((draft) => filled("a.xlf", page, {}, () => draft).left), [1, 1, 1, 0]);
});

Deno.test("XLIFF gives its finished segments as pairs, with the codes numbered as in the source", () => {
  const warnings: string[] = [];
  const { rows, codes } = readPairRows(version1(GAPS), "a", {
    onWarning: (message) => warnings.push(message),
  });
  assertEquals(rows.map(({ source, target, context, line }) => [source, target, context, line]), [[
    "Save <1/><2/>",
    "<2/><1/> sichern",
    "save",
    3,
  ]]);
  assertEquals(codes, { source: "en", target: "de" });
  assertEquals(warnings, [
    "a: segments not used: 1 in the state needs-review-translation, 3 untranslated, 1 in the state new",
  ]);
});

Deno.test("malformed XLIFF is refused with its line", () => {
  assertThrows(
    () => filled("a.xlf", version1("<trans-unit></trans>")),
    InputError,
    "a.xlf:7: not well-formed XML",
  );
  assertThrows(
    () => filled("a.xlf", version1("<trans-unit/>")),
    InputError,
    "a.xlf:7: the trans-unit has no source",
  );
});

fuzz(
  "filling XLIFF",
  [version1(GAPS), version2("", `<segment><source>${INLINE}</source></segment>`)],
  (text) => filled("a.xlf", text),
);
