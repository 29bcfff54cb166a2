import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertNotEquals,
  assertRejects,
  assertThrows,
} from "@std/assert";
import * as core from "../../core.ts";
import {
  beside,
  createNetwork,
  dense,
  type GraphDesign,
  lstm,
  type Pattern,
  trainNetwork,
} from "../../core.ts";

const input = { name: "input", units: 3, input: true };
const output = { name: "output", units: 2, output: true };
const attractor = (hidden: Partial<core.DenseGroup>): GraphDesign => ({
  groups: [input, { name: "hidden", units: 4, ...hidden }, output],
  projections: [
    { from: "input", to: "hidden" },
    { from: "hidden", to: "hidden", connect: "others" },
    { from: "hidden", to: "output", symmetric: true },
  ],
  settling: { ticks: 5, timeConstant: 2, grace: 2 },
});
const twice = dense(3, { activation: "tanh" });
const cells = lstm(3);

const DESIGNS: Record<string, core.NetworkDesign> = {
  settling: attractor({}),
  "integrating net inputs": attractor({ integrates: "net-input", activation: "bipolar", timeConstant: 3 }),
  interactive: attractor({ activation: "interactive", bias: { weights: 0.7 } }),
  "a cycle without settling": { ...attractor({}), settling: undefined },
  "clamped, hard and soft": {
    groups: [{ name: "a", units: 2, input: "soft" }, { name: "b", units: 1, input: true }, output],
    projections: [{ from: "a", to: "output", symmetric: true }, { from: "b", to: "output", symmetric: true }],
    settling: { ticks: 4, timeConstant: 2 },
  },
  "tied, fixed and sparse": {
    groups: [
      input,
      { name: "code", units: 4, bias: { fixed: true, weights: [1, 0, -1, 0] } },
      { name: "again", units: 3 },
      { name: "x", units: 1, output: true, activation: "linear" },
      { name: "y", units: 1, output: true },
    ],
    projections: [
      { from: "input", to: "code", density: 0.5 },
      { from: "code", to: "again", tied: "code.weights", transposed: true },
      { from: ["again", "input"], to: "x", fixed: true },
      { from: "again", to: "y", min: 0 },
    ],
  },
  "layers that are used twice": { inputs: 3, layers: [twice, twice, cells, cells, dense(2)] },
};

const random = new core.Random(3);
const SEQUENCES: Pattern[][] = [2, 3, 1].map((length) =>
  Array.from({ length }, (_, step) => ({
    input: [random.normal(), random.normal(), random.uniform()],
    target: step % 2 ? [1, 0] : [0, 1],
    ...step === 0 ? { frequency: length } : { ticks: 4 },
  }))
);
const weightsOf = ({ weights }: core.Network, name: string) => [...weights.get(name)!.data];
const rounded = (numbers: readonly number[]) => numbers.map((value) => +value.toFixed(4) + 0);
const lone = (projection: Partial<core.Projection> = {}, learning?: core.LearningSettings) =>
  createNetwork({
    groups: [{ ...input, units: 2 }, { ...output, units: 1, activation: "linear", bias: false }],
    projections: [{ from: "input", to: "output", weights: 0, ...projection }],
    learning: { momentum: 0, ...learning },
  });

for (const [name, design] of Object.entries(DESIGNS)) {
  Deno.test(`${name}: gradients are right, batches change nothing, and a saved network resumes exactly`, async () => {
    const network = createNetwork(design);
    assertEquals(core.checkGradients(network, SEQUENCES), []);
    const summed = SEQUENCES.reduce((sum, steps) => sum + steps.length * network.test([steps]).loss, 0);
    assertAlmostEquals(network.test(SEQUENCES).loss, summed / SEQUENCES.flat().length, 1e-5);
    const start = (epochs: number) =>
      trainNetwork(createNetwork(design), SEQUENCES, { rate: 0.01, batch: 2, order: "sampled", epochs });
    const loaded = await core.loadModel(core.modelBytes(await start(3))) as core.Network;
    const whole = await start(12);
    assertEquals(
      core.modelBytes(await trainNetwork(loaded, SEQUENCES, { epochs: 9 })),
      core.modelBytes(whole),
    );
    assert(whole.test(SEQUENCES).loss < network.test(SEQUENCES).loss);
    assertEquals(createNetwork(network.design).test(SEQUENCES), network.test(SEQUENCES));
  });
}

