// How the commands of the role networks are called.
import { CORPUS_FORMATS } from "../../roles/formats/formats.ts";
import { ROLE_NETS } from "../../roles/role_model.ts";
import { declareCommand } from "../command.ts";
import { choice, decimal, type Flag, integer, refuseFlags, text, toggle, UsageError } from "../flags.ts";
import { trainingFlags, vectorsFlag } from "./training.ts";

const studyFlags = {
  decay: decimal(0, 1, "srn, modified: how much of its activation a state unit keeps (default 0.6)"),
  "time-varying": toggle("srn: set each role's target only once its word has appeared"),
  "no-time-varying": toggle("modified: show the whole frame as the target from the first word on"),
  direct: toggle("srn: connect the inputs straight to the outputs"),
  "no-direct": toggle("modified: leave the direct connections out"),
  "split-state": toggle("srn: feed the outputs' state to the outputs, not to the hidden units"),
  "no-split-state": toggle("modified: feed the one state layer to the hidden units"),
};

/** The flags of `roles train` that a proposition network has no use for. */
export const NOT_FOR_PROPOSITIONS = [
  ...Object.keys(studyFlags),
  "no-recombine",
  "out-of-scope",
  "momentum",
  "columns",
];

const corpusFlags = {
  as: choice(CORPUS_FORMATS, "The format of DATA, where its contents leave a doubt"),
  columns: text("NAMES", "What the columns or keys hold: sentence,intent or Frage=sentence,notes=-"),
  "skip-bad": toggle("Go on without the rows that cannot be used"),
};

/** The flags that say what an answer holds, which `serve` takes too. */
export const answerFlags = {
  reject: toggle("Answer none where the likeliest intent is less sure than the threshold that training set"),
  threshold: decimal(0, 1, "Reject below this confidence instead"),
  values: choice(["en", "es", "fr", "pt", "zh"], "Read numbers, amounts, dates and times in this language"),
};

const referenceTime: Flag<string | undefined> = {
  help: "With --values: the time from which dates are reckoned, such as 2030-01-31T09:00",
  placeholder: "TIME",
  read([typed]) {
    if (typed === undefined || /^\d{4}-\d\d-\d\d/.test(typed) && !Number.isNaN(Date.parse(typed))) {
      return typed;
    }
    throw new UsageError(`--now takes a time such as 2030-01-31T09:00, not "${typed}"`);
  },
};

/** `roles train`. */
export const rolesTrainCommand = declareCommand({
  summary: "Train a network to map sentences to roles",
  operands: "[DATA]",
  description:
    "Trains a network to map sentences to their roles. DATA is a table of sentences and roles or intents, Rasa's\n" +
    "files, an export of Dialogflow, LUIS or Azure CLU, a labelling tool's JSON, tags in columns, a folder of\n" +
    "seq.in and seq.out, COGS, Universal Propositions or CoNLL-2009; by default, the study's 177 training sentences.",
  flags: {
    net: choice(
      ROLE_NETS,
      "The paper's Model 1 or 2, binding (default), or propositions (default for such DATA)",
    ),
    out: text("MODEL", "Where to save the model (required, except with --folds)"),
    dev: text("DATA", "Keep the epoch that does best on these sentences"),
    folds: integer(2, 100, "Cross-validate in this many folds, and print the scores"),
    json: toggle("With --folds: print the scores as JSON"),
    "out-of-scope": text("FILE", "binding: sentences that have none of the intents, one a line"),
    vectors: vectorsFlag,
    ...corpusFlags,
    ...trainingFlags,
    ...studyFlags,
    "no-recombine": toggle("binding: train on the corpus alone, without recombining its fillers"),
  },
  check(_, flags) {
    for (const name of ["time-varying", "direct", "split-state"] as const) {
      if (flags[name] && flags[`no-${name}`]) throw new UsageError(`--${name} contradicts --no-${name}`);
    }
    if (flags.out === undefined && flags.folds === undefined) throw new UsageError("--out MODEL is required");
    if (flags.out === undefined) refuseFlags(flags, ["dev"], "without --out");
    if (flags.folds === undefined) refuseFlags(flags, ["json"], "without --folds");
    // Which other flags suit a resumed model is known only once its file is read.
    if (flags.resume !== undefined) {
      return refuseFlags(flags, ["folds", "out-of-scope", "vectors"], "with --resume");
    }
    const { net = "binding" } = flags;
    refuseFlags(
      flags,
      net === "propositions"
        ? NOT_FOR_PROPOSITIONS
        : net === "binding"
        ? Object.keys(studyFlags)
        : ["no-recombine", "out-of-scope", "vectors"],
      `with --net ${net}`,
    );
  },
});

/** `roles predict`. */
export const rolesPredictCommand = declareCommand({
  summary: "Give the roles of sentences",
  operands: "MODEL [FILE]",
  description:
    "Gives the roles of each line of FILE, or of standard input, on a line of its own. With --format conllu, a\n" +
    "proposition network also takes CoNLL-U, and keeps its words.",
  flags: {
    format: choice(
      ["text", "json", "bio", "cogs", "conllu"],
      "Role=filler (default), JSON with offsets and confidence, tags, logical forms or propositions",
    ),
    trace: toggle("Also show the network's outputs at each word"),
    ...answerFlags,
    now: referenceTime,
  },
  check(_, flags) {
    if (flags.format !== "json") refuseFlags(flags, ["values"], "without --format json");
    if (flags.format === "conllu") {
      refuseFlags(flags, ["trace", "reject", "threshold"], "with --format conllu");
    }
    if (!flags.values) refuseFlags(flags, ["now"], "without --values");
  },
});

/** `roles eval`. */
export const rolesEvalCommand = declareCommand({
  summary: "Score a role network on labelled sentences",
  operands: "MODEL [DATA]",
  description: "Scores a role network on labelled sentences; by default, on the study's 15 held-out ones.",
  flags: {
    json: toggle("Print the scores as JSON"),
    reject: toggle("Reject as predict does, and print what each threshold would keep and lose"),
    threshold: answerFlags.threshold,
    ...corpusFlags,
  },
});
