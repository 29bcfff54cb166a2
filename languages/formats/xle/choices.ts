// XLE packs all parses of a sentence into one file: each fact holds in a context made of choices.
import { InputError } from "../../../text/input_error.ts";
import { quoted } from "../sentence.ts";
import type { Term } from "./prolog.ts";

/** One consistent way through the choices. */
export interface PackedReading {
  /** Whether the facts of a context belong to this reading. */
  holds(context: Term): boolean;
  /** How many choices had several alternatives and no `select`. */
  openChoices: number;
}

interface Choice {
  alternatives: string[];
  /** The context that the alternatives divide between them. */
  context: Term;
  taken?: string;
}

/** The longest chain of contexts that are defined by one another. */
const MAX_CHAIN = 2000;

/** Follows each `select`, and takes the first alternative of any other choice that arises. */
export function chooseReading(choiceTerms: Term[], equivalences: Term[], file?: string): PackedReading {
  const choices = new Map<string, Choice>();
  const definitions = new Map<string, Term>();
  const fail = (message: string, { line }: Term) => new InputError(message, { file, line });
  for (const term of choiceTerms) {
    const [list, context] = term.args;
    if (term.name !== "choice" || !context) throw fail("expected choice([...], context)", term);
    const choice = { alternatives: list.args.map(({ name }) => name), context };
    for (const name of choice.alternatives) choices.set(name, choice);
  }
  for (const { name, args } of equivalences) {
    if (name === "define" && args.length === 2) definitions.set(args[0].name, args[1]);
  }
  const checkChain = (context: Term, depth: number) => {
    if (depth > MAX_CHAIN) throw fail("the choices depend on one another in a circle", context);
  };

  // Selecting an alternative also selects a way to the context in which it arises.
  const tried = new Map<string, boolean>();
  const select = (context: Term, depth: number): boolean => {
    checkChain(context, depth);
    const { name, args } = context;
    if (name === "or") return args.some((part) => select(part, depth + 1));
    if (name === "and") return args.every((part) => select(part, depth + 1));
    if (tried.has(name)) return tried.get(name)!;
    const choice = choices.get(name);
    const inner = choice?.context ?? definitions.get(name);
    const possible = choice?.taken === undefined && (!inner || select(inner, depth + 1));
    if (possible && choice) choice.taken = name;
    tried.set(name, possible);
    return possible;
  };
  for (const term of equivalences) {
    if (term.name === "select" && term.args[1]?.name === "1" && !select(term.args[0], 0)) {
      throw fail(`select(${term.args[0].name}) contradicts an earlier select`, term);
    }
  }

  const truth = new Map([["1", true], ["0", false]]);
  const holds = (context: Term, depth = 0): boolean => {
    checkChain(context, depth);
    const { name, args } = context;
    if (name === "or") return args.some((part) => holds(part, depth + 1));
    if (name === "and") return args.every((part) => holds(part, depth + 1));
    if (name === "not" && args.length === 1) return !holds(args[0], depth + 1);
    if (!truth.has(name)) {
      const choice = choices.get(name);
      const inner = choice?.context ?? definitions.get(name);
      if (!inner) throw fail(`the context ${quoted(name)} is not among the choices`, context);
      const isTaken = !choice || (choice.taken ?? choice.alternatives[0]) === name;
      truth.set(name, isTaken && holds(inner, depth + 1));
    }
    return truth.get(name)!;
  };
  const open = [...new Set(choices.values())].filter(({ alternatives, context, taken }) =>
    holds(context) && taken === undefined && alternatives.length > 1
  );
  return { holds: (context) => holds(context), openChoices: open.length };
}
