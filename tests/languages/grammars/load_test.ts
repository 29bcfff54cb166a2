import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import { entryRule } from "../../../grammar/grammar.ts";
import { loadLanguage } from "../../../host/languages.ts";
import { InputError } from "../../../text/input_error.ts";
import { BUNDLED, english, german } from "../../../languages/grammars/bundled.ts";
import { restoreLanguage } from "../../../languages/grammars/language.ts";
import type { LanguageSource } from "../../../languages/grammars/source.ts";
import { GRAMMAR_TEXT } from "../../../languages/grammars/spelling.ts";
import { inflect, readWordList } from "../../../languages/grammars/word_list.ts";
import { fuzz } from "../../support/fuzz.ts";
import { inFolder } from "../../support/program.ts";
import { systemTest } from "../../support/system.ts";
import { failureOf, sentenceOf, structureOf } from "./helpers.ts";

const own = (text: string) => restoreLanguage({ files: [["own.fcfg", text]], tokeniser: GRAMMAR_TEXT });

Deno.test("an added word has all its forms, and leaves the bundled language as it was", () => {
  const added = german("noun Plakat neut\r\n\r\nVERB auf|bauen  # separable\r\n");
  const sentence = "Wir haben die Plakate aufgebaut.";
  assertEquals(sentenceOf(added, structureOf(added, sentence)), sentence);
  assert(restoreLanguage(JSON.parse(JSON.stringify(added.source))).grammar.knows("aufzubauen"));
  assert(!german().grammar.knows("Plakate"));
});

Deno.test("a spelling rule applies only to the words that it is meant for", () => {
  const words = [
    ["english", "verb tie", "tie ties tied tying"],
    ["english", "verb dye", "dye dyes dyed dyeing"],
    ["english", "verb canoe", "canoe canoes canoed canoeing"],
    ["english", "verb try", "try tries tried trying"],
    ["english", "verb argue", "argue argues argued arguing"],
    ["german", "verb spielen", "spiele spielt spielen spielte spielten gespielt"],
    ["german", "verb sammeln", "sammle sammelt sammeln sammelte sammelten gesammelt"],
    ["german", "noun Maschine fem", "Maschine Maschinen"],
    ["german", "noun Lehrerin fem", "Lehrerin Lehrerinnen"],
    ["german", "noun Ziel neut", "Ziel Zieles Ziele Zielen"],
    ["german", "noun Papier neut", "Papier Papiers Papiere Papieren"],
    ["german", "noun Vegetarier masc", "Vegetarier Vegetariers Vegetariern"],
  ] as const;
  for (const [language, line, expected] of words) {
    const kinds = BUNDLED[language].kinds;
    const forms = inflect(readWordList(line, kinds), kinds).map(({ words }) => words.at(-1)!);
    assertEquals([...new Set(forms)].filter((form) => !form.endsWith("+")).join(" "), expected);
  }
});

Deno.test("an added word of any kind may have a full stop or an apostrophe", () => {
  const { grammar } = german("preposition zzgl. gen\nverb d'ran|bleiben\nmodal möcht'n a b c");
  assert(["zzgl.", "d'ran", "möcht'n"].every((word) => grammar.knows(word)));
  assert(english("verb talk_o'er particle").grammar.knows("o'er"));
});

Deno.test("a mistake in a word list gives its line and what to write", () => {
  assertThrows(
    () => english("noun poster\nnuon badge"),
    InputError,
    ':2: "nuon" is not a kind of word; did you mean',
  );
  assertThrows(() => german("noun Plakat"), InputError, "write: noun WORD masc|fem|neut");
  assertThrows(() => german("noun Plakat weak"), InputError, "write: noun WORD masc|fem|neut");
  assertThrows(() => german("verb bauen obj=gen"), InputError, '"obj=gen" is not understood');
});

systemTest("a word list names its language, and a grammar keeps the files that it includes", async () => {
  const files = {
    "mine.txt": "\uFEFF# Mine\nLanguage English\nnoun poster\n",
    "g/main.fcfg": "S[F=?f] -> V[F=?f]\n% include words/verbs.fcfg",
    "g/words/verbs.fcfg": "V[F=[head=rain]] -> 'llueve'",
  };
  const sources = await inFolder(
    files,
    (folder) => ["mine.txt", "g/main.fcfg"].map((file) => loadLanguage(`${folder}/${file}`).source),
  );
  const [words, grammar] = (sources as LanguageSource[]).map(restoreLanguage);
  assertEquals(structureOf(words, "Posters.").head, "poster");
  assertEquals(structureOf(grammar, "llueve").head, "rain");
});

Deno.test("a grammar without punctuation keeps the final mark as a feature, and writes it back", () => {
  const language = own("S[F=?f&[person=3, +finite]] -> V[F=?f]\nV[F=[head=llover]] -> 'llueve'");
  for (const sentence of ["Llueve.", "Llueve?", "llueve"]) {
    assertEquals(sentenceOf(language, structureOf(language, sentence)), sentence);
  }
});

Deno.test("a grammar that breaks the convention is told how", () => {
  assertMatch(failureOf(own("S -> 'a'").parse("a")), /needs F=\[head=/);
  assertMatch(failureOf(own("S[F=[head=a, agr=[num=sg]]] -> 'a'").parse("a")), /"agr" has no head/);
  assertMatch(failureOf(own("S[F=(1)[head=a, self->(1)]] -> 'a'").parse("a")), /contains itself/);
});

for (const name of ["english", "german"] as const) {
  const { words, kinds } = BUNDLED[name];
  const sample = words.split("\n").filter((_, line) => line % 12 === 0).join("\n");
  fuzz(
    `the ${name} word list reader`,
    [sample],
    (text) => inflect(readWordList(text, kinds), kinds).map(entryRule),
  );
}

fuzz(
  "typed sentences",
  ["No, I can't pay Dr. Weber's 3.50 euros!", "Wo ist das Konferenzbüro?"],
  (text) => {
    const failures = [english(), german()].map((language) => failureOf(language.parse(text.slice(0, 40))));
    if (failures.every(Boolean)) throw new InputError(failures[0]);
  },
);
