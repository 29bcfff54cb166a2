// The replication of the thematic-role study, for a terminal.
import { formatTable } from "../terminal.ts";
import { formatClaims } from "./claims.ts";
import {
  CHANGE_NAMES,
  contribution,
  FIGURE_NAMES,
  formatFigure,
  roleClaims,
  tableOne,
} from "./role_findings.ts";
import { CHANGES, type RoleResults, type Variant } from "./roles.ts";

const ABLATED = ["lowestRms", "fewestErrors", "testErrors"] as const;

/** Table 1 beside the paper's, the verdict on each claim, and the ablation if there is one. */
export function formatRoles(results: RoleResults): string {
  const { seeds, corpus: { training, heldOut, words, units }, ablation } = results;
  return [
    `THE THEMATIC-ROLE STUDY\n${training} training and ${heldOut} held-out sentences, ${words} words, ` +
    `${units} role/filler units. Median (range) over ${seeds.length} seed${seeds.length > 1 ? "s" : ""}.`,
    formatTable(tableOne(results)),
    formatClaims(roleClaims(results)),
    ...ablation ? [formatVariants(ablation), formatContributions(ablation)] : [],
  ].join("\n\n");
}

function formatVariants(ablation: Variant[]): string {
  const rows = ablation.map(({ changes, runs }) => [
    ...CHANGES.map((change) => changes.includes(change) ? "yes" : "-"),
    ...ABLATED.map((figure) => formatFigure(runs, figure)),
  ]);
  const headings = ["Time-varying", "Direct", "Two states", "10 hidden"];
  return formatTable(
    [[...headings, ...ABLATED.map((figure) => FIGURE_NAMES[figure])], ...rows],
    CHANGES.length,
  );
}

function formatContributions(ablation: Variant[]): string {
  const rows = CHANGES.map((change) => [
    CHANGE_NAMES[change],
    ...ABLATED.map((figure) => {
      const difference = contribution(ablation, change, figure);
      return `${difference > 0 ? "+" : ""}${difference.toFixed(figure === "lowestRms" ? 4 : 1)}`;
    }),
  ]);
  return formatTable([["Median effect of", ...ABLATED.map((figure) => FIGURE_NAMES[figure])], ...rows]);
}
