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
  elman,
  jordan,
  lstm,
  recurrent,
  select,
  trainNetwork,
} from "../../core.ts";

const scaled = core.defineLayer("scaled", ({ units, weights }) => {
  const { value: [gain], gradient: [dGain] } = weights("gain", 1, units);
  return {
    forward: (x, y) => x.forEach((value, i) => y[i] = gain[i] * value),
    backward: (x, _y, dy, dx) =>
      x.forEach((value, i) => {
        dx[i] += gain[i] * dy[i];
        dGain[i] += value * dy[i];
      }),
  };
});

const DESIGNS: Record<string, core.Layer[]> = {
  "feed-forward": [dense(4, { activation: "tanh" }), dense(4, { activation: "relu" }), dense(2)],
  softmax: [dense(4), dense(2, { activation: "softmax" })],
  linear: [dense(2, { activation: "linear" })],
  elman: [elman(4, { decay: 0.3 }), dense(2)],
  jordan: [jordan(4, 2)],
  lstm: [lstm(3), dense(2)],
  "side by side": [beside([select([0, 1]), elman(3)], select([2])), dense(2)],
  "own layer": [recurrent([dense(3), scaled()]), dense(2)],
};

const random = new core.Random(3);
const SEQUENCES = [2, 4, 1, 3].map((length) =>
  Array.from({ length }, (_, step) => ({
    input: [random.normal(), random.normal(), random.normal()],
    target: step % 2 ? [1, 0] : [0, 1],
  }))
);
const inputsOf = (steps: core.Pattern[]) => steps.map(({ input }) => input);
const reloaded = async (network: core.Network) =>
  await core.loadModel(core.modelBytes(network)) as core.Network;

for (const [name, layers] of Object.entries(DESIGNS)) {
  Deno.test(`${name}: back-propagation agrees with finite differences`, () => {
    assertEquals(core.checkGradients(createNetwork({ inputs: 3, layers }), SEQUENCES), []);
  });

  Deno.test(`${name}: sequences in one batch do not affect each other`, () => {
    const network = createNetwork({ inputs: 3, layers });
    const summed = SEQUENCES.reduce((sum, steps) => sum + steps.length * network.test([steps]).loss, 0);
    assertAlmostEquals(network.test(SEQUENCES).loss, summed / SEQUENCES.flat().length, 1e-5);
  });

  Deno.test(`${name}: it learns, resumes to the same bytes, and its export answers alike`, async () => {
    for (const optimiser of ["sgd", "adam"] as const) {
      const start = (epochs: number) =>
        trainNetwork(createNetwork({ inputs: 3, layers }), SEQUENCES, {
          optimiser,
          rate: 0.01,
          batch: 2,
          epochs,
        });
      const whole = await start(20);
      const resumed = await trainNetwork(await reloaded(await start(8)), SEQUENCES, { epochs: 12 });
      assertEquals(core.modelBytes(resumed), core.modelBytes(whole));
      assert(whole.history.at(-1)! < whole.history[0]);
      const exported = await core.loadModel(core.exportModel(whole)) as core.Network;
      assertEquals(exported.runSequence(inputsOf(SEQUENCES[1])), whole.runSequence(inputsOf(SEQUENCES[1])));
      await assertRejects(() => trainNetwork(exported, SEQUENCES), core.ModelError, "exported");
    }
  });
}

Deno.test("a Jordan network's outputs are those worked out by hand", () => {
  const network = createNetwork({ inputs: 1, layers: [jordan(1, 1, { decay: 0.5 })] });
  network.weights.get("hidden.weights")!.data.set([1, 2]);
  network.weights.get("output.weights")!.data.set([-3]);
  const logistic = (x: number) => 1 / (1 + Math.exp(-x));
  let context = 0;
  for (const [output] of network.runSequence([[1], [1], [1], [1]])) {
    assertAlmostEquals(output, logistic(-3 * logistic(1 + 2 * context)), 1e-5);
    context = 0.5 * context + output;
  }
});

