// The replication of Wang and Waibel's mapper, for a terminal.
import { formatTable } from "../terminal.ts";
import {
  featureLayerTable,
  gapSummary,
  gapTable,
  rarityTable,
  sizeTable,
  variantTable,
} from "./ablation_findings.ts";
import { formatClaims, spreadLegend } from "./claims.ts";
import type { TransferResults } from "./transfer.ts";
import type { TransferAblation } from "./transfer_ablation.ts";
import {
  accuracyTable,
  errorTable,
  extensionTable,
  headsTable,
  synonymTable,
  transferClaims,
} from "./transfer_findings.ts";

const TABLES = [accuracyTable, errorTable, extensionTable, synonymTable, headsTable];

const ABLATION_TABLES = [variantTable, sizeTable, rarityTable, featureLayerTable, gapTable];

/** Both mappers' figures beside the paper's, the verdict on each claim, and the ablation if there is one. */
export function formatTransfer(results: TransferResults): string {
  const { seeds, corpus: { sourceWords, targetWords } } = results;
  return [
    "CONNECTIONIST F-STRUCTURE TRANSFER (WANG AND WAIBEL 1996)\n" +
    `A model-written corpus, not the authors': ${sourceWords} English and ${targetWords} German heads. ` +
    `${spreadLegend(seeds)}\n` +
    'The two larger extensions use the first seed alone. "a to b" is before and after.',
    ...TABLES.map((table) => formatTable(table(results))),
    formatClaims(transferClaims(results)),
    ...results.ablation ? formatAblation(results.ablation) : [],
  ].join("\n\n");
}

function formatAblation(ablation: TransferAblation): string[] {
  return [
    "WHAT COSTS THE PAPER'S MAPPER UNSEEN PAIRS\n" +
    "The last four variants go beyond the paper. The largest number of training pairs includes the development pairs.",
    ...ABLATION_TABLES.map((table) => formatTable(table(ablation))),
    'Points are means over the seeds. "Alone" is the gain from taking one cause away; its share is that gain\n' +
    `averaged over every order of taking all three away.\n${gapSummary(ablation)}`,
  ];
}
