// Exclusive or: on when just one of two inputs is on. No straight line parts its cases, so a network without hidden
// units cannot learn it (Minsky and Papert 1969). With a few, back-propagation can (Rumelhart, Hinton and Williams
// 1986). Look for the plateau before the loss falls.
//
//   deno run -A examples/xor.ts [SEED]
import { createNetwork, curvesSvg, dense, trainNetwork } from "../mod.ts";

const firstSeed = Number(Deno.args[0] ?? 1);
const RUNS = 10;

const patterns = [
  { input: [0, 0], target: [0] },
  { input: [0, 1], target: [1] },
  { input: [1, 0], target: [1] },
  { input: [1, 1], target: [0] },
];

const designs = {
  "no hidden units": [dense(1)],
  "4 hidden units": [dense(4), dense(1)],
};

// One run may be lucky, so each design starts from several sets of random weights.
const curves: Record<string, (readonly number[])[]> = {};
for (const [name, layers] of Object.entries(designs)) {
  const networks = Array.from(
    { length: RUNS },
    (_, run) => createNetwork({ inputs: 2, layers, seed: firstSeed + run }),
  );
  for (const network of networks) await trainNetwork(network, patterns, { epochs: 500, rate: 0.5, batch: 4 });
  curves[name] = networks.map(({ history }) => history);

  const solved = networks.filter((network) => network.test(patterns).accuracy === 100);
  console.log(`With ${name}, ${solved.length} of ${RUNS} networks learn it. The first one answers:`);
  for (const { input } of patterns) {
    console.log(`  ${input.join(" ")} → ${networks[0].run(input)[0].toFixed(2)}`);
  }
}

Deno.writeTextFileSync(
  "xor.svg",
  await curvesSvg(curves, { title: `Learning XOR: median and range of ${RUNS} runs` }),
);
console.log("Wrote xor.svg");