Deno.test("two steps of descent with momentum and decay are those worked out by hand", async () => {
  const network = createNetwork({ inputs: 1, layers: [dense(1, { activation: "linear", range: 0 })] });
  const settings = { epochs: 2, rate: 0.1, momentum: 0.5, weightDecay: 0.25 };
  await trainNetwork(network, [{ input: [2], target: [1] }], settings);
  // The first step gives w = 0.2 and b = 0.1, and so an error of -0.5.
  assertAlmostEquals(
    network.weights.get("output.weights")!.data[0],
    0.2 + 0.5 * 0.2 + 0.1 * (1 - 0.05),
    1e-6,
  );
  assertEquals(network.history.map((loss) => +loss.toFixed(5)), [0.5, 0.125]);
});

Deno.test("errors reach an earlier step's weights only if they go back through time", async () => {
  const patterns = [[{ input: "first" }, { input: "second", target: [1] }]];
  for (const throughTime of [true, false]) {
    const network = createNetwork({
      inputs: ["first", "second"],
      layers: [elman(2, { throughTime }), dense(1)],
    });
    const fromFirst = () => network.weights.get("hidden.weights")!.data[0];
    const before = fromFirst();
    await trainNetwork(network, patterns, { epochs: 1 });
    assertEquals(fromFirst() !== before, throughTime);
  }
});

Deno.test("an LSTM remembers a symbol over twelve steps", async () => {
  const patterns = ["a", "b"].map((first) => [
    ...[first, ...Array(11).fill("wait")].map((input) => ({ input })),
    { input: "wait", target: first },
  ]);
  const layers = [lstm(6), dense(["a", "b"], { activation: "softmax" })];
  const network = createNetwork({ inputs: ["a", "b", "wait"], layers });
  await trainNetwork(network, patterns, { optimiser: "adam", rate: 0.02, batch: 2, epochs: 200 });
  assert(network.test(patterns).loss < 0.05);
});

Deno.test("with a score, training gives the network of the best epoch", async () => {
  const network = createNetwork({ inputs: 3, layers: DESIGNS.softmax });
  const best = await trainNetwork(network, SEQUENCES, {
    epochs: 9,
    score: () => -Math.abs(network.history.length - 4),
  });
  assertEquals([best.history.length, network.history.length], [4, 9]);
});

Deno.test("the gradient check names a layer's wrong weights, and a wrong gradient for its input", () => {
  for (const [fault, expected] of [["weights", "faulty.gain"], ["input", "hidden.bias"]]) {
    const faulty = core.defineLayer("faulty", ({ units, weights }) => {
      const { value: [gain], gradient: [dGain] } = weights("gain", 1, units);
      return {
        forward: (x, y) => x.forEach((value, i) => y[i] = gain[i] * value),
        backward: (x, _y, dy, dx) =>
          x.forEach((value, i) => {
            dx[i] += (fault === "input" ? 1.1 : 1) * gain[i] * dy[i];
            dGain[i] += (fault === "weights" ? 1.1 : 1) * value * dy[i];
          }),
      };
    });
    const network = createNetwork({
      inputs: 3,
      layers: [dense(3), faulty(undefined, { name: "faulty" }), dense(2)],
    });
    assertEquals(core.checkGradients(network, SEQUENCES)[0].name, expected);
  }
});

Deno.test("a network whose own layer is not defined loads with its weights, and says so when it is run", async () => {
  const stored = createNetwork({ inputs: 3, layers: [scaled()] }).store();
  const details = JSON.parse(JSON.stringify(stored.details).replace("scaled", "unheard of"));
  const network = await core.loadModel(core.modelBytes({ ...stored, details })) as core.Network;
  assertEquals([...network.weights.keys()], ["output.gain"]);
  assertThrows(() => network.run([1, 2, 3]), core.ModelError, 'call defineLayer("unheard of"');
});

