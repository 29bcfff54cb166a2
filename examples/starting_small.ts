// After Elman (1993) and Rohde and Plaut (1999). Elman found that his network learned a language with relative clauses
// only if it began with simple sentences. Rohde and Plaut tried again, and found that starting small did not help.
// Here two copies of one network hear equally many sentences: one the whole language, and one more of it by stages.
//
//   deno run -A examples/starting_small.ts [SEED]
import {
  createNetwork,
  curvesSvg,
  dense,
  elman,
  grammarPatterns,
  readGrammar,
  trainNetwork,
} from "../mod.ts";
import type { NetworkDesign, Pattern } from "../mod.ts";

const seed = Number(Deno.args[0] ?? 1);

/** The language, in which this share of the nouns has a relative clause. */
export const grammar = (clauses: number) =>
  readGrammar(`
    S -> NP[NUM=?n] VP[NUM=?n]
    NP[NUM=?n] -> N[NUM=?n] [${1 - clauses}] ${clauses > 0 ? `| N[NUM=?n] 'who' RC[NUM=?n] [${clauses}]` : ""}
    RC[NUM=?n] -> VP[NUM=?n] [0.5] | NP[NUM=?m] TV[NUM=?m] [0.5]
    VP[NUM=?n] -> IV[NUM=?n] [0.5] | TV[NUM=?n] NP [0.5]
    N[NUM=sg] -> 'fox' | 'owl' | 'child'
    N[NUM=pl] -> 'foxes' | 'owls' | 'children'
    IV[NUM=sg] -> 'sleeps' | 'hides'
    IV[NUM=pl] -> 'sleep' | 'hide'
    TV[NUM=sg] -> 'follows' | 'hears'
    TV[NUM=pl] -> 'follow' | 'hear'`);
const WHOLE = 0.3;
const draw = (clauses: number, count: number, part: number) =>
  grammarPatterns(grammar(clauses), { count, seed: 10 * seed + part });

export const { inputs, outputs, patterns: unheard } = draw(WHOLE, 300, 0);
export const design: NetworkDesign = {
  inputs,
  layers: [elman(24, { activation: "tanh", throughTime: false }), dense(outputs, { activation: "softmax" })],
  learning: { rate: 0.02, momentum: 0 },
  seed,
};

if (import.meta.main) {
  const whole = [1, 2, 3, 4].map((part) => draw(WHOLE, 400, part).patterns);
  const DIETS = {
    "starting small": [
      ...[0, 0.1, 0.2].map((clauses, part) => draw(clauses, 400, 5 + part).patterns),
      whole[3],
    ],
    "the whole language": whole,
  };
  const complex = (unheard as Pattern[][]).filter((steps) => steps.some(({ input }) => input === "who"));
  const curves: Record<string, number[]> = {};
  for (const [diet, stages] of Object.entries(DIETS)) {
    const network = createNetwork(design);
    const losses: number[] = curves[diet] = [];
    const onEpoch = () => losses.push(network.test(complex).loss);
    for (const stage of stages) await trainNetwork(network, stage, { epochs: 5, onEpoch });
    // Both end on all the complex sentences at a low rate, so that neither is judged by its last few.
    await trainNetwork(network, whole.flat(), { epochs: 2, rate: 0.003, onEpoch });
    console.log(`Loss on new complex sentences after ${diet}: ${losses.at(-1)!.toFixed(3)}`);
  }
  const [small, large] = Object.values(curves).map((losses) => losses.at(-1)!);
  console.log(
    small < 0.98 * large ? "Starting small helped by more than 2%." : "Starting small did not help.",
  );
  const labels = { title: "Does starting small help?", x: "Epoch", y: "Loss on new complex sentences" };
  Deno.writeTextFileSync("starting_small.svg", await curvesSvg(curves, labels));
  console.log("Wrote starting_small.svg");
}
