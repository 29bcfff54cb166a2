import { assert, assertEquals } from "@std/assert";
import { scoreTranslations } from "../../languages/text_scores.ts";

const score = (...rows: [string, string][]) =>
  scoreTranslations(rows.map(([output, reference]) => ({ output, reference })));

Deno.test("chrF is what sacreBLEU 2.6.0 gives, with empty outputs and short references too", () => {
  const { exact, chrF } = score(
    ["Ich brauche das Zimmer.", "Ich brauche ein Zimmer."],
    ["Ja.", "Nein."],
    ["", "Danke für Ihre Hilfe."],
    ["Wo ist der Bahnhof?", "Wo ist der Bahnhof?"],
  );
  assertEquals([exact, chrF.toFixed(4)], [25, "55.7297"]);
  assertEquals(score(["Ja, natürlich.", "Ja."], ["Hallo.", "Hallo."]).chrF.toFixed(4), "87.5927");
});

Deno.test("BLEU is what sacreBLEU 2.6.0 gives, with its tokenisation, smoothing and brevity penalty", () => {
  const short = score(
    ["Ich brauche das Zimmer.", "Ich brauche ein Zimmer."],
    ["Ja.", "Nein."],
    ["", "Danke für Ihre Hilfe."],
    ["Wo ist der Bahnhof?", "Wo ist der Bahnhof?"],
  );
  const marks = [{
    output: "It's 3.5-4 km, (or 1,000 m.) &amp; well-known.",
    reference: "it's 3.5 - 4 km , or 1,000 m & well-known!",
  }];
  const all = [
    short,
    scoreTranslations(marks),
    scoreTranslations(marks, { lowercase: true }),
    score(["a b c d e", "a x b y c z"]),
  ];
  assertEquals(all.map(({ bleu }) => bleu.toFixed(4)), ["40.2449", "36.1586", "44.8030", "11.5102"]);
});

Deno.test("equal sentences score 100, and none or empty ones 0", () => {
  assert(Math.abs(score(["Guten Tag.", "Guten Tag."]).chrF - 100) < 1e-9);
  assertEquals(score(), { sentences: 0, exact: 0, bleu: 0, chrF: 0 });
  assertEquals(score(["", "Ja."]), { sentences: 1, exact: 0, bleu: 0, chrF: 0 });
});
