// Languages learned from three treebanks: their scores, speed and size, and beside them spaCy's on Sequoia.
import { resolve } from "node:path";
import { readTreebank } from "../../host/treebanks.ts";
import { wordCount } from "../../languages/learned/parts.ts";
import { scoreParses } from "../../languages/learned/scores.ts";
import type { ParsedSentence } from "../../languages/formats/parsed_sentence.ts";
import { parseTreebank } from "../../languages/formats/treebank.ts";
import { projectPath } from "../support/program.ts";
import { type Benchmark, measure, measureDeepstruct, printMeasurements, PYTHON } from "./measure.ts";

const TREEBANKS = { fr: "ud-sequoia/fr_sequoia", en: "ud-atis/en_atis", tr: "ud-atis/tr_atis" };
const PEER = projectPath("tests/bench/languages/spacy_peer.py");

/** The peer writes no contractions, so words alone are compared. */
function scored(dev: ParsedSentence[], output: string): string {
  const parsed = parseTreebank(output).map(({ words }, at) => ({ ...dev[at], words }));
  const { upos, lemmas, las } = scoreParses(dev, parsed);
  return `UPOS ${upos.toFixed(1)}, lemmas ${lemmas.toFixed(1)}, LAS ${las.toFixed(1)}`;
}

const benchmark: Benchmark = {
  operands: "PUBLIC_DATA FOLDER [fr|en|tr]... [spacy]",
  description:
    "Learning languages from treebanks, into FOLDER, and parsing with them; if asked, against spaCy",
  async run([data, folder, ...asked]) {
    Deno.mkdirSync(folder, { recursive: true });
    const options = { cwd: resolve(folder) };
    const all = Object.entries(TREEBANKS);
    const chosen = all.filter(([code]) => asked.includes(code));
    for (const [code, stem] of chosen.length > 0 ? chosen : all) {
      const [train, dev] = ["train", "dev"].map((part) => resolve(data, `${stem}-ud-${part}.conllu`));
      const model = `${code}.safetensors`;
      const ours = (...args: string[]) => measureDeepstruct(["language", ...args], options);
      const trained = await ours("train", train, "--out", model);
      const [parsed, generated] = [await ours("parse", model, train), await ours("generate", model, train)];
      const words = wordCount(readTreebank(train));
      const rate = ({ seconds }: { seconds: number }) => `${Math.round(words / seconds)} words a second`;
      const megabytes = Deno.statSync(resolve(folder, model)).size / 1e6;
      printMeasurements([
        [`${code}: train`, trained, `${megabytes.toFixed(1)} MB`],
        [`parse ${words} words`, parsed, `${rate(parsed)}, loading included`],
        ["generate them", generated, rate(generated)],
      ]);
      console.log(`\n${(await ours("eval", model, dev)).stdout}`);
      if (code !== "fr" || !asked.includes("spacy")) continue;
      const peer = (...args: string[]) => measure(PYTHON, ["-B", PEER, ...args], options);
      const [theirs, theirParse] = [await peer("train", code, train, dev), await peer("parse", train)];
      const ratio = (a: { seconds: number }, b: { seconds: number }) =>
        `ours takes ${(a.seconds / b.seconds).toFixed(2)} of that`;
      printMeasurements([
        ["spaCy: train", theirs, ratio(trained, theirs)],
        [`parse ${words} words`, theirParse, `${rate(theirParse)}; ${ratio(parsed, theirParse)}`],
      ]);
      console.log(
        `spaCy, given the words of dev: ${scored(readTreebank(dev), (await peer("parse", dev)).stdout)}\n`,
      );
    }
  },
};

export default benchmark;
