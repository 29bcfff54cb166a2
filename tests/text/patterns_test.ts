import { assertEquals, assertThrows } from "@std/assert";
import { linearPattern } from "../../models/migration/patterns.ts";
import { InputError } from "../../text/input_error.ts";
import { Pattern } from "../../text/patterns.ts";

const found = (source: string, text: string) =>
  new Pattern(source).matches(text).map(([start, end]) => text.slice(start, end)).join("|");

Deno.test("a pattern finds what Python's finditer does", () => {
  const cases = [
    [String.raw`\w+`, "Zoë_1 明天", "Zoë_1|明天"],
    [String.raw`(?a)\w+`, "Zoë_1", "Zo|_1"],
    [String.raw`\d{2}`, "٣٤ 12", "٣٤|12"],
    [String.raw`\bé\w*\b`, "😀 café été", "été"],
    [String.raw`\Bé`, "é né", "é"],
    [String.raw`[^\W\d_]+`, "é1_ß-x", "é|ß|x"],
    [String.raw`[\W_]+`, "é-_ß", "-_"],
    ["[A-Z]{2}", "in IN", "IN"],
    ["(?i)[A-Z]{2}", "in IN", "in|IN"],
    ["a(?i:b)c", "aBc aBC", "aBc"],
    [String.raw`(?x) \d {,2} \  x  # a number`, "123 x", "23 x"],
    [String.raw`\A\u00e9(?#first)|z\Z`, "é é z z", "é|z"],
    [String.raw`order (?P<filler>\d+)\b`, "7 order 12", "12"],
  ];
  for (const [source, text, expected] of cases) assertEquals(found(source, text), expected, source);
});

Deno.test("a pattern that would backtrack for ever ends", () => {
  assertEquals(found(String.raw`^(\w+\s?)+@example$`, "a".repeat(5000)), "");
});

Deno.test("what cannot be run in linear time is refused by name, with its line", () => {
  const cases = [
    ["(?<=a)b", "look-around"],
    [String.raw`(a)\1`, "a back-reference"],
    ["(?P<x>a)(?P=x)", "a back-reference"],
    ["a++", "an atomic group or a possessive"],
  ];
  for (const [source, what] of cases) {
    assertThrows(
      () => new Pattern(source, { file: "f", line: 3 }),
      InputError,
      `f:3: the pattern has ${what}`,
    );
  }
  assertEquals(found(String.raw`[(?=]\\1`, String.raw`=\1`), String.raw`=\1`);
});

Deno.test("a stored pattern of format 2 keeps its meaning, with look-around at its ends, or is not used", () => {
  const text = "order 12 né ba34 56 euros";
  for (const old of [/[A-Z]{2}\d+/, /n\w*/, /(?<=order )\d+/, /\d+(?= euros)/, /(?<!\d)\d{2}(?!\d)/]) {
    assertEquals(found(linearPattern(old.source)!, text), text.match(new RegExp(old, "gi"))!.join("|"));
  }
  for (const old of [/(a)\1/, /(?=.*\d)\w{8}/, /(?<=a)b|c/]) {
    assertEquals(linearPattern(old.source), undefined);
  }
});