Deno.test("a layer that is used twice has one set of weights, or is refused", () => {
  const { weights } = createNetwork({ inputs: 3, layers: [twice, twice] });
  assertEquals([...weights.keys()], ["hidden.weights", "hidden.bias"]);
  assertThrows(() => createNetwork({ inputs: 2, layers: [twice, twice] }), core.ModelError, "used twice");
});

Deno.test("each output group has its own loss, and patterns can name groups", () => {
  const soft = (name: string, units: string[]) => dense(units, { name, activation: "softmax", range: 0 });
  const network = createNetwork({
    inputs: 1,
    layers: [beside(soft("a", ["x", "y"]), soft("b", ["x", "v", "w"]))],
  });
  const lossOf = (target: core.Input) => network.test([{ input: [1], target }]).loss;
  assertAlmostEquals(lossOf(["y", "w"]), Math.log(2) + Math.log(3), 1e-5);
  assertAlmostEquals(lossOf({ b: "x" }), Math.log(3), 1e-5);
  assertThrows(() => lossOf(["x", "w"]), core.InputError, "a unit of several groups");
  assertThrows(() => lossOf(["y"]), core.InputError, 'here those of "b"');
  assertEquals(network.strongest([0.9, 0.1, 0.2, 0.5, 0.3], "b"), "v");
});

Deno.test("fixed, missing, limited, shared and mirrored weights stay so under both optimisers", async () => {
  for (const optimiser of ["sgd", "adam"] as const) {
    const network = createNetwork(DESIGNS["tied, fixed and sparse"]);
    const state = () => ["code.bias", "x.weights"].map((name) => weightsOf(network, name));
    const gaps = () => weightsOf(network, "code.weights").map((weight) => weight === 0);
    const before = [state(), gaps()];
    await trainNetwork(network, SEQUENCES, { optimiser, epochs: 5, weightDecay: 0.1, rate: 0.02 });
    assertEquals([state(), gaps()], before);
    assertEquals(gaps().filter(Boolean).length, 6);
    assert(weightsOf(network, "y.weights").every((weight) => weight >= 0));
  }
  const noisy = new core.Experiment(createNetwork(DESIGNS["tied, fixed and sparse"])).addNoise(
    "code.weights",
    1,
  );
  assertEquals(weightsOf(noisy.model, "code.weights").filter((weight) => weight === 0).length, 6);
  const shared = await trainNetwork(lone({ shared: "all" }), [{ input: [1, 0], target: [1] }], { epochs: 1 });
  assertEquals(rounded(weightsOf(shared, "output.weights")), [0.05, 0.05]);
  const named = createNetwork({
    groups: [{ name: "pool", units: ["a", "b", "c"], input: true, output: true }],
    projections: [{ from: "pool", to: "pool", connect: [["a", "c"]], weights: 2, symmetric: true }],
  });
  assertEquals(weightsOf(named, "pool.weights"), [0, 0, 2, 0, 0, 0, 2, 0, 0]);
});

