// What a subcommand is, how its arguments are read, and its help page.
import { parseArgs } from "@std/cli/parse-args";
import { nearestWord } from "../grammar/text/nearest.ts";
import { type Flag, UsageError } from "./flags.ts";
import { formatTable } from "./terminal.ts";

type Flags = Record<string, Flag<unknown>>;

/** The values of a command's flags, by name. */
export type FlagValues<F extends Flags> = { [Name in keyof F]: ReturnType<F[Name]["read"]> };

/** A subcommand of the program. */
export interface Command<F extends Flags = Flags> {
  /** Its positional arguments, such as `MODEL [FILE]`. Those in brackets may be left out. */
  operands: string;
  /** What `--help` says above the flags. */
  description: string;
  flags: F;
  run(operands: string[], flags: FlagValues<F>): void | Promise<void>;
}

/** Declares a command, inferring the types of its flags. */
export function command<F extends Flags>(definition: Command<F>): Command<F> {
  return definition;
}

/** The page that `deepstruct NAME --help` prints. */
export function helpPage(name: string, { operands, description, flags }: Command): string {
  const rows = Object.entries(flags).map(([flag, { placeholder, help }]) => [
    `  --${flag} ${placeholder ?? ""}`,
    help,
  ]);
  return `Usage: deepstruct ${name} ${operands} [flags]\n\n${description}\n\nFlags:\n` +
    formatTable([...rows, ["  --help", "Show this page"]], 2);
}

/** Checks the arguments against the command's declaration, then runs it. */
export async function runCommand(command: Command, args: string[]): Promise<void> {
  const flags = Object.entries(command.flags);
  const names = flags.map(([name]) => name);
  const valued = names.filter((name) => command.flags[name].placeholder);
  // Collected here because parseArgs would turn a file called "007" into the number 7.
  const operands: string[] = [];
  const parsed: Record<string, unknown> & { _: (string | number)[] } = parseArgs(
    attachHyphens(args, valued),
    {
      boolean: names.filter((name) => !valued.includes(name)),
      string: valued,
      collect: valued,
      unknown(argument: string, key?: string) {
        if (key !== undefined) throw unknownFlag(argument, key, names);
        operands.push(argument);
        return false;
      },
    },
  );
  operands.push(...parsed._.map(String));
  const values = flags.map(([name, flag]) => [name, flag.read(typedValues(name, flag, parsed[name]), name)]);
  checkOperands(command.operands, operands);
  await command.run(operands, Object.fromEntries(values));
}

/** parseArgs takes no value that starts with a hyphen, but `--from -` names standard input. */
function attachHyphens(args: string[], valued: string[]): string[] {
  const takesHyphen = (at: number) => args[at + 1] === "-" && valued.some((name) => args[at] === `--${name}`);
  return args.flatMap((argument, at) =>
    takesHyphen(at - 1) ? [] : takesHyphen(at) ? `${argument}=-` : argument
  );
}

function typedValues(name: string, flag: Flag<unknown>, parsed: unknown): string[] {
  if (!Array.isArray(parsed)) return parsed ? [""] : [];
  if (parsed.some((value) => value.trim() === "")) {
    throw new UsageError(`--${name} needs a value: --${name} ${flag.placeholder}`);
  }
  if (parsed.length > 1 && !flag.repeatable) throw new UsageError(`--${name} is given twice`);
  return parsed;
}

function unknownFlag(argument: string, key: string, names: string[]): UsageError {
  if (/^-[\d.]/.test(argument)) return new UsageError(`no flag takes a negative number such as ${argument}`);
  const nearest = nearestWord(key, names);
  return new UsageError(`unknown flag ${argument}${nearest ? `; did you mean --${nearest}?` : ""}`);
}

function checkOperands(declared: string, given: string[]): void {
  const names = declared.split(" ").filter(Boolean);
  const missing = names.at(given.length);
  if (missing && !missing.startsWith("[")) throw new UsageError(`${missing} is missing`);
  if (given.length > names.length) throw new UsageError(`unexpected argument "${given[names.length]}"`);
}
