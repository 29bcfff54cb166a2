import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import { parsePairTable } from "../../../host/pairs.ts";
import { ModelError } from "../../../nets/errors.ts";
import { parseBrackets } from "../../../languages/formats/brackets.ts";
import { CONFERENCE_TABLES, conferenceCorpus, conferenceRows } from "../../../transfer/conference.ts";
import { trainTransferModel } from "../../../models/kinds/mapper.ts";
import type { TransferModel } from "../../../transfer/models.ts";
import { formatPassage } from "../../../transfer/translator/passage_text.ts";
import { translate } from "../../../transfer/translator/translate.ts";
import { longTest } from "../../support/system.ts";

let trained: Promise<TransferModel> | undefined;
const model = () => trained ??= trainTransferModel(conferenceCorpus("train"));

/** The model, but with these structures for the mapper's candidates. */
async function proposing(...candidates: string[]): Promise<TransferModel> {
  const { mapper, ...rest } = await model();
  return {
    ...rest,
    mapper: Object.assign(Object.create(mapper), {
      proposals: undefined,
      trace: mapper.trace.bind(mapper),
      candidates: () => candidates.map((text) => parseBrackets(text)),
    }),
  };
}

longTest(
  "training sentences come out as taught but for marked orders, and most unseen ones as their reference",
  async () => {
    const translator = await model();
    for (const [part, least] of [["train", 0.92], ["dev", 0.7]] as const) {
      const rows = conferenceRows(part).filter((_, row) => row % 3 === 0);
      const right = rows.filter(({ source, target }) =>
        translate(translator, source, { memory: false }).text === target
      );
      assert(right.length >= least * rows.length, `${right.length} of ${rows.length} in ${part}`);
    }
  },
);

Deno.test("swapping two German nouns throughout the table swaps them in the output", async () => {
  const table = CONFERENCE_TABLES.train.split("\n").filter((row) => /^d(0[127]|1[0])-|Bankett/.test(row))
    .join("\n");
  const swapped = table.replace(/Formular|Bankett/g, (noun) => noun === "Bankett" ? "Formular" : "Bankett")
    .replaceAll("Anmeldeformular", "Anmeldebankett");
  const translations = [];
  for (const text of [table, swapped]) {
    const own = await trainTransferModel(parsePairTable(text));
    translations.push(translate(own, "We need the form. We need the banquet.").text);
  }
  assertEquals(translations, [
    "Wir brauchen das Formular. Wir brauchen das Bankett.",
    "Wir brauchen das Bankett. Wir brauchen das Formular.",
  ]);
});

longTest("unseen names and numbers are copied without a warning", async () => {
  const { text, warnings } = translate(await model(), "Professor Okonkwo needs 12 rooms in Lagos.");
  assertEquals([text, warnings], ["Professor Okonkwo braucht 12 Zimmer in Lagos.", []]);
});

longTest("names, numbers and addresses of one word or several come through as typed", async () => {
  for (
    const [start, translated, names] of [
      ["My name is", "Mein Name ist", ["Anna Schmidt", "J. R. McCoy", "Ludwig van Beethoven", "Mrs Page"]],
      ["I live in", "Ich wohne in", ["Chicago", "New York", "Rio de Janeiro"]],
      ["My address is", "Meine Adresse ist", ["a.chen@example.org", "www.example.org/cv", "25 Baker Street"]],
      ["My number is", "Meine Nummer ist", ["+44 20 7946 0958", "007", "AB-1234"]],
    ] as const
  ) {
    for (const name of names) {
      assertEquals(
        translate(await model(), `${start} ${name}.`).text,
        `${translated} ${name.replace("Mrs", "Frau")}.`,
      );
    }
  }
});

longTest("what training never showed lowers the confidence, and a low one is warned of", async () => {
  const translator = await model();
  const [plain, negated] = ["You must pay.", "You must not pay."].map((text) => translate(translator, text));
  assertEquals(plain.warnings, []);
  assert(negated.confidence < 0.74 && plain.confidence >= 0.74 && plain.confidence <= 1);
  assertMatch(
    negated.warnings[0],
    /^transfer: no training pair has "must" with "not".*\(confidence 0\.\d\d\)$/,
  );
  assertEquals(translate(translator, "I need a zebra.").confidence, 0);
});

longTest(
  "a word in new company is doubted, and warned of if the grammar has an untaught word like it",
  async () => {
    const translator = await model();
    const { mapper, languages } = translator;
    const doubted = (sentence: string) => {
      const parsed = languages!.source.parse(sentence);
      assert("structures" in parsed);
      const [best] = mapper.proposals!(parsed.structures[0], []);
      return best.doubts().flatMap(({ sense, trust }) => sense && trust < 1 ? [sense.word] : []);
    };
    assert(doubted("We will change the banquet.").includes("change"));
    assertEquals(doubted("No, the lunch is free."), []);
    assertEquals(translate(translator, "Is the translation free?").warnings, []);
    assertMatch(translate(translator, "Is the seat free?").warnings[0], /"free" with "seat".*such as "frei"/);
  },
);