Deno.test("a unit nears its goal by its time constant, and settles when its steps get small", () => {
  const network = createNetwork({
    groups: [{ name: "unit", units: 1, input: "soft", output: true, activation: "linear" }],
    projections: [],
    settling: { ticks: 10, timeConstant: 2 },
  });
  const { activations, settlingTime } = network.settle({ input: [1] }, { tolerance: 0.1 });
  assertEquals([activations.unit.flat().slice(0, 4), settlingTime], [[0.5, 0.75, 0.875, 0.9375], 3]);
  assertEquals(network.settle({ input: [1], ticks: 3 }).settlingTime, Infinity);
  assertEquals(network.test([{ input: [1], target: [1], ticks: 2, grace: 1 }]).loss, 0.25 ** 2 / 2 / 2);
  const experiment = new core.Experiment(network);
  assertEquals(experiment.record("unit", (model) => model.run([1])), activations.unit);
  assertEquals(experiment.lesionUnits("unit", [0]).model.run([1]), [0]);
});

Deno.test("interactive units come to the level at which input and decay cancel, and the stronger rival wins", () => {
  const pool = (weights: number) =>
    createNetwork({
      groups: [{ name: "pool", units: 2, input: "soft", output: true, activation: "interactive" }],
      projections: [{ from: "pool", to: "pool", connect: "others", weights }],
      settling: { ticks: 400, timeConstant: 10 },
    });
  // (1 - a) net = a - rest
  assertEquals(rounded(pool(0).run([1, 0.8])), rounded([0.9 / 2, 0.7 / 1.8]));
  assertEquals(rounded(pool(-3).run([1, 0.8])), [0.45, 0]);
});

Deno.test("Hebb's rule adds the products of activations, and so stores patterns that a part brings back", async () => {
  const linear = await trainNetwork(lone({}, { rule: "hebbian" }), [{ input: [1, -2], target: [3] }], {
    epochs: 2,
  });
  assertEquals(rounded(weightsOf(linear, "output.weights")), [0.6, -1.2]);
  const hopfield = createNetwork({
    groups: [{ name: "pool", units: 8, input: true, output: true, activation: "tanh", bias: false }],
    projections: [{ from: "pool", to: "pool", connect: "others", weights: 0 }],
    settling: { ticks: 10 },
    learning: { rule: "hebbian", momentum: 0, rate: 1 },
  });
  const memories = [[1, 1, 1, 1, -1, -1, -1, -1], [1, -1, 1, -1, 1, -1, 1, -1]];
  await trainNetwork(hopfield, memories.map((input) => ({ input })), { epochs: 1 });
  for (const memory of memories) {
    assertEquals(hopfield.run(memory.map((unit, at) => at < 4 ? unit : null)).map(Math.round), memory);
  }
});

Deno.test("contrastive Hebbian learning is the delta rule without hidden units, and learns XOR with them", async () => {
  const rule = "contrastive-hebbian";
  const delta = await trainNetwork(lone({ weights: 1 }, { rule }), [{ input: [1, 2], target: [1] }], {
    epochs: 1,
  });
  assertEquals(rounded(weightsOf(delta, "output.weights")), [0.8, 0.6]);
  const xor = [[0, 0], [0, 1], [1, 0], [1, 1]].map(([a, b]) => ({ input: [a, b], target: [a ^ b] }));
  const hidden = { name: "hidden", units: 16, activation: "tanh", bias: { range: 1 } } as const;
  const network = createNetwork({
    groups: [{ ...input, units: 2 }, hidden, { ...output, units: 1 }],
    projections: [
      { from: "input", to: "hidden", range: 2 },
      { from: "hidden", to: "output", symmetric: true, range: 0.1 },
    ],
    settling: { ticks: 8 },
  });
  await trainNetwork(network, xor, {
    rule,
    rate: 0.02,
    momentum: 0.5,
    epochs: 600,
    criterion: { within: 0.4 },
  });
  assertEquals(network.test(xor).accuracy, 100);
});

