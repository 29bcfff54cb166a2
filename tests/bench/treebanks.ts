// Training the factored mapper on Atis beside an attention GRU, applying it beside a release, and exporting it.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { readStructures } from "../../host/structures.ts";
import { formatConllu } from "../../languages/formats/conllu_writer.ts";
import { inFolder } from "../support/program.ts";
import {
  type Benchmark,
  measure,
  measureDeepstruct,
  type Measurement,
  printMeasurements,
  PYTHON,
} from "./measure.ts";

/** The peer's own number of epochs, and how many of them are run unless more are asked for. */
const PEER_EPOCHS = 25;
const SHORT_PEER_EPOCHS = 2;

type Row = [label: string, measurement: Measurement, remark?: string];

/** A treebank without its ids, so that copies of it pair up by order. */
function withoutIds(path: string) {
  return readStructures(path).map(({ structure }) => formatConllu(structure)).join("");
}

/** The peer's run, and its training time for all its epochs, which take equally long. */
async function runPeer(script: string, files: string[], epochs: number, cwd: string) {
  const run = await measure(PYTHON, [script, ...files, "nothing", "peer.conllu", `${epochs}`], { cwd });
  return { run, seconds: Number(/trained in (\d+) s/.exec(run.stdout)![1]) * PEER_EPOCHS / epochs };
}

/** A release's `apply`, with a model of its own. One epoch will do, as its speed does not hang on the weights. */
async function applyRelease(root: string, files: string[], cwd: string): Promise<Measurement> {
  const program = [
    "run",
    "-A",
    "--quiet",
    "--config",
    `${root}/deno.json`,
    `${root}/tasks/main.ts`,
    "transfer",
  ];
  const transfer = (...args: string[]) =>
    measure(Deno.execPath(), [...program, ...args], { cwd, env: { INIT_CWD: "" } });
  await transfer("train", ...files, "--epochs", "1", "--out", "released");
  return await transfer("apply", "released", files[0], "--format", "conllu");
}

const benchmark: Benchmark = {
  operands: "ATIS_FOLDER [SEQ2SEQ_TREES_PY | RELEASE_FOLDER] [PEER_EPOCHS]",
  description: "Training, applying and exporting the factored mapper on UD Atis, against a GRU or a release",
  async run([folder, peer, peerEpochs = `${SHORT_PEER_EPOCHS}`]) {
    const [files, dev] = ["train", "dev"].map((part) =>
      ["en", "tr"].map((language) => resolve(folder, `${language}_atis-ud-${part}.conllu`))
    );
    const release = peer && statSync(peer).isDirectory() ? resolve(peer) : undefined;
    const [english, turkish] = files.map(withoutIds);
    const trees = readStructures(files[0]).length;
    await inFolder({ en10: english.repeat(10), tr10: turkish.repeat(10), nothing: "" }, async (cwd) => {
      const transfer = (...args: string[]) => measureDeepstruct(["transfer", ...args], { cwd });
      const training = await transfer("train", ...files, "--out", "model");
      const rows: Row[] = [["transfer train", training]];
      if (peer && !release) {
        const { run, seconds } = await runPeer(resolve(peer), files, Number(peerEpochs), cwd);
        rows[0].push(`${(training.seconds / seconds).toFixed(2)} of the GRU's training time`);
        rows.push([`GRU, ${peerEpochs} epochs`, run, `${seconds.toFixed(0)} s for ${PEER_EPOCHS} epochs`]);
      }
      const applying = await transfer("apply", "model", files[0], "--format", "conllu");
      rows.push(["transfer apply", applying, `${(trees / applying.seconds).toFixed(0)} trees a second`]);
      const exporting = await measureDeepstruct(["export", "model", "--out", "exported"], { cwd });
      const [whole, exported] = ["model", "exported"].map((name) =>
        (statSync(resolve(cwd, name)).size / 1e6).toFixed(1)
      );
      rows.push(["export", exporting, `${exported} MB, from ${whole} MB`]);
      console.log((await transfer("eval", "exported", ...dev)).stdout);
      if (release) {
        const released = await applyRelease(release, files, cwd);
        const [wall, cpu] = (["seconds", "cpuSeconds"] as const).map((kind) =>
          (released[kind] / applying[kind]).toFixed(2)
        );
        rows.push(["the release's apply", released, `${wall} times as long, in ${cpu} times the CPU time`]);
        return printMeasurements(rows);
      }
      const once = await transfer("train", ...files, "--epochs", "1", "--out", "short");
      const tenfold = await transfer("train", "en10", "tr10", "--epochs", "1", "--out", "short");
      printMeasurements([
        ...rows,
        ["transfer train, 1 epoch", once],
        ["ten times the trees", tenfold, `${(tenfold.seconds / once.seconds).toFixed(1)} times as long`],
      ]);
    });
  },
};

export default benchmark;
