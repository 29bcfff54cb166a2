import { assert, assertEquals } from "@std/assert";
import { Random } from "../../../nets/random.ts";
import { Analyser, learnAnalysis } from "../../../languages/plain/analysis.ts";
import { learnWriting, openingOf, Writer } from "../../../languages/plain/generation.ts";
import { scan, sentencesOf, textOf } from "../../../languages/plain/tokens.ts";
import { mutate, MUTATIONS } from "../../support/fuzz.ts";

const SAMPLES = [
  'Mail anna.b@example.org or see https://example.org/a?b=1, "today" (3.5% off).',
  "Ouvrir «\u00a0%1$s\u00a0» dans <b>{folder}</b>\u202f? L'été… 👨‍👩‍👧 🇸🇪",
  "ファイル「%s」を開けません。もう一度？ İzmir'e 12:30'da",
];

const analyserOf = (side: "source" | "target", text: string) =>
  new Analyser(learnAnalysis([scan(text)]), side);
const keys = (analyser: Analyser, text: string) => analyser.analyse(text).map(({ key }) => key).join(" ");

Deno.test("a stand-in is one token, and so is a number", () => {
  assertEquals(
    scan("{v1}50% of 1,200.50, z.B. 50%ige B52 on 2024-01-31.").map(({ kind }) => kind[0]).join(""),
    "pnswnswswsnswwwns",
  );
});

Deno.test(`fuzz: tokens and sentences give the text back, for ${MUTATIONS} mutations`, () => {
  const spaced = (text: string) => text.normalize("NFC").replace(/\s+/g, " ").trim();
  for (let round = 0; round < MUTATIONS; round++) {
    const text = mutate(SAMPLES, new Random(1, round));
    assertEquals(spaced(textOf(sentencesOf(text).flat())), spaced(text));
  }
});

Deno.test("a line falls into sentences, but not at an abbreviation, and no part is overlong", () => {
  const split = (text: string) => sentencesOf(text).map(textOf);
  assertEquals(split("Dr. Weber came on 3. May. Did he stay? 是。不是。"), [
    "Dr. Weber came on 3. May. Did he stay?",
    "是。",
    "不是。",
  ]);
  assert(
    sentencesOf("and so on, ".repeat(100)).every((part) => part.length <= 60 && part.at(-1)!.text === ","),
  );
});

Deno.test("rare compounds and clitics come apart, by what the side's own words show", () => {
  const german = analyserOf("source", "Tennis Tennis Spieler Spieler Tennisspieler");
  assertEquals(
    keys(german, "Tennisspieler Tennis-Spieler Schachspieler"),
    "tennis spieler tennis spieler schachspieler",
  );
  assertEquals(keys(analyserOf("source", "l'eau l'air l'or d'or"), "l'été"), "l' été");
  assertEquals(keys(analyserOf("source", "Oslo'ya Roma'ya Riga'ya Oslo'da"), "Sofya'da"), "sofya 'da");
});

Deno.test("a script without spaces gets words from letters that keep company", () => {
  const text = ["我们喜欢", "他们喜欢", "喜欢电脑", "电脑很好", "我有电脑", "买电脑", "不喜欢"].join("。");
  assertEquals(keys(analyserOf("source", text), "电脑喜欢猫"), "电脑 喜欢 猫");
});

Deno.test("the writer gives each word the capitals and spaces that the target side has", () => {
  const rewrite = (corpus: string[], text: string) => {
    const writer = new Writer(
      learnWriting(corpus.map((line) => ({ source: scan("Yes"), target: scan(line) }))),
    );
    const tokens = scan(text).map((token) => ({
      ...token,
      text: token.kind === "placeholder" ? token.text : "",
    }));
    return writer.write(tokens, openingOf(scan("Yes")));
  };
  const german = [
    "Sie essen das Essen.",
    "Wir essen (mit dem iPhone) das Essen.",
    "Ja, wir essen. Wir essen.",
  ];
  assertEquals(
    rewrite(german, "das iphone (das essen), wir essen. ja."),
    "Das iPhone (das Essen), wir essen. Ja.",
  );
  assertEquals(rewrite(["İki uçuş", "Bir ilk uçuş", "İlk bir"], "ilk uçuş"), "İlk uçuş");
  assertEquals(rewrite(["打开 {s1} 文件"], "删除{s1}个"), "删除 {s1} 个");
  assertEquals(rewrite(["{s1}を開く{s2}"], "削除 {s1} 個"), "削除{s1}個");
});
