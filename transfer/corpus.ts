// Pairs to train or score a mapper on: two treebanks, or a table of sentences and the grammars that parse it.
import type { BadRowHandling } from "../text/bad_rows.ts";
import { InputError, located } from "../text/input_error.ts";
import type { NamedPair } from "./pairs/pairing.ts";
import type { StructurePair } from "../languages/fstructure.ts";
import type { Language } from "../languages/grammars/language.ts";
import { type ParsedRow, parseSentencePairs } from "./parsed_pairs.ts";
import type { SideNames } from "./pairs/columns.ts";
import type { PairRows } from "./pairs/rows.ts";

/** The grammars of the two sides. */
export interface LanguagePair {
  /** The language that is translated from. */
  source: Language;
  /** The language that is translated into. */
  target: Language;
}

/** Structures and their translations. */
export interface TransferCorpus {
  /** The pairs, in the order of their files. */
  pairs: readonly NamedPair[];
  /** What there is of the rows that did not parse on both sides. Scoring counts them as wrong. */
  unparsed?: readonly Partial<StructurePair>[];
  /** The grammars that parsed the pairs, if they came from a table of sentences. */
  languages?: LanguagePair;
}

const MOST_LISTED = 20;

/** The names by which a table's header may tell two languages apart. */
export function sideNames({ source, target }: LanguagePair): SideNames {
  return { source: source.name, target: target.name };
}

/** Parses both sides of each row. */
export function parseRows(
  { rows, file }: PairRows,
  languages: LanguagePair,
  handling: BadRowHandling,
): TransferCorpus {
  return corpusOf(parseSentencePairs(rows, languages.source, languages.target), file, languages, handling);
}

/** The rows that parse on both sides, as pairs. */
export function corpusOf(
  rows: readonly ParsedRow[],
  file: string,
  languages: LanguagePair,
  { onWarning, skipBad }: BadRowHandling,
): TransferCorpus {
  const pairs: NamedPair[] = [];
  const unparsed: Partial<StructurePair>[] = [];
  for (const row of rows) {
    const { id, line, context, form, sourceStructure: source, targetStructure: target } = row;
    if (source && target) {
      pairs.push({
        id,
        source,
        target,
        sourceText: row.source,
        targetText: row.target,
        ...context && { context },
        ...form !== undefined && { form },
      });
    } else {
      if (unparsed.push({ source, target }) > MOST_LISTED) continue;
      onWarning?.(located(row.failure ?? "the row does not parse", { file: row.file ?? file, line }));
    }
  }
  const count = `${unparsed.length} of ${rows.length} rows do not parse on both sides`;
  if (pairs.length === 0 || (unparsed.length > pairs.length && !skipBad)) {
    const skipping = pairs.length > 0 ? ". --skip-bad goes on without them" : "";
    throw new InputError(`${count}; ${likelyCause(rows, languages)}${skipping}`, { file });
  }
  if (unparsed.length > MOST_LISTED) {
    onWarning?.(located(`${count}; the first ${MOST_LISTED} are shown`, { file }));
  }
  return { pairs, unparsed, languages };
}

function likelyCause(rows: readonly ParsedRow[], { source, target }: LanguagePair): string {
  const failed = rows.filter(({ failure }) => failure).slice(0, MOST_LISTED);
  const reversed = parseSentencePairs(failed, target, source).filter(({ failure }) => !failure);
  if (2 * reversed.length > failed.length) {
    return "the two sides seem to be reversed, so swap the languages or name the columns with --columns";
  }
  const sides = [[source, "sourceStructure"], [target, "targetStructure"]] as const;
  const lacking = sides.filter(([, side]) => 2 * failed.filter((row) => !row[side]).length >= failed.length);
  return `they are outside the grammar of ${lacking.map(([{ name }]) => name).join(" and ")}. ` +
    "Add their words to it, or learn without grammars with --source-language plain";
}
