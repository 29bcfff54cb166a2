import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { gzipSync, strToU8 } from "npm:fflate@0.8.4";
import * as library from "../../mod.ts";
import { createNetwork, dense, InputError, parseLensExamples, parseTlearn, readPatterns } from "../../mod.ts";
import { fuzz } from "../support/fuzz.ts";
import { inFolder } from "../support/program.ts";
import { systemTest } from "../support/system.ts";

const EXAMPLES = `# Two examples
proc: {
  exec touch "a {nested} name"; # not a comment of the file's
}
actT: 0.9;
name: {the first} freq: 2.5
3 [0-1 max: 2 grace: 1] I: 1 0.5
[2 defT: - proc: {puts x}] i: 2 t: 1;
B: (1) -1e-1;`;

const CF = `NODES:
nodes = 5
inputs = 2
outputs = 1
output node is 3
CONNECTIONS:
groups = 1
1-3 from 0
1-2 from i1-i2
1 from i1 = group 1
2 from i2 = group 1
group 1 = -0.25 & 0.25
2 from 1
3 from 1-2
4-5 from 1-2 = 1. & 1. fixed one-to-one
1-2 from 4-5
SPECIAL:
linear = 4-5
bipolar = 2
selected = 1-2
weight_limit = 1.5`;
const PROJECT = {
  cf: CF,
  data: "distributed\n4\n0 1\n1 1\n.5 0\n0 1",
  teach: "distributed 4 1 0 * 1",
  reset: "2 0 3",
};

Deno.test("LENS's events, defaults and ranges give patterns, and its Tcl is reported", () => {
  const heard: string[] = [];
  const { patterns, skipped } = parseLensExamples(EXAMPLES, {
    ticksPerInterval: 2,
    warn: (line) => heard.push(line),
  });
  const timed = { input: [1, 0.5, 0], target: [0, 0], ticks: 4, grace: 2 };
  assertEquals(patterns, [
    [{ ...timed, name: "the first", frequency: 2.5 }, timed, { input: [0, 0, 1], target: [null, 0.9] }],
    { input: [0, -0.1, 0], target: [0, -0.1] },
  ]);
  assertEquals(skipped, [2, 8].map((line) => `line ${line}: skipped Tcl, which is never run`));
  assertEquals(heard, skipped);
});

Deno.test("LENS's groups reach the right units of a graph, and of a chain that is made for them", () => {
  const { inputs, patterns } = parseLensExamples("i: {b} 1 {a 0.5} * T: 1; I: (a 1) 2 T: 0;");
  const chain = createNetwork({ inputs, layers: [dense(1)] });
  const graph = createNetwork({
    groups: [...["a", "b"].map((name) => ({ name, units: 2, input: true })), {
      name: "out",
      units: 1,
      output: true,
    }],
    projections: [{ from: ["a", "b"], to: "out" }],
  });
  const { a, b } = graph.settle(patterns[0]).activations;
  assertEquals([a, b], [[[0.5, 0.5]], [[0, 1]]]);
  assertEquals([inputs, chain.settle(patterns[0]).activations.input], [["b 1", "b 2", "a 1", "a 2"], [[
    0,
    1,
    0.5,
    0.5,
  ]]]);
});

Deno.test("a mistake in LENS's examples is refused with its line", () => {
  const network = createNetwork({ inputs: 2, layers: [dense(1)] });
  const refusals = [
    ["I: 1 0 T: 1\nI: 0 1 T: 0;", 'x.ex:2: there are more inputs than the 1 events; is a ";" missing?'],
    [";\ni: 2;", "x.ex:2: the input units are 0 to 1, but this sets 2"],
    [";2 [2] i: 0;", "the events are 0 to 1, not 2"],
    ["\nname: {open", "x.ex:2: this { is never closed"],
    ["I: 1 x;", 'not "x;"'],
    ["# nothing", "there are no examples"],
    [";999999999 i: 0;", "the limit of"],
  ];
  for (const [text, message] of refusals) {
    assertThrows(() => parseLensExamples(text, { file: "x.ex", network }), InputError, message);
  }
  assertThrows(() => parseLensExamples("i: 999999999;"), InputError, "the limit of");
  assertThrows(() => parseLensExamples("i: 0 {a} 1;"), InputError, 'give the option "network"');
});

