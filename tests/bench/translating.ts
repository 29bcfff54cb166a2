// How often the conference translator is right and how often it warns, and how fast `translate` is once loaded.
import { resolve } from "node:path";
import fresh from "../../data/conference/fresh.tsv" with { type: "text" };
import { parsePairTable } from "../../transfer/pairs/parse.ts";
import { english, german } from "../../languages/grammars/bundled.ts";
import { CONFERENCE_TABLES } from "../../transfer/conference.ts";
import { trainTransferModel } from "../../models/kinds/mapper.ts";
import type { TransferModel } from "../../transfer/models.ts";
import { scoreTranslations } from "../../languages/text_scores.ts";
import { translate } from "../../transfer/translator/translate.ts";
import { inFolder, projectPath } from "../support/program.ts";
import { type Benchmark, measure, type Measurement, printMeasurements } from "./measure.ts";

const NEGATION = /\b(not|no(?![,.])|never|nothing|nobody|cannot|nicht|kein\w*|nie|nichts|niemand)\b|n't/i;
const COPIES = 10;

/** Each row's English, its German, and any other German that is right too. */
function rowsOf(table: string): string[][] {
  return table.trimEnd().split("\n").slice(1).map((line) => line.split("\t").slice(1).filter(Boolean));
}

function outcomes(model: TransferModel, rows: string[][]) {
  const results = rows.map(([sentence, ...references]) => {
    const { text, warnings } = translate(model, sentence);
    return { output: text, reference: references[0], isRight: references.includes(text), warnings };
  });
  const given = results.filter(({ output }) => output);
  const count = (isRight: boolean, isWarned: boolean) =>
    given.filter((result) => result.isRight === isRight && result.warnings.length > 0 === isWarned).length;
  const { exact, chrF } = scoreTranslations(results);
  return {
    exact: Number(exact.toFixed(1)),
    chrF: Number(chrF.toFixed(1)),
    "right": count(true, false),
    "right, warned": count(true, true),
    "wrong, warned": count(false, true),
    "silently wrong": count(false, false),
    "refused": results.length - given.length,
    "no parse": results.filter(({ warnings }) => warnings[0]?.startsWith("parse")).length,
    "negation changed":
      given.filter(({ output, reference }) => NEGATION.test(output) !== NEGATION.test(reference)).length,
  };
}

async function printAccuracy(): Promise<void> {
  const { train, everyday, dev, test } = CONFERENCE_TABLES;
  const table: Record<string, object> = {};
  for (const [source, target] of [[english(), german()], [german(), english()]]) {
    const [own, more] = [train, everyday].map((text) => parsePairTable(text, { source, target }).pairs);
    for (const pairs of [own, [...own, ...more]]) {
      const model = await trainTransferModel({ pairs, languages: { source, target } });
      for (
        const [name, text] of Object.entries(source === english() ? { dev, test, fresh } : { dev, test })
      ) {
        const rows = rowsOf(text).map((row) => source === english() ? row : row.toReversed());
        table[`from ${source.name}, ${pairs.length} pairs: ${name}`] = outcomes(model, rows);
      }
    }
  }
  console.table(table);
}

/** The times of the deepstruct in the folder `root`, and its sentences a second on the longest input. */
async function timesOf(root: string, label: string) {
  const sentences = rowsOf(CONFERENCE_TABLES.dev).map(([sentence]) => `${sentence}\n`);
  const files = { "1": "Hello.\n", "usual": sentences.join(""), "long": sentences.join("").repeat(COPIES) };
  return await inFolder(files, async (cwd) => {
    const program = ["run", "-A", "--quiet", "--config", `${root}/deno.json`, `${root}/tasks/main.ts`];
    const time = (file: string) =>
      measure(Deno.execPath(), [...program, "translate", file], {
        cwd,
        env: { DEEPSTRUCT_CACHE: cwd, INIT_CWD: "" },
      });
    const [first, loading, usual, long] = [
      await time("1"),
      await time("1"),
      await time("usual"),
      await time("long"),
    ];
    const rate = (count: number, run: Measurement) => count / (run.seconds - loading.seconds);
    const row = (
      count: number,
      run: Measurement,
    ): [string, Measurement, string] => [
      `${label}${count} sentences`,
      run,
      `${rate(count, run).toFixed(0)} a second`,
    ];
    printMeasurements([
      [`${label}first use, which trains`, first],
      [`${label}one sentence, from the cache`, loading],
      row(sentences.length, usual),
      row(COPIES * sentences.length, long),
    ]);
    return rate(COPIES * sentences.length, long);
  });
}

const benchmark: Benchmark = {
  operands: "[accuracy | RELEASE_FOLDER]",
  description:
    "translate: sentences a second, also against a checkout of a release; or its accuracy and warnings",
  async run([operand]) {
    if (operand === "accuracy") return await printAccuracy();
    const rate = await timesOf(projectPath("."), "");
    if (operand) {
      console.log(`${(rate / await timesOf(resolve(operand), "release: ")).toFixed(2)} times its rate`);
    }
  },
};

export default benchmark;
