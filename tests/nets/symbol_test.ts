import { assert, assertEquals } from "@std/assert";
import * as fc from "npm:fast-check@5.0.1";
import { aside, chief, forgetSymbols, joined, nameOf, symbol, symbolEra } from "../../nets/choice/symbol.ts";
import { Symbols } from "../../nets/choice/symbols.ts";

Deno.test("a symbol's name is what the plain template gives, and the same parts give the same id", () => {
  const part = fc.oneof(fc.string({ maxLength: 2 }), fc.integer({ min: -2, max: 2 }), fc.boolean());
  const pair = (a: string | number | boolean, b: string | number | boolean) => symbol`pair\t${a}\t${b}`;
  fc.assert(
    fc.property(part, part, (a, b) => {
      assertEquals(nameOf(pair(a, b)), `pair\t${a}\t${b}`);
      assertEquals(pair(a, b), pair(a, b));
      assertEquals(joined`${a}.${b}`, `${a}.${b}`);
      assertEquals([chief`one\t${a}`, aside`one\t${a}`].map(nameOf), [`!one\t${a}`, `~one\t${a}`]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

Deno.test("an endless stream of words is forgotten, and a network still finds just the symbols that it knows", () => {
  const word = (text: string) => symbol`word\t${text}`;
  const known = new Symbols({ names: ["word\tcat", "word\tdog"], embedded: [] });
  const firstEra = symbolEra;
  for (let count = 0; symbolEra < firstEra + 2; count++) {
    assert(count < 1_000_000, "nothing was forgotten");
    forgetSymbols();
    // The order changes with the era, so that an id comes to stand for another word.
    const words = [["cat", "dog", `w${count}`], [`w${count}`, "cat", "dog"]][symbolEra % 2];
    assertEquals(words.map(word).map(known.find).join(), ["0,1,-1", "-1,0,1"][symbolEra % 2]);
  }
});
