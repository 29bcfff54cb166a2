// Stands in for the part of @std/cli's parseArgs that the command line uses, where JSR is out of reach.
import { parseArgs as nodeParseArgs } from "node:util";

/** The options of `parseArgs` that this stand-in understands. */
export interface ParseOptions {
  boolean: string[];
  string: string[];
  collect: string[];
  /** Called for each positional argument (without `key`) and each undeclared flag; `false` drops it. */
  unknown: (argument: string, key?: string) => boolean;
}

/** Splits command-line arguments into flags and, under `_`, the rest. */
export function parseArgs(args: string[], options: ParseOptions): { _: string[]; [flag: string]: unknown } {
  const rest: string[] = [];
  const flags = new Map<string, unknown>([
    ...options.boolean.map((name) => [name, false] as const),
    ...options.collect.map((name) => [name, []] as const),
  ]);
  // Like the real one, take what follows a flag as its value only if it does not look like a flag itself.
  const { tokens } = nodeParseArgs({ args, strict: false, allowPositionals: true, tokens: true });
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    if (token.kind === "option-terminator") {
      rest.push(...args.slice(token.index + 1));
      break;
    }
    if (token.kind === "positional") {
      if (options.unknown(token.value)) rest.push(token.value);
    } else if (options.boolean.includes(token.name)) {
      flags.set(token.name, token.value !== "false");
    } else if (options.string.includes(token.name)) {
      const next = tokens[i + 1];
      const takesNext = token.value === undefined && next?.kind === "positional";
      const value = takesNext ? next.value : token.value ?? "";
      if (takesNext) i++;
      const collected = flags.get(token.name);
      flags.set(token.name, Array.isArray(collected) ? [...collected, value] : value);
    } else if (options.unknown(args[token.index], token.name)) {
      flags.set(token.name, token.value ?? true);
    }
  }
  return { ...Object.fromEntries(flags), _: rest };
}
