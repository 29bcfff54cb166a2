// The deepstruct program: finds the subcommand, runs it, and turns failures into one message and an exit code.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { BlasError } from "../blas/errors.ts";
import { withFileLock } from "../host/file_lock.ts";
import { filesRead } from "../host/files.ts";
import { ModelError, TrainingError } from "../nets/errors.ts";
import { InputError } from "../text/input_error.ts";
import { nearestWord } from "../text/nearest.ts";
import { helpPage, readCall } from "./command.ts";
import { COMMANDS } from "./commands/index.ts";
import { UsageError } from "./flags.ts";
import { Interruption } from "./interruption.ts";
import { tooOld } from "./setup/deno_version.ts";
import { formatTable, note, print } from "./terminal.ts";
import { VERSION } from "./version.ts";

const BAD_DATA = 1;
const BAD_CALL = 2;
const NAMES = [...COMMANDS.keys()];

function overview(names: string[]): string {
  const rows = names.map((name) => [`  ${name}`, COMMANDS.get(name)!.summary]);
  return `Usage: deepstruct COMMAND [arguments]\n\nCommands:\n${formatTable(rows, 2)}\n\n` +
    "Each command explains itself with --help, and --version tells the release.";
}

/** `deno task` starts in the project's root, but the user's paths are relative to where it was typed. */
function returnToUsersFolder(): void {
  if (Deno.permissions.querySync({ name: "env", variable: "INIT_CWD" }).state !== "granted") return;
  const typedIn = Deno.env.get("INIT_CWD");
  if (!typedIn || !import.meta.url.startsWith("file:")) return;
  if (Deno.cwd() === resolve(fileURLToPath(import.meta.url), "../..")) Deno.chdir(typedIn);
}

/** Answers words that name no command. They may still name a family of commands, as `roles` does. */
function withoutCommand(words: string[], wantsHelp: boolean): void {
  const family = NAMES.filter((name) => name.startsWith(`${words[0]} `));
  const [candidates, wordsInName] = family.length > 0 ? [family, 2] : [NAMES, 1];
  if (wantsHelp) return print(overview(candidates));
  if (words.length < wordsInName) throw new UsageError(`name a command\n\n${overview(candidates)}`);
  const typed = words.slice(0, wordsInName).join(" ");
  const nearest = nearestWord(typed, [...candidates, ...NAMES.map((name) => name.split(" ")[0])]);
  throw new UsageError(
    `unknown command "${typed}"; ${nearest ? `did you mean "${nearest}"?` : "see --help"}`,
  );
}

async function dispatch(args: string[]): Promise<void> {
  if (args[0] === "--version") return print(`deepstruct ${VERSION}`);
  const wantsHelp = args.includes("--help") || args.includes("-h") || args[0] === "help";
  const words = args[0] === "help" ? args.slice(1) : args;
  const name = NAMES.find((name) => name.split(" ").every((word, i) => word === words[i]));
  if (name === undefined) return withoutCommand(words, wantsHelp);
  const command = COMMANDS.get(name)!;
  if (wantsHelp) return print(helpPage(name, command));
  const { operands, flags } = readCall(command, words.slice(name.split(" ").length));
  // A bundle has no imports left to fail on, and runs on older versions too.
  const refusal = import.meta.url.endsWith(".ts") && tooOld(Deno.version.deno);
  if (refusal) throw new InputError(refusal);
  const { run } = await command.load();
  returnToUsersFolder();
  const { out } = flags;
  if (typeof out !== "string") return await run(operands, flags);
  // Two commands that each read a model and write it back would otherwise lose the work of one.
  const onWait = () => note(`Waiting for another command that writes ${out}`);
  await withFileLock(out, () => run(operands, flags), onWait);
}

/** Reports a failure that the user can mend. Any other is a bug, and is thrown on with its stack. */
function exitCodeFor(error: unknown): number {
  // The reader has all it wants, as in `deepstruct generate | head`.
  if (error instanceof Deno.errors.BrokenPipe) return 0;
  if (error instanceof Interruption) {
    note(error.message);
    return error.exitCode;
  }
  const expected = [UsageError, InputError, ModelError, TrainingError, BlasError];
  const fromSystem = error instanceof Error && /\(os error \d+\)|^Requires \w+ access/.test(error.message);
  if (!fromSystem && !expected.some((type) => error instanceof type)) throw error;
  note(`error: ${(error as Error).message}`);
  return error instanceof UsageError ? BAD_CALL : BAD_DATA;
}

/** Runs one call of the command line, and gives its exit code. Calls may follow one another, but not overlap. */
export function runProgram(args: string[]): Promise<number> {
  filesRead.clear();
  return dispatch(args).then(() => 0, exitCodeFor);
}
