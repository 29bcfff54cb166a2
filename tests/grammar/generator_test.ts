import { assert, assertEquals, assertNotEquals, assertThrows } from "@std/assert";
import { take } from "../../grammar/collections.ts";
import { parse, readGrammar, samples, sentences, WorkLimitError } from "../../grammar/mod.ts";
import { Random } from "../../nets/random.ts";
import { AGREEMENT, CLAUSES, countOf, texts } from "./support/helpers.ts";
import { randomGrammar } from "./support/random_grammar.ts";

const listed = (text: string, limit?: number) => texts(sentences(readGrammar(text)), limit);

function sampled(text: string, seed: number, limit: number) {
  const random = new Random(seed);
  return texts(samples(readGrammar(text), () => random.uniform()), limit);
}

Deno.test("generation obeys agreement: this and these with dog and dogs make two phrases", () => {
  assertEquals(listed(`${AGREEMENT.replace("Det -> 'the'", "")}\n% start NP`), ["this dog", "these dogs"]);
});

Deno.test("recursive grammars are listed by length", () => {
  assertEquals(listed("S -> 'a' S |", 5), ["", "a", "a a", "a a a", "a a a a"]);
  assertEquals(listed("A -> A 'b' | 'a'", 5), ["a", "a b", "a b b", "a b b b", "a b b b b"]);
});

Deno.test("a sentence is listed once, however many trees it has", () => {
  assertEquals(
    listed("S -> S S | 'a'", 30).map((text) => text.split(" ").length),
    Array.from({ length: 30 }, (_, i) => i + 1),
  );
});

Deno.test("a list ends when features end the recursion", () => {
  assertEquals(listed("% start S\nS[N=2] -> S[N=1] 'b'\nS[N=1] -> 'a'"), ["a", "a b"]);
  assertEquals(listed("S -> S"), []);
});

Deno.test("a list holds exactly the short sentences that parse, for random grammars", () => {
  let compared = 0;
  for (let seed = 0; seed < 40; seed++) {
    const grammar = readGrammar(randomGrammar(new Random(seed), seed % 2 === 0).text);
    const words = [...grammar.words()];
    const pairs = words.flatMap((first) => words.map((second) => [first, second]));
    const options = { workLimit: 50_000 };
    try {
      const expected = [[], ...words.map((word) => [word]), ...pairs].filter((some) =>
        parse(grammar, some, options).parsed
      );
      const short = [];
      for (const { words } of sentences(grammar, options)) {
        if (words.length > 2) break;
        short.push(words);
      }
      assertEquals(short.sort(), expected.sort(), `seed ${seed}`);
      compared++;
    } catch (error) {
      if (!(error instanceof WorkLimitError)) throw error;
    }
  }
  assert(compared >= 30, `only ${compared} grammars were compared`);
});

Deno.test("a sentence that is too hard to find is reported as a work limit", () => {
  const grammar = readGrammar("S -> A[F=?x] A[F=?y] 'end'\nA[F=[G=?x]] -> A[F=?x]\nA[F=1] -> 'a'");
  assertThrows(() => [...take(sentences(grammar, { workLimit: 5000 }), 2)], WorkLimitError);
});

Deno.test("samples follow the seed, vary, and parse", () => {
  const drawn = sampled(CLAUSES, 1, 60);
  assertEquals(sampled(CLAUSES, 1, 60), drawn);
  assertNotEquals(sampled(CLAUSES, 2, 60), drawn);
  assert(new Set(drawn).size > 30);
  const grammar = readGrammar(CLAUSES);
  for (const sentence of drawn) assert(countOf(grammar, sentence) > 0, sentence);
});

Deno.test("sampling ends on grammars that branch for ever, nest deeply or make nothing", () => {
  assert(sampled("S -> S S S S | S S | S | 'a'", 1, 30).every((text) => text.split(" ").length <= 21));
  const chain = Array.from({ length: 50 }, (_, i) => `A${i} -> A${i + 1}\n`).join("") + "A50 -> 'a'";
  assertEquals(sampled(chain, 1, 2), ["a", "a"]);
  assertEquals(sampled("S -> A[+F]\nA[-F] -> 'a'", 1, 2), []);
});