Deno.test("an experiment's lesion reaches the context, and its frozen weights stay under both optimisers", async () => {
  const network = createNetwork({ inputs: 3, layers: DESIGNS.elman });
  const experiment = new core.Experiment(network).lesionUnits("hidden", [0]);
  const outputs = () => experiment.model.runSequence(inputsOf(SEQUENCES[1]));
  const lesioned = outputs();
  assertNotEquals(lesioned, network.runSequence(inputsOf(SEQUENCES[1])));
  experiment.lesionConnections("hidden.weights", (_, column) => column === 3);
  assertEquals(outputs(), lesioned);
  for (const optimiser of ["sgd", "adam"] as const) {
    experiment.undoAll().freeze("hidden.weights");
    await trainNetwork(experiment, SEQUENCES, { optimiser, epochs: 2 });
    assertEquals(experiment.weights.get("hidden.weights"), network.weights.get("hidden.weights")!.clone());
    assertNotEquals(experiment.weights.get("output.weights"), network.weights.get("output.weights")!.clone());
  }
  await assertRejects(
    () => trainNetwork(experiment.model, SEQUENCES),
    core.TrainingError,
    "trainNetwork(experiment",
  );
});

Deno.test("a design that cannot be built is refused with the reason", () => {
  const refusals: [object, string][] = [
    [{ layers: [] }, "at least one layer"],
    [{ layers: [dense(0)] }, "layers.0.units: units are a whole number"],
    [{ layers: [dense] }, "a call such as dense(4)"],
    [{ layers: [dense(["a", "a"])] }, 'two units are called "a"'],
    [{ layers: [dense(2, { activaton: "tanh" } as object)] }, "activaton: there is no such setting"],
    [{ layers: [dense(2, { name: "x" }), dense(2, { name: "x" })] }, 'two layers are called "x"'],
    [{ layers: [dense(1, { activation: "softmax" })] }, "always 1"],
    [{ layers: [dense(1, { activation: "tanh" })], loss: "cross-entropy" }, "probabilities"],
    [{ layers: [recurrent(lstm(2))] }, "cannot stand inside"],
    [{ layers: [select([7])] }, "no unit 7"],
    [{ inputs: 100_000, layers: [dense(100_000)] }, "the limit is"],
  ];
  for (const [design, message] of refusals) {
    assertThrows(
      () => createNetwork({ inputs: 2, ...design } as core.NetworkDesign),
      core.ModelError,
      message,
    );
  }
});

Deno.test("patterns and settings that do not fit are refused before anything is learned", async () => {
  const network = createNetwork({ inputs: ["dog", "cat"], layers: [dense(1)] });
  const refusals: [unknown, string][] = [
    [[], "there are no patterns"],
    [[{ input: "dog" }], "no pattern has a target"],
    [[{ input: "dog", output: [1] }], 'call that "target"'],
    [[{ input: "dog", target: [1] }, { input: "cat", targets: [1] }], 'pattern 2 has the key "targets"'],
    [[{ input: "dog", target: [1], frequency: -1 }], "the frequency of pattern 1"],
    [[{ input: "dog", target: [1], grace: 1 }], "never counts"],
    [[{ input: { inptu: "dog" }, target: [1] }], "the input groups are input"],
    [[{ input: "dgo", target: [1] }], 'did you mean "dog"?'],
    [[[{ input: [1], target: [1] }]], "step 1 of sequence 1 has 1 number, but the network has 2 input units"],
    [[{ input: [1, NaN], target: [1] }], "not a finite number"],
    [[{ input: "dog", target: [-1] }], "logistic units stay between 0 and 1"],
  ];
  for (const [patterns, message] of refusals) {
    await assertRejects(() => trainNetwork(network, patterns as core.Patterns), core.InputError, message);
  }
  for (
    const settings of [{ rate: 0 }, { momentum: 1 }, { epochs: 1.5 }, { learningRate: 1 }, {
      optimiser: "rprop",
    }]
  ) {
    const training = () => trainNetwork(network, [{ input: "dog", target: [1] }], settings as object);
    await assertRejects(training, core.TrainingError, Object.keys(settings)[0]);
  }
  assertEquals(network.history, []);
});

Deno.test("training that diverges says what to change", async () => {
  const network = createNetwork({ inputs: 1, layers: [dense(1, { activation: "linear" })] });
  await assertRejects(
    () => trainNetwork(network, [{ input: [100], target: [1] }]),
    core.TrainingError,
    "below 0.1",
  );
});
