// What the benchmarks share: running a process for its time and peak memory, and printing the figures.
import { formatTable } from "../../tasks/terminal.ts";
import { denoRunArgs, projectPath, run, type RunOptions } from "../support/program.ts";

/** A benchmark, run as `deno task bench NAME ARGUMENTS`. */
export interface Benchmark {
  /** Its arguments, such as `DATA_FOLDER [PEER_SCRIPT]`. Those in brackets may be left out. */
  operands: string;
  description: string;
  run(operands: string[]): Promise<void>;
}

export interface Measurement {
  seconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
  stdout: string;
  stderr: string;
}

/** The interpreter for the peers written in Python. */
export const PYTHON = Deno.env.get("PYTHON") ?? "python3";

/** Runs a process under GNU time. Throws if it fails. */
export async function measure(
  program: string,
  args: string[],
  options: RunOptions = {},
): Promise<Measurement> {
  const report = await Deno.makeTempFile();
  try {
    const start = performance.now();
    const { code, ...output } = await run(
      "time",
      ["-f", "%U %S %M", "-o", report, program, ...args],
      options,
    );
    const seconds = (performance.now() - start) / 1000;
    if (code !== 0) throw new Error(`${program} ${args.join(" ")} exited with ${code}:\n${output.stderr}`);
    const [user, system, kilobytes] = (await Deno.readTextFile(report)).trim().split(" ").map(Number);
    return { seconds, cpuSeconds: user + system, peakMegabytes: kilobytes / 1024, ...output };
  } finally {
    await Deno.remove(report);
  }
}

/** Measures a deepstruct command, start-up included. */
export function measureDeepstruct(args: string[], options: RunOptions = {}) {
  return measure(Deno.execPath(), [...denoRunArgs(projectPath("tasks/main.ts")), ...args], options);
}

/** Prints labelled measurements, each with a remark such as its ratio to a peer. */
export function printMeasurements(rows: [label: string, measurement: Measurement, remark?: string][]) {
  console.log(formatTable([
    ["", "seconds", "CPU seconds", "peak MB", ""],
    ...rows.map(([label, { seconds, cpuSeconds, peakMegabytes }, remark = ""]) => [
      label,
      seconds.toFixed(2),
      cpuSeconds.toFixed(2),
      peakMegabytes.toFixed(0),
      remark,
    ]),
  ]));
}

/** The lines of a file that are not empty. */
export function linesIn(path: string): string[] {
  return Deno.readTextFileSync(path).split("\n").filter((line) => line);
}

/** One column of a table's lines. */
export function column(lines: string[], at: number): string[] {
  return lines.map((line) => line.split("\t")[at]);
}

/** The sentences of a CoNLL-U file, as they were written. */
export function textsOfTreebank(path: string): string[] {
  return linesIn(path).flatMap((line) => /^# text = (.*)/.exec(line)?.[1] ?? []);
}
