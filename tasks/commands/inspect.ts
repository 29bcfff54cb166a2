import { resolve } from "node:path";
import { writeAtomically } from "../../host/atomic_write.ts";
import { isFolder, readText } from "../../host/files.ts";
import { inspectModel } from "../../host/pages.ts";
import { readRoleCorpus } from "../../host/role_corpus.ts";
import { readTreebank } from "../../host/treebanks.ts";
import { NETWORK_KIND } from "../../nets/builder/stored.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { InputError } from "../../text/input_error.ts";
import { splitLines } from "../../text/lines.ts";
import { typedWords } from "../../text/words.ts";
import { LANGUAGE_KIND } from "../../languages/learned/language.ts";
import { isRow } from "../../languages/formats/conllu_reader.ts";
import { storedLanguages } from "../../transfer/models.ts";
import { COMBINED_KIND } from "../../transfer/combined/stored.ts";
import { isTextModel } from "../../transfer/text_models.ts";
import type { InspectOptions } from "../../views/inspector/options.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { inspectCommand } from "../declarations/reports.ts";
import { UsageError } from "../flags.ts";
import { storedModel } from "../models.ts";
import { checkOutput } from "../paths.ts";
import { note, warn } from "../terminal.ts";
import { readTextPairs } from "../text_pairs.ts";
import { readPairs } from "../transfer_pairs.ts";

/** A file with such a name holds labelled sentences, as does one with tabs. */
const CORPUS_NAME = /\.(csv|jsonl?|ya?ml|conll|bio|iob)$/i;

/** Runs `inspect`. */
export async function run(
  [path, ...examples]: string[],
  { out, ...flags }: FlagsOf<typeof inspectCommand>,
): Promise<void> {
  const embed = flags["no-embed"] ? false : flags.embed || undefined;
  const stored = await storedModel(path);
  checkOutput(out, [path, ...examples]);
  const options = examples.length > 0 ? readExamples(stored, examples) : {};
  announceFallback();
  writeAtomically(out, await inspectModel(stored, { ...options, embed, onNotice: note }));
  note(`Wrote ${resolve(out)}`);
}

function readExamples(stored: StoredModel, paths: string[]): InspectOptions {
  if (isTextModel(stored)) {
    return { sentencePairs: readTextPairs(paths, {}, stored.kind === COMBINED_KIND).rows };
  }
  if (stored.kind.startsWith("transfer/")) {
    return { pairs: readPairs(paths, {}, { own: storedLanguages(stored) }).pairs };
  }
  const [file, extra] = paths;
  if (extra !== undefined) {
    throw new UsageError(`unexpected argument "${extra}": this kind of model takes one file`);
  }
  if (isFolder(file) && stored.kind.startsWith("roles/")) {
    return { labelled: readRoleCorpus(file, { onSummary: note }) };
  }
  const lines = splitLines(readText(file)).map(({ text }) => text.trim());
  if (stored.kind === NETWORK_KIND) return typed(lines, file);
  if (stored.kind === LANGUAGE_KIND) {
    return lines.some(isRow) ? { treebank: readTreebank(file, { onWarning: warn }) } : typed(lines, file);
  }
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
