// How a mapper did on some pairs, for a terminal.
import type { TransferEvaluation } from "../transfer/evaluation.ts";
import type { Scores } from "../transfer/scoring.ts";
import { formatTable } from "./terminal.ts";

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
