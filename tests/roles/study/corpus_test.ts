import { assert, assertAlmostEquals, assertEquals, assertNotEquals, assertThrows } from "@std/assert";
import { parse, readGrammar } from "../../../grammar/mod.ts";
import { formatRoleRow } from "../../../roles/formats/table.ts";
import { grammarCorpus, labelledSentence } from "../../../roles/from_grammar.ts";
import { frameSplit, studyCorpus, studySplit } from "../../../roles/study/corpus.ts";
import { lowestPossibleRms } from "../../../roles/study/floor.ts";
import { roleGrammar } from "../../../roles/study/grammar.ts";
import { Units } from "../../../roles/study/units.ts";
import { InputError } from "../../../text/input_error.ts";

const corpus = studyCorpus();
const grammar = roleGrammar();

function readings(sentence: string) {
  const words = sentence.split(" ");
  return [...parse(grammar, words).trees()]
    .map(({ label }) => formatRoleRow(labelledSentence({ words, structure: label })!).split("\t")[1]);
}

Deno.test("the corpus has 192 distinct sentences, over the paper's 29 words and 35 role/filler pairs", () => {
  assertEquals([corpus.length, new Set(corpus.map(({ words }) => words.join(" "))).size], [192, 192]);
  const { words, pairs } = Units.of(corpus);
  assertEquals(words.size, 29);
  const fillers = (role: string) => pairs.filter((pair) => pair[0] === role).map((pair) => pair[1]).join(" ");
  assertEquals(["Action", "Agent", "Theme", "Source", "Goal", "Instrument"].map(fillers), [
    "bark chase give hit kiss meow see take talk",
    "cat dog policeman thief waitress",
    "bone cat dog mouse policeman ring thief waitress",
    "cat dog policeman thief waitress",
    "cat dog policeman thief waitress",
    "billy_club fist purse",
  ]);
  assertEquals(pairs.length, 35);
});

Deno.test("each sentence parses back to its frame, and to no other", () => {
  for (const row of corpus.map(formatRoleRow)) {
    const [sentence, frame] = row.split("\t");
    assertEquals(readings(sentence), [frame]);
  }
});

Deno.test("the paper's examples are in the corpus, with the paper's roles", () => {
  const rows = corpus.map(formatRoleRow);
  for (
    const row of [
      "the dog chased the policeman\tAgent=dog Action=chase Theme=policeman",
      "the policeman was chased by the dog\tTheme=policeman Action=chase Agent=dog",
      "the thief gave the waitress the ring\tAgent=thief Action=give Goal=waitress Theme=ring",
      "the thief gave the ring to the waitress\tAgent=thief Action=give Theme=ring Goal=waitress",
      "the cat was talked to by the waitress\tGoal=cat Action=talk Agent=waitress",
      "the cat kissed the waitress\tAgent=cat Action=kiss Theme=waitress",
    ]
  ) assert(rows.includes(row), row);
});

Deno.test("the grammar accepts events outside the script, and refuses what breaks its rules", () => {
  assertEquals(readings("the mouse saw the purse"), ["Agent=mouse Action=see Theme=purse"]);
  for (
    const sentence of [
      "the dog seen the cat",
      "the cat was saw by the dog",
      "the dog barked the cat",
      "the waitress talked the cat",
      "the waitress was given the ring by the thief",
      "the thief took the ring with the waitress",
      "the cat was chased by the dog by the dog",
    ]
  ) assertEquals(readings(sentence), [], sentence);
});

Deno.test("every filler is tied to the word that identifies it", () => {
  const verbs = new Set<string>();
  for (const { words, frame } of corpus) {
    for (const { role, filler, span } of frame) {
      if (role === "Action") verbs.add(`${words[span!.start]}:${filler}`);
      else assertEquals(words.slice(span!.start, span!.end), [filler]);
    }
  }
  assertEquals(
    [...verbs].sort().join(" "),
    "barked:bark chased:chase gave:give given:give hit:hit kissed:kiss meowed:meow saw:see seen:see " +
      "taken:take talked:talk took:take",
  );
});

Deno.test("a seeded split holds out 15 sentences, and leaves every unit something to learn from", () => {
  const { training, heldOut } = studySplit();
  assertEquals([training.length, heldOut.length], [177, 15]);
  assertEquals(new Set([...training, ...heldOut].map(formatRoleRow)).size, 192);
  assertEquals(Units.of(training).pairs, Units.of(corpus).pairs);
  assertEquals(studySplit(1).heldOut, heldOut);
  assertNotEquals(studySplit(2).heldOut, heldOut);
});

Deno.test("a recursive grammar gives a corpus up to a limit, and one without ROLES is refused", () => {
  const endless = readGrammar("S[ROLES=[Agent=dogs, Action=bark]] -> 'dogs' 'bark' | S 'loudly'");
  assertEquals(grammarCorpus(endless, 2).map(formatRoleRow), [
    "dogs bark\tAgent=dogs Action=bark",
    "dogs bark loudly\tAgent=dogs Action=bark",
  ]);
  assertThrows(() => grammarCorpus(readGrammar("S -> 'hello'")), InputError, "no ROLES");
});

Deno.test("the paper's split holds out wordings, and the split by frames holds out meanings but no unit", () => {
  const frameOf = ({ frame }: typeof corpus[0]) =>
    frame.map(({ role, filler }) => role + filler).sort().join();
  const known = ({ training, heldOut }: ReturnType<typeof studySplit>) =>
    heldOut.filter((sentence) => training.map(frameOf).includes(frameOf(sentence))).length;
  assertEquals(known(studySplit()), 15);
  for (const seed of [1, 2, 3]) {
    const split = frameSplit(seed, corpus);
    const { words, pairs } = Units.of(split.training);
    assertEquals([known(split), words.size, pairs.length], [0, 29, 35]);
    assert(split.heldOut.length >= 15 && split.heldOut.length + split.training.length === 192);
  }
});

Deno.test("the lowest possible RMS error sides with the majority of the sentences that begin alike", () => {
  const sentence = (last: string, filler: string) => ({
    words: ["the", last],
    frame: [{ role: "Agent", filler }],
  });
  // After "the", the best output is the dog's frame, which is wrong in both units for one word of six.
  const sentences = [sentence("dog", "dog"), sentence("hound", "dog"), sentence("cat", "cat")];
  assertAlmostEquals(lowestPossibleRms(sentences), 1 / 6, 1e-4);
});
