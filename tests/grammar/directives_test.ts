import { assertEquals, assertThrows } from "@std/assert";
import {
  formatStructure,
  InputError,
  type Language,
  parse,
  parseBrackets,
  readGrammar,
  readLanguage,
} from "../../core.ts";
import { outOfContext } from "../../languages/grammars/free_features.ts";

Deno.test("% guess gives entries to the words that its pattern matches whole", () => {
  const grammar = readGrammar(String.raw`S[N=?n] -> Day[N=?n]
% guess '(\d+)th' Day[N='$1'] $2  # the fourth`);
  assertEquals(
    [...parse(grammar, ["20th"]).structures()].map(({ structure }) => formatStructure(structure)),
    ["S[N='20']"],
  );
  assertEquals(["20ths", "x20th"].map((word) => parse(grammar, [word]).parsed), [false, false]);
  assertThrows(
    () => readGrammar("S -> 'a'\n% guess '(' S"),
    InputError,
    ":2:9: this is not a regular expression",
  );
});

Deno.test("a grammar names the features that it may overrule, or leave to the context", () => {
  const rule = "S[F=[head=mti, class=3, gender=none]] -> 'mti'";
  const generated = (language: Language, feature: string) => {
    const result = language.generate(parseBrackets(`[sentence mti (${feature} 7)]`));
    return "sentence" in result && result.overruled;
  };
  const own = readLanguage(`% overrule tone\n% overrule class\n% contextual class if tone=high\n${rule}`);
  assertEquals(["class", "gender"].map((feature) => generated(own, feature)), [["tone", "class"], false]);
  assertEquals(["class", "gender"].map((feature) => generated(readLanguage(rule), feature)), [false, [
    "order",
    "case",
    "gender",
  ]]);
  const kept = (tone: string) =>
    outOfContext(own.grammar, parseBrackets(`[sentence mti (class 3) (tone ${tone})]`)).features.has("class");
  assertEquals([kept("high"), kept("low")], [false, true]);
});

Deno.test("the core reads no included file by itself", () => {
  assertThrows(() => readGrammar("% include words.fcfg"), InputError, "through the option `include`");
});
