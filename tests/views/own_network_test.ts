// The playground's networks and saved work, apart from any browser.
import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import {
  createNetwork,
  Experiment,
  InputError,
  modelBytes,
  parseRoleCorpus,
  trainNetwork,
} from "../../core.ts";
import { applyLesions } from "../../views/inspector/lesions.ts";
import { builtFrom } from "../../views/playground/built.ts";
import {
  withContext,
  withGroup,
  withName,
  withoutGroup,
  withProjection,
} from "../../views/playground/graph_edits.ts";
import { LESSONS } from "../../views/playground/lessons.ts";
import { inPageTerms } from "../../views/playground/messages.ts";
import {
  designOf,
  fromFiles,
  fromLesson,
  patternsOf,
  runSettings,
} from "../../views/playground/own_network.ts";
import { distinct, newRun } from "../../views/playground/runs.ts";
import { scriptOf } from "../../views/playground/script.ts";
import { formatWork, parseWork } from "../../views/playground/work.ts";
import { systemTest } from "../support/system.ts";
import { COPIES } from "./example_lessons.ts";
import { printedBy } from "./scripts.ts";

type Start = ReturnType<typeof fromLesson>;

const lesson = (title: string) => fromLesson(LESSONS.find((lesson) => lesson.title.includes(title))!);
const built = (start: Start) => createNetwork(designOf(start, patternsOf(start)));

async function scoresOf(start: Start, epochs = start.epochs) {
  const { patterns } = patternsOf(start);
  return (await trainNetwork(built(start), patterns, { epochs })).test(patterns);
}

Deno.test("each small lesson comes out right, and fails without the group that it is about", async () => {
  for (const each of LESSONS.filter(({ source }) => source.format === "table")) {
    assertEquals((await scoresOf(fromLesson(each))).accuracy, 100, each.title);
  }
  for (const [title, group] of [["Exclusive", "hidden"], ["next letter", "context"]]) {
    const start = lesson(title);
    assert((await scoresOf({ ...start, graph: withoutGroup(start.graph, group) })).accuracy < 90, title);
  }
});

systemTest("the other lessons are the models of examples/", () => {
  for (const { url, text } of COPIES) {
    const kept = Deno.readTextFileSync(url);
    assert(kept === text, `${url} is outdated; run "deno run -A tests/views/example_lessons.ts"`);
  }
  const people = built(lesson("Interactive"));
  assertEquals(people.strongest(people.run(["young", "baker"]), "name"), "Ada");
});

Deno.test("one press on any lesson leaves a network that can be built, under a name of its own", () => {
  for (const start of LESSONS.map(fromLesson)) {
    const inner = start.graph.groups.find((group) => !group.output && !("input" in group))!.name;
    const graphs = [withGroup, withContext, withProjection].map((edit) => edit(start.graph));
    const names = [...graphs, withoutGroup(start.graph, inner), withName(start.graph, inner, "mine")].map(
      (graph) => {
        built({ ...start, graph });
        return newRun(start.title, runSettings({ ...start, graph }), start.usual).name;
      },
    );
    assertEquals(new Set([start.title, ...names]).size, 6);
  }
});

Deno.test("the script has a lesson's patterns and the reader's lesions", async () => {
  const start = lesson("dyslexia");
  const lesions = [{ layer: "clean-up", units: [3, 0] }, {
    matrix: "hidden.weights",
    columns: 31,
    cut: [...Array(200).keys()],
  }];
  const { patterns } = patternsOf(start);
  const network = await trainNetwork(built(start), patterns, { epochs: 2 });
  const [whole, experiment] = [network.test(patterns), new Experiment(network)];
  applyLesions(experiment, lesions);
  assert(Math.abs(experiment.model.test(patterns).loss - whole.loss) > 0.01);
  assertEquals(await printedBy(scriptOf(start, 2, lesions)), [whole, experiment.model.test(patterns)]);
  const people = lesson("Interactive");
  const [[first]] = await printedBy(scriptOf(people, 0)) as number[][][];
  assertEquals(first, built(people).run(["young", "baker"]));
});

