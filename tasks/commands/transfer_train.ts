import { readModelFile } from "../../nets/model_file.ts";
import {
  type LanguagePair,
  readPairTable,
  readTreebanks,
  type TransferCorpus,
} from "../../transfer/corpus.ts";
import { crossValidate } from "../../transfer/evaluation.ts";
import {
  createMapperLearner,
  devScore,
  resumeMapperLearner,
  storedLanguages,
} from "../../transfer/models.ts";
import { announceFallback } from "../backend_notice.ts";
import { command, type FlagValues } from "../command.ts";
import { choice, integer, text, texts, UsageError } from "../flags.ts";
import { print, progress, warn } from "../terminal.ts";
import { checkModelOutput, checkResumed, refuseFlags, trainAndSave, trainingFlags } from "../training.ts";
import { formatEvaluation, grammarFlags, PAIRS, readPairs } from "../transfer_pairs.ts";

const flags = {
  net: choice(["paper", "factored"], "Wang and Waibel's mapper, or the factored one (default)"),
  out: text("MODEL", "Where to save the model (required, except with --folds)"),
  dev: texts(
    "FILE",
    "Keep the epoch with the best triple F1 on these: one table, or given twice, source and target",
  ),
  folds: integer(2, 100, "Cross-validate in this many contiguous folds, and print the scores"),
  heads: choice(
    ["backprop", "information"],
    "paper: learn heads by back-propagation (default), or from counts",
  ),
  ...trainingFlags,
  ...grammarFlags,
};

export default command({
  operands: PAIRS.operands,
  description: `Trains a mapper, by default on the 300 bundled English-German pairs.\n${PAIRS.help}`,
  flags,
  async run(paths, flags) {
    checkCall(flags);
    const { net, seed, hidden, rate, momentum, heads, epochs, out } = flags;
    const settings = { seed, hidden, rate, momentum, heads };
    const stored = flags.resume === undefined ? undefined : readModelFile(flags.resume);
    const own = stored && storedLanguages(stored);
    if (stored) checkResumed(stored, net, settings);
    if (out !== undefined) {
      checkModelOutput(out, [...paths, ...flags.dev, flags["source-grammar"], flags["target-grammar"]]);
    }
    const corpus = stored && paths.length === 0
      ? undefined
      : readPairs(paths, flags, { own, bundled: "train" });
    const dev = readDev(flags.dev, corpus?.languages ?? own);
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
  },
});

function checkCall(given: FlagValues<typeof flags>): void {
  if (given.out === undefined) {
    if (given.folds === undefined) throw new UsageError("--out MODEL is required");
    if (given.dev.length > 0) {
      throw new UsageError("--dev picks the epoch of a saved model, so it needs --out");
    }
  }
  if (given.dev.length > 2) throw new UsageError("--dev takes one table, or a source and a target");
  if (given.resume !== undefined) refuseFlags(given, ["folds"], "with --resume");
  else if (given.net !== "paper") refuseFlags(given, ["heads"], "without --net paper");
}

function readDev(paths: readonly string[], languages?: LanguagePair): TransferCorpus | undefined {
  if (paths.length === 2) return readTreebanks(paths[0], paths[1], warn);
  return paths.length === 1 ? readPairTable(paths[0], languages, warn) : undefined;
}
