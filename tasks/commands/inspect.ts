import { resolve } from "node:path";
import { writeAtomically } from "../../host/atomic_write.ts";
import { isFolder, readText } from "../../host/files.ts";
import { inspectModel } from "../../host/pages.ts";
import { readRoleCorpus } from "../../host/role_corpus.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { InputError } from "../../text/input_error.ts";
import { splitLines } from "../../text/lines.ts";
import { typedWords } from "../../text/words.ts";
import { storedLanguages } from "../../transfer/models.ts";
import { PLAIN_KIND } from "../../transfer/plain/stored.ts";
import type { InspectOptions } from "../../views/inspector/options.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { inspectCommand } from "../declarations/reports.ts";
import { UsageError } from "../flags.ts";
import { storedModel } from "../models.ts";
import { checkOutput } from "../paths.ts";
import { note, warn } from "../terminal.ts";
import { readPairs, readPlainPairs } from "../transfer_pairs.ts";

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
  if (stored.kind === PLAIN_KIND) return { sentencePairs: readPlainPairs(paths, {}).rows };
  if (stored.kind.startsWith("transfer/")) {
    return { pairs: readPairs(paths, {}, { own: storedLanguages(stored) }).pairs };
  }
  const [file, extra] = paths;
  if (extra !== undefined) {
    throw new UsageError(`unexpected argument "${extra}": a role network takes one file`);
  }
  if (isFolder(file) || CORPUS_NAME.test(file)) {
    return { labelled: readRoleCorpus(file, { onSummary: note }) };
  }
  const saved = readText(file);
  try {
    if (/\S\t+\S/.test(saved)) return { labelled: readRoleCorpus(file, { onSummary: note }) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(`what follows a tab is left out, and so marks no wrong answers:\n${error.message}`);
  }
  const sentences = splitLines(saved).map(({ text }) => text.trim().split("\t")[0]).filter((text) =>
    typedWords(text).length > 0
  );
  if (sentences.length === 0) throw new InputError("holds no sentences", { file });
  return { sentences };
}
