import { resolve } from "node:path";
import { isFolder, readText } from "../../host/files.ts";
import { inspectModel } from "../../host/pages.ts";
import { readRoleCorpus } from "../../host/role_corpus.ts";
import { readTreebank } from "../../host/treebanks.ts";
import { type Sort, sortOf } from "../../models/registry.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { InputError } from "../../text/input_error.ts";
import { splitLines } from "../../text/lines.ts";
import { typedWords } from "../../text/words.ts";
import { isRow } from "../../languages/formats/conllu_reader.ts";
import { storedLanguages } from "../../transfer/models.ts";
import type { InspectOptions } from "../../views/inspector/options.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { inspectCommand } from "../declarations/reports.ts";
import { UsageError } from "../flags.ts";
import { storedModel } from "../models.ts";
import { checkOutput, writeOutput } from "../paths.ts";
import { note, warn } from "../terminal.ts";
import { readTextPairs } from "../pairs/sentences.ts";
import { readCorpus } from "../pairs/structures.ts";

/** A file with such a name holds labelled sentences, as does one with tabs. */
const CORPUS_NAME = /\.(csv|jsonl?|ya?ml|conll[up]*|bio|iob)$/i;

/** Runs `inspect`. */
export async function run(
  [path, ...examples]: string[],
  { out, ...flags }: FlagsOf<typeof inspectCommand>,
): Promise<void> {
  const embed = flags["no-embed"] ? false : flags.embed || undefined;
  const stored = await storedModel(path);
  checkOutput(out, { inputs: examples });
  const options = examples.length > 0 ? (EXAMPLES[sortOf(stored)] ?? readTyped)(examples, stored) : {};
  announceFallback();
  writeOutput(out, await inspectModel(stored, { ...options, embed, onNotice: note }));
  note(`Wrote ${resolve(out)}`);
}

/** How the files after the model are read for each sort. Any other sort takes one file with an input on each line. */
const EXAMPLES: { [Name in Sort]?: (paths: string[], stored: StoredModel) => InspectOptions } = {
  roles: (paths) => readLabelled(onlyFile(paths)),
  mapper: (paths, stored) => ({ pairs: readCorpus(paths, {}, storedLanguages(stored)).pairs }),
  plain: (paths) => ({ sentencePairs: readTextPairs(paths, {}, false).rows }),
  combined: (paths) => ({ sentencePairs: readTextPairs(paths, {}, true).rows }),
  language: (paths) =>
    linesOf(onlyFile(paths)).some(isRow)
      ? { treebank: readTreebank(paths[0], { onWarning: warn }) }
      : readTyped(paths),
};

function onlyFile([file, extra]: string[]): string {
  if (extra === undefined) return file;
  throw new UsageError(`unexpected argument "${extra}": this kind of model takes one file`);
}

function linesOf(file: string): string[] {
  return splitLines(readText(file)).map(({ text }) => text.trim());
}

function readTyped(paths: string[]): InspectOptions {
  return typed(linesOf(onlyFile(paths)), paths[0]);
}

function readLabelled(file: string): InspectOptions {
  if (isFolder(file)) return { labelled: readRoleCorpus(file, { onSummary: note }) };
  const lines = linesOf(file);
  try {
    if (CORPUS_NAME.test(file) || lines.some((line) => /\S\t+\S/.test(line))) {
      return { labelled: readRoleCorpus(file, { onSummary: note }) };
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(
      `each line is taken as a sentence, up to any tab, since their roles cannot be read:\n${error.message}`,
    );
  }
  return typed(lines.map((line) => line.split("\t")[0]), file);
}

function typed(lines: string[], file: string): InspectOptions {
  const sentences = lines.filter((line) => typedWords(line).length > 0);
  if (sentences.length === 0) throw new InputError("holds no sentences", { file });
  return { sentences };
}
