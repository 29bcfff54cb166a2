import { assert, assertEquals, assertMatch } from "@std/assert";
import { formatBrackets, parseBrackets } from "../../../languages/formats/brackets.ts";
import { nodesOf, sameStructure } from "../../../languages/fstructure.ts";
import { german } from "../../../languages/grammars/bundled.ts";
import { conferenceRows } from "../../../transfer/conference.ts";
import { failureOf, sentenceOf, structureOf } from "./helpers.ts";

const best = (sentence: string) => structureOf(german(), sentence);
const say = (brackets: string) => sentenceOf(german(), parseBrackets(brackets));

Deno.test("every German reference structure generates its own sentence, with nothing overruled", () => {
  for (const part of ["train", "extend", "dev"] as const) {
    for (const { target, targetStructure } of conferenceRows(part)) {
      assertEquals(german().generate(targetStructure!), { sentence: target, overruled: [] });
    }
  }
});

Deno.test("the German grammar has no undefined or unreachable category", () => {
  assertEquals(german().grammar.warnings, []);
});

Deno.test("the grammar supplies case, gender, agreement, reflexives and governed prepositions", () => {
  assertEquals(
    say("[sentence kümmern (tense past) [subj wir] [obj Konferenz [det der]]]"),
    "Wir haben uns um die Konferenz gekümmert.",
  );
  assertEquals(
    say("[sentence helfen (mood question) [subj er] [obj Student [det ein] [adj neu]] [modal können]]"),
    "Kann er einem neuen Studenten helfen?",
  );
  assertEquals(
    say("[sentence haben [subj ich] [neg nicht] [obj Formular [det ein] [mod Anmeldung]]]"),
    "Ich habe kein Anmeldeformular.",
  );
});

Deno.test("wrong case and gender are overruled", () => {
  for (const { target, targetStructure } of conferenceRows("train").slice(0, 15)) {
    const spoiled = structuredClone(targetStructure!);
    for (const { features } of nodesOf(spoiled)) {
      if (features.has("case")) features.set("case", "gen");
      if (features.has("gender")) features.set("gender", "masc");
    }
    assertEquals(sentenceOf(german(), spoiled), target);
  }
});

Deno.test("the finite verb is second in a main clause, first in a question and last when embedded", () => {
  const clause = "anrufen [subj er] [obj ich]";
  assertEquals(say(`[sentence ${clause} [topic dann]]`), "Dann ruft er mich an.");
  assertEquals(say(`[sentence anrufen (mood question) [subj er] [obj ich]]`), "Ruft er mich an?");
  assertEquals(say(`[sentence hoffen [subj ich] [comp ${clause}]]`), "Ich hoffe, dass er mich anruft.");
  assertEquals(
    say("[sentence versuchen [subj er] [xcomp anrufen [obj ich]]]"),
    "Er versucht, mich anzurufen.",
  );
});

Deno.test("ungrammatical German does not parse", () => {
  for (
    const sentence of [
      "Ich brauche einen Zimmer.",
      "Ich helfe den Gast.",
      "Wir braucht ein Zimmer.",
      "Dann ich brauche ein Zimmer.",
      "Ich hoffe, dass er kommt morgen.",
      "Ich beeile sich.",
      "Ich habe angekommen.",
      "Ich brauche ein großen Zimmer.",
    ]
  ) assert(failureOf(german().parse(sentence)), sentence);
});

Deno.test("a marked word order has the same structure as the unmarked one, and still comes back", () => {
  const [unmarked, marked] = ["Er ruft den Gast morgen an.", "Er ruft morgen den Gast an."];
  assert(sameStructure(best(unmarked), best(marked)));
  for (const sentence of [unmarked, marked, "Den Gast ruft er morgen an.", "Ich würde gerne Zeit haben."]) {
    assertEquals(sentenceOf(german(), best(sentence)), sentence);
  }
});

Deno.test("compounds and numbers that no list has are taken apart and put together", () => {
  const sentence = "Das Konferenzhotelzimmer kostet dreihundertfünfundzwanzig Euro.";
  assertMatch(
    formatBrackets(best(sentence), { abbreviated: true }),
    /\[subj Zimmer \[det der\] \[mod Hotel \[mod Konferenz\]\]\]/,
  );
  assertEquals(sentenceOf(german(), best(sentence)), sentence);
});

Deno.test("a capital tells Sie from sie, and decomposed umlauts are composed", () => {
  const object = (sentence: string) => best(sentence).children.find(({ role }) => role === "obj")!.head;
  assertEquals([object("Ich höre Sie."), object("Ich höre sie.".normalize("NFD"))], ["Sie", "sie"]);
});

Deno.test("a structure that has no sentence names the word", () => {
  assertMatch(say("[sentence brauchen [subj ich] [obj zebra]]"), /zebra/);
  assertMatch(say("[sentence ankommen [subj ich] [obj Zimmer [det der]]]"), /"ankommen".*"Zimmer"/);
});
