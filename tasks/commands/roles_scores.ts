// A role network's scores, for a terminal.
import type { FillerScores, RoleScores } from "../../roles/scoring.ts";
import { located } from "../../text/input_error.ts";
import { formatTable } from "../terminal.ts";

const SHOWN_CONFUSIONS = 10;
const SHOWN_SENTENCES = 20;

/** The totals, each role's and each intent's scores, the confusions and the first wrong sentences. */
export function formatRoleScores(scores: RoleScores & { rms?: number; errors?: number }): string {
  const total: [string, FillerScores][] = scores.support > 0 ? [["All but Action", scores]] : [];
  return [
    summary(scores),
    ...scores.propositions ? byPredicates(scores.propositions) : [],
    byName(["Role", "Fillers"], [...scores.roles, ...total]),
    byName(["Intent", "Sentences"], [...scores.intents]),
    byGroup(scores),
    confusions(scores),
    wrongSentences(scores),
  ].filter(Boolean).join("\n\n");
}

function summary(scores: RoleScores & { rms?: number; errors?: number }): string {
  const rows = [
    ["Sentences", String(scores.sentences)],
    ["Whole-frame accuracy", scores.frameAccuracy.toFixed(1)],
    ["Action accuracy", scores.propositions ? undefined : scores.actionAccuracy?.toFixed(1)],
    ["Calibration error", scores.calibrationError?.toFixed(1)],
    ["F1 of the other roles", scores.support > 0 && !scores.propositions ? scores.f1.toFixed(1) : undefined],
    ["RMS error", scores.rms?.toFixed(4)],
    ["Instantiation errors", scores.errors?.toString()],
  ];
  return formatTable(rows.filter((row): row is string[] => row[1] !== undefined));
}

function byPredicates({ found, given }: NonNullable<RoleScores["propositions"]>): string[] {
  const rowsOf = (scores: typeof found): [string, FillerScores][] => [
    ["Predicates", scores.predicates],
    ["with their senses", scores.senses],
    ["Arguments", scores.unlabelled],
    ["with their roles", scores.arguments],
    ["Senses and roles", scores.semantic],
  ];
  return [
    byName(["Predicates found", "Number"], rowsOf(found)),
    byName(["Predicates given", "Number"], rowsOf(given).slice(1)),
  ];
}

function byName([first, last]: [string, string], scores: [string, FillerScores][]): string {
  const rows = scores.map(([name, { precision, recall, f1, support }]) => [
    name,
    ...[precision, recall, f1].map((share) => share.toFixed(1)),
    String(support),
  ]);
  return rows.length > 0 ? formatTable([[first, "Precision", "Recall", "F1", last], ...rows]) : "";
}

function byGroup({ groups }: RoleScores): string {
  const rows = [...groups.keys()].sort().map((group) => [group, groups.get(group)!.toFixed(1)]);
  return rows.length > 1 ? formatTable([["Case", "Whole frames"], ...rows]) : "";
}

function confusions({ confusions }: RoleScores): string {
  const rows = confusions.slice(0, SHOWN_CONFUSIONS)
    .map(({ expected, predicted, count }) => [expected, predicted, String(count)]);
  return rows.length > 0 ? formatTable([["Expected", "Predicted", "Times"], ...rows], 2) : "";
}

function wrongSentences({ wrong }: RoleScores): string {
  if (wrong.length === 0) return "";
  const shown = wrong.slice(0, SHOWN_SENTENCES).map(({ sentence, file, line, expected, predicted }) =>
    `${located(sentence, { file, line })}\n  expected   ${expected}\n  predicted  ${predicted}`
  );
  const which = wrong.length > shown.length
    ? `, the first ${shown.length} of ${wrong.length} (--json has all)`
    : "";
  return [`Wrong sentences${which}`, ...shown].join("\n");
}

/** The same scores as one line of JSON, unrounded. */
export function scoresAsJson<Scores extends RoleScores>(scores: Scores): string {
  return JSON.stringify(scores, (_, value) => value instanceof Map ? Object.fromEntries(value) : value);
}
