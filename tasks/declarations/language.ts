// How the commands of learned languages are called.
import { declareCommand } from "../command.ts";
import { integer, required, text, toggle } from "../flags.ts";
import { trainingFlags, vectorsFlag } from "./training.ts";

const skipBad = toggle("Go on without the sentences that cannot be read");

/** `language train`. */
export const languageTrainCommand = declareCommand({
  summary: "Learn a language's parser and generator from a treebank",
  operands: "TREEBANK...",
  description:
    "Learns to parse and to generate a language from one or more files in CoNLL-U, such as those of Universal\n" +
    "Dependencies.",
  flags: {
    out: required(text("LANGUAGE", "Where to save the language")),
    dev: text("TREEBANK", "Keep the epoch that parses these sentences best, and print its scores"),
    epochs: integer(1, 1000, "How often the parser goes through the treebank (default: by its size)"),
    hidden: integer(1, 1024, "Units in each of the parser's recurrent layers (default 128)"),
    vectors: vectorsFlag,
    rate: trainingFlags.rate,
    seed: trainingFlags.seed,
    "skip-bad": skipBad,
  },
});

/** `language parse`. */
export const languageParseCommand = declareCommand({
  summary: "Parse text with a learned language",
  operands: "LANGUAGE [FILE]",
  description:
    "Parses FILE or standard input, and writes CoNLL-U. It reads a sentence a line, or CoNLL-U whose words\n" +
    "it keeps.",
  flags: { "running-text": toggle("Find the sentences in the text. Only a blank line is sure to end one") },
});

/** `language generate`. */
export const languageGenerateCommand = declareCommand({
  summary: "Put trees into words with a learned language",
  operands: "LANGUAGE [FILE]",
  description:
    "Writes a sentence for each tree of FILE or standard input. It reads CoNLL-U, whose forms and order it\n" +
    'ignores, or the brackets and JSON that "transfer apply" writes.',
  flags: {
    best: integer(1, 100, "Print up to N sentences for each tree, each as: the tree's number, score, text"),
  },
});

/** `language eval`. */
export const languageEvalCommand = declareCommand({
  summary: "Score a learned language on a treebank",
  operands: "LANGUAGE TREEBANK",
  description:
    "Scores the parser on the treebank's words, on its sentences and on all its text, and the generator on its\n" +
    "trees.",
  flags: { json: toggle("Print the scores as JSON"), "skip-bad": skipBad },
});
