// Treebanks from files.
import type { BadRowHandling } from "../text/bad_rows.ts";
import { InputError } from "../text/input_error.ts";
import type { CombinedPair } from "../transfer/combined/learner.ts";
import type { FStructure } from "../languages/fstructure.ts";
import { type ParsedSentence, textOf } from "../languages/formats/parsed_sentence.ts";
import { type Block, blocksOf, isRow, readWords } from "../languages/formats/conllu_reader.ts";
import { parseTreebank, withTokens } from "../languages/formats/treebank.ts";
import type { SentenceRow } from "../transfer/pairs/rows.ts";
import { readText } from "./files.ts";
import { pairTreebanks } from "./pairs.ts";

/** The sentences of a file in CoNLL-U. Throws an `InputError` that lists the malformed ones, unless `skipBad` is set. */
export function readTreebank(path: string, handling?: BadRowHandling): ParsedSentence[] {
  return parseTreebank(readText(path), path, handling);
}

/**
 * The sentences of two treebanks in pairs, with their trees and the source's line. Throws an `InputError` if a sentence
 * has no partner, or lists the malformed ones; with `skipBad`, their pairs are left out.
 */
export function readTreebankRows(
  sourcePath: string,
  targetPath: string,
  handling: BadRowHandling = {},
): (SentenceRow & CombinedPair)[] {
  const { pairs, places } = pairTreebanks(sourcePath, targetPath, handling);
  const blocks = new Map<string, Map<number | undefined, Block>>();
  /** For a sentence that has no `text` comment. */
  const written = (tree: FStructure) => {
    const { file = sourcePath, line } = places.get(tree)!;
    if (!blocks.has(file)) {
      blocks.set(file, new Map(blocksOf(readText(file), file).map((own) => [own.place.line, own])));
    }
    const block = blocks.get(file)!.get(line);
    if (block?.lines.some(({ text }) => isRow(text))) return textOf(withTokens(block, readWords(block)));
    throw new InputError('the structure has no sentence; put it above as "# text = ..."', { file, line });
  };
  return pairs.map(({ id, source, target, sourceText, targetText }) => ({
    id,
    line: places.get(source)!.line!,
    source: sourceText ?? written(source),
    target: targetText ?? written(target),
    sourceTree: source,
    targetTree: target,
  }));
}
