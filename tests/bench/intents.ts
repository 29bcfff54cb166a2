// The binding network's intents on CLINC and NLU++, beside a linear SVM and, for speed in Node, nlp.js.
import { join, resolve } from "node:path";
import { loadRoleModel } from "../../host/model_files.ts";
import { readRoleCorpus } from "../../host/role_corpus.ts";
import { ACTION } from "../../roles/frame.ts";
import { predictRoles } from "../../roles/predict.ts";
import { scorePredictions, scoreRoles } from "../../roles/scoring.ts";
import { formatTable } from "../../tasks/terminal.ts";
import { exportModel } from "../../models/model.ts";
import { inFolder, projectPath } from "../support/program.ts";
import { type Benchmark, measure, measureDeepstruct, printMeasurements, PYTHON } from "./measure.ts";

interface Answer {
  roles: { role: string; filler: string; confidence: number }[];
}

const SETS = [
  ["CLINC, 10 an intent", "clinc/train-10.jsonl", "clinc/dev.jsonl"],
  ["NLU++", "nlupp/train.jsonl", "nlupp/dev.jsonl"],
  ["CLINC, 50 an intent", "clinc/train.jsonl", "clinc/dev.jsonl"],
];

/** Every sentence once, a call for each: in a fresh process (cold), or after answering the training sentences (warm). */
const IN_NODE = `
  import { readFileSync } from "node:fs";
  import { loadModel, predictRoles } from "./core.mjs";
  const model = await loadModel(readFileSync("exported"));
  const linesOf = (path) => readFileSync(path, "utf8").trim().split("\\n");
  if (process.argv[2]) for (const line of linesOf(process.argv[2])) predictRoles(model, JSON.parse(line).text);
  const [sentences, started] = [linesOf("sentences"), performance.now()];
  for (const sentence of sentences) predictRoles(model, sentence);
  console.log(Math.round(1000 * sentences.length / (performance.now() - started)));`;

/** The same for nlp.js. Its own script times it just after training, which is neither cold nor warm. */
const NLPJS_IN_NODE = `
  const { existsSync, readFileSync, writeFileSync } = require("node:fs");
  const { NlpManager } = require("node-nlp");
  const linesOf = (path) => readFileSync(path, "utf8").trim().split("\\n");
  const nlp = new NlpManager({ languages: ["en"], autoSave: false, threshold: 0, nlu: { log: false, useNoneFeature: false } });
  const training = process.argv[2] ? linesOf(process.argv[2]).map((line) => JSON.parse(line)) : [];
  (async () => {
    if (!existsSync("nlpjs.json")) {
      for (const { text, intent } of training) nlp.addDocument("en", text, intent);
      await nlp.train();
      return writeFileSync("nlpjs.json", nlp.export(true));
    }
    nlp.import(readFileSync("nlpjs.json", "utf8"));
    for (const { text } of training) await nlp.classify("en", text);
    const [sentences, started] = [linesOf("sentences"), performance.now()];
    for (const sentence of sentences) await nlp.classify("en", sentence);
    console.log(Math.round(1000 * sentences.length / (performance.now() - started)));
  })();`;

const linesOf = (text: string) => text.trim().split("\n");

/** How often a sentence in scope gets a surer answer than one out of it, in percent. */
function areaUnderCurve(inside: number[], outside: number[]): number {
  let wins = 0;
  for (const one of inside) for (const other of outside) wins += one === other ? 0.5 : +(one > other);
  return 100 * wins / inside.length / outside.length;
}

