import { assert, assertEquals, assertMatch } from "@std/assert";
import { formatBrackets } from "../../../languages/formats/brackets.ts";
import { nodesOf, sameStructure } from "../../../languages/fstructure.ts";
import { english } from "../../../languages/grammars/bundled.ts";
import { conferenceRows } from "../../../transfer/conference.ts";
import { failureOf, sentenceOf, structureOf } from "./helpers.ts";

const best = (sentence: string) => structureOf(english(), sentence);
const outline = (sentence: string) => formatBrackets(best(sentence), { abbreviated: true });

Deno.test("both grammars parse every training, extension and development pair", () => {
  for (const [part, rows] of [["train", 300], ["everyday", 150], ["extend", 30], ["dev", 360]] as const) {
    assertEquals(conferenceRows(part).length, rows);
    assertEquals(conferenceRows(part).flatMap(({ failure }) => failure ?? []), []);
  }
});

Deno.test("the English grammar has no undefined or unreachable category", () => {
  assertEquals(english().grammar.warnings, []);
});

Deno.test("auxiliaries become features, and a governed preposition a feature of its object", () => {
  assertEquals(
    formatBrackets(best("We have not been waiting for guests.")),
    "[sentence:VP wait (aspect progressive) (mood declarative) (tense perfect) (voice active) " +
      "[neg:MP not] [obj:NP guest (class person) (number pl) (pform for)] [subj:NP we (number pl) (person 1)]]",
  );
});

Deno.test("English is analysed as it stands, and not as German would put it", () => {
  assertEquals(
    [
      "I speak to her.",
      "I come this evening.",
      "Come after lunch.",
      "I would like it.",
      "I am interested in it.",
    ].map(outline),
    [
      "[sentence speak [adjunct to [obj she]] [subj I]]",
      "[sentence come [adjunct evening [det this]] [subj I]]",
      "[sentence come [adjunct after [obj lunch]]]",
      "[sentence like [obj it] [subj I]]",
      "[sentence be [pred interested [obj it]] [subj I]]",
    ],
  );
});

Deno.test("a failure shows the sentence, marks the place, and says what was expected", () => {
  const failure = (sentence: string) => failureOf(english().parse(sentence));
  assertEquals(failure("She need a room."), '"She >>need<< a room.": expected "needs" or "needed"');
  assertEquals(
    failure("I need a a room."),
    '"I need a >>a<< room.": the grammar takes the sentence without this word',
  );
  assertMatch(
    failure("I arrive the hotel."),
    /^"I arrive >>the hotel<<\.": the grammar has no place for these words/,
  );
  assertMatch(
    failure("The."),
    /^"The\.": these words make no whole sentence; after "The" the grammar expects more/i,
  );
});

Deno.test("a sentence is written with an or a by sound, and with cannot", () => {
  for (const sentence of ["I cannot wait an hour.", "A university needs an office."]) {
    assertEquals(sentenceOf(english(), best(sentence)), sentence);
  }
});

Deno.test("a fronted question word takes the role of its gap", () => {
  assertEquals(outline("What does she need?"), "[sentence need [obj what] [subj she]]");
  assertEquals(outline("Who needs her?"), "[sentence need [obj she] [subj who]]");
  assertEquals(outline("Who did you send it to?"), "[sentence send [iobj who] [obj it] [subj you]]");
  assertEquals(
    outline("What did you forget to sign?"),
    "[sentence forget [subj you] [xcomp sign [obj what]]]",
  );
});

Deno.test("a prepositional phrase goes to the verb, unless its noun asks for it", () => {
  assertEquals(
    outline("I need rooms in London."),
    "[sentence need [adjunct in [obj London]] [obj room] [subj I]]",
  );
  assertEquals(
    outline("I need trains to London."),
    "[sentence need [obj train [adjunct to [obj London]]] [subj I]]",
  );
  const parsed = english().parse("I need trains to London.");
  assert("structures" in parsed && parsed.structures.length > 1, "the other attachment is ranked, not lost");
});

Deno.test("an adverb after an embedded clause belongs to that clause", () => {
  assertEquals(outline("I try to come today."), "[sentence try [subj I] [xcomp come [adjunct today]]]");
  assertMatch(outline("Call if you arrive late."), /\[comp arrive \[adjunct late\]/);
});

Deno.test("ways of typing or saying the same thing give one structure", () => {
  for (
    const [first, ...others] of [
      [
        "I cannot come.",
        "I can't come.",
        "I can’t come",
        "i can not come",
        "  I CANNOT COME.  ",
        '"I cannot come."',
      ],
      ["We will not pay.", "We won't pay.", "We'll not pay."],
      ["Where is it?", "where's it", "Where is it??"],
      ["Fill out the form.", "Fill the form out."],
      ["I come on 3 May.", "I come on May 3rd.", "I come on the 3rd of May.", "I come on 3rd May."],
      ["We need twenty-five beds.", "We need twenty five beds."],
    ]
  ) for (const other of others) assert(sameStructure(best(first), best(other)), other);
});

Deno.test("a genitive has no article, an existential verb is the copula, and back is an adverb", () => {
  const partsOf = (sentence: string) =>
    nodesOf(best(sentence)).map(({ role, head }) => `${role} ${head}`).sort();
  assertEquals(partsOf("Peter's name is wrong."), ["poss Peter", "pred wrong", "sentence be", "subj name"]);
  assertEquals(partsOf("There are seats."), ["pred seat", "sentence be"]);
  assertEquals(best("There are seats.").features.get("existential"), "yes");
  assertEquals(partsOf("Send back forms."), ["adjunct back", "obj form", "sentence send"]);
  assert(nodesOf(best("I want to be a student.")).every(({ features }) => !features.has("existential")));
  assert("failure" in english().parse("There is cheap."));
});

Deno.test("irregular and spelled-out inflections parse, and wrong ones do not", () => {
  const forms =
    "children wives buses cities submitted cancelled copied hurries goes began written bigger best";
  for (const form of forms.split(" ")) assert(english().grammar.knows(form), form);
  for (const form of ["childs", "submited", "copyed", "gos", "writed", "biger", "gooder"]) {
    assert(!english().grammar.knows(form), form);
  }
});

Deno.test("agreement, case and verb forms are enforced", () => {
  for (const sentence of ["She need a room.", "Me need a room.", "I need a rooms.", "I will needed it."]) {
    assert(failureOf(english().parse(sentence)), sentence);
  }
});

Deno.test("unknown names and numbers parse as themselves", () => {
  assertEquals(
    outline("Dr. Okonkwo pays 350 euros."),
    "[sentence pay [obj euro [num 350]] [subj Okonkwo [title Dr.]]]",
  );
});

Deno.test("an unknown word is named with its position and its nearest entry", () => {
  assertEquals(
    failureOf(english().parse("I need a projektor.")),
    'unknown word "projektor" (word 4); the nearest entry is "projector"',
  );
  assertMatch(failureOf(english().parse("I need a constructor.")), /unknown word "constructor"/);
});

Deno.test("a sentence past the limit of length is reported as that, and throws nothing", () => {
  assertMatch(failureOf(english().parse("very ".repeat(50_000))), /limit/);
});
