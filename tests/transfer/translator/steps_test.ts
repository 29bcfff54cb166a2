// The steps around every translator, tried with a plain one.
import { assert, assertEquals, assertMatch } from "@std/assert";
import { parse } from "npm:@formatjs/icu-messageformat-parser@3.5.23";
import * as core from "../../../core.ts";
import negation from "../../fixtures/pairs/negation.po" with { type: "text" };
import { readPairRows } from "../../../transfer/pairs/read.ts";
import { restore, shield } from "../../../transfer/translator/syntax.ts";
import { QUICK, toyModel, toyPairs } from "../plain/toy.ts";

const { translate, trainPlainModel } = core;

async function assertTranslations(
  model: Promise<core.PlainModel> | core.PlainModel,
  cases: [source: string, target: string, options?: core.TranslateOptions][],
): Promise<void> {
  for (const [source, target, options] of cases) {
    assertEquals(translate(await model, source, options).text, target);
  }
}

Deno.test("memory gives what training had: by context and form, then the commonest, in an export too", async () => {
  const trained = await trainPlainModel([
    { source: "Open", target: "Offen", context: "state" },
    { source: "Open", target: "Auf" },
    { source: "Open", target: "Öffnen" },
    { source: "Open", target: "Öffnen" },
    { source: "%d files", target: "%d Dateichen", form: 1 },
    { source: "%d files", target: "%d Dateien", form: 2 },
    { source: "_Delete {name}", target: "{name} _tilgen" },
  ], { hidden: 6, epochs: 1 });
  const bytes = core.exportModel(trained);
  assert(!new TextDecoder().decode(bytes).includes("} _tilgen"));
  for (const model of [trained, await core.loadModel(bytes) as core.PlainModel]) {
    await assertTranslations(model, [
      ["Open", "Öffnen"],
      ["Open", "Offen", { context: "state" }],
      [" Open\n", " Öffnen\n", { context: "other" }],
      ["%d files", "%d Dateichen", { form: 1 }],
      ["%d files", "%d Dateien", { form: 2 }],
      ["_Delete {name}", "{name} _tilgen"],
      ["Delete {folder}", "{folder} tilgen"],
    ]);
    assertEquals([undefined, false].map((memory) => translate(model, "Open", { memory }).fromMemory), [
      true,
      false,
    ]);
  }
});

Deno.test("each sort of syntax is shielded whole, and what is for the reader is not", () => {
  const syntax =
    "{name} {{count}} ${HOME} {0} {} %s %-5.2f %1$s %(user)s %lld %<PRIuMAX> %1 %(refname) $t(a.b) [X12X] </a> " +
    "<br/> <2/> &amp; \\n $var @anna --force --[no-]tags -v /usr/bin/env ~/notes C:\\Users\\x .git/config max_size " +
    "notes.txt org.example.App call() a@b.org http://b.org/x?y=1 www.b.org 100% 1.5GiB";
  for (
    const piece of [...syntax.split(" "), "5 MB", '<a title="a > b">', "{n, number, percent}", "`git add`"]
  ) {
    const shielded = shield(`see ${piece} done`);
    assertEquals([...shielded.syntax.values()], [piece]);
    assertEquals(restore(shielded.text, shielded.syntax), `see ${piece} done`);
  }
  assertEquals(shield("<file>, e.g. read/write 5 times, so-so").syntax.size, 0);
});

Deno.test("syntax, edges, lines, capitals and access keys are put back", () =>
  assertTranslations(toyModel(), [
    ["  The dog sees $t(common.file). ", "  Kuri $t(common.file) onaka. "],
    ["The dog sees [X1X].\n\t{v1} sees the bird.", "Kuri [X1X] onaka.\n\t{v1} Dege onaka."],
    ["THE OLD DOG SEES {user}.", "KURI ZEENI {user} ONAKA."],
    ["The _dog sees the bird.", "Kuri _Dege onaka."],
    ["The &horse sees the dog.", "&Farasu Kuri onaka."],
    ["The Far_mer sees the dog.", "Kuli_ma Kuri onaka."],
    ["The dog sees user_name.", "Kuri user_name onaka."],
    ["%s: (%d)", "%s: (%d)"],
  ]));

