// What the transfer commands share: reading PAIRS, and printing how a mapper did on them.
import {
  conferenceCorpus,
  type LanguagePair,
  readPairTable,
  readTreebanks,
  type TransferCorpus,
} from "../transfer/corpus.ts";
import type { TransferEvaluation } from "../transfer/evaluation.ts";
import { loadLanguage } from "../transfer/languages/load.ts";
import type { Scores } from "../transfer/scoring.ts";
import type { FlagValues } from "./command.ts";
import { text, UsageError } from "./flags.ts";
import { formatTable, note, warn } from "./terminal.ts";
import { refuseFlags } from "./training.ts";

/** The operands that name the pairs, and what the help says of them. */
export const PAIRS = {
  operands: "[SOURCE|TABLE] [TARGET]",
  help:
    "The pairs are SOURCE and TARGET, two files or folders of structures (CoNLL-U, XLE, brackets or JSON),\n" +
    "or one TABLE of sentences and their translations, which two grammars parse.",
};

/** The flags that name a table's grammars. */
export const grammarFlags = {
  "source-grammar": text("GRAMMAR", "Parses a table's first language (default: the model's, or english)"),
  "target-grammar": text("GRAMMAR", "Parses a table's second language (default: the model's, or german)"),
};

/** The grammars that the flags name, and otherwise those of a model. */
function chosenLanguages(flags: FlagValues<typeof grammarFlags>, own?: LanguagePair): Partial<LanguagePair> {
  const [source, target] = [flags["source-grammar"], flags["target-grammar"]];
  return {
    source: source === undefined ? own?.source : loadLanguage(source),
    target: target === undefined ? own?.target : loadLanguage(target),
  };
}

/** Reads two treebanks or one table. With no path, gives a part of the bundled conference corpus. */
export function readPairs(
  paths: readonly string[],
  flags: FlagValues<typeof grammarFlags>,
  { own, bundled }: { own?: LanguagePair; bundled?: "train" | "extend" | "test" },
): TransferCorpus {
  if (paths.length === 1) return readPairTable(paths[0], chosenLanguages(flags, own), warn);
  refuseFlags(flags, Object.keys(grammarFlags), "without a table of sentences");
  if (paths.length === 2) return readTreebanks(paths[0], paths[1], warn);
  if (!bundled) throw new UsageError("name the pairs: SOURCE and TARGET, or one TABLE");
  note(`Using the bundled pairs of conference/${bundled}.tsv`);
  return conferenceCorpus(bundled, warn);
}

/** Whether the bundled corpus suits a model with these grammars. */
export function isConferenceModel(own: LanguagePair | undefined): boolean {
  return own?.source.name === "english" && own.target.name === "german";
}

/** The table of scores, then the commonest errors. */
export function formatEvaluation(
  { scores, parsed, copying, errors, folds = [] }: TransferEvaluation & { folds?: Scores[] },
): string {
  const row = (label: string, { sentences, exact, triples, lemmas, features }: Scores) => [
    label,
    String(sentences),
    ...[exact, triples, lemmas, features].map((score) => score.toFixed(1)),
  ];
  const table = formatTable([
    ["", "sentences", "exact", "triple F1", "lemma F1", "feature F1"],
    ...folds.map((fold, i) => row(`fold ${i + 1}`, fold)),
    row("mapper", scores),
    ...parsed.sentences < scores.sentences ? [row("mapper, rows that parse", parsed)] : [],
    row("copying the source", copying),
  ]);
  if (errors.length === 0) return table;
  const listed = errors.map(({ count, kind, piece }) => [String(count).padStart(6), kind, piece]);
  return `${table}\n\nCommonest errors:\n${formatTable(listed, 3)}`;
}
