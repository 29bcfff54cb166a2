// Installs OpenBLAS with the system's package manager: at once where that needs no password, else after asking.
import { backend, libraryCandidates } from "../../blas/backend.ts";
import { exists } from "../../grammar/text/files.ts";
import { note } from "../terminal.ts";
import {
  findPackageManager,
  installAdvice,
  installCommand,
  type PackageManager,
} from "./package_managers.ts";

/** Does nothing if OpenBLAS is there, or if `DEEPSTRUCT_BLAS` says what to use. A failure is not fatal. */
export async function setUpOpenBlas(): Promise<void> {
  if (Deno.env.get("DEEPSTRUCT_BLAS") || isInstalled()) return;
  const manager = findPackageManager();
  const prefix = manager && await privilege(manager);
  if (manager && prefix) {
    note(`Installing OpenBLAS with ${manager.steps[0][0]}`);
    // An index that fails to update may still be good enough, so only the last step counts.
    let outcome = { success: false, errors: "" };
    for (const step of manager.steps) outcome = await run([...prefix, ...step]);
    if (outcome.success) return;
    note(outcome.errors);
  }
  note(`OpenBLAS is not installed. To use it: ${installAdvice()}`);
}

/** Looking for the file first saves loading the library before every task. */
function isInstalled(): boolean {
  const paths = libraryCandidates(Deno.build.os, Deno.build.arch).filter((path) => path.startsWith("/"));
  return paths.some(exists) || backend().name === "openblas";
}

/** The words to put before a package manager's command, or undefined if it may not be run. */
async function privilege({ needsRoot }: PackageManager): Promise<string[] | undefined> {
  if (!needsRoot || Deno.uid() === 0) return [];
  if ((await run(["sudo", "-n", "true"])).success) return ["sudo", "-n"];
  if (!Deno.stdin.isTerminal() || !Deno.stderr.isTerminal()) return undefined;
  note(`OpenBLAS makes training several times faster. Run \`${installCommand()}\` now? [y/N]`);
  const answer = new Uint8Array(64);
  Deno.stdin.readSync(answer);
  return /^\s*y/i.test(new TextDecoder().decode(answer)) ? ["sudo"] : undefined;
}

async function run([program, ...args]: string[]): Promise<{ success: boolean; errors: string }> {
  try {
    const env = { DEBIAN_FRONTEND: "noninteractive" };
    const { success, stderr } = await new Deno.Command(program, { args, env, stdin: "null" }).output();
    return { success, errors: new TextDecoder().decode(stderr).trim() };
  } catch (error) {
    return { success: false, errors: (error as Error).message };
  }
}
