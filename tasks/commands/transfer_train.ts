import { TRANSFER_SORTS } from "../../models/on_demand.ts";
import type { FlagsOf } from "../command.ts";
import type { transferTrainCommand } from "../declarations/transfer.ts";
import { refuseFlags } from "../flags.ts";
import { storedModel } from "../models.ts";
import { readGlossary, readTargetText } from "../pairs/extras.ts";
import { readerFor } from "../pairs/readers.ts";
import { checkOwnLanguages } from "../pairs/sentences.ts";
import { checkOutput } from "../paths.ts";
import { checkResumed, runCourse } from "../training.ts";

/** Runs `transfer train`. */
export async function run(paths: string[], flags: FlagsOf<typeof transferTrainCommand>): Promise<void> {
  const { net, seed, hidden, rate, momentum, heads, columns, out } = flags;
  const settings = { net, seed, hidden, rate, momentum, heads, wordCode: flags["word-code"] };
  const stored = flags.resume === undefined ? undefined : await storedModel(flags.resume);
  if (out !== undefined) checkOutput(out, { inputs: [...paths, ...flags.dev], successorOf: flags.resume });
  const { sort, kind, reader } = readerFor(stored, paths, flags);
  if (sort !== "mapper") {
    refuseFlags(flags, ["momentum", "heads", "word-code"], "with plain or learned languages");
    if (stored && paths.length === 0) checkOwnLanguages(flags, stored);
  } else refuseFlags(flags, ["target-text"], "with grammars or structures");
  if (stored) checkResumed(stored, TRANSFER_SORTS, settings);
  const glossary = flags.glossary === undefined ? undefined : readGlossary(flags.glossary);
  const targetText = flags["target-text"] === undefined ? undefined : readTargetText(flags["target-text"]);
  // A model keeps its pairs, so resuming needs none.
  const pairs = stored && paths.length === 0
    ? undefined
    : reader.read(paths, flags, { use: "train", stored });
  // The files of --dev are read as the training pairs are, if they are as many.
  const devFlags = flags.dev.length === paths.length ? { columns, "skip-bad": flags["skip-bad"] } : {};
  const dev = flags.dev.length === 0
    ? undefined
    : reader.read(flags.dev, devFlags, { use: "test", stored, beside: pairs });
  await runCourse(kind, {
    resumed: stored,
    examples: pairs?.examples,
    dev: dev?.examples,
    settings: {
      ...settings,
      ...pairs?.settings,
      ...glossary && { glossary },
      ...targetText && { targetText },
    },
    afterReading: pairs?.report,
    formatFolds: reader.format,
  }, flags);
}