Deno.test("patterns that do not fit, and a network too large for a page, are refused with the reason", () => {
  const start = lesson("Reading");
  const refusal = (own: Start) => assertThrows(() => builtFrom(own, patternsOf(own)), InputError).message;
  const withText = (text: string) => ({ ...start, source: { ...start.source, text } });
  assertStringIncludes(refusal(withText('{"input":"i"}\n{"input":')), ":2: write a pattern as");
  assertStringIncludes(refusal(withText('{"input":"zz"}')), "zz");
  for (const text of ["", "null", "[]", "[[1]]", '{"input":5}', '{"input":null}', '{"input":[{}]}']) {
    refusal(withText(text));
  }
  const groups = start.graph.groups.with(1, { name: "hidden", units: 1000 });
  assertStringIncludes(
    refusal({ ...start, graph: { ...start.graph, groups, settling: { ticks: 9000 } } }),
    "too much for a page",
  );
});

Deno.test("the script for a table, LENS's examples or a tlearn project gives the page's scores", async () => {
  const cf =
    "NODES: nodes = 1 inputs = 1 outputs = 1 output node is 1 CONNECTIONS: groups = 0 1 from i1 1 from 0 SPECIAL:";
  for (
    const files of [
      { "a.csv": "input,target\n`${a}\\,b\nc,d\n" },
      { "a.ex": "I: (left) 1 0 (right) 1 T: 1; 2 I: (left) 0 1 T: 0 I: (right) 1 T: -1;" },
      { "a.cf": cf, "a.data": "distributed 2 0 1", "a.teach": "distributed 2 1 0" },
    ]
  ) {
    const start = fromFiles(new Map(Object.entries(files)));
    assertEquals(await printedBy(scriptOf(start, 3)), [await scoresOf(start, 3)]);
  }
  assertThrows(() => fromFiles(new Map([["a.cf", cf]])), InputError, "all the files");
});

Deno.test("of runs with the same settings only the longest stays", () => {
  const run = (seed: number, ...losses: number[]) => ({
    ...newRun("A", { seed }, { seed: 1, bias: true }),
    losses,
  });
  assertEquals(
    distinct([run(1, 3, 2), run(2, 5), run(1, 3), run(3)]).map(({ name, losses }) => [name, losses]),
    [
      ["A: −bias", [3, 2]],
      ["A: seed 2, −bias", [5]],
    ],
  );
});

Deno.test("saved work comes back as it was, and a damaged file is refused", () => {
  const start = lesson("Interactive");
  const trained = { run: newRun("A", {}, {}), model: modelBytes(built(start)) };
  const work = { network: { ...start, trained, earlier: [] } };
  const text = formatWork(work);
  assertEquals(parseWork(text, "w"), work);
  assertEquals(parseWork(JSON.stringify(JSON.parse(text), null, 2).replaceAll("\n", "\r\n"), "w"), work);
  assertThrows(() => parseWork(text.replace('"network"', '"netwerk"'), "w"), InputError, "netwerk");
  assertThrows(() => parseWork(text.slice(0, -9), "w"), InputError, "w: is cut short");
  assertThrows(() => parseWork("a,b", "w"), InputError, "was not made by");
  assertThrows(
    () => parseWork(text.replace('"epochs":0', '"epochs":"x"'), "w"),
    InputError,
    "network.epochs",
  );
  assertThrows(() => parseWork(text.replace('"$bytes":"', '"$bytes":"AAAA'), "w"), Error, "w: ");
});

Deno.test("a message about bad data names the page's fields, and no flag or option", () => {
  const messages = [
    () => parseRoleCorpus("fly to Oslo\tto=Oslo\nfly from Oslo\tfrom:=:"),
    () => parseRoleCorpus("text,a,b\nfly to Oslo,one thing,x y\ngo home,other thing,z w"),
    () => parseRoleCorpus("text,intent\nhi,greet", undefined, { columns: ["nothing=intent"] }),
    ...["a,b\n1,2", "input,note,target\n1,x,2", "input,target\nFur,1\nfur,2"].map((text) => () =>
      patternsOf(fromFiles(new Map([["a.csv", text]])))
    ),
  ].map((read) => inPageTerms(assertThrows(read, InputError).message));
  assertEquals(messages.filter((message) => /--\w|option/.test(message)), []);
  assertStringIncludes(messages[1], "in the field “Columns”");
});
