// BIO in columns, as CoNLL and xSID have it: a word and its tag on each line, and a gap between sentences.
import { splitLines } from "../../grammar/text/files.ts";
import { InputError } from "../../grammar/text/input_error.ts";
import { parseTable, type Row } from "../../grammar/text/table.ts";
import type { LabelledSentence } from "../frame.ts";
import { splitWords } from "../words.ts";
import { fromTags, isTag } from "./bio.ts";

const COMMENT = /^"?#.*(\s.*\s|[=:])|^"?#\s*$/;
const INTENT_COMMENT = /^"?#\s*intent\s*[=:]\s*(.*?)[\s,;"]*$/i;
const TAG_COLUMN = /^(tags?|labels?|slots?|bio|ner|roles?)$/;
const SAMPLED_LINES = 200;

/** Whether most of the first lines of a text end in a tag. */
export function looksLikeColumns(text: string): boolean {
  const lines = text.split("\n", SAMPLED_LINES).filter((line) => /[^\s,;"]/.test(line) && !/^"?#/.test(line));
  const endsInTag = (line: string) => isTag(line.split(/[\s,;"]+/).findLast(Boolean)!) && !/\w=/.test(line);
  return 2 * lines.filter(endsInTag).length > lines.length;
}

/**
 * Reads columns whose last is the tag. The word is the first, or the second if the first counts the words.
 * The intent is in a comment `# intent = NAME`, or in the third of four columns that start with a count.
 */
export function parseColumns(text: string, file?: string): LabelledSentence[] {
  const lines = splitLines(text).map(({ text }) => text.trim());
  const rows = wordRows(lines);
  const numbered = rows.every(({ cells }) => /^\d+$/.test(cells[0])) && rows[0]?.cells.length > 2;
  const width = commonest(rows.map(({ cells }) => cells.length));
  const sentences: { rows: Row[]; intent?: string }[] = [];
  rows.forEach((row, i) => {
    if (row.cells.length < Math.max(2, width)) {
      const problem = `expected ${
        Math.max(2, width)
      } columns, with a word and its tag, but found ${row.cells.length}`;
      throw new InputError(problem, { file, line: row.line });
    }
    const gap = lines.slice(rows[i - 1]?.line ?? 0, row.line - 1);
    const continues = i > 0 && (numbered ? +row.cells[0] > +rows[i - 1].cells[0] : gap.length === 0);
    if (continues) return sentences.at(-1)!.rows.push(row);
    const comment = gap.map((line) => INTENT_COMMENT.exec(line)?.[1]).findLast(Boolean);
    sentences.push({ rows: [row], intent: comment });
  });
  const hasIntentColumn = numbered && width === 4 &&
    sentences.every(({ rows }) =>
      rows.every(({ cells }) => cells[2] === rows[0].cells[2] && cells[2] !== "_")
    );
  return sentences.map(({ rows, intent }) =>
    fromTags(
      {
        words: rows.map(({ cells }) => cells[numbered ? 1 : 0]),
        tags: rows.map(({ cells }) => cells.at(-1)!),
        intent: intent ?? (hasIntentColumn ? rows[0].cells[2] : undefined),
      },
      { file, line: rows[0].line },
      (word) => ({ file, line: rows[word].line }),
    )
  );
}

function wordRows(lines: string[]): Row[] {
  const isComment = (line: string) => COMMENT.test(line) && !/^#\s+(\S+\s+)*(O|[BI]-\S+)$/.test(line);
  const kept = lines.map((line) => isComment(line) || line.startsWith("-DOCSTART-") ? "" : line);
  const filled = kept.filter(Boolean);
  const isSpaced = 2 * filled.filter((line) => /^[^\t]*[^,;\t] +[^\s,;]+$/.test(line)).length > filled.length;
  const table = kept.map((line) => isSpaced ? splitWords(line).join("\t") : line).join("\n");
  return parseTable(table, (cells) => cells.length > 1 && TAG_COLUMN.test(cells.at(-1)!)).rows;
}

function commonest(numbers: number[]): number {
  const counts: number[] = [];
  for (const number of numbers) counts[number] = (counts[number] ?? 0) + 1;
  return counts.indexOf(counts.reduce((a, b) => Math.max(a, b), 0));
}
