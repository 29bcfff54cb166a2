// What a translation must keep of its sentence: names, negation, and a warning where it may have failed.
import { assert, assertEquals, assertMatch } from "@std/assert";
import { parsePairTable } from "../../../transfer/pairs/parse.ts";
import { english, german } from "../../../languages/grammars/bundled.ts";
import { CONFERENCE_TABLES, conferenceRows } from "../../../transfer/conference.ts";
import { readLanguage } from "../../../languages/grammars/language.ts";
import { trainTransferModel } from "../../../models/kinds/mapper.ts";
import type { TransferModel } from "../../../transfer/models.ts";
import { translate } from "../../../transfer/translator/translate.ts";
import { longTest } from "../../support/system.ts";

let reversed: Promise<TransferModel> | undefined;
const fromGerman = () =>
  reversed ??= trainTransferModel(
    parsePairTable(CONFERENCE_TABLES.train, { source: german(), target: english() }),
  );

longTest("from German, a negation is neither lost nor made up, and an invoice has its n", async () => {
  const model = await fromGerman();
  assertEquals(
    translate(model, "Ich habe keine Rechnung erhalten. Sollte ich ein Taxi nehmen?").text,
    "I have not received an invoice. Should I take a taxi?",
  );
  const negated = conferenceRows("dev").filter(({ target }) => /\b(nicht|kein)/i.test(target));
  const others = conferenceRows("dev").filter((row, index) => index % 8 === 0 && !negated.includes(row));
  const outputs = (rows: typeof others) =>
    rows.map(({ target }) => translate(model, target).text).filter(Boolean);
  const isNegated = (text: string) => /\b(not|cannot|no) /i.test(text);
  assert(outputs(negated).length > 30);
  assertEquals(outputs(negated).filter((text) => !isNegated(text)), []);
  assertEquals(outputs(others).filter(isNegated), []);
});

Deno.test("one pair that fuses a negation with its noun does not teach that negations may be dropped", async () => {
  const rows = CONFERENCE_TABLES.train.split("\n").filter((row, index) =>
    index === 0 || /nicht|kein|gibt/i.test(row)
  );
  const table = [...rows, "x\tThere are no seats.\tEs gibt keine Plätze."].join("\n");
  const model = await trainTransferModel(parsePairTable(table, { source: german(), target: english() }));
  assertMatch(translate(model, "Es gibt keine Probleme.").text, /^There are not? problems\.$/);
  assertEquals(translate(model, "Es gibt Plätze.").text, "There are seats.");
});

longTest("from German, names come through, and the full stop of a date ends no sentence", async () => {
  const { text } = translate(await fromGerman(), "Frau Klein wohnt in New York. Ich komme am 3. Mai.");
  assertMatch(text, /^Mrs Klein lives in New York\. I \w+( \w+)? on .*3.*May\.$/);
});

/** A language of sentences such as "Anna sleeps", in which any word with a capital is a name. */
function withNames(verbs: string[]) {
  return readLanguage(`
    S[F=?v&[subj=?n]] -> Name[F=?n] V[F=?v]
    ${verbs.map((verb) => `V[F=[head=${verb}, cat=VP]] -> '${verb}'`).join("\n")}
    Name[F=[head=nobody, cat=NP]] -> 'nobody'
    % guess '\\p{Lu}\\p{L}+' Name[F=[head='$0', cat=NP]]`);
}

Deno.test("a new name is respelled only if the corpus respells its names", async () => {
  const names = "Anna Lena Nina Tina Mila Lina Alan Anton Marta Martin Tamara Roman Maria Irina".split(" ");
  const cyrillic = (name: string) =>
    name.replace(/./g, (letter) => "АЛНТМРИанелитморк"["ALNTMRIanelitmork".indexOf(letter)]);
  const translations = [];
  for (const spell of [cyrillic, (name: string) => name]) {
    const table = names.map((name, i) =>
      `${name} ${["sleeps", "sings"][i % 2]}\t${spell(name)} ${["spit", "poyot"][i % 2]}`
    );
    const languages = { source: withNames(["sleeps", "sings"]), target: withNames(["spit", "poyot"]) };
    translations.push(
      translate(await trainTransferModel(parsePairTable(table.join("\n"), languages)), "Marina sings").text,
    );
  }
  assertEquals(translations, ["Марина poyot", "Marina poyot"]);
});
