import { assert, assertEquals } from "@std/assert";
import * as fc from "npm:fast-check@5.0.1";
import { joinWords, segment, segmentWords, TYPED_WORDS } from "../../text/segments.ts";
import { Tokeniser } from "../../text/tokeniser.ts";

Deno.test("text is split as people type it", () => {
  const cases = [
    ["Oslo,please...now!", "Oslo please now"],
    ["add .75 or -5 or $1,200.50 at 12:30.", "add .75 or -5 or $1,200.50 at 12:30"],
    [
      "I'd e-mail ann@example.org (https://example.org/a?b=1).",
      "I'd e-mail ann@example.org https://example.org/a?b=1",
    ],
    ["Oslo🎉🇳🇴👍🏽ok", "Oslo 🎉 🇳🇴 👍🏽 ok"],
    ["we 👩‍👩‍👧 go", "we 👩‍👩‍👧 go"],
    ["明天去Oslo吗？", "明 天 去 Oslo 吗"],
    ["ไปที่", "ไ ป ที่"],
    ["\u200Bnach To\u0308lz", "nach To\u0308lz"],
    [":-) ?", ":-) ?"],
  ];
  for (const [text, words] of cases) assertEquals(segmentWords(text).join(" "), words);
  assertEquals(joinWords(["去", "New", "York", "吗"]), "去New York吗");
});

Deno.test("a model keeps the words that it knows whole, and drops symbols that it does not know", () => {
  const known = new Set(["明天", "北京", "?", "u.s."]);
  const tokens = new Tokeniser(TYPED_WORDS).cut("明天北京冷🎉? u.s.", {
    knows: (word) => known.has(word),
  });
  assertEquals(tokens.map(({ word }) => word), ["明天", "北京", "冷", "?", "u.s."]);
});

Deno.test("in any text the words are where they say, in order, and no letter is lost", () => {
  const unit = fc.oneof(
    fc.string({ unit: "grapheme", minLength: 1, maxLength: 1 }),
    fc.constantFrom(..."a1 .-'明🎉"),
  );
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const tokens = segment(text);
      assert(
        tokens.every(({ word, start, end }, at) =>
          text.slice(start, end) === word && start >= (tokens[at - 1]?.end ?? 0)
        ),
      );
      assertEquals(
        tokens.map(({ word }) => word).join("").match(/\p{L}/gu),
        text.match(/\p{L}/gu),
      );
    }),
    { seed: 1 },
  );
});