async function compare(
  cwd: string,
  data: string,
  [name, training, dev]: string[],
  peers: (string | undefined)[],
) {
  const corpus = readRoleCorpus(join(data, dev));
  const texts: string[] = linesOf(Deno.readTextFileSync(join(data, dev))).map((line) =>
    JSON.parse(line).text
  );
  const outside = name.startsWith("CLINC")
    ? linesOf(Deno.readTextFileSync(join(data, "clinc/out-of-scope-dev.txt")))
    : [];
  Deno.writeTextFileSync(join(cwd, "sentences"), [...texts, ...outside].join("\n"));
  const row = (who: string, answers: Answer[]) => {
    const predictions = answers.map(({ roles }) => ({ frame: roles, unknown: [] }));
    const sure = answers.map(({ roles }) => roles[0]?.confidence ?? 0);
    const area = outside.length > 0
      ? areaUnderCurve(sure.slice(0, texts.length), sure.slice(texts.length)).toFixed(1)
      : "";
    return [
      name,
      who,
      scorePredictions(predictions.slice(0, texts.length), corpus).roles.get(ACTION)!.f1.toFixed(1),
      area,
    ];
  };

  const trained = await measureDeepstruct(["roles", "train", join(data, training), "--out", "model"], {
    cwd,
  });
  printMeasurements([[`train on ${name}`, trained]]);
  const model = loadRoleModel(join(cwd, "model"));
  const answers = [...texts, ...outside].map((text) => predictRoles(model, text));
  const rejected = (some: typeof answers) =>
    some.length === 0
      ? ""
      : (100 * some.filter(({ ranking }) => (ranking?.[0].confidence ?? 0) < model.threshold!).length /
        some.length).toFixed(1);
  const rows = [[
    ...row("deepstruct", answers),
    scoreRoles(model, corpus).calibrationError!.toFixed(1),
    rejected(answers.slice(0, texts.length)),
    rejected(answers.slice(texts.length)),
  ]];
  for (
    const [who, program, script] of [["SVM", PYTHON, peers[0]], [
      "nlp.js",
      "node",
      outside.length > 0 && peers[1],
    ]] as const
  ) {
    if (!script) continue;
    const { stdout, stderr, seconds } = await measure(program, [script, join(data, training), "sentences"], {
      cwd,
    });
    rows.push(row(who, linesOf(stdout).map((line) => JSON.parse(line))));
    console.log(`${who}: ${stderr.trim()}; ${seconds.toFixed(1)} s with its start and its answers`);
  }
  const exported = exportModel(model);
  Deno.writeFileSync(join(cwd, "exported"), exported);
  const speed = async (...args: string[]) => +(await measure("node", args, { cwd })).stdout;
  const hasNlpjs = outside.length > 0 && peers[1];
  // Its first run only trains and saves.
  if (hasNlpjs) await speed("nlpjs.cjs", join(data, training));
  for (const [state, ...args] of [["cold"], ["warm", join(data, training)]]) {
    const own = await speed("predict.mjs", ...args);
    const other = hasNlpjs && await speed("nlpjs.cjs", ...args);
    const beside = other ? `, ${(own / other).toFixed(2)} times nlp.js's ${other}` : "";
    console.log(`In Node, ${state}: ${own} sentences a second${beside}`);
  }
  if (hasNlpjs) Deno.removeSync(join(cwd, "nlpjs.json"));
  const sizes = [Deno.statSync(join(cwd, "model")).size, exported.length].map((bytes) =>
    (bytes / 1e6).toFixed(1)
  );
  console.log(`The model has ${sizes[0]} MB, exported ${sizes[1]} MB\n`);
  return rows;
}

export default {
  operands: "PUBLIC_DATA [SVM_INTENTS_PY] [NLPJS_INTENTS_CJS]",
  description: "Intents on clinc/ and nlupp/, against a linear SVM and nlp.js",
  run: ([data, ...peers]) =>
    inFolder({ "predict.mjs": IN_NODE, "nlpjs.cjs": NLPJS_IN_NODE }, async (cwd) => {
      const bundling = ["bundle", "-q", "--platform", "browser", "-o", join(cwd, "core.mjs"), "core.ts"];
      await measure(Deno.execPath(), bundling, { cwd: projectPath(".") });
      const rows = [["", "", "F1", "AUROC", "calibration error", "rejected in scope", "and out of it"]];
      for (const set of SETS) {
        rows.push(...await compare(cwd, resolve(data), set, peers.map((peer) => resolve(peer))));
      }
      console.log(formatTable(rows, 2));
    }),
} satisfies Benchmark;
