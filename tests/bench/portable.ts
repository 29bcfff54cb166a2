// Life without OpenBLAS: training on the WebAssembly kernels, predicting in Node, and the size of what is shipped.
import { gzipSync } from "node:zlib";
import {
  backend,
  createRoleLearner,
  exportModel,
  modelBytes,
  readRoleCorpus,
  studyCorpus,
  trainRoleModel,
} from "../../mod.ts";
import { median } from "../../nets/statistics.ts";
import { formatTable } from "../../tasks/terminal.ts";
import { onPortable } from "../support/backends.ts";
import { bundleForBrowser, installPackage, succeed } from "../support/package.ts";
import { inFolder } from "../support/program.ts";
import type { Benchmark } from "./measure.ts";

const ROUNDS = 5;

/** Prints the seconds that five passes over the sentences take, after one to warm up. */
const predicting = (library: string) => `
  import { readFileSync } from "node:fs";
  import { loadModel, predictRoles } from "${library}";
  const model = await loadModel(readFileSync("model"));
  const pass = () => readFileSync("sentences", "utf8").split("\\n").forEach((line) => predictRoles(model, line));
  pass();
  const start = performance.now();
  for (let i = 0; i < 5; i++) pass();
  console.log(String((performance.now() - start) / 1000));`;

function timed(work: () => void) {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

/** The two take turns, so that a slow spell of the machine falls on both. */
async function compare(label: string, portable: () => number | Promise<number>, native: typeof portable) {
  const times: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    times[0].push(await portable());
    times[1].push(await native());
  }
  const [slow, fast] = times.map(median);
  return [label, slow.toFixed(2), fast.toFixed(2), (slow / fast).toFixed(2)];
}

const benchmark: Benchmark = {
  operands: "SNIPS_FOLDER",
  description: "Training and predicting without OpenBLAS, and the sizes of an export and a browser bundle",
  async run([folder]) {
    const [snips, dev, study] = [
      readRoleCorpus(`${folder}/train`),
      readRoleCorpus(`${folder}/dev`),
      studyCorpus(),
    ];
    const model = await trainRoleModel(snips, { epochs: 1 });
    const training = (
      label: string,
      ...[corpus, settings, epochs]: Required<Parameters<typeof createRoleLearner>>
    ) => {
      const once = () => {
        const learner = createRoleLearner(corpus, settings);
        return timed(() => Array.from({ length: epochs }, () => learner.trainEpoch()));
      };
      return compare(label, () => onPortable(once), once);
    };
    const files = {
      "model": exportModel(model),
      "sentences": dev.map(({ words }) => words.join(" ")).join("\n"),
      "node.js": predicting("deepstruct/core"),
      "deno.js": predicting("deepstruct"),
    };
    await inFolder(files, async (cwd) => {
      await installPackage(cwd);
      console.log(formatTable([
        ["seconds", "portable", backend().name, "ratio"],
        await training("Model 1, 200 epochs", study, { net: "srn" }, 200),
        await training("binding, an epoch of a quarter of SNIPS", snips.filter((_, i) => i % 4 === 0), {}, 1),
        await compare(
          `predicting ${5 * dev.length} sentences, Node against Deno`,
          async () => +await succeed(cwd, "node", "node.js"),
          async () => +await succeed(cwd, Deno.execPath(), "run", "-A", "deno.js"),
        ),
      ]));
      const app =
        `import { loadRoleNetwork, predictRoles } from "deepstruct/core"; Object.assign(globalThis, { loadRoleNetwork, predictRoles });`;
      const kilobytes = ({ length }: Uint8Array) => `${(length / 1000).toFixed(0)} kB`;
      console.log(`\nThe SNIPS model: ${kilobytes(modelBytes(model))}, exported ${kilobytes(files.model)}`);
      console.log(
        `A browser bundle that predicts, gzipped: ${kilobytes(gzipSync(await bundleForBrowser(cwd, app)))}`,
      );
    });
  },
};

export default benchmark;
