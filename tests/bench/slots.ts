// The binding network on SNIPS, xSID and COGS, beside a CRFsuite tagger.
import { join, resolve } from "node:path";
import { loadRoleModel } from "../../host/model_files.ts";
import { readRoleCorpus } from "../../host/role_corpus.ts";
import { fromTags, toTags } from "../../roles/formats/bio.ts";
import { ACTION, type LabelledSentence } from "../../roles/frame.ts";
import { trainRoleModel } from "../../models/kinds/roles.ts";
import type { Prediction } from "../../roles/role_model.ts";
import { type RoleScores, scoreRoles } from "../../roles/scoring.ts";
import { formatTable } from "../../tasks/terminal.ts";
import { inFolder } from "../support/program.ts";
import { type Benchmark, measure, measureDeepstruct, printMeasurements, PYTHON } from "./measure.ts";

type Corpus = readonly LabelledSentence[];

const FOLDS = 5;
export const STRUCTURAL_CASES = ["cp_recursion", "obj_pp_to_subj_pp", "pp_recursion"];

const lines = (corpus: Corpus, line: (sentence: LabelledSentence) => string) =>
  corpus.map((sentence) => `${line(sentence)}\n`).join("");
const seqIn = (corpus: Corpus) => lines(corpus, ({ words }) => words.join(" "));
const seqFolder = (corpus: Corpus) => ({
  "train/seq.in": seqIn(corpus),
  "train/seq.out": lines(corpus, ({ words, frame }) => toTags(frame, words.length).join(" ")),
  "train/label": lines(corpus, ({ frame }) => frame.find(({ role }) => role === ACTION)!.filler),
});

/** Scores predictions that were made already, one for each sentence in turn. */
function scoreInTurn(predictions: Pick<Prediction, "frame">[], corpus: Corpus): RoleScores {
  let next = 0;
  return scoreRoles({ predict: () => ({ ...predictions[next++], unknown: [] }) }, corpus);
}

/** Trains the peer and tags `test`. An `I-` tag that continues nothing begins a filler, as in conlleval. */
function runPeer(script: string, training: Corpus, test: Corpus) {
  return inFolder({ ...seqFolder(training), test: seqIn(test) }, async (cwd) => {
    const measurement = await measure(PYTHON, [script, "train", "test", "tags"], { cwd });
    const predictions = Deno.readTextFileSync(join(cwd, "tags")).trim().split("\n").map((line, i) => {
      const tags = line.split(" ")
        .map((tag, at, all) => all[at - 1]?.slice(2) === tag.slice(2) ? tag : tag.replace(/^I-/, "B-"));
      return fromTags({ words: test[i].words, tags }, {});
    });
    return { measurement, predictions };
  });
}

/** A row of accuracies, pooled over the test parts of the splits. */
async function compare(label: string, splits: [training: Corpus, test: Corpus][], peer?: string) {
  const [ours, theirs]: Pick<Prediction, "frame">[][] = [[], []];
  for (const [training, test] of splits) {
    const model = await trainRoleModel(training);
    ours.push(...test.map(({ words }) => model.predict(words)));
    if (peer) theirs.push(...(await runPeer(peer, training, test)).predictions);
  }
  const tests = splits.flatMap(([, test]) => test);
  return accuracyRow(label, scoreInTurn(ours, tests), peer ? scoreInTurn(theirs, tests) : undefined);
}

function accuracyRow(label: string, ours: RoleScores, theirs?: RoleScores): string[] {
  return [label, ours.f1.toFixed(1), theirs?.f1.toFixed(1) ?? "", ours.actionAccuracy!.toFixed(1)];
}

async function slots(data: string, peer?: string) {
  const [training, dev, german] = ["snips/train", "snips/dev", "xsid-de.conll"]
    .map((name) => readRoleCorpus(join(data, name)));
  const tenfold = Array.from({ length: 10 }, () => training).flat();
  const files = { ...seqFolder(tenfold), once: seqIn(training), tenfold: seqIn(tenfold) };
  const whole = await inFolder(files, async (cwd) => {
    const roles = (...args: string[]) => measureDeepstruct(["roles", ...args], { cwd });
    const crf = peer ? await runPeer(peer, training, dev) : undefined;
    const trained = await roles("train", join(data, "snips/train"), "--out", "m");
    const ratio = crf && `${(trained.seconds / crf.measurement.seconds).toFixed(2)} of CRFsuite's time`;
    const predicting = async (
      file: string,
      count: number,
    ): Promise<Parameters<typeof printMeasurements>[0][0]> => {
      const run = await roles("predict", "m", file, "--format", "json");
      return [`predict, ${count} sentences`, run, `${Math.round(count / run.seconds)} a second`];
    };
    printMeasurements([
      ["train on SNIPS", trained, ratio],
      ...crf ? [["CRFsuite", crf.measurement] as [string, typeof trained]] : [],
      ["one epoch", await roles("train", join(data, "snips/train"), "--epochs", "1", "--out", "m1")],
      ["one epoch, ten times the sentences", await roles("train", "train", "--epochs", "1", "--out", "m10")],
      await predicting("once", training.length),
      await predicting("tenfold", tenfold.length),
    ]);
    console.log(`The SNIPS model has ${(Deno.statSync(join(cwd, "m")).size / 1e6).toFixed(1)} MB.\n`);
    const scores = scoreRoles(loadRoleModel(join(cwd, "m")), dev);
    return accuracyRow("SNIPS dev, all sentences", scores, crf && scoreInTurn(crf.predictions, dev));
  });
  const rows = [["", "span F1", "CRFsuite", "intent"], whole];
  for (const size of [1000, 300, 100]) {
    rows.push(await compare(`SNIPS dev, the first ${size}`, [[training.slice(0, size), dev]], peer));
  }
  const folds = Array.from({ length: FOLDS }, (_, fold): [Corpus, Corpus] => [
    german.filter((_, i) => i % FOLDS !== fold),
    german.filter((_, i) => i % FOLDS === fold),
  ]);
  console.log(formatTable([...rows, await compare(`xSID German, ${FOLDS} folds`, folds, peer)]) + "\n");
}

function cogs(data: string) {
  return inFolder({}, async (cwd) => {
    const trained = await measureDeepstruct(["roles", "train", join(data, "cogs/train.tsv"), "--out", "m"], {
      cwd,
    });
    printMeasurements([["train on COGS", trained]]);
    const { groups } = scoreRoles(
      loadRoleModel(join(cwd, "m")),
      readRoleCorpus(join(data, "cogs/gen-sample.tsv")),
    );
    for (const [kind, isStructural] of [["lexical", false], ["structural", true]] as const) {
      const cases = [...groups].filter(([name]) => STRUCTURAL_CASES.includes(name) === isStructural);
      const mean = cases.reduce((sum, [, accuracy]) => sum + accuracy, 0) / cases.length;
      console.log(`COGS, mean of ${cases.length} ${kind} cases: ${mean.toFixed(1)}`);
    }
  });
}

const benchmark: Benchmark = {
  operands: "PUBLIC_DATA [CRF_SLOTS_PY]",
  description: "The binding network on snips/, xsid-de.conll and cogs/, against CRFsuite",
  async run([data, peer]) {
    await slots(resolve(data), peer && resolve(peer));
    await cogs(resolve(data));
  },
};

export default benchmark;
