import { crossValidate } from "../../host/cross_validation.ts";
import {
  createMapperLearner,
  devScore,
  resumeMapperLearner,
  storedLanguages,
} from "../../transfer/models.ts";
import { isTextModel } from "../../transfer/text_models.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { transferTrainCommand } from "../declarations/transfer.ts";
import { formatEvaluation } from "../evaluation_text.ts";
import { storedModel } from "../models.ts";
import { checkOutput } from "../paths.ts";
import { print, progress } from "../terminal.ts";
import { trainOnText } from "../text_models.ts";
import { asksForTextModel } from "../text_pairs.ts";
import { checkResumed, trainAndSave } from "../training.ts";
import { devFlags, readPairs } from "../transfer_pairs.ts";

/** Runs `transfer train`. */
export async function run(paths: string[], flags: FlagsOf<typeof transferTrainCommand>): Promise<void> {
  const { net, seed, hidden, rate, momentum, heads, epochs, out } = flags;
  const settings = { seed, hidden, rate, momentum, heads, wordCode: flags["word-code"] };
  const stored = flags.resume === undefined ? undefined : await storedModel(flags.resume);
  if (out !== undefined) checkOutput(out, [...paths, ...flags.dev]);
  if (stored ? isTextModel(stored) : asksForTextModel(paths, flags)) return trainOnText(paths, flags, stored);
  if (stored) checkResumed(stored, net, settings);
  const own = stored && storedLanguages(stored);
  // A model keeps its pairs, so resuming needs none.
  const corpus = stored && paths.length === 0
    ? undefined
    : readPairs(paths, flags, { own, bundled: "train" });
  const dev = flags.dev.length === 0 ? undefined : readPairs(
    flags.dev,
    devFlags(paths, flags),
    { own: corpus?.languages ?? own },
  );
  announceFallback();
  if (flags.folds !== undefined) {
    const options = { onProgress: progress("folds") };
    print(
      formatEvaluation(await crossValidate(corpus!, flags.folds, { net, epochs, ...settings }, options)),
    );
  }
  if (out === undefined) return;
  const learner = stored
    ? resumeMapperLearner(stored, corpus?.pairs)
    : createMapperLearner(corpus!, { net, ...settings });
  await trainAndSave(learner, out, { epochs, score: dev && devScore(learner, dev.pairs) });
}