Deno.test("an access key goes into brackets where the pairs put it there", () => {
  const pairs = [["_Open", "開く(_O)"], ["_Close…", "閉じる(_C)…"], ["Save", "保存"], [
    "Rename…",
    "名前を変更…",
  ]];
  return assertTranslations(
    trainPlainModel(pairs.map(([source, target]) => ({ source, target })), { hidden: 6, epochs: 1 }),
    [["_Save", "保存(_S)"], ["Rena_me…", "名前を変更(_M)…"], ["Open", "開く"]],
  );
});

Deno.test("an apostrophe before an ending is no quotation mark, and brackets stay around their words", async () => {
  const suffixed = toyPairs(200).map(({ source, target }) => ({
    source,
    target: target.replace(/\d+/, "$&'ten"),
  }));
  await assertTranslations(trainPlainModel(suffixed, QUICK), [[
    "The dog sees the bird 7777 times.",
    "Kuri Dege mara 7777'ten onaka.",
  ]]);
  assertMatch(
    translate(await toyModel(), "The dog sees (the old bird).").text,
    /\((Dege zeeni|zeeni Dege)\)/,
  );
});

Deno.test("a sentence with tags is translated whole, and they land on its words", () =>
  assertTranslations(toyModel(), [
    ["The dog <1>sees</1> <2>the <3>old</3> bird</2>.", "Kuri <2>Dege <3>zeeni</3></2> <1>onaka</1>."],
    ['<a title="a > b">The dog sees the bird.</a>', '<a title="a > b">Kuri Dege onaka.</a>'],
    ["The dog sees the bird. The <b>dog</b> calls <2/>.", "Kuri Dege onaka. <b>Kuri</b> <2/> itwa."],
  ]));

Deno.test("an ICU message keeps its syntax, and gets the plural categories of its language", async () => {
  const model = await toyModel();
  const message =
    "{n, plural, offset:1 =0 {The dog sees {who}.} one {The dog sees the bird.} other {The dog calls Pata # times.}}";
  const [none, one, other] = ["=0 {Kuri {who} onaka.}", "one {Kuri Dege onaka.}", "{Kuri Pata mara # itwa.}"];
  await assertTranslations(model, [
    [message, `{n, plural, offset:1 ${none} ${one} other ${other}}`],
    [message, `{n, plural, offset:1 ${none} other ${other}}`, { locale: "ja" }],
    [message, `{n, plural, offset:1 ${none} ${one} few ${other} many ${other} other ${other}}`, {
      locale: "ru_RU",
    }],
  ]);
  const quoted = translate(model, "{a, select, other {The dog sees ''{who}''.}}").text;
  assertMatch(JSON.stringify(parse(quoted)), /'"\},\{"type":1,"value":"who"/);
  assertEquals(translate(model, "{n, plural, one {x}").warnings, ["parse: the ICU message is malformed"]);
  assertEquals(["one", "few", "many", "other"].map((category) => core.pluralFormOf("pl", category)), [
    0,
    1,
    2,
    2,
  ]);
});

Deno.test("a plural form is learned from its own examples", async () => {
  const forms = ["plik", "pliki", "plików"];
  const pairs = Object.entries({
    copied: "skopiowano",
    moved: "przeniesiono",
    saved: "zapisano",
    found: "znaleziono",
  })
    .flatMap(([verb, own]) =>
      forms.map((noun, form) => ({ source: `${verb} %d files`, target: `${own} %d ${noun}`, form }))
    );
  const model = await trainPlainModel([...pairs, { source: "deleted", target: "usunięto" }], QUICK);
  await assertTranslations(
    model,
    forms.map((noun, form) => ["deleted %d files", `usunięto %d ${noun}`, { form }]),
  );
});

Deno.test("a negation is neither lost nor made up, whether or not the languages have lists", async () => {
  const { rows } = readPairRows(negation, "negation.po");
  const same = (text: string) => text;
  const foreign = (text: string) =>
    text.replace(/[a-z]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0x3cf));
  for (const [from, to] of [[same, same], [same, foreign], [foreign, foreign]]) {
    const model = await trainPlainModel(
      rows.map(({ source, target }) => ({ source: from(source), target: to(target) })),
      QUICK,
    );
    for (const source of ["cannot print file", "delete list", "open file"]) {
      const { text } = translate(model, from(source));
      assertEquals([source, text !== "", text.includes(to("nicht"))], [
        source,
        true,
        source.startsWith("cannot"),
      ]);
    }
  }
});

