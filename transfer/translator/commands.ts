// Commands, which stay as they are. The pairs show which words start one: those that open a usage line in both languages.
import { countEach } from "../../text/counting.ts";
import type { Sides } from "../plain/words.ts";

/** Words in lower case, and then what may be left out: `git add [<path>]`. The text is shielded. */
const USAGE = /^([a-z][\w-]*)(?: [a-z][\w-]*){0,3} [[(]+(?:\{c\d+\}|<)/;
const LEAST_LINES = 2;
/** What the user is to fill in, which is translated. */
const VARIABLE = /(<\p{L}[^<>]*>)/u;

/** The words that start commands in some shielded pairs. */
export function learnCommands(pairs: readonly Sides<string>[]): string[] {
  const starts = pairs.flatMap(({ source, target }) => {
    const found = USAGE.exec(source);
    return found && target.startsWith(found[0]) ? [found[1]] : [];
  });
  return [...countEach(starts)].filter(([, lines]) => lines >= LEAST_LINES).map(([word]) => word).sort();
}

/** A pattern for a command inside a message: in quotation marks, before an option, or before a colon at the start. */
export function commandPattern(commands: readonly string[]): string {
  const command = `(?:${commands.join("|")})(?: [a-z][a-z-]*(?![\\w.=/]))`;
  return `(?<=['"“‘])${command}+(?=['"”’]| [-<%])|^${command}{1,2}(?=: )|(?<=\\w )${command}(?= -)`;
}

/** The pieces of a shielded line that shows how to call a command, with its variables at the odd places. Else nothing. */
export function usageOf(line: string, commands: readonly string[]): string[] | undefined {
  const pieces = line.trim().split(VARIABLE);
  const bare = pieces.filter((_, at) => at % 2 === 0).join("{c0}");
  const [, first = "", rest] = /^(?:([a-z][\w-]*)(?: [a-z][\w-]*){0,3} )?([^]*)/.exec(bare)!;
  const isCall = commands.includes(first) ? /^[[({]/.test(rest) : /^[[(]+\{c[1-9]/.test(rest);
  // Prose would have words in a row.
  return isCall && !/\p{L}{2} \p{L}{2}/u.test(rest) && /[^\p{L}.:]$|\.{3}$/u.test(rest) ? pieces : undefined;
}
