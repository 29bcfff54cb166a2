// The kinds of flag that commands declare, each with its help text and its check.

/** A command was called wrongly. The program exits with 2. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** One flag of a command. */
export interface Flag<Value> {
  help: string;
  /** What the value is called in the help. A switch has none. */
  placeholder?: string;
  repeatable?: boolean;
  /** Turns what was typed for the flag, if anything, into its value. */
  read(typed: string[], name: string): Value;
}

/** A flag that is on or off. */
export function toggle(help: string): Flag<boolean> {
  return { help, read: (typed) => typed.length > 0 };
}

/** A flag with any text as its value, such as a path. */
export function text(placeholder: string, help: string): Flag<string | undefined> {
  return { help, placeholder, read: ([value]) => value };
}

/** A flag that may be given several times. */
export function texts(placeholder: string, help: string): Flag<string[]> {
  return { help, placeholder, repeatable: true, read: (typed) => typed };
}

/** A flag that names one of a few choices. */
export function choice<const Choice extends string>(
  choices: readonly Choice[],
  help: string,
): Flag<Choice | undefined> {
  return checked(choices.join("|"), help, `one of ${choices.join(", ")}`, (typed) => {
    return choices.find((choice) => choice === typed.toLowerCase());
  });
}

/** A flag with a whole number from `least` to `most`. */
export function integer(least: number, most: number, help: string): Flag<number | undefined> {
  return checked("N", help, `a whole number from ${least} to ${most}`, (typed) => {
    return /^\d+$/.test(typed) && +typed >= least && +typed <= most ? +typed : undefined;
  });
}

/** A flag with a finite number from `least` to `most`. */
export function decimal(least: number, most: number, help: string): Flag<number | undefined> {
  const expected = most === Infinity ? `a number of ${least} or more` : `a number from ${least} to ${most}`;
  return checked("X", help, expected, (typed) => {
    return Number.isFinite(+typed) && +typed >= least && +typed <= most ? +typed : undefined;
  });
}

/** Makes a flag one that must be given. */
export function required<Value>(flag: Flag<Value | undefined>): Flag<Value> {
  return {
    ...flag,
    help: `${flag.help} (required)`,
    read(typed, name) {
      const value = flag.read(typed, name);
      if (value === undefined) throw new UsageError(`--${name} ${flag.placeholder} is required`);
      return value;
    },
  };
}

/** The flag of every command that draws random numbers. */
export const seed: Flag<number | undefined> = integer(
  0,
  2 ** 31 - 1,
  "Seed of the random numbers (default 1)",
);

/** Refuses flags that were given although they mean nothing `when` something else holds. */
export function refuseFlags(flags: Record<string, unknown>, names: readonly string[], when: string): void {
  const given = names.find((name) => flags[name] !== undefined && flags[name] !== false);
  if (given) throw new UsageError(`--${given} cannot be used ${when}`);
}

function checked<Value>(
  placeholder: string,
  help: string,
  expected: string,
  convert: (typed: string) => Value | undefined,
): Flag<Value | undefined> {
  return {
    help,
    placeholder,
    read([typed], name) {
      if (typed === undefined) return undefined;
      const value = convert(typed);
      if (value === undefined) throw new UsageError(`--${name} takes ${expected}, not "${typed}"`);
      return value;
    },
  };
}
