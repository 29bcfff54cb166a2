// Every subcommand. Each is imported only when called, so that the program starts quickly.
import type { Command } from "../command.ts";

/** A line of the program's help, and the way to the command itself. */
export interface CommandEntry {
  summary: string;
  load(): Promise<{ default: Command }>;
}

/** The subcommands by name, in the order of the help page. */
export const COMMANDS: ReadonlyMap<string, CommandEntry> = new Map<string, CommandEntry>([]);
