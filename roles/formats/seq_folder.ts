// A folder with one sentence a line in `seq.in`, its tags in `seq.out`, and perhaps its intent in `label`.
import { join } from "node:path";
import { exists, type Line, readText, splitLines } from "../../grammar/text/files.ts";
import { InputError } from "../../grammar/text/input_error.ts";
import type { LabelledSentence } from "../frame.ts";
import { splitWords } from "../words.ts";
import { fromTags } from "./bio.ts";

/** The files of the folder, any of which may be named in its place. */
export const SEQ_FILES = ["seq.in", "seq.out", "label"];

/** Reads the folder. Blank lines are passed over. */
export function readSeqFolder(folder: string): LabelledSentence[] {
  const [wordsFile, tagsFile, intentsFile] = SEQ_FILES.map((name) => join(folder, name));
  if (!exists(wordsFile)) {
    const hint = exists(join(folder, "train", "seq.in")) ? `; did you mean ${join(folder, "train")}?` : "";
    throw new InputError(`a folder must hold seq.in and seq.out${hint}`, { file: folder });
  }
  const [texts, tags] = [filledLines(wordsFile), filledLines(tagsFile)];
  const intents = exists(intentsFile) ? filledLines(intentsFile) : undefined;
  // Pairs are checked before counts, because the first bad pair shows where a line went missing.
  const sentences = texts.slice(0, tags.length).map(({ text, line }, i) =>
    fromTags(
      { words: splitWords(text), tags: splitWords(tags[i].text), intent: intents?.[i]?.text.trim() },
      { file: wordsFile, line },
      () => ({ file: tagsFile, line: tags[i].line }),
    )
  );
  checkCount(tags, texts.length, tagsFile);
  if (intents) checkCount(intents, texts.length, intentsFile);
  return sentences;
}

function filledLines(file: string): Line[] {
  return splitLines(readText(file)).filter(({ text }) => text.trim());
}

function checkCount(lines: Line[], sentences: number, file: string): void {
  if (lines.length === sentences) return;
  const line = lines[sentences]?.line ?? (lines.at(-1)?.line ?? 0) + 1;
  throw new InputError(`has ${lines.length} lines for the ${sentences} sentences of seq.in`, { file, line });
}
