import { checkTrainable } from "../../nets/stored_model.ts";
import { extendMapperLearner, restoreTransferModel } from "../../transfer/models.ts";
import { scoreMapper } from "../../transfer/scoring.ts";
import { isTextModel } from "../../transfer/text_models.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { transferExtendCommand } from "../declarations/transfer.ts";
import { formatNewWords } from "../evaluation_text.ts";
import { storedModel } from "../models.ts";
import { checkOutput } from "../paths.ts";
import { formatTable, print } from "../terminal.ts";
import { extendOnText } from "../text_models.ts";
import { trainAndSave } from "../training.ts";
import { isConferenceModel, readPairs } from "../transfer_pairs.ts";

/** Runs `transfer extend`. */
export async function run(
  [file, ...paths]: string[],
  flags: FlagsOf<typeof transferExtendCommand>,
): Promise<void> {
  const stored = await storedModel(file);
  checkTrainable(stored);
  checkOutput(flags.out, paths);
  announceFallback();
  if (isTextModel(stored)) return extendOnText(stored, paths, flags);
  const { mapper: before, languages: own, pairs: knownPairs } = restoreTransferModel(stored);
  const added = readPairs(paths, flags, { own, bundled: isConferenceModel(own) ? "extend" : undefined });
  const learner = extendMapperLearner(stored, added, { seed: flags.seed });
  await trainAndSave(learner, flags.out);

  const words = [...new Set(added.pairs.flatMap(({ source }) => before.unknownWords(source)))];
  print(formatNewWords(words));
  const rows = Object.entries({ new: added.pairs, old: knownPairs() }).map(([label, pairs]) => [
    `${label} pairs`,
    String(pairs.length),
    ...[before, learner.mapper()].map((mapper) => scoreMapper(mapper, pairs).exact.toFixed(1)),
  ]);
  print(formatTable([["", "sentences", "exact before", "exact after"], ...rows]));
}
