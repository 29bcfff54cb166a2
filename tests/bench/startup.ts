// How long --help takes beyond Deno's own start.
import { median } from "../../nets/statistics.ts";
import { COMMANDS } from "../../tasks/commands/index.ts";
import { formatTable } from "../../tasks/terminal.ts";
import { denoRunArgs, inFolder } from "../support/program.ts";
import { type Benchmark, measure, measureDeepstruct } from "./measure.ts";

async function milliseconds(start: () => Promise<unknown>) {
  const times = [];
  for (let round = 0; round < 9; round++) {
    const before = performance.now();
    await start();
    times.push(performance.now() - before);
  }
  return median(times);
}

const benchmark: Benchmark = {
  operands: "",
  description: "--help for each command, beyond the start of an empty Deno program",
  async run() {
    const empty = await inFolder(
      { "empty.ts": "" },
      (cwd) => milliseconds(() => measure(Deno.execPath(), denoRunArgs("empty.ts"), { cwd })),
    );
    const timed = [];
    for (const name of ["", ...COMMANDS.keys()]) {
      const time = await milliseconds(() =>
        measureDeepstruct([...name.split(" ").filter(Boolean), "--help"])
      );
      timed.push({ call: `${name} --help`.trim(), time, beyond: (time - empty).toFixed(0) });
    }
    console.log(formatTable([
      ["", "ms", "beyond Deno's start"],
      ["an empty program", empty.toFixed(0)],
      ...timed.map(({ call, time, beyond }) => [call, time.toFixed(0), beyond]),
    ]));
    const [slowest] = timed.toSorted((a, b) => b.time - a.time);
    console.log(`\nThe slowest is ${slowest.call}, ${slowest.beyond} ms beyond Deno's start.`);
  },
};

export default benchmark;
