// The playground's networks and saved work, apart from any browser.
import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { createNetwork, InputError, modelBytes, parseRoleCorpus, trainNetwork } from "../../core.ts";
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

type Start = ReturnType<typeof fromLesson>;

const lesson = (title: string) => fromLesson(LESSONS.find((lesson) => lesson.title.includes(title))!);
const built = (start: Start) => createNetwork(designOf(start, patternsOf(start)));

async function scoresOf(start: Start, epochs = start.epochs) {
  const { patterns } = patternsOf(start);
  return (await trainNetwork(built(start), patterns, { epochs })).test(patterns);
}

Deno.test("each lesson comes out right, and fails without the group that it is about", async () => {
  for (const each of LESSONS) {
    const epochs = each.title.startsWith("Interactive") ? 0 : each.epochs;
    assertEquals((await scoresOf(fromLesson(each), epochs)).accuracy, 100, each.title);
  }
  for (const [title, group] of [["Exclusive", "hidden"], ["next letter", "context"]]) {
    const start = lesson(title);
    assert((await scoresOf({ ...start, graph: withoutGroup(start.graph, group) })).accuracy < 90, title);
  }
  const instruments = built(lesson("Interactive"));
  assertEquals(instruments.strongest(instruments.run(["brass", "low"]), "name"), "tuba");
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
    const script = scriptOf(start, 3).replace("./mod.ts", import.meta.resolve("../../core.ts")).replace(
      "console.log",
      "export default ",
    );
    const { default: scores } = await import(`data:text/javascript,${encodeURIComponent(script)}`);
    assertEquals(scores, await scoresOf(start, 3));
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
  assertThrows(() => parseWork(text.slice(0, -9), "w"), InputError, "w: is cut short");
  assertThrows(() => parseWork("a,b", "w"), InputError, "was not made by");
  assertThrows(
    () => parseWork(text.replace('"epochs":20', '"epochs":"x"'), "w"),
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
