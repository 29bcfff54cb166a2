import { assert, assertEquals, assertThrows } from "@std/assert";
import { take } from "../../grammar/collections.ts";
import { parse, readGrammar, readStructure, realise, sentences, whyUnrealised } from "../../grammar/mod.ts";
import { InputError } from "../../text/input_error.ts";
import { AGREEMENT, CLAUSES, forestOf, SEMANTICS, texts } from "./support/helpers.ts";

const clauses = readGrammar(CLAUSES);
const said = (structure: string) => texts(realise(clauses, readStructure(`[F=${structure}]`)));
const DOG = "[head=dog, definite=yes]";

Deno.test("each listed sentence is realised from the structure that it parses to", () => {
  for (const { words } of take(sentences(clauses), 400)) {
    // The grammar lets an object be said twice, which no structure asks for.
    const [{ structure }] = parse(clauses, words).structures();
    const found = texts(realise(clauses, structure));
    const repeatsObject = found[0].split(" ").length < words.length;
    assert(found.includes(words.join(" ")) || repeatsObject, words.join(" "));
  }
});

Deno.test("all wordings come, from the cheapest, and say each part once", () => {
  assertEquals(said(`[head=see, tense=past, subj=[head=he], obj=${DOG}]`), [
    "he saw the dog",
    "the dog he saw",
  ]);
});

Deno.test("the grammar supplies atoms that are left out, but no sub-structure", () => {
  assertEquals(said("[head=see, subj=[head=dog]]").slice(0, 1), ["the dog sees"]);
  assertEquals(said("[head=see, subj=[head=dog]]").sort(), [
    "a dog saw",
    "a dog sees",
    "the dog saw",
    "the dog sees",
  ]);
  assertEquals(said("[head=see]"), []);
});

Deno.test("a repeated role is said in every order, and equal members are each said", () => {
  const subject = (adj: string) =>
    said(`[head=see, tense=past, subj=[head=cat, definite=yes, adj=${adj}]]`).sort();
  assertEquals(subject("{[head=big], [head=grey]}"), ["the big grey cat saw", "the grey big cat saw"]);
  assertEquals(subject("{[head=big], [head=big]}"), ["the big big cat saw"]);
  assertEquals(subject("[head=big]"), ["the big cat saw"]);
});

Deno.test("sharing in the grammar matches equal copies in the input", () => {
  assertEquals(said(`[head=want, subj=${DOG}, xcomp=[head=see, subj=${DOG}]]`), ["the dog wants to see"]);
  assertEquals(said(`[head=want, subj=${DOG}, xcomp=[head=see, subj=[head=he]]]`), []);
});

Deno.test("a formula is realised, whatever its bound variables are called", () => {
  const grammar = readGrammar(SEMANTICS);
  const root = readStructure("S[SEM=<exists z.(cat(z) & all y.(dog(y) -> see(z,y)))>]");
  assertEquals(texts(realise(grammar, root)), ["a cat sees every dog"]);
  const sentence = "a dog near every cat sees a dog";
  assertEquals(texts(realise(grammar, forestOf(grammar, sentence).trees().next().value.label)), [sentence]);
  assertEquals(texts(realise(grammar, readStructure("S[SEM=<see(dog,cat)>]"))), []);
});

Deno.test("tuples are realised, and a word whose value is dropped is still found", () => {
  const grammar = readGrammar(`% start S
S[Q=(?a + ?b)] -> S[Q=?a] And[Q=?c] N[Q=?b]\nS[Q=(?a)] -> N[Q=?a]\nAnd[Q=and] -> 'and'\nN[Q=1] -> 'one'\nN[Q=2] -> 'two'`);
  assertEquals(texts(realise(grammar, readStructure("[Q=(2, 1, 2)]"))), ["two and one and two"]);
});

Deno.test("a root with plain features, of any category, gives the phrases that have them", () => {
  const found = texts(realise(readGrammar(AGREEMENT), readStructure("NP[NUM=pl]")));
  assertEquals(found, ["these dogs", "the dogs"]);
});

Deno.test("a structure with no sentence is explained", () => {
  const why = (structure: string) => whyUnrealised(clauses, readStructure(`[F=${structure}]`));
  assertEquals(why("[head=see, subj=[head=dgo]]"), "no rule or word has head=dgo; the nearest is dog");
  assertEquals(why("[head=see, mood=odd]"), "the grammar has no feature mood");
  assertEquals(why("[head=see, subj=[head=he, adj=[head=big]]]"), 'no phrase for "he" also has adj="big"');
});

Deno.test("a cyclic structure and an unknown category are refused", () => {
  assertThrows(() => said("(1)[head=see, obj->(1)]"), InputError, "contains itself");
  assertThrows(() => texts(realise(clauses, readStructure("X"))), InputError, "no category X");
});

Deno.test("a phrase may be finished by the rules around it, however they reach its structure", () => {
  const words = "\nN[F=[head=dog]] -> 'dog'\nA[F=[adj=[head=big]]] -> 'big'\nV[F=[head=bark]] -> 'barks'";
  const clause = "S[F=?f&[subj=?n]] -> ";
  for (
    const rules of [
      `${clause}A[F=?n] N[F=?n] V[F=?f]`,
      `${clause}'big' N[F=?n&[adj=[head=big]]] V[F=?f]`,
      `${clause}A[F=?m] NP[F=?n, NODE=?m] V[F=?f]\nNP[F=?n, NODE=?n] -> N[F=?n]`,
      `${clause}A[F=?m] NP[F=?n, ARGS=[?m]] V[F=?f]\nNP[F=?n, ARGS=[?n]] -> N[F=?n]`,
      `${clause}Lead[OF=[first=?n]] N[F=?n] V[F=?f]\nLead[OF=[first=?n]] -> A[F=?n]`,
      "S[F=?f&[subj=[adj=[head=big]]]] -> 'big' Clause[F=?f]\nClause[F=?f&[subj=?n]] -> N[F=?n] V[F=?f]",
      `${clause}Lead[F=?f] NP[F=?n] V[F=?f]\nNP[F=?n] -> N[F=?n]\nLead[F=[subj=?n]] -> A[F=?n]`,
      `${clause}Guessed[F=?n] N[F=?n] V[F=?f]`,
    ]
  ) {
    const isGuessed = rules.includes("Guessed");
    const grammar = readGrammar(rules + (isGuessed ? words.replace(/\nA.*/, "") : words), {
      guess: (word) => isGuessed ? [{ category: `Guessed[F=[adj=[head=${word}]]]`, words: [word] }] : [],
    });
    const structure = readStructure("[F=[head=bark, subj=[head=dog, adj=[head=big]]]]");
    assertEquals(texts(realise(grammar, structure)), ["big dog barks"], rules);
  }
});

Deno.test("a phrase that nothing can finish is not built on", () => {
  // Each clause without its object would otherwise go through 200 rules.
  const marks = Array.from({ length: 200 }, (_, at) => `S[F=?f] -> Clause[F=?f] 'mark${at}' $${at}`);
  const clauses = Array.from({ length: 20 }, (_, at) => `Clause[F=?f, KIND=k${at}] -> V[F=?f]`);
  const grammar = readGrammar(
    [...marks, ...clauses, "Clause[F=?f&[obj=?n]] -> V[F=?f] N[F=?n] $500", "V[F=[head=see]] -> 'see'"]
      .join("\n") + "\nN[F=[head=dog]] -> 'dog'",
  );
  const [{ words }] = realise(grammar, readStructure("[F=[head=see, obj=[head=dog]]]"), {
    workLimit: 100_000,
  });
  assertEquals(words, ["see", "dog", "mark0"]);
});
