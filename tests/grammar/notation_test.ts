import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { take } from "../../grammar/collections.ts";
import {
  formatStructure,
  parse,
  quoteAtom,
  readGrammar,
  readStructure,
  realise,
  samples,
  sentences,
} from "../../grammar/mod.ts";
import { readRoots } from "../../grammar/notation/roots.ts";
import { loadGrammar } from "../../host/grammars.ts";
import { Random } from "../../nets/random.ts";
import { InputError } from "../../text/input_error.ts";
import { splitLines } from "../../text/lines.ts";
import { fuzz } from "../support/fuzz.ts";
import { inFolder } from "../support/program.ts";
import { systemTest } from "../support/system.ts";
import { AGREEMENT, CLAUSES, countOf, rootsOf, SEMANTICS, texts } from "./support/helpers.ts";
import { randomGrammar } from "./support/random_grammar.ts";

Deno.test("each kind of value is read", () => {
  const cases = [
    [`N[a='x y', b="it's", c=r'\\t', d='\\u00e4\\n']`, `N[a='x y', b='it\\'s', c='\\\\t', d='ä\\n']`],
    ["N[+a, -b, c=True, d=None, e=-3, f='3', g=3sg,]", "N[+a, -b, +c, d=None, e=-3, f='3', g=3sg]"],
    ["N[ a = V[b=[]] , c=[1, [2]] ]", "N[a=V[b=[]], c=[1, [2]]]"],
    ["S[+INV]/NP[NUM=?n]", "S[+INV]/NP[NUM=?n]"],
    ["S/?x", "S/?x"],
    ["N[a=(/), b={/}, c=((x, y) + (z) + w), d={{x} + {x}}]", "N[a=(), b={}, c=(x, y, z, w), d={x}]"],
    ["N[a=(?x + (?y + z))]", "N[a=(?x + ?y + z)]"],
    ["N[a=<app(?f, ?x)>]", "N[a=<?f(?x)>]"],
  ];
  for (const [written, expected] of cases) assertEquals(formatStructure(readStructure(written)), expected);
});

Deno.test("formulas have NLTK's precedence, and reduce without capturing a variable", () => {
  const cases = [
    ["not big(x) and old(x) or red(x) implies A iff B", "((((-big(x) & old(x)) | red(x)) -> A) <-> B)"],
    ["\\x.big(x) & old(y)", "(\\x.big(x) & old(y))"],
    ["some x y.x != y", "exists x y.-(x = y)"],
    ["(\\x y.see(x,y))(kim)(lee)", "see(kim,lee)"],
    ["\\y.((\\x y.see(x,y))(y))", "\\y y2.see(y,y2)"],
    ["(\\P.exists x.P(x))(\\y.see(x,y))", "exists x2.see(x,x2)"],
    ["(A & (B & C))", "(A & B & C)"],
    ["\\y.((all x.P(x))(y))", "\\y.((all x.P(x))(y))"],
  ];
  for (const [written, expected] of cases) {
    assertEquals(formatStructure(readStructure(`[F=<${written}>]`)), `[F=<${expected}>]`);
  }
});

Deno.test("any text survives quoteAtom", () => {
  for (const text of ["", "a b", "3", "True", "it's", "a\\b\n", "größe", "u", "-1", "?x"]) {
    assertEquals(readStructure(`[F=${quoteAtom(text)}]`).features.get("F"), text);
  }
});

Deno.test("a rule may run over several lines, with comments", () => {
  const grammar = `# first \\
S[A=1,   # inside
  B=2] -> 'a' \\
   "b" # after
  | '#' $1.5

  |`;
  assertEquals(texts(sentences(readGrammar(grammar))), ["", "#", "a b"]);
  assertEquals(rootsOf(grammar, "a b"), ["S[A=1, B=2]"]);
});

Deno.test("without % start, the first rule's mother is the start category, features and all", () => {
  assertEquals(texts(sentences(readGrammar("S[+A] -> 'a'\nS[-A] -> 'b'\nS -> 'c'"))), ["a", "c"]);
});

Deno.test("in a .cfg file a slash is part of a name", () => {
  const grammar = readGrammar("S -> / NP^S<x>\n/ -> 'a'\nNP^S<x> -> 'b'", { file: "plain.cfg" });
  assertEquals(countOf(grammar, "a b"), 1);
});

Deno.test("a grammar reads alike with a BOM, CRLF, tabs and decomposed accents", () => {
  const clean = "% start S\nS[Fall=größer] -> 'Bär' \\\n  'ü'\n";
  const saved = "\uFEFF" + clean.normalize("NFD").replaceAll("\n", " \r\n").replaceAll(" ", "\t");
  assertEquals(rootsOf(saved, "Bär ü"), ["S[Fall=größer]"]);
});

Deno.test("words, features and categories may be called constructor, __proto__ or toString", () => {
  const grammar =
    "constructor[__proto__=?x] -> toString[constructor=?x] '__proto__'\ntoString[constructor=toString] -> 'constructor'";
  assertEquals(rootsOf(grammar, "constructor __proto__"), ["constructor[__proto__=toString]"]);
  assertEquals(countOf(grammar, "toString"), 0);
});

