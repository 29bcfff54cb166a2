import { resolve } from "node:path";
import { readText, splitLines } from "../../grammar/text/files.ts";
import { InputError } from "../../grammar/text/input_error.ts";
import { writeAtomically } from "../../nets/atomic_write.ts";
import { readModelFile } from "../../nets/model_file.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { typedWords } from "../../roles/words.ts";
import { announceFallback } from "../backend_notice.ts";
import { command } from "../command.ts";
import { required, text, UsageError } from "../flags.ts";
import { inspectModel, type InspectOptions } from "../report/inspect.ts";
import { note } from "../terminal.ts";
import { checkModelOutput } from "../training.ts";

export default command({
  operands: "MODEL [SENTENCES|TABLE|SOURCE] [TARGET]",
  description:
    "Writes one HTML file that steps through a model's work, and shows its architecture, weights and words.\n" +
    "It steps through training examples unless others are named: for a role network a file of SENTENCES, one\n" +
    "a line; for a mapper a TABLE of sentence pairs, or SOURCE and TARGET structures.",
  flags: { out: required(text("FILE.html", "The page to write")) },
  async run([path, ...examples], { out }) {
    const stored = readModelFile(path);
    checkModelOutput(out, [path, ...examples]);
    const options = examples.length > 0 ? await readExamples(stored, examples) : {};
    announceFallback();
    writeAtomically(out, await inspectModel(stored, options));
    note(`Wrote ${resolve(out)}`);
  },
});

async function readExamples(stored: StoredModel, paths: string[]): Promise<InspectOptions> {
  if (stored.kind.startsWith("transfer/")) {
    const [{ readPairs }, { storedLanguages }] = await Promise.all([
      import("../transfer_pairs.ts"),
      import("../../transfer/models.ts"),
    ]);
    const grammars = { "source-grammar": undefined, "target-grammar": undefined };
    return { pairs: readPairs(paths, grammars, { own: storedLanguages(stored) }).pairs };
  }
  const [file, extra] = paths;
  if (extra !== undefined) {
    throw new UsageError(`unexpected argument "${extra}": a role network takes one file`);
  }
  // What follows a tab is left out, so that a table of sentences and their roles serves too.
  const sentences = splitLines(readText(file)).map(({ text }) => text.trim().split("\t")[0]).filter((text) =>
    typedWords(text).length > 0
  );
  if (sentences.length === 0) throw new InputError("holds no sentences", { file });
  return { sentences };
}
