// Networks that are written both for LENS and for us. tests/bench/lens_reference.ts runs them in LENS.
import type { GraphDesign, NetworkTraining } from "../../core.ts";

/** One network, twice. */
export interface LensCase {
  /** Builds it in LENS, with each group's projections in the order of ours. */
  script: string;
  design: GraphDesign;
  examples: string;
  /** The same as LENS's `learningRate 0.2` and `momentum 0.5` over the whole set. */
  settings: NetworkTraining;
}

/** What LENS does, from the weights `before`: its outputs at every tick, and its weights after each update. */
export interface LensResult {
  before: Record<string, number[]>;
  outputs: number[][];
  after: Record<string, number[]>[];
}

/** LENS adds a batch's gradients up, and does not halve the squared error. */
const over = (batch: number, factor = 1) => ({ batch, rate: 0.2 * batch * factor, momentum: 0.5 });
const drawn = { bias: { range: 1 } };

const simpleRecurrent = (type: string, throughTime: boolean): LensCase => ({
  script: `addNet net -i 4 ${type}
    addGroup input 3 INPUT; addGroup context 4 ELMAN; addGroup hidden 4; addGroup output 3 OUTPUT SOFT_MAX
    connectGroups {input context} hidden; connectGroups hidden output; elmanConnect hidden context`,
  design: {
    groups: [
      { name: "input", units: 3, input: true },
      { name: "context", type: "context", from: "hidden", throughTime },
      { name: "hidden", units: 4, initial: 0.5, ...drawn },
      { name: "output", units: 3, output: true, activation: "softmax", ...drawn },
    ],
    projections: [{ from: ["input", "context"], to: "hidden" }, { from: "hidden", to: "output" }],
  },
  examples: ";4 i:0 t:1 i:1 t:2 i:2 t:{-} * i:0-1 t:0;\n3 [0 2] i:2 [1] I:0.5 0 1 [0-1] t:2;",
  settings: over(2),
});

const continuous = (type: string, integrates: "activation" | "net-input"): LensCase => ({
  // Without a history, LENS takes the first activations for 0 when it works out the gradient.
  script: `addNet net -i 5 -t 4 CONTINUOUS
    addGroup input 2 INPUT; addGroup hidden 3 ${type}
    addGroup output 2 OUTPUT ${type}
    connectGroups {input hidden output} hidden; connectGroups hidden output
    foreach group {bias input hidden output} {changeGroupType $group +USE_OUTPUT_HIST}`,
  design: {
    groups: [
      { name: "input", units: 2, input: true, initial: 0.5 },
      { name: "hidden", units: 3, integrates, ...drawn },
      { name: "output", units: 2, output: true, integrates, ...drawn },
    ],
    projections: [{ from: ["input", "hidden", "output"], to: "hidden", range: 2 }, {
      from: "hidden",
      to: "output",
    }],
    settling: { ticks: 4, timeConstant: 4, lagsErrors: true },
  },
  examples: "max:2 grace:1;\nI:1 0 T:1 0;\n2 [0 max:1.5 grace:0.6] I:0 1 T:0 1 [1 max:2.1] I:1 1 T:- 0;",
  settings: over(2),
});

/** The cases, by name. */
export const LENS_CASES: Record<string, LensCase> = {
  "feed-forward": {
    script: `addNet net
      addGroup input 3 INPUT; addGroup hidden 4; addGroup output 2 OUTPUT
      connectGroups input hidden output`,
    design: {
      groups: [
        { name: "input", units: 3, input: true },
        { name: "hidden", units: 4, ...drawn },
        { name: "output", units: 2, output: true, ...drawn },
      ],
      projections: [{ from: "input", to: "hidden" }, { from: "hidden", to: "output" }],
    },
    examples: "I:1 0 0.5 T:1 0;\ni:1-2 t:1;\nI:(1) -1 T:0.3 -;",
    settings: over(3),
  },
  "feed-forward with several groups, frequencies and a zero-error radius": {
    script: `addNet net
      addGroup a 2 INPUT; addGroup b 2 INPUT; addGroup hidden 3 TANH
      addGroup x 2 OUTPUT SUM_SQUARED; addGroup y 2 OUTPUT LINEAR BIASED SUM_SQUARED
      connectGroups {a b} hidden; connectGroups hidden x; connectGroups {b hidden} y
      setObject pseudoExampleFreq 1; setObject zeroErrorRadius 0.4`,
    design: {
      groups: [
        { name: "a", units: 2, input: true },
        { name: "b", units: 2, input: true },
        { name: "hidden", units: 3, activation: "tanh", ...drawn },
        { name: "x", units: 2, output: true, loss: "squared-error", ...drawn },
        { name: "y", units: 2, output: true, activation: "linear", ...drawn },
      ],
      projections: [{ from: ["a", "b"], to: "hidden" }, { from: "hidden", to: "x" }, {
        from: ["b", "hidden"],
        to: "y",
      }],
    },
    examples: "defI:-0.5 actI:0.8 defT:0.1;\nfreq:0.3 i:{b} 0 {a 0.2} * t:{y} 1 0 {x 0.6} 0;\n" +
      "freq:0.7 [actT:0.9 defT:-] I:(b 1) 1 (0) 0.25 t:1-2;\nname:{a b} freq:0.1 b:0 3;",
    settings: { ...over(3, 2), zeroErrorRadius: 0.4 },
  },
  "simple recurrent": simpleRecurrent("", false),
  "simple recurrent, through time": simpleRecurrent("SRBPTT", true),
  continuous: continuous("", "activation"),
  "continuous, integrating its net inputs": continuous("IN_INTEGR -OUT_INTEGR", "net-input"),
};
