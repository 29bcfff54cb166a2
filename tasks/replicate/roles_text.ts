// The replication of the thematic-role study, for a terminal.
import { formatTable } from "../terminal.ts";
import { formatClaims, spreadLegend } from "./claims.ts";
import { contributionTable, newFrameTable, roleClaims, tableOne, variantTable } from "./role_findings.ts";
import { CHANGES, type RoleResults } from "./roles.ts";

/** Table 1 beside the paper's, the verdict on each claim, and the ablation if there is one. */
export function formatRoles(results: RoleResults): string {
  const { seeds, corpus: { training, heldOut, words, units }, ablation } = results;
  return [
    `THE THEMATIC-ROLE STUDY\n${training} training and ${heldOut} held-out sentences, ${words} words, ` +
    `${units} role/filler units. ${spreadLegend(seeds)}`,
    formatTable(tableOne(results)),
    formatTable(newFrameTable(results)),
    formatClaims(roleClaims(results)),
    ...ablation
      ? [formatTable(variantTable(ablation), CHANGES.length), formatTable(contributionTable(ablation))]
      : [],
  ].join("\n\n");
}