Deno.test("a tlearn network computes as its nodes would, one after another", async () => {
  const { network, patterns } = parseTlearn(PROJECT);
  await library.trainNetwork(network, patterns, { epochs: 20, rate: 0.5 });
  const w = (name: string) => network.weights.get(name)!.data;
  assertEquals([w("node 1.input")[0] <= 0.25, w("node 1.input")[0]], [true, w("node 2.input (2)")[1]]);
  const logistic = (x: number) => 1 / (1 + Math.exp(-x));
  const dot = (name: string, x: number[]) => x.reduce((sum, value, at) => sum + value * w(name)[at], 0);
  let context = [0, 0];
  const expected = [[0, 1], [1, 1], [0.5, 0], [0, 1]].map((x, time) => {
    if (time === 3) context = [0, 0];
    const net = (node: string) =>
      w(`${node}.bias`)[0] + dot(`${node}.input`, x) + dot(`${node}.input (2)`, x) +
      dot(`${node}.nodes 4-5`, context);
    const first = logistic(net("node 1"));
    context = [first, 2 * logistic(net("node 2") + dot("node 2.node 1", [first])) - 1];
    return logistic(w("node 3.bias")[0] + dot("node 3.node 1", [first]) + dot("node 3.node 2", [context[1]]));
  });
  const { rows } = new library.Results().add(network, patterns);
  rows.forEach(({ activation }, at) => assertAlmostEquals(activation as number, expected[at], 1e-5));
  assertEquals(rows.map(({ target }) => target), [1, 0, undefined, 1]);
});

Deno.test("tlearn's localist rows and time stamps are read, and what does not fit is refused", () => {
  const { patterns } = parseTlearn({
    cf: CF,
    data: "localist 4 1 1,2 0 2",
    teach: "distributed 2\n1 0.5\n3 1",
  });
  assertEquals(patterns, [
    { input: ["i1"], target: undefined },
    { input: ["i1", "i2"], target: [0.5] },
    { input: [], target: [0.5] },
    { input: ["i2"], target: [1] },
  ]);
  const refusals: [object, string][] = [
    [{ cf: CF.replace("3 from 1-2", "3 from 1-9") }, 'p.cf:14: "1-9" is not among 1 to 5'],
    [{ cf: CF.replace("linear", "binary") }, 'p.cf:18: expected "linear"'],
    [{ data: "distributed 2\n0 1 1" }, "p.data:1: 2 patterns of 2 would be 4 entries, but 3 follow"],
    [{ teach: "distributed 1 1" }, "1 targets for 4 inputs"],
  ];
  for (const [files, message] of refusals) {
    assertThrows(() => parseTlearn({ ...PROJECT, ...files }, { name: "p" }), InputError, message);
  }
});

fuzz("the reader of LENS's examples", [EXAMPLES], (text) => parseLensExamples(text));
fuzz("the reader of tlearn's networks", [CF], (cf) => parseTlearn({ ...PROJECT, cf }));

systemTest("files are known by their names, whatever their line ends, and may be gzipped in parts", () => {
  const saved = `\uFEFF${EXAMPLES.replaceAll("\n", "\r\n")}`;
  const packed = Uint8Array.from(
    [saved.slice(0, 90), saved.slice(90)].flatMap((part) => [...gzipSync(strToU8(part))]),
  );
  const project = Object.entries(PROJECT).map((
    [kind, text],
  ) => [`P.${kind.toUpperCase()}`, text.replaceAll("\n", "\r")]);
  const files = {
    "a.ex": saved,
    "a.ex.gz": packed,
    "cut.ex.gz": packed.slice(0, 60),
    ...Object.fromEntries(project),
  };
  return inFolder(files, (folder) => {
    for (const name of ["a.ex", "a.ex.gz"]) {
      assertEquals(readPatterns(`${folder}/${name}`), parseLensExamples(EXAMPLES));
    }
    assertThrows(() => readPatterns(`${folder}/cut.ex.gz`), InputError, "not a whole gzip file");
    assertEquals(library.readTlearn(`${folder}/P`).design, parseTlearn(PROJECT).design);
    assertEquals(readPatterns(`${folder}/P.DATA`).patterns, parseTlearn(PROJECT).patterns);
    return Promise.resolve();
  });
});
