// Networks of a user's own, trained here and in LENS on the same examples.
import { createNetwork, type GraphDesign, parseLensExamples, trainNetwork } from "../../mod.ts";
import { Random } from "../../nets/random.ts";
import { formatTable } from "../../tasks/terminal.ts";
import { inFolder } from "../support/program.ts";
import { type Benchmark, measure } from "./measure.ts";

const EXAMPLES = 512;
const BATCHES = [1, 32, EXAMPLES];
const ROUNDS = 3;
const RATE = 0.001;

interface Job {
  /** Builds it in LENS. */
  script: string;
  design: GraphDesign;
  example(random: Random): string;
  epochs: number;
}

const some = (random: Random, count: number, units: number) => random.order(units).slice(0, count).join(" ");
const many = (count: number, make: () => string) => Array.from({ length: count }, make).join(" ");

function feedForward(inputs: number, hidden: number, outputs: number, epochs: number): Job {
  return {
    script: `addNet net ${inputs} ${hidden} ${outputs}`,
    design: {
      groups: [
        { name: "input", units: inputs, input: true },
        { name: "hidden", units: hidden },
        { name: "output", units: outputs, output: true },
      ],
      projections: [{ from: "input", to: "hidden" }, { from: "hidden", to: "output" }],
    },
    example: (random) =>
      `I: ${many(inputs, () => random.uniform().toFixed(2))} t: ${some(random, outputs / 4, outputs)};`,
    epochs,
  };
}

const JOBS: Record<string, Job> = {
  "feed-forward, 16-12-8": feedForward(16, 12, 8, 300),
  "feed-forward, 105-100-61": feedForward(105, 100, 61, 40),
  "feed-forward, 400-300-200": feedForward(400, 300, 200, 6),
  "simple recurrent, 30-70-30": {
    script: `addNet net -i 8
      addGroup input 30 INPUT; addGroup context 70 ELMAN; addGroup hidden 70; addGroup output 30 OUTPUT SOFT_MAX
      connectGroups {input context} hidden; connectGroups hidden output; elmanConnect hidden context`,
    design: {
      groups: [
        { name: "input", units: 30, input: true },
        { name: "context", type: "context", from: "hidden", throughTime: false },
        { name: "hidden", units: 70, initial: 0.5 },
        { name: "output", units: 30, output: true, activation: "softmax" },
      ],
      projections: [{ from: ["input", "context"], to: "hidden" }, { from: "hidden", to: "output" }],
    },
    example: (random) => `8 ${many(8, () => `i: ${random.below(30)} t: ${random.below(30)}`)};`,
    epochs: 15,
  },
  "continuous, 28-40-68-60": {
    script: `addNet net -i 3 -t 4 CONTINUOUS
      addGroup input 28 INPUT; addGroup hidden 40; addGroup output 68 OUTPUT; addGroup cleanup 60
      connectGroups input hidden; connectGroups {hidden cleanup} output; connectGroups output cleanup`,
    design: {
      groups: [
        { name: "input", units: 28, input: true },
        { name: "hidden", units: 40 },
        { name: "output", units: 68, output: true },
        { name: "cleanup", units: 60 },
      ],
      projections: [
        { from: "input", to: "hidden" },
        { from: ["hidden", "cleanup"], to: "output" },
        { from: "output", to: "cleanup" },
      ],
      settling: { ticks: 12, timeConstant: 4 },
    },
    example: (random) => `[max: 3 grace: 2] i: ${some(random, 4, 28)} t: ${some(random, 15, 68)};`,
    epochs: 6,
  },
};

/** The seconds that LENS's `train` takes. */
async function inLens(lens: string, cwd: string, { script, epochs }: Job, batch: number): Promise<number> {
  const lines = [
    script,
    "loadExamples set.ex -exmode PERMUTED",
    `setObject learningRate ${RATE}; setObject momentum 0.9; setObject batchSize ${batch}`,
    "setObject reportInterval 0; setObject criterion 0",
    `puts [train ${epochs * EXAMPLES / batch} -algorithm momentum]`,
    "exit\n",
  ];
  await Deno.writeTextFile(`${cwd}/run.tcl`, lines.join("\n"));
  const { stdout } = await measure(lens, ["-batch", `${cwd}/run.tcl`], { cwd });
  const [, seconds] = /Total time elapsed: ([\d.]+) seconds/.exec(stdout) ?? [];
  if (!seconds) throw new Error(stdout);
  return Number(seconds);
}

/** The seconds that `trainNetwork` takes. */
async function here(examples: string, { design, epochs }: Job, batch: number): Promise<number> {
  const network = createNetwork(design);
  const { patterns } = parseLensExamples(examples, { network });
  const start = performance.now();
  await trainNetwork(network, patterns, { epochs, batch, rate: RATE * batch, momentum: 0.9 });
  return (performance.now() - start) / 1000;
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

const benchmark: Benchmark = {
  operands: "LENS [NETWORK]",
  description: "Training networks of your own, beside LENS",
  async run([lens, only = ""]) {
    const rows = [["", "batch", "LENS, seconds", "here", "times as fast"]];
    for (const [name, job] of Object.entries(JOBS).filter(([name]) => name.includes(only))) {
      const random = new Random(1);
      const examples = `;\n${many(EXAMPLES, () => `${job.example(random)}\n`)}`;
      await inFolder({ "set.ex": examples }, async (cwd) => {
        for (const batch of BATCHES) {
          const times: number[][] = [[], []];
          for (let round = 0; round < ROUNDS; round++) {
            times[0].push(await inLens(lens, cwd, job, batch));
            times[1].push(await here(examples, job, batch));
          }
          const [theirs, ours] = times.map(median);
          rows.push([name, `${batch}`, theirs.toFixed(3), ours.toFixed(3), (theirs / ours).toFixed(1)]);
        }
      });
    }
    console.log(formatTable(rows));
  },
};

export default benchmark;