longTest("a preposition between two words that it never met lowers the confidence", async () => {
  const { mapper, languages } = await model();
  const reasonsFor = (sentence: string) => {
    const parsed = languages!.source.parse(sentence);
    assert("structures" in parsed);
    const [best] = mapper.proposals!(parsed.structures[0], []);
    return best.doubts().map(({ reason }) => reason).filter((reason) => reason.includes("between"));
  };
  assertEquals(reasonsFor("We will pay in cash."), [
    'no training pair has "in" between "pay" and "cash", so its sense may be another',
  ]);
  assertEquals(reasonsFor("We will pay in the office."), []);
  assertEquals(reasonsFor("We will pay on Friday."), []);
});

longTest("a noun that always had its article gets it where the source has none", async () => {
  assertEquals(
    translate(await model(), "We will pay for lunch. We eat meat.").text,
    "Wir werden das Mittagessen bezahlen. Wir essen Fleisch.",
  );
});

longTest(
  "the German grammar's own preferences give the usual past, article and place of an adverb",
  async () => {
    assertEquals(
      translate(await model(), "The talk was short. We will arrive on Monday evening. I do not work there.")
        .text,
      "Der Vortrag war kurz. Wir werden am Montagabend ankommen. Ich arbeite dort nicht.",
    );
  },
);

longTest("a guessed case calls up no preposition, and a wish keeps its accusative", async () => {
  assertEquals(
    translate(await model(), "I will ask my colleague. Have a nice day!").text,
    "Ich werde meinen Kollegen fragen. Einen schönen Tag noch!",
  );
});

longTest("the mapper learns that a control verb becomes an adverb or a modal of its complement", async () => {
  assertEquals(
    translate(await model(), "The guests would like to wait. I want to extend my visa.").text,
    "Die Gäste würden gerne warten. Ich will mein Visum verlängern.",
  );
});

longTest("further translations differ from the best, and are never called likelier", async () => {
  const translator = await model();
  const sentence = "I will ask about the card.";
  const { text, confidence, alternatives } = translate(translator, sentence, { best: 3 });
  assertEquals(text, translate(translator, sentence).text);
  assert(alternatives!.length > 0 && alternatives!.length <= 2);
  assert(alternatives!.every((other) => other.text !== text && other.confidence <= confidence));
});

longTest("dates and a count of 1 in digits are translated", async () => {
  const { text } = translate(await model(), "I will arrive on March 20th. I need 1 room until May 5th.");
  assertEquals(text, "Ich werde am 20. März ankommen. Ich brauche bis zum 5. Mai 1 Zimmer.");
});

longTest('a lone "it" is "es", whatever training had for it', async () => {
  assertEquals(translate(await model(), "It begins in April.").text, "Es beginnt im April.");
});

longTest("a line is split into its sentences, but not after a title", async () => {
  const translator = await model();
  assertEquals(
    translate(translator, "Yes. Hello! This is Mrs. Weber. Can I help you?").text,
    "Ja. Hallo! Hier ist Frau Weber. Kann ich Ihnen helfen?",
  );
  assertEquals(translate(translator, "  "), {
    text: "",
    confidence: 0,
    warnings: [],
    fromMemory: false,
    passages: [],
  });
});

longTest("an untranslatable sentence gets a warning that names the stage and the word", async () => {
  const outcome = (translator: TransferModel, sentence: string) => {
    const { text, warnings } = translate(translator, sentence);
    return `${text}|${warnings}`;
  };
  assertMatch(outcome(await model(), "I need a zebra."), /^\|parse: unknown word "zebra" \(word 4\)/);
  assertEquals(outcome(await model(), "I need a passport."), '|transfer: no training pair has "passport"');
  const stuck = await proposing("[sentence ankommen [subj ich] [obj Zimmer [det der]]]");
  assertMatch(outcome(stuck, "I need the room."), /^\|generation: .*"ankommen"/);
});

longTest(
  "the next candidate is tried if one has no sentence, invents a name or leaves a word out",
  async () => {
    const translator = await proposing(
      "[sentence ankommen [subj ich] [obj Zimmer [det der]]]",
      "[sentence brauchen [subj ich] [obj Room [det der]]]",
      "[sentence brauchen [subj ich]]",
      "[sentence brauchen [subj ich] [obj Zimmer (gender fem) [det der]]]",
    );
    const { text, passages: [passage] } = translate(translator, "I need the room.");
    assertEquals([text, passage.rejected.length], ["Ich brauche das Zimmer.", 2]);
    assertMatch(
      formatPassage((await model()).mapper, passage),
      /^Parse\n.*need.*\nTransfer\n\(0\).*\nGeneration\n {2}no sentence for \[sentence ankommen.*left to the grammar: .*gender/s,
    );
  },
);

longTest("a model trained on structures cannot translate, and says why", async () => {
  const bare = { ...await model(), languages: undefined };
  assertThrows(() => translate(bare, "Hello."), ModelError, "has no grammars");
});
