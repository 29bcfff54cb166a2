// Stands in for the part of @std/cli's parseArgs that the command line uses, where JSR is out of reach.
// It cannot adapt node:util's, which gives no tokens on the Deno 1.41 that `compile --runtime` uses.

/** The options of `parseArgs` that this stand-in understands. */
export interface ParseOptions {
  boolean: string[];
  string: string[];
  collect: string[];
  /** Called for each positional argument (without `key`) and each undeclared flag; `false` drops it. */
  unknown: (argument: string, key?: string) => boolean;
}

/** A flag with one hyphen keeps it in its name, and so is unknown. */
const FLAG = /^(?:--|(?=-.))([^=]+)(?:=(.*))?$/s;

/** Splits command-line arguments into flags and, under `_`, the rest. */
export function parseArgs(args: string[], options: ParseOptions): { _: string[]; [flag: string]: unknown } {
  const rest: string[] = [];
  const flags = new Map<string, unknown>([
    ...options.boolean.map((name) => [name, false] as const),
    ...options.collect.map((name) => [name, []] as const),
  ]);
  for (let i = 0; i < args.length; i++) {
    const argument = args[i];
    if (argument === "--") {
      rest.push(...args.slice(i + 1));
      break;
    }
    const [, name, attached] = FLAG.exec(argument) ?? [];
    if (name === undefined) {
      if (options.unknown(argument)) rest.push(argument);
    } else if (options.boolean.includes(name)) {
      flags.set(name, attached !== "false");
    } else if (options.string.includes(name)) {
      // Like the real one, take what follows as the value only if it does not start like a flag.
      const value = attached ?? (args[i + 1]?.startsWith("-") === false ? args[++i] : "");
      const collected = flags.get(name);
      flags.set(name, Array.isArray(collected) ? [...collected, value] : value);
    } else if (options.unknown(argument, name)) {
      flags.set(name, attached ?? true);
    }
  }
  return { ...Object.fromEntries(flags), _: rest };
}
