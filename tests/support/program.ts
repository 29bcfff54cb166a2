import { fileURLToPath } from "node:url";
import type { Call, Outcome } from "./runner.ts";

/** The absolute path of a file of the project. */
export function projectPath(relative: string) {
  return fileURLToPath(new URL(`../../${relative}`, import.meta.url));
}

export interface RunOptions {
  stdin?: string | Uint8Array;
  cwd?: string;
  env?: Record<string, string>;
}

/** Starts a process with piped streams. */
export function spawn(program: string, args: string[], { cwd, env }: RunOptions = {}) {
  const streams = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  return new Deno.Command(program, { args, cwd, env: { NO_COLOR: "1", INIT_CWD: "", ...env }, ...streams })
    .spawn();
}

/** Runs a process to its end. */
export async function run(program: string, args: string[], options: RunOptions = {}) {
  const child = spawn(program, args, options);
  // A program that fails early never reads its input.
  const written = new Blob([options.stdin as string ?? ""]).stream().pipeTo(child.stdin).catch(() => {});
  const [{ code, stdout, stderr }] = await Promise.all([child.output(), written]);
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

/** The arguments of `deno` that run a script with the project's imports. */
export function denoRunArgs(script: string, flags = ["-A"]) {
  const config = flags.includes("--no-config") ? [] : ["--config", projectPath("deno.json")];
  return ["run", "--quiet", ...config, ...flags, script];
}

/** The runners that have no call, by their environment. */
const idle = new Map<string, ((call: Call) => Promise<Outcome>)[]>();

/**
 * Runs the deepstruct command line. Loading the program takes longer than most calls, and a test's own process shares
 * its folder and environment with other test files. So each file keeps a process that takes one call after another.
 * Calls that overlap get a process each. To test signals, pipes or permissions, use `run` or `spawn`.
 */
export async function deepstruct(args: string[], { stdin = "", cwd = Deno.cwd(), env }: RunOptions = {}) {
  const key = JSON.stringify(env ?? {});
  const runner = idle.get(key)?.pop() ?? startRunner(env);
  const input = typeof stdin === "string" ? new TextEncoder().encode(stdin) : stdin;
  const outcome = await runner({ args, cwd, stdin: input.toBase64() });
  idle.set(key, [...idle.get(key) ?? [], runner]);
  return outcome;
}

/** The runner ends when its input does, which is when the test file has run. */
function startRunner(env: RunOptions["env"]) {
  const child = spawn(Deno.execPath(), denoRunArgs(projectPath("tests/support/runner.ts")), { env });
  const calls = child.stdin.getWriter();
  const outcomes = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  return async (call: Call): Promise<Outcome> => {
    await calls.write(new TextEncoder().encode(JSON.stringify(call) + "\n"));
    let line = "";
    while (!line.endsWith("\n")) {
      const { value, done } = await outcomes.read();
      if (done) throw new Error(`${call.args.join(" ")} crashed: ${await new Response(child.stderr).text()}`);
      line += value;
    }
    return JSON.parse(line);
  };
}

/** Calls `action` with a new folder that holds `files`, and removes the folder afterwards. */
export async function inFolder<T>(
  files: Record<string, string | Uint8Array>,
  action: (folder: string) => T | Promise<T>,
) {
  const folder = await Deno.makeTempDir({ prefix: "deepstruct-" });
  try {
    for (const [name, contents] of Object.entries(files)) {
      await Deno.mkdir(`${folder}/${name}`.replace(/\/[^/]*$/, ""), { recursive: true });
      const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
      await Deno.writeFile(`${folder}/${name}`, bytes);
    }
    return await action(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** Runs a script of a few lines in an empty folder. In its imports, `@/` stands for the project's root. */
export function runScript(source: string, flags = ["-A"], options: RunOptions = {}) {
  const resolved = source.replaceAll('"@/', `"${new URL("../../", import.meta.url)}`);
  return inFolder(
    { "script.ts": resolved },
    (cwd) => run(Deno.execPath(), denoRunArgs("script.ts", flags), { cwd, ...options }),
  );
}

/** Runs scripts one after another in one process, since starting one takes longer than most. Gives what each prints. */
export async function runScripts(sources: string[], options: RunOptions = {}) {
  const root = `"${new URL("../../", import.meta.url)}`;
  const files = Object.fromEntries(sources.map((source, at) => [`${at}.ts`, source.replaceAll('"@/', root)]));
  const main = Object.keys(files).map((name) => `await import("./${name}"); console.log("\\f");`).join("\n");
  const { stdout, stderr } = await inFolder(
    { ...files, "main.ts": main },
    (cwd) => run(Deno.execPath(), denoRunArgs("main.ts"), { cwd, ...options }),
  );
  return { outputs: stdout.split("\f\n"), stderr };
}