Deno.test("frequencies multiply errors or say how often a pattern is drawn, and a fixed order is the list's", async () => {
  const patterns = [{ input: [1, 0], target: [1], frequency: 3 }, { input: [0, 1], target: [1] }];
  const after = async (settings: core.NetworkTraining, epochs: number, list: Pattern[] = patterns) =>
    weightsOf(await trainNetwork(lone(), list, { ...settings, epochs }), "output.weights");
  assertEquals(rounded(await after({}, 1)), [0.3, 0.1]);
  const [often, seldom] = await after({ rule: "hebbian", order: "sampled", rate: 1 }, 500);
  assertEquals(often + seldom, 1000);
  assertAlmostEquals(often, 750, 50);
  const rising = [1, 2, 3, 4, 5].map((target) => ({ input: [1, 0], target: [target] }));
  for (const epochs of [1, 2, 3]) {
    assertEquals(await after({ order: "fixed", rate: 1 }, epochs, rising), [5, 0]);
  }
});

Deno.test("training ends at its criterion, and errors within the radius teach nothing", async () => {
  const patterns = [{ input: [1, 0], target: [1] }];
  const epochsTo = async (criterion: core.TrainingCriterion) =>
    (await trainNetwork(lone(), patterns, { rate: 0.5, criterion })).history.length;
  assertEquals([await epochsTo({ within: 0.1 }), await epochsTo({ loss: 0.05 })], [4, 2]);
  await assertRejects(() => epochsTo(0.1 as never), core.TrainingError, "{ loss: 0.01 }");
  const content = await trainNetwork(lone(), patterns, { rate: 0.5, zeroErrorRadius: 0.2 });
  assertEquals(content.run([1, 0]), [0.875]);
});

Deno.test("without resetting, patterns follow each other as the steps of a sequence do", async () => {
  const design = { inputs: 3, layers: [core.elman(4, { throughTime: false }), dense(2)] };
  const steps = SEQUENCES.flat().map(({ input, target }) => ({ input, target }));
  const carrying = () => createNetwork({ ...design, learning: { reset: false, order: "fixed" } });
  const lossOf = (network: core.Network, patterns: core.Patterns) => +network.test(patterns).loss.toFixed(5);
  assertEquals(lossOf(carrying(), steps), lossOf(createNetwork(design), [steps]));
  assertNotEquals(lossOf(carrying(), steps), lossOf(createNetwork(design), steps));
  assertEquals(
    lossOf(carrying(), steps.with(2, { ...steps[2], reset: true } as never)),
    lossOf(createNetwork(design), [steps.slice(0, 2), steps.slice(2)]),
  );
  const stepwise = await trainNetwork(carrying(), steps, { batch: 6, rate: 0.6, epochs: 3 });
  const whole = await trainNetwork(createNetwork(design), [steps], { rate: 0.1, epochs: 3 });
  assertAlmostEquals(lossOf(stepwise, steps), lossOf(whole, [steps]), 1e-4);
});

Deno.test("a graph that cannot be built is refused with the reason", () => {
  const link = { from: "input", to: "output" };
  const refusals: [object[], object[], string][] = [
    [[input, output], [{ from: "inptu", to: "output" }], 'did you mean "input"?'],
    [[input, output], [], 'nothing feeds the group "output"'],
    [[input, { name: "output", units: 2 }], [link], "no group has output: true"],
    [[input, { name: "output" }], [link], "groups.1.units: is missing"],
    [[input, { ...output, activaton: "tanh" }], [link], "activaton: there is no such setting"],
    [
      [input, output, { name: "h", units: 1 }],
      [{ ...link, to: "h" }, { ...link, from: "h" }],
      "list it first",
    ],
    [[input, output], [{ ...link, weights: [[1, 2], [3, 4], [5, 6]] }], "2 rows of 3"],
    [[input, output], [{ ...link, connect: "one-to-one" }], "cannot connect 3 units to 2"],
    [[input, output], [{ ...link, tied: "other.weights" }], 'tied to "other.weights"'],
    [[input, output], [link, link], "two matrices are called"],
    [[input, { ...output, rest: 0 }], [link], 'take no "rest"'],
  ];
  for (const [groups, projections, message] of refusals) {
    assertThrows(() => createNetwork({ groups, projections } as GraphDesign), core.ModelError, message);
  }
});
