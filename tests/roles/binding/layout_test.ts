import { assert, assertEquals, assertThrows } from "@std/assert";
import { NOWHERE } from "../../../nets/layers/pointer.ts";
import { Random } from "../../../nets/random.ts";
import { articleLikeWords, placesDecideRoles } from "../../../roles/binding/corpus_habits.ts";
import { type Filler, type Layout, layOut, toFrame } from "../../../roles/binding/layout.ts";
import { collectLemmas, Lemmas, lemmaTables } from "../../../roles/binding/lemmas.ts";
import { Recombiner } from "../../../roles/binding/recombination.ts";
import { formatForm } from "../../../roles/formats/cogs.ts";
import { parseRoleCorpus } from "../../../roles/formats/corpus.ts";
import { formatFrame } from "../../../roles/formats/frame_text.ts";
import { allBindings } from "../../../roles/frame.ts";
import { createRoleLearner } from "../../../roles/models.ts";
import { studyCorpus } from "../../../roles/study/corpus.ts";
import { InputError } from "../../../text/input_error.ts";
import { fuzz } from "../../support/fuzz.ts";
import { shallowForms, sharingMaker, travelTable } from "../corpora.ts";

const layoutsOf = (text: string) => parseRoleCorpus(text, "data").map(layOut);
const textOf = ({ words, fillers }: Layout) =>
  formatFrame(toFrame(fillers, (i) => ({ filler: words.slice(fillers[i].start, fillers[i].end).join(" ") })));

const ROWS = [
  "dogs chase cats\tAgent=dogs Action=chase Theme=cats",
  "dogs wash\tAgent=dogs Theme=dogs Action=wash",
  'from New York to Oslo\tfrom="New York" to=Oslo',
  "the cats on mats want to eat\tagent=*cats[on=mats] Action=want xcomp=eat[agent=*cats[on=mats]]",
  "see cakes that boys eat\tAction=see theme=cakes[nmod=eat[theme=cakes agent=boys]]",
  "dogs bark and cats purr\tAction=bark[agent=dogs] Action=purr[agent=cats]",
  "Al asks Bo to wait\tagent=Al Action=asks goal=Bo xcomp=wait[agent=Bo for=Al]",
  "see cakes that boys eat\tAction=see theme=cakes[nmod=eat[agent=boys theme=cakes]]",
  "Al hopes to send it\tAction=hopes[A0=Al A1=send] Action=send[A0=Al A1=it]",
  "cats that purr want to eat\tagent=cats[nmod=purr[agent=cats]] Action=want xcomp=eat[agent=cats[nmod=purr[agent=cats]]]",
];

Deno.test("a frame comes back from its layout", () => {
  for (const row of ROWS) assertEquals(textOf(layoutsOf(row)[0]), row.split("\t")[1]);
});

Deno.test("so does any logical form, however many fillers its frames share", () => {
  const make = sharingMaker(1, "abcdefghijklmnopqrstuvwxyz".split("").map((letter) => `n${letter}`));
  const rows = Array.from({ length: 120 }, (_, at) => make(at % 4, 2 + at % 3));
  const corpus = parseRoleCorpus(rows.map(({ text, form }) => `${text}\t${form}`).join("\n"));
  corpus.forEach((sentence, row) => {
    const bindings = allBindings(sentence.frame);
    bindings.forEach((one, at) => one.span = { start: rows[row].places[at], end: rows[row].places[at] + 1 });
    const { fillers } = layOut(sentence);
    const fillerOf = (at: number) => bindings.find(({ span }) => span!.start === fillers[at].start)!.filler;
    assertEquals(formatForm(toFrame(fillers, (at) => ({ filler: fillerOf(at) }))), rows[row].form);
  });
});

Deno.test("copies of shared frames do not multiply without end", () => {
  const fillers = Array.from({ length: 60 }, (_, start): Filler => ({
    ...{ start, end: start + 1, role: "x", follows: "", marker: "", head: NOWHERE },
    borrowed: [start - 1, start - 2].filter((at) => at >= 0).map((at) => ({ at, role: "y", follows: "" })),
  }));
  assert(allBindings(toFrame(fillers, () => ({ filler: "" }))).length < 10_000);
});

Deno.test("a frame that has no layout is refused with its line", () => {
  const overlapping = '{"text":"in New York City","roles":[[3,16,"city"],[7,11,"state"]]}';
  assertThrows(
    () => layoutsOf(overlapping),
    InputError,
    "data:1: the binding network cannot learn fillers that overlap",
  );
  assertThrows(
    () => layoutsOf("go to the party\tAction=go to=event[name=party]"),
    InputError,
    'needs words for "event"',
  );
});

