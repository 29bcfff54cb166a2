import { assert, assertEquals, assertThrows } from "@std/assert";
import { formatForm } from "../../../roles/formats/cogs.ts";
import { parseRoleCorpus } from "../../../roles/formats/corpus.ts";
import { formatFrame } from "../../../roles/formats/frame_text.ts";
import { allBindings } from "../../../roles/frame.ts";
import { trainRoleModel } from "../../../models/kinds/roles.ts";
import { predictAllRoles, predictRoles } from "../../../roles/predict.ts";
import { scoreRoles } from "../../../roles/scoring.ts";
import { studySplit } from "../../../roles/study/corpus.ts";
import { InputError } from "../../../text/input_error.ts";
import { assertAlike } from "../../support/alike.ts";
import { formMaker, type Pair, shallowForms, sharingMaker, travelTable } from "../corpora.ts";

// Smaller than the default, so that the portable kernels finish in seconds.
const hidden = 20;

Deno.test("the study's corpus: no held-out error, and any noun in any role", async () => {
  const { training, heldOut } = studySplit();
  const model = await trainRoleModel(training, { hidden, epochs: 30 });
  assertEquals(scoreRoles(model, heldOut).frameAccuracy, 100);
  const rolesOf = (sentence: string) => formatFrame(model.predict(sentence.split(" ")).frame);
  assert(
    training.every(({ frame }) =>
      frame.every(({ role, filler }) => filler !== "fist" || role === "Instrument")
    ),
  );
  assertEquals(rolesOf("the fist chased the dog"), "Agent=fist Action=chase Theme=dog");
  assertEquals(rolesOf("the bone was taken from the zebra"), "Theme=bone Action=take Source=zebra");
  assertEquals(rolesOf("the cat kicked the dog"), "Agent=cat Action=kick Theme=dog");
  assertEquals(model.predict(["the", "zebra", "barked"]).unknown, ["zebra"]);
});

Deno.test("requests", async (test) => {
  const model = await trainRoleModel(parseRoleCorpus(travelTable(60)), { hidden, epochs: 25 });

  await test.step("unseen words fill roles, and offsets count in the typed sentence", () => {
    const sentence = "  (Fly) from  Tromsø to NEW YORK!";
    const { roles, unknown } = predictRoles(model, sentence);
    assertEquals(roles.map(({ role, filler }) => `${role}=${filler}`), [
      "Action=book",
      "from=Tromsø",
      "to=New York",
    ]);
    assertEquals(unknown, ["Tromsø"]);
    assert(roles.every(({ confidence }) => confidence > 0.5 && confidence <= 1));
    const { start, end } = roles[2];
    assertEquals(sentence.slice(start, end), "NEW YORK");
  });

  await test.step("no sentence affects a later one, or overwrites an earlier result", () => {
    const words = "will it rain in Lima today".split(" ");
    const [first, trace] = [model.predict(words), model.trace(words)];
    const copy = structuredClone([first, trace]);
    for (const other of parseRoleCorpus(travelTable(200, 2))) model.predict(other.words);
    assertEquals([model.predict(words), model.trace(words)], copy);
    assertEquals([first, trace], copy);
    assertEquals(trace.map(({ outputs }) => outputs[0].label), ["O", "O", "O", "O", "B-city", "B-day"]);
    assertEquals(trace[0].hidden.length, 2 * hidden);
  });

  await test.step("a list of sentences gets the answers that each gets alone", () => {
    const texts = [
      "",
      ...parseRoleCorpus(travelTable(150, 3)).map(({ words }) => words.join(" ")),
      "?!",
      "Lima",
    ];
    assertAlike(predictAllRoles(model, texts), texts.map((text) => predictRoles(model, text)), 3e-4);
  });

  await test.step("from none to 1,000 words are taken, and more are refused", () => {
    assert(predictRoles(model, "fly to Oslo now ".repeat(250)).roles.length > 100);
    assertThrows(() => predictRoles(model, "to ".repeat(1001)), InputError, "the limit is 1000");
    assertEquals(predictRoles(model, "?!").roles, []);
  });
});

Deno.test("nested frames", async (test) => {
  const model = await trainRoleModel(shallowForms(200), { hidden, epochs: 28 });
  const { phrase, transitive, control, embed } = formMaker(2);
  const formOf = (text: string) => {
    const { frame, entry } = model.predict(text.split(" "));
    return formatForm(frame, entry);
  };
  const cases: [string, () => Pair][] = [
    ["modifiers nest deeper than in training", () => transitive(phrase(), phrase(6))],
    ["clauses nest deeper than in training", () => embed(transitive(phrase(), phrase()), 6)],
    ["a subject takes a modifier, as only objects did", () => transitive(phrase(1), phrase())],
    ["one word fills two roles", () => embed(control(phrase()), 1)],
    ["a word known only from its entry fills a role", () => transitive(phrase(0, "yak"), phrase())],
  ];
  for (const [name, make] of cases) {
    await test.step(name, () => {
      const wrong = Array.from({ length: 20 }, make).filter(([text, form]) => formOf(`${text} .`) !== form);
      assert(wrong.length <= 2, wrong.map(([text]) => `${text}: ${formOf(`${text} .`)}`).join("\n"));
    });
  }
  await test.step("a word alone gives its entry", () => assertEquals(formOf("yak"), "LAMBDA a . yak ( a )"));
});

Deno.test("frames that share fillers", async (test) => {
  const [make, makeNew] = [sharingMaker(1), sharingMaker(2)];
  const rows = Array.from({ length: 250 }, (_, at) => make([0, 0, 1, 1, 2][at % 5], 2 + at % 2));
  const corpus = parseRoleCorpus(rows.map(({ text, form }) => `${text}\t${form}`).join("\n"));
  const model = await trainRoleModel(corpus, { hidden, epochs: 16 });
  const frameOf = (text: string) => model.predict(text.split(" ")).frame;
  for (
    const [name, depth, subjects] of [["in relative clauses", 1, 2], ["three at once", 0, 3]] as const
  ) {
    await test.step(`${name}, and are written in the corpus's order`, () => {
      const cases = Array.from({ length: 60 }, () => makeNew(depth, subjects));
      const wrong = cases.filter(({ text, form }) => formatForm(frameOf(text)) !== form);
      assert(wrong.length <= 3, wrong.map(({ text }) => `${text}: ${formatForm(frameOf(text))}`).join("\n"));
    });
  }
  await test.step("where the corpus always has one Action, no second one becomes a role", () => {
    const roles = allBindings(frameOf("a cat saw a dog . the girl pushed a box . a boat froze the tree ."))
      .filter(({ filler }) => ["see", "push", "freeze"].includes(filler)).map(({ role }) =>
        role === "Action"
      );
    assertEquals(roles.sort(), [false, false, true]);
  });
});
