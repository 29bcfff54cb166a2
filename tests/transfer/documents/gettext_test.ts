import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { getAvailLangs } from "npm:plural-forms@0.5.5";
import { InputError } from "../../../text/input_error.ts";
import { usualRule } from "../../../transfer/documents/gettext.ts";
import { languageCodeOf } from "../../../transfer/translator/plurals.ts";
import { fuzz } from "../../support/fuzz.ts";
import { acceptedByGettext, gettextTest } from "../../support/gettext.ts";
import { filled } from "./pseudo.ts";

const HEADER = String.raw`msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Language: ru\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n"
"%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"
`;

const UNTOUCHED = String.raw`
#  odd   spacing
msgid   "Oddly "
   "wrapped"

msgstr "Stra\303\237e" "!"
#, fuzzy
msgid "Old draft"
msgstr "x"

msgid "translator-credits"
msgstr ""

msgid "A secret"
msgstr ""

#, fuzzy
#~ msgid "Gone"
#~ msgstr ""
`;

const GAPS = String.raw`
msgid "Say \"hi\"\n"
msgstr ""

# A translator's note
#: a.c:1
#, c-format
#| msgid "File"
msgctxt "menu"
msgid "One file"
msgid_plural "%d files"
msgstr[0] ""
msgstr[1] "%d  файла"
`;

const FILLED = String.raw`
# deepstruct: draft, confidence 0.50
#, fuzzy
msgid "Say \"hi\"\n"
msgstr ""
"«Say \"hi\"»\n"

# A translator's note
# deepstruct: draft, confidence 0.50
#: a.c:1
#, fuzzy, c-format
#| msgid "File"
msgctxt "menu"
msgid "One file"
msgid_plural "%d files"
msgstr[0] "0«%d files»"
msgstr[1] "%d  файла"
msgstr[2] "2«%d files»"
`;

const TEMPLATE = String.raw`msgid ""
msgstr ""
"Language: \n"
"Content-Type: text/plain; charset=CHARSET\n"
"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n"

#, c-format
msgid "%d file"
msgid_plural "%d files"
msgstr[0] ""
msgstr[1] ""
`;

Deno.test("a catalogue's gaps get fuzzy drafts, and all else stays, whatever its line ends", () => {
  for (const [mark, end] of [["", "\n"], ["\uFEFF", "\r\n"]]) {
    const saved = (text: string) => mark + text.replaceAll("\n", end);
    const { text, drafted, left, warnings } = filled("ru.po", saved(HEADER + UNTOUCHED + GAPS));
    assertEquals(text, saved(HEADER + UNTOUCHED + FILLED));
    assertEquals([drafted, left, warnings], [2, 1, ["ru.po:20: withheld"]]);
    assertEquals(filled("ru.po", text).text, text);
  }
});

Deno.test("a template gets its language's header and plural forms, and without a language its plurals are left", () => {
  const { text } = filled("app.pot", TEMPLATE, { locale: "ar" });
  assertStringIncludes(
    text,
    '"Language: ar\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"\n"Plural-Forms: nplurals=6;',
  );
  assertEquals(
    text.match(/\d«.*»/g),
    [0, 1, 2, 3, 4, 5].map((form) => `${form}«%d file${form === 1 ? "" : "s"}»`),
  );
  assertEquals(filled("app.pot", TEMPLATE).warnings, [
    "app.pot:8: check: withheld, since the header has no Plural-Forms",
  ]);
});

Deno.test("a draft that would take other arguments than its source is left out", () => {
  const left = (source: string, draft: string) =>
    filled("a.po", `#, c-format\nmsgid "${source}"\nmsgstr ""`, {}, () => draft).left;
  assertEquals(
    ["%d %s", "%s", "%s %d %d", "%s %d% x", "%2$d %1$s", "%s %d%%"].map((own) => left("%s of %d", own)),
    [1, 1, 1, 1, 0, 0],
  );
});

Deno.test("a malformed catalogue is refused with its line", () => {
  const cases = [
    ['msgid "a\nmsgstr ""', "1: expected msgid, msgstr or a string"],
    ['msgid "a"\n\nmsgid "b"\nmsgstr ""', "1: expected msgstr after this"],
    ['msgid "a"\nmsgstr ""\nmsgstr ""', "3: expected msgid, and not msgstr"],
    ['msgid "a"\nmsgid_plural "b"\nmsgstr[1] ""', "3: expected msgstr[0], and not msgstr[1]"],
    ['msgid "a"\nmsgstr ""\n<<<<<<< HEAD', "3: expected msgid, msgstr or a string"],
    ['msgid "a"\nmsgstr', "2: expected"],
    [HEADER.replace("nplurals=3", "nplurals=2") + GAPS, "5: Plural-Forms is malformed"],
  ];
  for (const [text, message] of cases) {
    assertThrows(() => filled("a.po", text), InputError, `a.po:${message}`);
  }
});

gettextTest(
  "msgfmt accepts the drafts, and the plural rule of every language that a template can get",
  async () => {
    await acceptedByGettext(filled("ru.po", HEADER + UNTOUCHED + GAPS).text);
    const languages = new Map<string | undefined, string>(
      getAvailLangs().filter((code: string) => languageCodeOf(code) === code).map((
        code: string,
      ) => [usualRule(code), code]),
    );
    assertEquals(languages.get(undefined), undefined);
    for (const locale of languages.values()) {
      await acceptedByGettext(
        filled("app.pot", TEMPLATE, { locale }).text,
      );
    }
  },
);

fuzz(
  "filling a catalogue",
  [HEADER + UNTOUCHED + GAPS, TEMPLATE],
  (text) => filled("a.po", text, { locale: "de" }),
);
