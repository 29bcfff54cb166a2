// How the commands that run a grammar are called.
import { WORK_LIMIT } from "../../grammar/limits.ts";
import { declareCommand } from "../command.ts";
import { choice, integer, seed, text, toggle, UsageError } from "../flags.ts";

/** How many sentences of a recursive grammar are listed without `--limit`. */
export const LISTED = 100;

/** How many sentences are sampled without `--limit`. */
export const SAMPLED = 10;

/** How many of a sentence's trees are shown without `--limit`. */
export const SHOWN_TREES = 10;

const workLimit = integer(
  1,
  2 ** 40,
  `Steps of work after which to give a sentence up (default ${WORK_LIMIT})`,
);

/** `generate`. */
export const generateCommand = declareCommand({
  summary: "List, sample or realise the sentences of a grammar",
  operands: "[GRAMMAR]",
  description:
    "Lists the sentences of a grammar from the shortest, draws samples, or puts given structures into words.\n" +
    "GRAMMAR is an NLTK .fcfg or .cfg file, or roles (the default), english or german. If its start category has\n" +
    "a ROLES feature, a list or sample has the roles after a tab, as `roles train` reads them.",
  flags: {
    limit: integer(
      1,
      2 ** 40,
      `Sentences to list (default all, or ${LISTED} if recursive), to sample (${SAMPLED}), or for each structure (1)`,
    ),
    sample: toggle("Draw sentences at random"),
    seed,
    from: text(
      "STRUCTURES",
      "Put these structures into words: a file as `parse` prints it, or --from=- for standard input",
    ),
    "work-limit": workLimit,
  },
  check(_, { sample, from }) {
    if (sample && from) throw new UsageError("give --sample or --from, not both");
  },
});

/** `parse`. */
export const parseCommand = declareCommand({
  summary: "Parse sentences with a grammar",
  operands: "GRAMMAR [FILE]",
  description:
    "Parses each line of FILE or standard input. GRAMMAR is an NLTK .fcfg or .cfg file, or roles, english or\n" +
    "german. It prints trees, cheapest first; for english and german, the best f-structure.",
  flags: {
    count: toggle("Print only the number of trees, without building them"),
    format: choice(["text", "json"], "Write brackets (default) or JSON Lines"),
    limit: integer(1, 2 ** 40, `Results for each sentence (default ${SHOWN_TREES} trees, or 1 f-structure)`),
    "work-limit": workLimit,
  },
});
