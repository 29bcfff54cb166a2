import { assertEquals, assertThrows } from "@std/assert";
import { InputError } from "../../../text/input_error.ts";
import { languageOfPath } from "../../../transfer/documents/locales.ts";
import { pairKeys } from "../../../transfer/pairs/keyed.ts";
import { fuzz } from "../../support/fuzz.ts";
import { filled } from "./pseudo.ts";

const ENGLISH = `{
  "b": "Open",
  "2": { "limit": 1.50, "on": true, "hint": "A secret" },
  "menu": { "__proto__": "Quit", "days": ["Mon", 2] },
  "file_one": "One file",
  "file_other": "{{count}} files",
  "gender_other": "They",
  "hi": { "defaultMessage": "Hi", "description": "A greeting" }
}
`;

Deno.test("JSON keeps its order and its values that are not text, and gets the target's plural keys", () => {
  assertEquals(
    filled("en.json", ENGLISH, { locale: "ru" }).text,
    `{
  "b": "«Open»",
  "2": {
    "limit": 1.50,
    "on": true
  },
  "menu": {
    "__proto__": "«Quit»",
    "days": ["«Mon»", 2]
  },
  "file_one": "0«{{count}} files»",
  "file_few": "1«{{count}} files»",
  "file_many": "2«{{count}} files»",
  "file_other": "2«{{count}} files»",
  "gender_other": "«They»",
  "hi": { "defaultMessage": "«Hi»", "description": "A greeting" }
}
`,
  );
});

Deno.test("translations in JSON stay as they are, and gain the missing keys in the source's order", () => {
  const text =
    '{\r\n\t"2": {"hint":"\\u00c4"},\r\n\t"old": 1, // mine\r\n\t"menu": {},\r\n\t"file_one": "Datei",\r\n\t"gender_other": "",\r\n\t"hi": "Hallo"\r\n}';
  const result = filled("en.json", ENGLISH, { locale: "de", existing: { file: "de.json", text } });
  assertEquals(result.text.split("\r\n"), [
    "{",
    '\t"b": "«Open»",',
    '\t"2": {"limit": 1.50,"on": true,"hint":"\\u00c4"},',
    '\t"old": 1, // mine',
    '\t"menu": {',
    '\t\t"__proto__": "«Quit»",',
    '\t\t"days": ["«Mon»", 2]',
    "\t},",
    '\t"file_one": "Datei",',
    '\t"file_other": "1«{{count}} files»",',
    '\t"gender_other": "«They»",',
    '\t"hi": "Hallo"',
    "}",
  ]);
  assertEquals(
    filled("en.json", ENGLISH, { locale: "de", existing: { file: "de.json", text: result.text } }).text,
    result.text,
  );
});

const NAMESPACE = 'xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2"';
const STRINGS = String.raw`<?xml version="1.0" encoding="utf-8"?>
<resources ${NAMESPACE}>
  <string name="app" translatable="false">App</string>
  <string name="quote">Don\'t say \"no\"
     &amp;\n"it's  ok"</string>
  <string name="hi">Hi <b>dear</b> <xliff:g id="who">%1$s</xliff:g></string>
  <string name="link">@string/hi</string>
  <string name="secret">A secret</string>
  <color name="red">#f00</color>
  <string-array name="list"><item>Mon</item><item>@string/hi</item></string-array>
  <plurals name="files"><item quantity="one">%d file</item><item quantity="other">%d files</item></plurals>
</resources>
`;
const DRAFT = "<!-- deepstruct: draft, confidence 0.50 -->";

Deno.test("Android's strings keep their escapes, codes and references, and get the target's quantities", () => {
  assertEquals(
    filled("strings.xml", STRINGS, { locale: "ja" }).text,
    String.raw`<?xml version="1.0" encoding="utf-8"?>
<resources ${NAMESPACE}>
  ${DRAFT}
  <string name="quote">«Don\'t say \"no\" &amp;\nit\'s \u0020ok»</string>
  ${DRAFT}
  <string name="hi">«Hi <b>dear</b> <xliff:g id="who">%1$s</xliff:g>»</string>
  <string name="link">@string/hi</string>
  ${DRAFT}
  <string-array name="list">
    <item>«Mon»</item>
    <item>@string/hi</item>
  </string-array>
  ${DRAFT}
  <plurals name="files">
    <item quantity="other">0«%d files»</item>
  </plurals>
</resources>
`,
  );
});

Deno.test("Android's translations stay as they are, and gain what is missing with its namespace", () => {
  const old = (namespace: string, added: string) =>
    `<resources${namespace}>\n\t<string name='quote'>Nein</string> <!-- mine -->${added}\n\t<string name="link"/><string-array name="list"/><plurals name="files"/>\n</resources>`;
  assertEquals(
    filled("strings.xml", STRINGS, { existing: { file: "de.xml", text: old("", "") } }).text,
    old(
      ` ${NAMESPACE}`,
      `\n\t${DRAFT}\n\t<string name="hi">«Hi <b>dear</b> <xliff:g id="who">%1$s</xliff:g>»</string>`,
    ),
  );
});

Deno.test("two files with the same keys are pairs, each plural form with its own source, and drafts are not", () => {
  const pairs = (file: string, source: string, text: string) =>
    pairKeys({ file: file.replace("ru", "en"), text: source }, { file, text }).rows.map((
      { source, target, form },
    ) => [source, target, form]);
  assertEquals(
    pairs("ru.json", ENGLISH, '{"hi": "П", "file_few": "ф", "file_one": "о", "menu": {"days": ["Пн", 2]}}'),
    [
      ["Mon", "Пн", undefined],
      ["{{count}} files", "о", 0],
      ["{{count}} files", "ф", 1],
      ["Hi", "П", undefined],
    ],
  );
  const russian =
    `<resources><string name="hi"><g>%1$s</g>, <b>it\\'s</b></string>${DRAFT}<string name="quote">x</string>
    <plurals name="files"><item quantity="one">о</item><item quantity="many">м</item></plurals></resources>`;
  assertEquals(pairs("values-ru/strings.xml", STRINGS, russian), [
    ["Hi <1>dear</1> <2/>", "<2/>, <1>it's</1>", undefined],
    ["%d file", "о", 0],
    ["%d files", "м", 2],
  ]);
});

Deno.test("a path may name its language", () => {
  const paths = [
    "de.json",
    "a/app.pt_BR.json",
    "zh-Hant/app.json",
    "values-pt-rBR/a.xml",
    "values-b+sr+Latn/a.xml",
    "values/strings.xml",
    "src/app.json",
  ];
  assertEquals(paths.map(languageOfPath), [
    "de",
    "pt-BR",
    "zh-Hant",
    "pt-BR",
    "sr-Latn",
    undefined,
    undefined,
  ]);
});

Deno.test("malformed keys are refused with their file and line", () => {
  assertThrows(() => filled("en.json", '{\n"a": "b"\n"c": 1}'), InputError, "en.json:3: not JSON");
  assertThrows(
    () => filled("en.json", ENGLISH, { existing: { file: "de.json", text: '{\n"menu": "x"}' } }),
    InputError,
    'de.json:2: "menu" has keys',
  );
  assertThrows(
    () => filled("a.xml", "<resources>\n<string>a</string></resources>"),
    InputError,
    "a.xml:2: the string has no name",
  );
});

fuzz(
  "filling JSON",
  [ENGLISH],
  (text) => filled("en.json", ENGLISH, { existing: { file: "x.json", text: filled("en.json", text).text } }),
);
fuzz("filling Android's strings", [STRINGS], (text) => filled("a.xml", text, { locale: "ar" }));
