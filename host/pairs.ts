// Pairs from files: two treebanks, or sentences and their translations.
import { type BadRowHandling, BadRows } from "../text/bad_rows.ts";
import { InputError, type Place } from "../text/input_error.ts";
import type { LanguagePair, TransferCorpus } from "../transfer/corpus.ts";
import { parsePairTable as parseWith } from "../transfer/pairs/parse.ts";
import { type NamedPair, pairSentences } from "../transfer/pairs/pairing.ts";
import { startsWithStructure } from "../languages/formats/read.ts";
import type { Sentence, Warn } from "../languages/formats/sentence.ts";
import type { FStructure } from "../languages/fstructure.ts";
import { english, german } from "../languages/grammars/bundled.ts";
import type { SideNames } from "../transfer/pairs/columns.ts";
import { pairFormatOf, pairLines, readPairRows } from "../transfer/pairs/read.ts";
import type { PairOptions, PairRows, SentenceRow } from "../transfer/pairs/rows.ts";
import { cleanText } from "../text/lines.ts";
import { isSameLanguage } from "../transfer/documents/locales.ts";
import { keyedFormatOf, pairKeys } from "../transfer/pairs/keyed.ts";
import { isFolder } from "./files.ts";
import { readTableText } from "./tables.ts";
import { readEachStructure, STRUCTURE_FILE } from "./structures.ts";

/** Stands in for a structure that could not be read, so that the others keep their partners. */
const UNREAD: FStructure = { role: "", head: "", category: "", features: new Map(), children: [] };

/**
 * Reads and pairs two files or folders of structures. Throws an `InputError` if they are empty, or lists the malformed
 * ones; with `skipBad`, their pairs are left out.
 */
export function readTreebanks(
  sourcePath: string,
  targetPath: string,
  warn?: Warn,
  options: BadRowHandling = {},
): TransferCorpus {
  return { pairs: pairTreebanks(sourcePath, targetPath, { onWarning: warn, ...options }).pairs };
}

/** Like `readTreebanks`, and tells where each structure stands. */
export function pairTreebanks(
  sourcePath: string,
  targetPath: string,
  options: BadRowHandling,
): { pairs: NamedPair[]; places: Map<FStructure, Place> } {
  const [bad, warn] = [new BadRows(), options.onWarning];
  const [sources, targets] = [sourcePath, targetPath].map((file) => {
    const sentences = readEachStructure(file, warn);
    if (sentences.length === 0) throw new InputError("holds no structures", { file });
    return sentences.map((sentence): Sentence => {
      if (!("error" in sentence)) return sentence;
      bad.add(sentence.error.reason, sentence.error.place);
      return { ...sentence, structure: UNREAD, place: sentence.error.place };
    });
  });
  bad.settle(sources.length + targets.length - bad.count, options);
  const pairs = pairSentences(sources, targets, warn).filter(({ source, target }) =>
    source !== UNREAD && target !== UNREAD
  );
  return {
    pairs,
    places: new Map([...sources, ...targets].map(({ structure, place }) => [structure, place])),
  };
}

/**
 * Reads a table, workbook, TMX or XLIFF file or gettext catalogue of sentence pairs and parses it, by default as English and German.
 * `warn` hears of the rows that do not parse. Throws an `InputError` if most do not.
 */
export function readPairTable(
  path: string,
  languages?: Partial<LanguagePair>,
  warn?: Warn,
  options?: PairOptions,
): TransferCorpus {
  return parsePairTable(pairsText(path, textOf(path, warn)), languages, warn, path, options);
}

/** Like `readPairTable`, for the text of a file. Messages call it `file`. */
export function parsePairTable(
  text: string,
  { source = english(), target = german() }: Partial<LanguagePair> = {},
  warn?: Warn,
  file?: string,
  options?: PairOptions,
): TransferCorpus {
  return parseWith(text, { source, target }, warn, file, options);
}

/**
 * The sentence pairs of one or more tables, workbooks, TMX or XLIFF files, gettext catalogues, or JSON or Android files
 * that each come before their translation; or of two text files that go line by line. Throws an `InputError` if the two
 * differ in length, or rows cannot be read.
 */
export function readSentencePairs(paths: readonly string[], options?: PairOptions): SentenceRow[] {
  return readSentenceRows(paths, options).rows;
}

/** Like `readSentencePairs`, and tells how they were understood. `sides` are the languages that a header may name. */
export function readSentenceRows(
  paths: readonly string[],
  options?: PairOptions,
  sides?: SideNames,
): PairRows {
  return joinCorpora(readCorpora(paths, options, sides));
}

/** The rows of each file of pairs and of each two files with the same keys, or of two text files that go line by line. */
export function readCorpora(paths: readonly string[], options?: PairOptions, sides?: SideNames): PairRows[] {
  const files = paths.map((file) => ({ file, text: textOf(file, options?.onWarning) }));
  if (
    files.length === 2 && !files.some((own) => isFolder(own.file) || holdsPairs(own) || keyedFormatOf(own))
  ) {
    return [pairLines(files[0], files[1])];
  }
  const corpora: PairRows[] = [];
  for (let next; (next = files.shift());) {
    corpora.push(
      keyedFormatOf(next)
        ? pairKeys(next, files.shift(), options)
        : readPairRows(pairsText(next.file, next.text), next.file, options, sides),
    );
  }
  return corpora;
}

/** Several corpora as one. Throws an `InputError` if they name different languages. */
export function joinCorpora(corpora: readonly PairRows[]): PairRows {
  if (corpora.length === 1) return corpora[0];
  const [source, target] = (["source", "target"] as const).map((side) => {
    const [first, ...others] = corpora.filter(({ codes }) => codes?.[side]);
    const other = others.find(({ codes }) => !isSameLanguage(codes![side]!, first.codes![side]!));
    if (!other) return first?.codes?.[side];
    throw new InputError(
      `its ${side} language is ${other.codes![side]}, but that of ${first.file} is ${first.codes![side]}`,
      { file: other.file },
    );
  });
  const rows = corpora.flatMap(({ rows, file }) => rows.map((row) => ({ ...row, file })));
  return { ...corpora[0], rows, codes: { source, target } };
}

/** Whether a file has both sides: by its format, or as a table by its name or by the tabs in its lines. */
function holdsPairs({ file, text }: { file: string; text: string }): boolean {
  const lines = text.split(/[\r\n]+/, 200).filter((line) => line.trim());
  const shareWith = (separator: RegExp) => lines.filter((line) => separator.test(line)).length / lines.length;
  return pairFormatOf(text) !== "table" || shareWith(/\S\t+\S/) > 0.9 ||
    (/\.[ct]sv$/i.test(file) && shareWith(/[,;\t]/) > 0.7);
}

/** Whether a path names structures, well-formed or not, and not sentences. */
export function holdsStructures(path: string): boolean {
  if (isFolder(path)) return true;
  const text = textOf(path);
  if (keyedFormatOf({ file: path, text })) return false;
  return STRUCTURE_FILE.test(path) || startsWithStructure(text) || /^\d+(\t[^\t\n]+){7}/m.test(text);
}

function textOf(path: string, warn?: Warn): string {
  return isFolder(path) ? "" : cleanText(readTableText(path, warn));
}

function pairsText(path: string, text: string): string {
  if (!isFolder(path) && !startsWithStructure(text)) return text;
  throw new InputError("structures of one language are no pairs; name the source's and the target's", {
    file: path,
  });
}
