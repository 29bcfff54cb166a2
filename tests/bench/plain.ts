// The plain translator's quality, speed and size on Atis and Multi30k, beside a phrase-based system and a GRU.
import { join, resolve } from "node:path";
import { readSentencePairs } from "../../host/pairs.ts";
import { formatTable } from "../../tasks/terminal.ts";
import type { PlainPair } from "../../transfer/plain/corpus.ts";
import { scoreTranslations } from "../../languages/text_scores.ts";
import { inFolder } from "../support/program.ts";
import {
  type Benchmark,
  measure,
  measureDeepstruct,
  type Measurement,
  printMeasurements,
  PYTHON,
} from "./measure.ts";

const SIZES: [folder: string, pairs: number][] = [["ud-atis", 500], ["ud-atis", 4274], ["multi30k", 1000], [
  "multi30k",
  3000,
], ["multi30k", 10_000]];

const lines = (pairs: PlainPair[], line: (pair: PlainPair) => string) =>
  pairs.map((pair) => `${line(pair)}\n`).join("");

/** Lower-cased BLEU and chrF of a line for each pair. */
function scored(output: string, pairs: PlainPair[]): string {
  const outputs = output.split("\n");
  const { bleu, chrF } = scoreTranslations(
    pairs.map(({ target }, i) => ({ output: outputs[i], reference: target })),
    { lowercase: true },
  );
  return `${bleu.toFixed(1)}/${chrF.toFixed(1)}`;
}

/** Trains, exports and translates, and gives the measurements and the row of scores. */
function compare(label: string, training: PlainPair[], dev: PlainPair[], peers: (string | undefined)[]) {
  const files = {
    source: lines(training, ({ source }) => source),
    target: lines(training, ({ target }) => target),
    "pairs.tsv": lines(training, ({ source, target }) => `${source}\t${target}`),
    dev: lines(dev, ({ source }) => source),
  };
  return inFolder(files, async (cwd) => {
    const run = (line: string, stdin?: string) => measureDeepstruct(line.split(" "), { cwd, stdin });
    const trained = await run("transfer train source target --out model");
    await run("export model --out small");
    const translated = await run("translate --model model dev");
    const measurements: [string, Measurement, string?][] = [
      [
        `${label}: train`,
        trained,
        `exported, ${(Deno.statSync(join(cwd, "small")).size / 1e6).toFixed(1)} MB`,
      ],
      [
        `${label}: translate ${dev.length}`,
        translated,
        `${Math.round(dev.length / translated.seconds)} a second, loading included`,
      ],
    ];
    const scores = [label, scored(translated.stdout, dev)];
    for (const peer of peers) {
      const theirs = peer &&
        await measure(PYTHON, ["-B", resolve(peer), "pairs.tsv", "dev", "output"], { cwd });
      scores.push(theirs ? scored(Deno.readTextFileSync(join(cwd, "output")), dev) : "");
      if (!theirs) continue;
      const seconds = Number(/trained in (\d+) s/.exec(theirs.stdout)![1]);
      measurements.push([
        `${label}: ${peer.split("/").at(-1)}`,
        theirs,
        `trains in ${seconds} s; ours takes ${(trained.seconds / seconds).toFixed(2)} of that`,
      ]);
    }
    return { measurements, scores };
  });
}

const benchmark: Benchmark = {
  operands: "PUBLIC_DATA [SEQ2SEQ_TEXT_PY] [PHRASE_BASED_PY]",
  description: "The plain translator on Atis and Multi30k, against a GRU (on Atis) and a phrase-based system",
  async run([data, gru, phraseBased]) {
    const rows = [["lower-cased BLEU/chrF on dev", "ours", "GRU", "phrase-based"]];
    for (const [folder, size] of SIZES) {
      const [training, dev] = ["train.tsv", "dev.tsv"].map((name) =>
        readSentencePairs([join(data, folder, name)])
      );
      const peers = [folder === "ud-atis" ? gru : undefined, phraseBased];
      const { measurements, scores } = await compare(
        `${folder}, ${size} pairs`,
        training.slice(0, size),
        dev,
        peers,
      );
      printMeasurements(measurements);
      rows.push(scores);
    }
    console.log(`\n${formatTable(rows)}`);
  },
};

export default benchmark;
