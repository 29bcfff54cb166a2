// The translator with learned languages on Atis, beside the plain one and beside its own path through trees.
import { join, resolve } from "node:path";
import { readModelFile } from "../../host/model_files.ts";
import { readSentencePairs } from "../../host/pairs.ts";
import { formatTable } from "../../tasks/terminal.ts";
import { restoreCombinedModel } from "../../transfer/combined/translator.ts";
import { scoreTranslations } from "../../languages/text_scores.ts";
import { inFolder } from "../support/program.ts";
import { type Benchmark, measureDeepstruct, printMeasurements } from "./measure.ts";

const SIZES = [500, 4274];

const benchmark: Benchmark = {
  operands: "PUBLIC_DATA FOLDER [PAIRS]...",
  description: 'English to Turkish on Atis, with the languages that "languages" left in FOLDER, and without',
  async run([data, folder, ...sizes]) {
    const [training, dev] = ["train.tsv", "dev.tsv"].map((name) =>
      readSentencePairs([join(data, "ud-atis", name)])
    );
    const scored = (outputs: string[]) => {
      const pairs = dev.map(({ target }, at) => ({ output: outputs[at], reference: target }));
      const { bleu, chrF } = scoreTranslations(pairs, { lowercase: true });
      return `${bleu.toFixed(1)}/${chrF.toFixed(1)}`;
    };
    const languages = Object.entries({ source: "en", target: "tr" })
      .flatMap(([side, code]) => [`--${side}-language`, resolve(folder, `${code}.safetensors`)]);
    const rows = [["lower-cased BLEU/chrF on dev", "plain", "learned languages", "their trees alone"]];
    for (const size of sizes.length > 0 ? sizes.map(Number) : SIZES) {
      const lines = (pairs: typeof dev, side: "source" | "target") =>
        pairs.map((pair) => `${pair[side]}\n`).join("");
      const pairs = training.slice(0, size);
      const files = {
        source: lines(pairs, "source"),
        target: lines(pairs, "target"),
        dev: lines(dev, "source"),
      };
      await inFolder(files, async (cwd) => {
        const run = (line: string, more: string[] = []) =>
          measureDeepstruct([...line.split(" "), ...more], { cwd });
        const row = [`${size} pairs`];
        for (const [label, flags] of Object.entries({ plain: [], learned: languages })) {
          const trained = await run("transfer train source target --out model", flags);
          await run("export model --out small");
          const translated = await run("translate --model small dev");
          printMeasurements([
            [
              `${label}, ${size} pairs: train`,
              trained,
              `exported, ${(Deno.statSync(join(cwd, "small")).size / 1e6).toFixed(1)} MB`,
            ],
            [
              `translate ${dev.length}`,
              translated,
              `${Math.round(dev.length / translated.seconds)} a second, loading included`,
            ],
          ]);
          row.push(scored(translated.stdout.split("\n")));
        }
        const model = restoreCombinedModel(readModelFile(join(cwd, "small")));
        const throughTrees = dev.map(({ source }) =>
          model.trace(source).map(({ trees }) => trees?.text ?? "").join(" ")
        );
        rows.push([...row, scored(throughTrees)]);
      });
    }
    console.log(`\n${formatTable(rows)}`);
  },
};

export default benchmark;
