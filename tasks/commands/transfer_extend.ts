import { extendLearner, scoreModel } from "../../models/training.ts";
import { checkTrainable } from "../../nets/stored_model.ts";
import type { Learner } from "../../nets/training.ts";
import { evenlySpaced } from "../../views/sampling.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { transferExtendCommand } from "../declarations/transfer.ts";
import { formatNewWords } from "../evaluation_text.ts";
import { storedModel } from "../models.ts";
import { readerFor } from "../pairs/readers.ts";
import { checkOutput } from "../paths.ts";
import { formatTable, print } from "../terminal.ts";
import { trainAndSave } from "../training.ts";

/** Runs `transfer extend`. */
export async function run(
  [file, ...paths]: string[],
  flags: FlagsOf<typeof transferExtendCommand>,
): Promise<void> {
  const stored = await storedModel(file);
  const { kind, reader } = readerFor(stored);
  checkTrainable(stored);
  announceFallback();
  const before = kind.restore(stored);
  const added = reader.read(paths, flags, { use: "extend", stored });
  checkOutput(flags.out, { inputs: paths, successorOf: file });
  let learner: Learner;
  try {
    learner = extendLearner(kind, stored, added.examples, { ...added.settings, seed: flags.seed });
  } finally {
    added.report?.();
  }
  const after = kind.restore(await trainAndSave(learner, flags.out, { successorOf: file }));

  print(formatNewWords(reader.newWords(before, after, added.examples)));
  const rows = Object.entries({ new: added.examples, old: reader.kept(before) }).map(([label, pairs]) => {
    const some = evenlySpaced(pairs, Math.min(pairs.length, reader.mostCompared));
    const [was, is] = [before, after].map((model) => reader.headline(scoreModel(kind, model, some)));
    return {
      "": `${label} pairs`,
      sentences: some.length < pairs.length ? `${some.length} of ${pairs.length}` : `${pairs.length}`,
      ...Object.fromEntries(
        Object.keys(was).flatMap((name) => [
          [`${name} before`, was[name].toFixed(1)],
          [`${name} after`, is[name].toFixed(1)],
        ]),
      ),
    };
  });
  print(formatTable([Object.keys(rows[0]), ...rows.map(Object.values)]));
}
