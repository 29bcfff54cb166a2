import { assertEquals, assertRejects } from "@std/assert";
import { Overload, Pool, type PoolLimits } from "../../host/workers/pool.ts";
import { systemTest } from "../support/system.ts";
import { spin, withCompany } from "./jobs.ts";

const counter = () => new Int32Array(new SharedArrayBuffer(8));
const poolOf = (limits: PoolLimits) => new Pool(spin, { job: spin, input: undefined }, limits);
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

systemTest("a run that holds every worker up gets the next one a new worker", async () => {
  const [pool, shared] = [poolOf({ workers: 1, mostWorkers: 2 }), counter()];
  const long = pool.run(shared);
  assertEquals(await pool.run(undefined), "done");
  Atomics.store(shared, 1, 1);
  assertEquals(await long, "done");
  pool.close();
});

systemTest("a run that passes its deadline is given up, and stops computing", async () => {
  const [pool, shared] = [poolOf({ workers: 1, deadline: 100 }), counter()];
  assertEquals((await assertRejects(() => pool.run(shared), Overload)).why, "slow");
  for (let before = -1; before !== shared[0]; await pause(300)) before = shared[0];
  // The worker that takes its place may need longer to start than one deadline.
  let answer;
  while (!answer) answer = await pool.run(undefined).catch(() => undefined);
  assertEquals(answer, "done");
  pool.close();
});

systemTest("a full queue refuses further runs, and answers those that it has", async () => {
  const [pool, shared] = [poolOf({ workers: 1, deadline: 60_000 }), counter()];
  const runs = Array.from({ length: 513 }, () => pool.run(shared));
  assertEquals((await assertRejects(() => pool.run(shared), Overload)).why, "full");
  Atomics.store(shared, 1, 1);
  assertEquals(new Set(await Promise.all(runs)), new Set(["done"]));
  pool.close();
});

systemTest("short runs that wait are handed over together, and a long one alone", async () => {
  const pool = new Pool(withCompany, { job: withCompany, input: [] }, { workers: 1 }, {
    isShort: ([item]) => item !== "long",
    join: (lists) => lists.flat(),
    split: (results) => results.map((result) => [result]),
  });
  const answers = await Promise.all(["a", "b", "c", "long", "d", "e"].map((item) => pool.run([item])));
  assertEquals(answers.flat(), ["a of 1", "b of 2", "c of 2", "long of 1", "d of 2", "e of 2"]);
  pool.close();
});