Deno.test("what fails a check is withheld with its cause, and given as a guess", async () => {
  const pairs = [["the file is open", "die Datei ist offen"], ["the list is empty", "die Liste ist leer"]];
  const model = await trainPlainModel(pairs.map(([source, target]) => ({ source, target })), {
    ...QUICK,
    codes: { source: "en", target: "de" },
  });
  const text = "the list is open.\nthe file is not empty";
  assertEquals(translate(model, text), {
    text: "",
    confidence: 0,
    warnings: ["check: withheld, since the translation loses a negation"],
    fromMemory: false,
    passages: [],
  });
  const guessed = translate(model, text, { guess: true });
  assertMatch(guessed.text, /Liste.*\n.*Datei/);
  assert(guessed.warnings.includes("check: the translation loses a negation"));
  assertEquals(model.codes, { source: "en", target: "de" });
});

Deno.test("many messages at once are translated as each is alone", async () => {
  const [model, options] = [await toyModel(), { best: 2, memory: false }];
  const texts = ["The dog sees Anna.", "", "The bird sees %s.", "The dog sees Anna."];
  assertEquals(
    core.translateAll(model, texts, options),
    texts.map((text) => translate(model, text, options)),
  );
});

Deno.test("a glossary's terms are used, whether given in training or in translating", async () => {
  const glossary = [{ source: "dog", target: "Mbwa" }, { source: "old horse", target: "Punda Milia" }];
  // A network of four epochs does not know where words go that it has never seen.
  assertMatch(
    translate(await toyModel(), "The dogs sees the old horse.", { glossary }).text,
    /Mbwa .*Punda Milia/,
  );
  await assertTranslations(trainPlainModel(toyPairs(100), { ...QUICK, glossary }), [
    ["The dog sees Anna.", "Mbwa Anna onaka."],
    ["The dog sees Anna.", "Jibwa Anna onaka.", { glossary: [{ source: "Dog", target: "Jibwa" }] }],
  ]);
});

Deno.test("text in the target language decides between words that the pairs leave open, also after extending", async () => {
  const pairs = [["big", "stor"], ["big", "stort"], ["house", "hus"], ["car", "bil"], [
    "a small car",
    "en liten bil",
  ]]
    .map(([source, target]) => ({ source, target }));
  for (const word of ["stor", "stort"]) {
    const model = await trainPlainModel(pairs, {
      hidden: 6,
      epochs: 1,
      targetText: [`${word} hus`, `ett ${word} hus`, `mitt ${word} hus`],
    });
    for (const own of [model, core.extendPlainModel(model, [{ source: "yes", target: "ja" }])]) {
      assertEquals(translate(own, "big house").text, `${word} hus`);
    }
    assert(!new TextDecoder().decode(core.exportModel(model)).includes("targetText"));
  }
});

Deno.test("a command that the pairs keep stays as it is, but for its variables", () => {
  const pairs = [
    ["tool add [<file>]", "tool add [<Datei>]"],
    ["tool list [-a] <name>", "tool list [-a] <Name>"],
    ["show", "zeigen"],
    ["file", "Datei"],
  ];
  return assertTranslations(trainPlainModel(pairs.map(([source, target]) => ({ source, target })), QUICK), [
    ["tool show [--all | --name=<file>]...", "tool show [--all | --name=<Datei>]..."],
    ["'tool show'", "'tool show'"],
  ]);
});
