// How the commands that write pages are called.
import { declareCommand } from "../command.ts";
import { integer, required, seed, text, toggle, UsageError } from "../flags.ts";
import { DEFAULT_SEEDS, type Paper, PAPERS } from "../replicate/request.ts";

/** Where the report goes without `--out`. */
export const REPORT_FOLDER = "report";

/** `replicate`. */
export const replicateCommand = declareCommand({
  summary: "Train every model of both papers and compare the figures",
  operands: "[roles|transfer]",
  description: "Trains every model of both papers, or of one, and prints our figures beside theirs.\n" +
    "It also writes them as a page with charts, and as CSV, JSON and SVG.",
  flags: {
    seeds: integer(1, 100, `How many seeds to train (default ${DEFAULT_SEEDS})`),
    seed: { ...seed, help: "The first seed (default 1)" },
    ablate: toggle("Also train Model 2's changes apart, and variants of the paper's mapper"),
    workers: integer(1, 256, "How many runs at a time (default: one for each core)"),
    out: text("DIR", `The folder of the report (default ${REPORT_FOLDER})`),
    json: toggle("Print the results as JSON"),
  },
  check([named]) {
    paperNamed(named);
  },
});

/** `inspect`. */
export const inspectCommand = declareCommand({
  summary: "Write a page that shows what a model has learned",
  operands: "MODEL [SENTENCES|TABLE|SOURCE] [TARGET]",
  description:
    "Writes one HTML file that steps through a model's work, and shows its architecture, weights and words.\n" +
    "The page carries the model, so its reader can type any sentence and switch hidden units off.\n" +
    "It lists training examples unless others are named: a file of SENTENCES, one a line or with their roles\n" +
    "or trees; for a translator or mapper a TABLE of sentence pairs, or SOURCE and TARGET files.",
  flags: {
    out: required(text("FILE.html", "The page to write")),
    embed: toggle("Put the model into the page even if it takes more than 6 MB"),
    "no-embed": toggle("Leave the model out; the page asks for its file"),
  },
  check(_, flags) {
    if (flags.embed && flags["no-embed"]) throw new UsageError("--embed contradicts --no-embed");
  },
});

/** `playground`. */
export const playgroundCommand = declareCommand({
  summary: "Write a page on which to train, parse and translate",
  operands: "",
  description:
    "Writes one HTML file that needs no network and nothing installed, to hand to a class. On it they\n" +
    "train the study's two models, edit a grammar, follow a translation, and train a model of their own.",
  flags: { out: required(text("FILE.html", "The page to write")) },
});

/** The paper that the operand of `replicate` names, if it is given. */
export function paperNamed(named: string | undefined): Paper | undefined {
  const paper = PAPERS.find((paper) => paper === named?.toLowerCase());
  if (named !== undefined && !paper) throw new UsageError(`"${named}" is neither roles nor transfer`);
  return paper;
}
