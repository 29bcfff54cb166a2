import { assertEquals, assertRejects } from "@std/assert";
import { backend } from "../../blas/backend.ts";
import { runJobs } from "../../host/workers/parallel.ts";
import { TrainingError } from "../../nets/errors.ts";
import { runScript } from "../support/program.ts";
import { systemTest } from "../support/system.ts";
import { trainBriefly } from "./jobs.ts";

systemTest("workers give the weights that one thread gives, in order and on the same back end", async () => {
  const done: number[] = [];
  const alone = await runJobs(trainBriefly, [1, 2, 3], { workers: 1 });
  const spread = await runJobs(trainBriefly, [1, 2, 3], {
    workers: 2,
    onProgress: (count) => done.push(count),
  });
  assertEquals(spread, alone.map((result) => ({ ...result, inWorker: backend().threadSafe })));
  assertEquals(done, [1, 2, 3]);
});

systemTest("with no usable number of workers, the calling thread does every run", async () => {
  for (const workers of [0, -1, NaN]) {
    const results = await runJobs(trainBriefly, [1, 2], { workers });
    assertEquals(results.map(({ inWorker }) => inWorker), [false, false]);
  }
});

systemTest("an error in a worker keeps its class and message", async () => {
  await assertRejects(() => runJobs(trainBriefly, [1, -1, 2], { workers: 2 }), TrainingError, "no such seed");
});

systemTest("50 short workers that call BLAS start and end, and the process exits", async () => {
  const { code, stdout } = await runScript(`
    import { runJobs } from "@/host/workers/parallel.ts";
    import { trainBriefly } from "@/tests/host/jobs.ts";
    let count = 0;
    for (let round = 0; round < 25; round++) count += (await runJobs(trainBriefly, [1, 2], { workers: 2 })).length;
    console.log(count);`);
  assertEquals([code, stdout], [0, "50\n"]);
});
