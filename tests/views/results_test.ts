import { assertEquals } from "@std/assert";
import { createNetwork, Experiment, Results } from "../../core.ts";

const network = createNetwork({
  groups: [{ name: "pool", units: ["a,b", "=c"], input: "soft", output: true, activation: "linear" }],
  projections: [],
  settling: { ticks: 2, timeConstant: 2 },
  seed: 7,
});

Deno.test("results have a row for each item, tick and unit, and names stay text", () => {
  const results = new Results()
    .add(network, [{ input: "=c", target: [null, 1] }], { everyTick: true, labels: { lesion: "none" } })
    .add(network, [[{ input: [4, 0], name: "two" }, { input: [0, 0], ticks: 1 }]]);
  assertEquals(results.csv().trim().split("\n"), [
    "seed,epoch,lesion,item,step,tick,group,unit,activation,target",
    '7,0,none,1,1,1,pool,"a,b",0,',
    "7,0,none,1,1,1,pool,'=c,0.5,1",
    '7,0,none,1,1,2,pool,"a,b",0,',
    "7,0,none,1,1,2,pool,'=c,0.75,1",
    '7,0,,two,1,2,pool,"a,b",3,',
    "7,0,,two,1,2,pool,'=c,0,",
    '7,0,,two,2,1,pool,"a,b",1.5,',
    "7,0,,two,2,1,pool,'=c,0,",
  ]);
});

Deno.test("any experiment's recording becomes rows", () => {
  const experiment = new Experiment(network).lesionUnits("pool", [0]);
  const { rows } = new Results().addRecording(experiment, "pool", ["=c"], (model, item) => model.run(item), {
    seed: 1,
  });
  assertEquals(rows.at(-1), { seed: 1, item: "=c", step: 2, group: "pool", unit: 2, activation: 0.75 });
  assertEquals(rows.length, 4);
});