Deno.test("a mistake is reported with its line and column", () => {
  const cases = [
    ["S NP", '2:3: expected "->", found "NP"'],
    ["S -> NP[NUM=sg VP", '2:16: expected "," or "]", found "VP"'],
    ["S -> NP[NUM=sg\nNP -> 'a'", '2:8: this "[" is never closed'],
    ["S -> NP[NUM]", '2:12: expected "=" after the feature NUM'],
    ["S -> NP[NUM=]", "2:13: expected a value"],
    ["S -> NP[A=1, A=1]", "2:14: the feature A is given twice"],
    ["S -> NP [A=1]", "2:9: a category needs a name"],
    ["S -> \\\n  'a", "3:3: this quote is never closed"],
    ["S -> ‘a’", '2:6: expected a category, found "‘"; words go in straight quotes'],
    ["S[A->(1)] -> 'a'", "2:6: the tag (1) is not given before"],
    ["S[A=a&b] -> 'a'", '2:6: the values on the two sides of "&" do not unify'],
    ["S[A=<\\x.see(x>] -> 'a'", '2:14: expected ")" in the formula, found its end'],
    [
      "S[A=<(see kim)>] -> 'a'",
      '2:11: expected ")" in the formula, found "kim"; application is written f(x)',
    ],
    [
      "S[A=<\\x.DRS([],[dog(x)])>] -> 'a'",
      "2:5: this is a discourse representation structure, which needs NLTK's DRT parser",
    ],
    ["S[A=<(\\P.P(P))(\\P.P(P))>] -> 'a'", "2:5: this formula never finishes reducing"],
    ["S -> 'a' [1.5]", "2:10: a probability is above 0 and at most 1"],
    ["% strat S", "2:3: the directives are % start, include"],
    [`S[A=${"[".repeat(500)}`, "2:105: values may be nested at most 100 deep"],
  ];
  for (const [line, message] of cases) {
    assertThrows(
      () => readGrammar(`# a grammar\n${line}`, { file: "g.fcfg" }),
      InputError,
      `g.fcfg:${message}`,
    );
  }
  assertThrows(() => readGrammar("# nothing\n"), InputError, "the grammar has no rules");
});

Deno.test("undefined, unreachable and endless categories get a warning with their line", () => {
  assertEquals(readGrammar(AGREEMENT).warnings, []);
  assertEquals(readGrammar("S[F=[obj=a], C=[OBJ=a]] -> S[C=[OBJ=b]] | 'a'").warnings, []);
  assertEquals(
    readGrammar("S[MOOD=a] -> N[WHO=?w] N[WHO=?w]\nN[WOH=dog] -> 'dog' | 'hound'", { file: "g" }).warnings,
    [
      "g:2:1: the feature WOH occurs only once; did you mean WHO?",
    ],
  );
  assertEquals(readGrammar("S -> Noun | 'a b'\nNuon -> 'a'", { file: "g" }).warnings, [
    "g:1:1: the category Noun is undefined: no rule makes it; did you mean Nuon?",
    "g:2:1: the category Nuon is unreachable from the start category S",
    "g:1:1: the word 'a b' matches no typed word, as white space separates words",
  ]);
  assertStringIncludes(
    readGrammar("S -> 'a' | A\nA -> A 'b'").warnings.join(),
    "2:1: the rules for A never end",
  );
});

systemTest("% include reads each file once, beside the one that names it", async () => {
  const files = {
    "main.fcfg": "% start S\n% include words/nouns.fcfg\nS -> N N",
    "words/nouns.fcfg": "% start N\nN -> 'a'\n% include more.fcfg",
    "words/more.fcfg": "N -> 'b'\n% include ../main.fcfg",
    "broken.fcfg": "S -> 'a'\n% include gone.fcfg",
  };
  await inFolder(files, (folder) => {
    assertEquals(texts(sentences(loadGrammar(`${folder}/main.fcfg`))), ["a a", "a b", "b a", "b b"]);
    assertThrows(() => loadGrammar(`${folder}/broken.fcfg`), InputError, "broken.fcfg:2:11: cannot include");
  });
});

Deno.test("a program can add entries, and guess at unknown words in both directions", () => {
  const grammar = readGrammar(CLAUSES, {
    entries: [{ category: "N[F=[head=hot_dog]]", words: ["hot", "dog"], cost: 3 }],
    guess: (word) =>
      /^[A-Z]/.test(word) ? [{ category: `NP[F=[head=${quoteAtom(word)}]]`, words: [word] }] : [],
  });
  const [{ structure, cost }] = parse(grammar, ["Kim", "sees", "the", "hot", "dog"]).structures();
  assertEquals([cost, texts(realise(grammar, structure), 1)], [3, ["Kim sees the hot dog"]]);
  assert(!grammar.knows("Kim"));
});

const SAMPLES = [
  AGREEMENT,
  SEMANTICS,
  CLAUSES,
  ...[1, 2, 5, 9].map((seed) => randomGrammar(new Random(seed)).text),
];

fuzz("the grammar reader, with parsing and generation", SAMPLES, (text) => {
  const grammar = readGrammar(text, { include: () => "" });
  const options = { workLimit: 100_000 };
  const random = new Random(1);
  const made = [
    ...take(sentences(grammar, options), 3),
    ...take(samples(grammar, () => random.uniform(), options), 1),
  ];
  for (const { words } of made) {
    for (const { label } of take(parse(grammar, words, options).trees(), 1)) {
      texts(realise(grammar, label, options), 1);
    }
    parse(grammar, words.toReversed(), options).explain();
  }
  return grammar.warnings;
});

const ROOTS = [
  "# he sees\n(S[F=[head=see, subj=(1)[head=he], adjunct={[head=today], ->(1)}]]\n  (NP he))\n\nS[SEM=<\\x.see(x)>, T=(a, b)]\n",
  `{"trees":[{"category":"S","features":{"F":{"id":1,"features":{"head":"see","x":{"set":[{"formula":"P(x)"},{"choice":[1,2]}]}}},"G":{"ref":1}}}]}`,
];
const clauses = readGrammar(CLAUSES);

fuzz("the reader of root structures", ROOTS, (text) => {
  for (const root of readRoots(splitLines(text))) {
    if ("error" in root) throw root.error;
    texts(realise(clauses, root.structure, { workLimit: 100_000 }), 1);
  }
});
