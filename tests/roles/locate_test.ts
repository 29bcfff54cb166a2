// Logical forms give no positions, and each filler must still be bound to its own word.
import { assert, assertEquals } from "@std/assert";
import { parseRoleCorpus } from "../../roles/formats/corpus.ts";
import { allBindings, type LabelledSentence } from "../../roles/frame.ts";
import { sharingMaker } from "./corpora.ts";

const placesOf = ({ frame }: LabelledSentence) => allBindings(frame).map(({ span }) => span?.start);

const PLAIN = [
  "Emma saw a dog .\tsee ( agent = Emma , theme = dog )",
  "A cat saw Liam .\tsee ( agent = cat , theme = Liam )",
  "A dog froze a cake that Liam liked .\tfreeze ( agent = dog , theme = cake ( nmod = like ( agent = Liam , theme = cake ) ) )",
  "A cake froze .\tfreeze ( theme = cake )",
  ...["walk", "jump", "paint"].map((verb) => `Emma ${verb}ed .\t${verb} ( agent = Emma )`),
];

Deno.test("a word that comes twice, or looks like another, goes to its own filler", () => {
  const cases: [string, number[]][] = [
    [
      "Emma liked the frog that froze .\tlike ( agent = Emma , theme = * frog ( nmod = freeze ( theme = * frog ) ) )",
      [1, 0, 3, 5, 3],
    ],
    [
      "A cat that liked Emma liked a dog .\tlike ( agent = cat ( nmod = like ( agent = cat , theme = Emma ) ) , theme = dog )",
      [5, 1, 3, 1, 4, 7],
    ],
    [
      "A cat that saw a cake wanted a cat .\twant ( agent = cat ( nmod = see ( agent = cat , theme = cake ) ) , theme = cat )",
      [6, 1, 3, 1, 5, 8],
    ],
    ["A cat wanted to push a cat .\twant ( agent = cat , xcomp = push ( agent = cat , theme = cat ) )", [
      2,
      1,
      4,
      1,
      6,
    ]],
    ["A cook cooked a cake .\tcook ( agent = cook , theme = cake )", [2, 1, 4]],
    ["Emma saw a saw .\tsee ( agent = Emma , theme = saw )", [1, 0, 3]],
  ];
  const corpus = parseRoleCorpus([...cases.map(([row]) => row), ...PLAIN].join("\n"));
  assertEquals(corpus.slice(0, cases.length).map(placesOf), cases.map(([, places]) => places));
});

Deno.test("so it does in made-up sentences with few words, whose positions are known", () => {
  const make = sharingMaker(1);
  const rows = Array.from({ length: 300 }, (_, at) => make(at % 4));
  const corpus = parseRoleCorpus(rows.map(({ text, form }) => `${text}\t${form}`).join("\n"));
  const wrong = rows.filter(({ places }, at) => `${placesOf(corpus[at])}` !== `${places}`);
  assert(wrong.length <= 3, wrong.map(({ text }) => text).join("\n"));
});

Deno.test("without nesting, equal fillers keep the order in which they are written", () => {
  const [sentence] = parseRoleCorpus(
    "fly to Oslo from Oslo\tAction=fly to=Oslo from=Oslo\nfly from Lima\tAction=fly from=Lima",
  );
  assertEquals(placesOf(sentence), [0, 2, 4]);
});

Deno.test("a sentence of one word a thousand times is read all the same", () => {
  const frame = `Action=a ${"x=a[y=a] ".repeat(499)}`;
  assertEquals(new Set(placesOf(parseRoleCorpus(`${"a ".repeat(999)}\t${frame}`)[0])).size, 999);
});
