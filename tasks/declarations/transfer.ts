// How the commands of the mappers and the translator are called.
import { declareCommand } from "../command.ts";
import { choice, integer, refuseFlags, required, seed, text, texts, toggle, UsageError } from "../flags.ts";
import { trainingFlags } from "./training.ts";

/** The operands that name the pairs, and what the help says of them. */
const PAIRS = {
  operands: "[PAIRS]...",
  help:
    "PAIRS are SOURCE and TARGET, two files or folders of structures (CoNLL-U, XLE, brackets or JSON),\n" +
    "or two text files with a sentence a line, or one or more tables, .xlsx, TMX, XLIFF or .po files of sentences and their\n" +
    "translations, or JSON or Android files, each followed by its translation.",
};

/** The flags that say how to read sentence pairs. */
export const pairFlags = {
  "source-language": text(
    "L",
    "The language translated from: plain, a learned language, english, german, a grammar or a word list (default: the model's, or plain)",
  ),
  "target-language": text("L", "The language translated into (default: the model's, or plain)"),
  columns: text(
    "NAMES",
    "Which column is which: source,target,id or - for each, or two names of the header, as in en,de",
  ),
  "skip-bad": toggle("Go on without the rows that cannot be read"),
};

/** `transfer train`. */
export const transferTrainCommand = declareCommand({
  summary: "Train a mapper or a translator on pairs of structures or sentences",
  operands: PAIRS.operands,
  description: `Trains a mapper, by default on the 300 bundled English-German pairs.\n${PAIRS.help}\n` +
    "Sentences need no grammars: their languages are plain, learned from the pairs alone. Name a grammar for each side\n" +
    'to train a mapper on them. Languages from "language train" give a translator of text too, from two treebanks or\n' +
    "from sentence pairs, which they parse.",
  flags: {
    net: choice(["paper", "factored"], "Wang and Waibel's mapper, or the factored one (default)"),
    out: text("MODEL", "Where to save the model (required, except with --folds)"),
    dev: texts(
      "FILE",
      "Keep the epoch with the best triple F1, or chrF, on these: one table, or given twice, source and target",
    ),
    folds: integer(2, 100, "Cross-validate in this many contiguous folds, and print the scores"),
    heads: choice(
      ["backprop", "information"],
      "paper: learn heads by back-propagation (default), or from counts",
    ),
    "word-code": choice(
      ["grid", "local"],
      "paper: give a source word a row and a column (default), or a unit of its own",
    ),
    glossary: text("FILE", "A table of terms and their translations, which the translator must always use"),
    "target-text": text(
      "FILE",
      "Text in the target language alone, from which a translator learns what reads well",
    ),
    ...trainingFlags,
    ...pairFlags,
  },
  check(_, flags) {
    if (flags.out === undefined) {
      if (flags.folds === undefined) throw new UsageError("--out MODEL is required");
      if (flags.dev.length > 0) {
        throw new UsageError("--dev picks the epoch of a saved model, so it needs --out");
      }
    }
    if (flags.dev.length > 2) throw new UsageError("--dev takes one table, or a source and a target");
    if (flags.resume !== undefined) refuseFlags(flags, ["folds", "glossary", "target-text"], "with --resume");
    else if (flags.net !== "paper") refuseFlags(flags, ["heads", "word-code"], "without --net paper");
  },
});

/** `transfer apply`. */
export const transferApplyCommand = declareCommand({
  summary: "Map structures into the target language",
  operands: "MODEL [FILE]",
  description:
    "Maps each structure of FILE, a folder or standard input into the target language. It reads CoNLL-U, XLE,\n" +
    "brackets and JSON and, if the model was trained on a table of sentences, one sentence a line.",
  flags: {
    format: choice(["text", "json", "conllu"], "Write brackets (default), JSON Lines or CoNLL-U"),
    trace: toggle("Show each step before the result; with json and conllu, on standard error"),
  },
});

/** `transfer eval`. */
export const transferEvalCommand = declareCommand({
  summary: "Score a mapper or a translator against references",
  operands: `MODEL ${PAIRS.operands}`,
  description:
    "Scores a mapper beside copying the source, and lists its commonest errors. A translator with plain or learned\n" +
    "languages gets BLEU and chrF. A model with the English and German grammars\n" +
    `is by default scored on the 154 bundled test pairs. The MODEL "conference" is the bundled translator.\n${PAIRS.help}`,
  flags: { json: toggle("Print the scores as JSON"), ...pairFlags },
});

/** `transfer extend`. */
export const transferExtendCommand = declareCommand({
  summary: "Teach a trained model new words and corrections",
  operands: `MODEL ${PAIRS.operands}`,
  description:
    "Teaches a trained mapper further pairs: first their new words alone, then old and new pairs together.\n" +
    "A translator with plain or learned languages translates each of them exactly so from then on.\n" +
    `An English-German model is by default given the 30 bundled extension pairs. The MODEL "conference" is the\nbundled translator.\n${PAIRS.help}`,
  flags: { out: required(text("MODEL", "Where to save the extended model")), seed, ...pairFlags },
});

/** `translate`. */
export const translateCommand = declareCommand({
  summary: "Translate sentences, or fill a catalogue",
  operands: "[FILE]",
  description:
    "Translates each line of FILE or standard input: it is parsed, mapped and generated. Without --model\n" +
    "that is from English into German, by a mapper that is trained on the bundled corpus on first use.\n" +
    "A .po, .pot, XLIFF, JSON, Android or HTML file comes out as it went in, with what was untranslated filled.",
  flags: {
    model: text("MODEL", 'What "transfer train" made from sentence pairs'),
    out: text(
      "FILE",
      "Where to save the result. A catalogue may be its own; JSON and Android keep the translations there",
    ),
    best: integer(1, 100, "Print up to N translations of each line, each as: line number, confidence, text"),
    guess: toggle(
      "Give what would be withheld, with its warning: what fails a check, or the grammars refuse",
    ),
    glossary: text("FILE", "A table of terms and their translations, which must be used"),
    format: choice(
      ["text", "json"],
      "Write text (default), or JSON Lines with confidence, warnings and fromMemory",
    ),
    reference: text(
      "FILE",
      "The right translations, one a line; prints exact match, chrF and BLEU at the end",
    ),
    trace: toggle("Show the parse, each transfer step and the generation before each result"),
  },
  check(_, flags) {
    if (flags.format === "json") refuseFlags(flags, ["reference"], "with --format json");
  },
});
