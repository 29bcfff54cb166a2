// Pairs to train or score a mapper on: two treebanks, or a table of sentences and the grammars that parse it.
import { isFolder, readText } from "../grammar/text/files.ts";
import { InputError, located } from "../grammar/text/input_error.ts";
import { type NamedPair, pairSentences } from "./formats/pairing.ts";
import { readStructures, startsWithStructure } from "./formats/read.ts";
import type { Warn } from "./formats/sentence.ts";
import type { StructurePair } from "./fstructure.ts";
import { conferenceRows } from "./languages/conference.ts";
import type { Language } from "./languages/language.ts";
import { english, german } from "./languages/load.ts";
import { type ParsedRow, parseSentencePairs, readSentencePairs } from "./languages/sentence_pairs.ts";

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

/** Reads and pairs two files or folders of structures. Throws an `InputError` if they are malformed or empty. */
export function readTreebanks(sourcePath: string, targetPath: string, warn?: Warn): TransferCorpus {
  const [sources, targets] = [sourcePath, targetPath].map((file) => {
    const sentences = readStructures(file, warn);
    if (sentences.length === 0) throw new InputError("holds no structures", { file });
    return sentences;
  });
  return { pairs: pairSentences(sources, targets) };
}

/**
 * Reads a table of sentence pairs and parses it, by default as English and German. `warn` hears of each row
 * that does not parse. Throws an `InputError` if none does.
 */
export function readPairTable(path: string, languages?: Partial<LanguagePair>, warn?: Warn): TransferCorpus {
  const text = isFolder(path) ? undefined : readText(path);
  if (text === undefined || startsWithStructure(text)) {
    throw new InputError("structures of one language are no pairs; name the source's and the target's", {
      file: path,
    });
  }
  return parsePairTable(text, languages, warn, path);
}

/** Like `readPairTable`, for the text of a table. Messages call it `file`. */
export function parsePairTable(
  text: string,
  { source = english(), target = german() }: Partial<LanguagePair> = {},
  warn?: Warn,
  file = "table",
): TransferCorpus {
  const rows = parseSentencePairs(readSentencePairs(text, file), source, target);
  return corpusOf(rows, file, { source, target }, warn);
}

/** One of the bundled English-German tables, parsed. */
export function conferenceCorpus(part: "train" | "extend" | "dev" | "test", warn?: Warn): TransferCorpus {
  return corpusOf(
    conferenceRows(part),
    `conference/${part}.tsv`,
    { source: english(), target: german() },
    warn,
  );
}

function corpusOf(
  rows: readonly ParsedRow[],
  file: string,
  languages: LanguagePair,
  warn?: Warn,
): TransferCorpus {
  const pairs: NamedPair[] = [];
  const unparsed: Partial<StructurePair>[] = [];
  for (const row of rows) {
    const { id, line, sourceStructure: source, targetStructure: target } = row;
    if (source && target) {
      pairs.push({ id, source, target, sourceText: row.source, targetText: row.target });
    } else {
      unparsed.push({ source, target });
      warn?.(located(row.failure ?? "the row does not parse", { file, line }));
    }
  }
  if (pairs.length === 0) throw new InputError("no row parses on both sides", { file });
  return { pairs, unparsed, languages };
}
