// How much a second core helps the replication.
import { inFolder } from "../support/program.ts";
import { type Benchmark, measureDeepstruct, printMeasurements } from "./measure.ts";

const benchmark: Benchmark = {
  operands: "",
  description: "Seeds of the role study on one core and on two",
  async run() {
    await inFolder({}, async (cwd) => {
      const replicate = (workers: string) =>
        measureDeepstruct(["replicate", "roles", "--seeds", "6", "--workers", workers], { cwd });
      const [one, two] = [await replicate("1"), await replicate("2")];
      printMeasurements([
        ["replicate roles, 6 seeds, one worker", one],
        ["two workers", two, `${(one.seconds / two.seconds).toFixed(2)} times as fast`],
      ]);
    });
  },
};

export default benchmark;
