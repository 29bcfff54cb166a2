import { assert, assertEquals, assertMatch } from "@std/assert";
import { readdirSync } from "node:fs";
import { denoRunArgs, inFolder, projectPath, run } from "./support/program.ts";
import { withTranslator } from "./support/shared.ts";
import { environment, systemTest } from "./support/system.ts";

/** What each example must print, beyond merely running. */
const EXPECTED = new Map([
  ["decay_sweep.ts", /│ 0\.6 +│ 0\.0\d+ [^]*│ 1 +│ 0\.\d+ /],
  ["elman.ts", /^(?=[^]*^boy girl man woman$)(?=[^]*^cat dog mouse$)/m],
  ["new_word.ts", /Before:[^]*"bicycle"[^]*After:[^]*Haben Sie ein Fahrrad\?[^]*zur Konferenz anmelden/],
  ["own_grammar.ts", /^modified: (9\d|100)% .*Theme=lupus Agent=puella$/m],
  ["trace_transfer.ts", /\(0\) IP network[^]*NP network[^]*Konferenz anmelden\.\n$/],
  ["watch_learning.ts", /Epoch 100[^]*^dog +#{7,} +#{7,} +#{7,} *$[^]*Open .*\.html/m],
]);

for (const [name, expected] of EXPECTED) {
  systemTest(`the example ${name} shows what it says`, () =>
    inFolder({}, async (cwd) => {
      const env = { ...name === "new_word.ts" && await withTranslator(), TMPDIR: cwd };
      const { code, stdout, stderr } = await run(
        Deno.execPath(),
        denoRunArgs(projectPath(`examples/${name}`)),
        { cwd, env },
      );
      assertEquals([code, stderr], [0, ""]);
      assertMatch(stdout, expected);
    }));
}

const numbersIn = (text: string, pattern: RegExp) =>
  text.match(pattern)![0].match(/\d+(\.\d+)?/g)!.map(Number);

/** The classic result that each lesson must show, whatever its seed. */
const LESSONS: Record<string, (printed: string) => void> = {
  autoencoder(printed) {
    assertMatch(printed, /^100% of the letters/);
    const codes = [...printed.matchAll(/^ +[A-H] +(\S+) (\S+) (\S+)/gm)].map((match) =>
      match.slice(1).map(Number)
    );
    assert(codes.flat().every((unit) => unit < 0.2 || unit > 0.8));
    assertEquals(new Set(codes.map((code) => `${code.map(Math.round)}`)).size, 8);
  },
  concepts(printed) {
    const [kingdoms, classes, items] = printed.match(/(?<=^Epoch )\d+/gm)!.map(Number);
    assert(kingdoms < classes && classes < items);
    assertMatch(printed, /100% of the answers/);
  },
  deep_dyslexia(printed) {
    assertMatch(printed, /100% of the words/);
    const [unrelated, visual, semantic, both] = numbersIn(printed, /^letters → hidden.*/m);
    assert(Math.min(semantic, both) > 2 * unrelated && visual > unrelated);
  },
  people(printed) {
    assertMatch(
      printed,
      /14 of 14 people[^]*baker\? Ada[^]*rowing club: young town nurse[^]*right for 1[12] of 14/,
    );
  },
  reading_aloud(printed) {
    assertMatch(printed, /100% of the words/);
    const [rareRegular, regular, rareException, exception] = numbersIn(printed, /Error.*\n.*\n.*/);
    assert(rareException - exception > rareRegular - regular && rareRegular > regular);
    const [, frequent, rare] = numbersIn(printed, /Settling.*\n.*\n.*/);
    assert(rare > frequent);
  },
  starting_small(printed) {
    assertMatch(printed, /Starting small did not help/);
    assert(numbersIn(printed, /whole language.*/)[0] < 1.8, "the language is learned");
  },
  jordan(printed) {
    const [without, withContext] = printed.split("With context");
    assertEquals(without.match(/→ (\w)\1+…/g)?.length, 3);
    assertEquals(withContext.match(/(\w{4}) → \1+… +200 of 200/g)?.length, 3);
  },
  lesion(printed) {
    for (const row of [/hidden units lost.*/, /connections from.*/]) {
      const scores = numbersIn(printed, row);
      assert(scores[0] === 100 && scores[2] >= 90 && scores[10] < 10);
      assert(scores.filter((score) => score > 10 && score < 95).length >= 2, "it fails by degrees");
    }
    const [[first], [left], [again]] = [/words takes.*/, /\S+ of the meanings/, /again takes.*/].map((line) =>
      numbersIn(printed, line)
    );
    assert(left < 50 && again < 0.6 * first);
  },
  past_tense(printed) {
    const [early, ...later] = printed.match(/(?<=^Epoch \d+: ).*/gm)!;
    assertEquals([early, later.at(-1)], Array(2).fill("came got gave took went had made felt"));
    assertMatch(
      later.join(" "),
      /\b(comed|geted|gived|taked|goed|haved|maked|feeled|camed|wented|maded|felted)\b/,
    );
    assert(numbersIn(printed, /then \S+/)[0] <= 50);
    assertMatch(printed, /never saw: blicked spowed ricked gorped flimped/);
  },
  sentence_gestalt(printed) {
    const [right, all] = numbersIn(printed, /.* new sentences/);
    assert(right >= 0.8 * all);
    assertMatch(printed, /pushed by boy: Agent=boy Action=pushed Theme=girl/);
    assertMatch(printed, /swung bat: .*bat\(club\).*\n.*caught bat: .*bat\(animal\)/);
    assertMatch(printed, /served soup: .*Instrument=spoon/);
  },
  who_did_what(printed) {
    const epochs = printed.match(/(?<=^Epoch \d+: ).*/gm)!.map((line) => numbersIn(line, /.*/));
    assert(epochs[0][0] > epochs[0][1] + 40 && Math.min(...epochs.at(-1)!) >= 95);
    assertMatch(printed, /girl pushed +girl = ARG0\n[^]*boy laughed +girl = ARG1, boy = ARG0\n/);
  },
  xor(printed) {
    assertMatch(printed, /no hidden units, 0 of 10[^]*4 hidden units, (9|10) of 10/);
  },
};

for (const [name, check] of Object.entries(LESSONS)) {
  for (let seed = 1; seed <= Number(environment("DEEPSTRUCT_SEEDS") ?? 1); seed++) {
    systemTest(
      `the example ${name}.ts shows its classic result and draws it, with seed ${seed}`,
      () =>
        inFolder({}, async (cwd) => {
          const script = projectPath(`examples/${name}.ts`);
          const { code, stdout, stderr } = await run(Deno.execPath(), [...denoRunArgs(script), `${seed}`], {
            cwd,
          });
          assertEquals([code, stderr], [0, ""]);
          check(stdout);
          assertMatch(Deno.readTextFileSync(`${cwd}/${name}.svg`), /^<svg [^]*<path [^]*<\/svg>$/);
          assert(Deno.readTextFileSync(script).trimEnd().split("\n").length <= 100);
        }),
    );
  }
}

systemTest("every example is tested and listed", () => {
  const names = readdirSync(projectPath("examples")).filter((name) => name.endsWith(".ts")).sort();
  assertEquals(names, [...EXPECTED.keys(), ...Object.keys(LESSONS).map((name) => `${name}.ts`)].sort());
  const list = Deno.readTextFileSync(projectPath("examples/README.md"));
  assertEquals(names.filter((name) => !list.includes(name)), []);
});
