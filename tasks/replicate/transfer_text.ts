// The replication of Wang and Waibel's mapper, for a terminal.
import { formatTable } from "../terminal.ts";
import { formatClaims, spreadLegend } from "./claims.ts";
import type { TransferResults } from "./transfer.ts";
import {
  accuracyTable,
  errorTable,
  extensionTable,
  headsTable,
  synonymTable,
  transferClaims,
} from "./transfer_findings.ts";

const TABLES = [accuracyTable, errorTable, extensionTable, synonymTable, headsTable];

/** Both mappers' figures beside the paper's, and the verdict on each claim. */
export function formatTransfer(results: TransferResults): string {
  const { seeds, corpus: { sourceWords, targetWords } } = results;
  return [
    "CONNECTIONIST F-STRUCTURE TRANSFER (WANG AND WAIBEL 1996)\n" +
    `A model-written corpus, not the authors': ${sourceWords} English and ${targetWords} German heads. ` +
    `${spreadLegend(seeds)}\n` +
    'The two larger extensions use the first seed alone. "a > b" is before and after.',
    ...TABLES.map((table) => formatTable(table(results))),
    formatClaims(transferClaims(results)),
  ].join("\n\n");
}
