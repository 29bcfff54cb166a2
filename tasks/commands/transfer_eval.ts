import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { transferEvalCommand } from "../declarations/transfer.ts";
import { storedModel } from "../models.ts";
import { readerFor } from "../pairs/readers.ts";
import { print, progress } from "../terminal.ts";

/** So many pairs are answered between two steps of the progress bar. */
const AT_A_TIME = 50;

/** Runs `transfer eval`. */
export async function run(
  [file, ...paths]: string[],
  flags: FlagsOf<typeof transferEvalCommand>,
): Promise<void> {
  const stored = await storedModel(file);
  const { kind, reader } = readerFor(stored);
  announceFallback();
  const model = kind.restore(stored);
  const { examples } = reader.read(paths, flags, { use: "test", stored });
  const [answers, show] = [[] as unknown[], progress("translating")];
  while (answers.length < examples.length) {
    answers.push(...kind.run(model, examples.slice(answers.length, answers.length + AT_A_TIME)));
    show(answers.length, examples.length);
  }
  const scores = kind.score(examples, answers);
  print(flags.json ? JSON.stringify(scores, null, 2) : reader.format({ scores, folds: [] }));
}