fuzz("the way from a table to a trained network", [ROWS.join("\n"), ...ROWS], (text) => {
  const learner = createRoleLearner(parseRoleCorpus(text).slice(0, 3), { hidden: 1 });
  assert(Number.isFinite(learner.trainEpoch()));
  learner.model().predict(["dogs", "want", "to", "eat"]);
});

Deno.test("recombined sentences are labelled as their grammar would label them", () => {
  const layouts = shallowForms(300).filter(({ entry }) => !entry).map(layOut);
  const [recombiner, random] = [new Recombiner(layouts, true), new Random(1)];
  const varied = layouts.map((layout) => recombiner.vary(layout, random));
  for (const { words, fillers } of varied) {
    fillers.forEach(({ start, role, marker, head, borrowed }, i) => {
      const context = `${words.join(" ")}: ${words[start]}`;
      assertEquals(marker, words[start - 1] === "the" ? "*" : "", context);
      const preposition = ["on", "near"].find((word) => word === words[start - 2]);
      if (preposition) assertEquals([role, head], [`nmod.${preposition}`, i - 1], context);
      if (role === "agent") assert(head > i && /^(Action|ccomp)$/.test(fillers[head].role), context);
      assertEquals(fillers[borrowed[0]?.at]?.role, role === "xcomp" ? "agent" : undefined, context);
    });
  }
  const modifiedAgents = ({ fillers }: Layout) => fillers.some(({ head }) => fillers[head]?.role === "agent");
  assertEquals([layouts.some(modifiedAgents), varied.some(modifiedAgents)], [false, true]);
  assert(varied.every(({ fillers }) => fillers.filter(({ head }) => head === NOWHERE).length === 1));
});

Deno.test("a city moves into any role of cities, but never into that of a day", () => {
  const layouts = layoutsOf(`${travelTable(80)}Fly from Bonn to Oslo\tAction=book from=Bonn to=Oslo`);
  const [recombiner, random] = [new Recombiner(layouts, false), new Random(1)];
  const texts = Array.from({ length: 10 }, () => layouts).flat().map((one) =>
    textOf(recombiner.vary(one, random))
  );
  const rolesOfBonn = new Set(texts.flatMap((text) => text.match(/\w+(?==Bonn)/g) ?? []));
  assertEquals([...rolesOfBonn].sort(), ["city", "from", "to"]);
});

Deno.test("places decide the roles of the study's corpus, but not where only the filler tells", () => {
  const study = studyCorpus().map(layOut);
  assertEquals([placesDecideRoles(study), [...articleLikeWords(study)]], [true, ["the"]]);
  assertEquals(
    placesDecideRoles(layoutsOf("play Abba\tartist=Abba\nplay Help\ttrack=Help\n".repeat(9))),
    false,
  );
});

Deno.test("lemmas are the corpus's own, and a new word's follows the words that end like it", () => {
  const corpus = parseRoleCorpus([
    "Dogs saw it\tAgent=dog Action=see",
    "cats saw it\tAgent=cat Action=see",
    "we walked\tAction=walk",
    "we jumped\tAction=jump",
    "we baked\tAction=bake",
    "we tried with Ed\tAction=try Tool=Ed",
  ].join("\n"));
  const lemmas = new Lemmas(
    lemmaTables(collectLemmas(corpus), { fillers: ["hike"], guessed: ["Action", "Agent"] }),
  );
  const forms = [
    "Action saw",
    "Action zoomed",
    "Action fried",
    "Action hiked",
    "Agent yaks",
    "Tool saw",
    "Tool sled",
  ];
  assertEquals(
    forms.map((form) => lemmas.of(...form.split(" ") as [string, string])),
    ["see", "zoom", "fry", "hike", "yak", "saw", "sled"],
  );
});

Deno.test("other words are put around a request, and its fillers keep their own", () => {
  const layouts = layoutsOf(
    Array.from({ length: 120 }, (_, at) => `w${at} to Oslo\tAction=go to=Oslo`).join("\n"),
  );
  const [recombiner, random] = [new Recombiner(layouts, false), new Random(1)];
  const varied = layouts.map((layout) => recombiner.vary(layout, random));
  assertEquals([...new Set(varied.map(textOf))], ["to=Oslo"]);
  assert(
    varied.some(({ fillers }) => fillers[0].start > 2) && varied.some(({ words }) => words.at(-1) !== "Oslo"),
  );
});
