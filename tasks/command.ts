// What a subcommand is, how its arguments are read, and its help page.
import { parseArgs } from "@std/cli/parse-args";
import { nearestWord } from "../text/nearest.ts";
import { type Flag, UsageError } from "./flags.ts";
import { formatTable } from "./terminal.ts";

type Flags = Record<string, Flag<unknown>>;

/** The values of a command's flags, by name. */
export type FlagValues<F extends Flags> = { [Name in keyof F]: ReturnType<F[Name]["read"]> };

/** How a subcommand is called: all that its help page and the checks of its arguments need. */
export interface Declaration<F extends Flags = Flags> {
  /** Its line in the list of commands. */
  summary: string;
  /** Its positional arguments, such as `MODEL [FILE]`. Those in brackets may be left out, and `FILE...` repeated. */
  operands: string;
  /** What `--help` says above the flags. */
  description: string;
  flags: F;
  /** Throws a `UsageError` for arguments that do not go together. It reads no file. */
  check?(operands: string[], flags: FlagValues<F>): void;
}

/** The values of a declared command's flags. */
export type FlagsOf<D extends { flags: Flags }> = FlagValues<D["flags"]>;

/** A subcommand of the program. */
export interface Command<F extends Flags = Flags> extends Declaration<F> {
  /** Imports the module that runs it. */
  load(): Promise<{ run(operands: string[], flags: FlagValues<F>): void | Promise<void> }>;
}

/** Declares a command, inferring the types of its flags. */
export function declareCommand<F extends Flags>(declaration: Declaration<F>): Declaration<F> {
  return declaration;
}

/** Joins a declaration to a module whose `run` takes its flags. */
export function command<F extends Flags>(declaration: Declaration<F>, load: Command<F>["load"]): Command {
  return { ...declaration, load };
}

/** The page that `deepstruct NAME --help` prints. */
export function helpPage(name: string, { operands, description, flags }: Declaration): string {
  const rows = Object.entries(flags).map(([flag, { placeholder, help }]) => [
    `  --${flag} ${placeholder ?? ""}`,
    help,
  ]);
  return `Usage: deepstruct ${name} ${operands} [flags]\n\n${description}\n\nFlags:\n` +
    formatTable([...rows, ["  --help", "Show this page"]], 2);
}

/** Reads a command's arguments. Throws a `UsageError` if they do not suit its declaration. */
export function readCall<F extends Flags>(
  declaration: Declaration<F>,
  args: string[],
): { operands: string[]; flags: FlagValues<F> } {
  const flags = Object.entries(declaration.flags);
  const names = flags.map(([name]) => name);
  const valued = names.filter((name) => declaration.flags[name].placeholder);
  checkSpelling(args, names, valued);
  // Collected here because parseArgs would turn a file called "007" into the number 7.
  const operands: string[] = [];
  const parsed: Record<string, unknown> & { _: (string | number)[] } = parseArgs(
    attachHyphens(args, valued),
    {
      boolean: names.filter((name) => !valued.includes(name)),
      string: valued,
      collect: valued,
      unknown(argument: string) {
        operands.push(argument);
        return false;
      },
    },
  );
  operands.push(...parsed._.map(String));
  const values = Object.fromEntries(
    flags.map(([name, flag]) => [name, flag.read(typedValues(name, flag, parsed[name]), name)]),
  ) as FlagValues<F>;
  checkOperands(declaration.operands, operands);
  declaration.check?.(operands, values);
  return { operands, flags: values };
}

/**
 * Refuses what parseArgs would read in a way that nobody means: it takes `--no-direct=yes` for `--direct`,
 * `--direct=no` for on, and the `false` of `--direct false` for a value.
 */
function checkSpelling(args: string[], names: string[], valued: string[]): void {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const isTruthValue = (typed?: string) => typed === "true" || typed === "false";
  args.slice(0, end).forEach((argument, at) => {
    if (!/^-./s.test(argument)) return;
    const [, name, value] = /^(?:--)?([^=]*)(?:=(.*))?$/s.exec(argument)!;
    if (!names.includes(name)) throw unknownFlag(argument, name.replace(/^-/, ""), names);
    if (valued.includes(name)) return;
    const isPlain = value === undefined
      ? !isTruthValue(args[at + 1])
      : isTruthValue(value) && !name.startsWith("no-");
    if (!isPlain) throw new UsageError(`--${name} takes no value: give it alone, or leave it out`);
  });
}

/** parseArgs takes no value that starts with a hyphen, but `--from -` names standard input. */
function attachHyphens(args: string[], valued: string[]): string[] {
  const takesHyphen = (at: number) => args[at + 1] === "-" && valued.some((name) => args[at] === `--${name}`);
  return args.flatMap((argument, at) =>
    takesHyphen(at - 1) ? [] : takesHyphen(at) ? `${argument}=-` : argument
  );
}

/** What the user typed for a flag, each time that it was given. A switch that is on has one empty value. */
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
  if (missing && !missing.startsWith("[")) throw new UsageError(`${missing.replace("...", "")} is missing`);
  if (given.length > names.length && !declared.endsWith("...")) {
    throw new UsageError(`unexpected argument "${given[names.length]}"`);
  }
}
