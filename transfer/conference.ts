// The bundled English-German tables.
import dev from "../data/conference/dev.tsv" with { type: "text" };
import everyday from "../data/conference/everyday.tsv" with { type: "text" };
import extend from "../data/conference/extend.tsv" with { type: "text" };
import test from "../data/conference/test.tsv" with { type: "text" };
import train from "../data/conference/train.tsv" with { type: "text" };
import { corpusOf, type TransferCorpus } from "./corpus.ts";
import type { Warn } from "../languages/formats/sentence.ts";
import { readTable } from "./pairs/table.ts";
import { english, german } from "../languages/grammars/bundled.ts";
import { type ParsedRow, parseSentencePairs } from "./parsed_pairs.ts";

/** The text of each table. */
export const CONFERENCE_TABLES = { train, everyday, extend, dev, test };

type Part = keyof typeof CONFERENCE_TABLES;

const parsed = new Map<Part, ParsedRow[]>();

/** One table's rows, parsed by the bundled grammars. */
export function conferenceRows(part: Part): readonly ParsedRow[] {
  if (!parsed.has(part)) {
    const rows = readTable(CONFERENCE_TABLES[part], `conference/${part}.tsv`, {}).rows;
    parsed.set(part, parseSentencePairs(rows, english(), german()));
  }
  return parsed.get(part)!;
}

/** One of the bundled English-German tables, parsed. */
export function conferenceCorpus(
  part: "train" | "everyday" | "extend" | "dev" | "test",
  warn?: Warn,
): TransferCorpus {
  return corpusOf(
    conferenceRows(part),
    `conference/${part}.tsv`,
    { source: english(), target: german() },
    { onWarning: warn },
  );
}
