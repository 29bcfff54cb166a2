import { assert, assertEquals } from "@std/assert";
import { scoreTranslations } from "../../../transfer/translator/scores.ts";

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

Deno.test("equal sentences score 100, and none or empty ones 0", () => {
  assert(Math.abs(score(["Guten Tag.", "Guten Tag."]).chrF - 100) < 1e-9);
  assertEquals(score(), { sentences: 0, exact: 0, chrF: 0 });
  assertEquals(score(["", "Ja."]), { sentences: 1, exact: 0, chrF: 0 });
});
