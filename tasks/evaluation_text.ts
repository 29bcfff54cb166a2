// How a mapper or a translator did on some pairs, for a terminal.
import type { TextEvaluation, TransferEvaluation } from "../transfer/evaluation.ts";
import type { LanguageEvaluation, ParseScores } from "../languages/learned/scores.ts";
import type { Scores } from "../transfer/scoring.ts";
import type { TextScores } from "../languages/text_scores.ts";
import { formatTable } from "./terminal.ts";

const LISTED_WORDS = 20;

/** The line that lists the words which a model has been taught. */
export function formatNewWords(words: readonly string[]): string {
  const more = words.length > LISTED_WORDS ? ` and ${words.length - LISTED_WORDS} more` : "";
  return `New words: ${words.slice(0, LISTED_WORDS).join(", ") || "none"}${more}\n`;
}

/** The table of a translator's scores. */
export function formatTextEvaluation(
  { scores, lowercase, copying }: TextEvaluation,
  folds: readonly TextScores[] = [],
): string {
  const row = (label: string, { sentences, exact, bleu, chrF }: TextScores) => [
    label,
    String(sentences),
    ...[exact, bleu, chrF].map((score) => score.toFixed(1)),
  ];
  return formatTable([
    ["", "sentences", "exact", "BLEU", "chrF"],
    ...folds.map((fold, i) => row(`fold ${i + 1}`, fold)),
    row("translator", scores),
    row("translator, in lower case", lowercase),
    row("copying the source", copying),
  ]);
}

/** The table of scores, then the commonest errors. */
export function formatEvaluation(
  { scores, parsed, copying, errors }: TransferEvaluation,
  folds: readonly Scores[] = [],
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

/** The tables of a learned language's scores. */
export function formatLanguageEvaluation(evaluation: LanguageEvaluation): string {
  const parsing = (label: string, scores: ParseScores) => {
    const { sentences, words, upos, features, lemmas, uas, las } = scores;
    return [label, ...[sentences, words, upos, features, lemmas, uas, las].map((score) => score.toFixed(1))];
  };
  const generating = (label: string, { exact, bleu, chrF }: TextScores) => [
    label,
    ...[exact, bleu, chrF].map((score) => score.toFixed(1)),
  ];
  return [
    formatTable([
      ["Parsing, F1 in %", "sentences", "words", "UPOS", "features", "lemmas", "UAS", "LAS"],
      parsing("given the words", evaluation.givenWords),
      parsing("a sentence a line", evaluation.givenSentences),
      parsing("running text", evaluation.runningText),
    ]),
    formatTable([
      ["Generating", "exact", "BLEU", "chrF"],
      generating("as written", evaluation.casedGeneration),
      generating("in lower case", evaluation.generation),
    ]),
  ].join("\n\n");
}
