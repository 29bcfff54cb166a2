import { readModelFile } from "../../nets/model_file.ts";
import { extendMapperLearner, restoreTransferModel } from "../../transfer/models.ts";
import { scoreMapper } from "../../transfer/scoring.ts";
import { announceFallback } from "../backend_notice.ts";
import { command } from "../command.ts";
import { required, seed, text } from "../flags.ts";
import { formatTable, print } from "../terminal.ts";
import { checkModelOutput, trainAndSave } from "../training.ts";
import { grammarFlags, isConferenceModel, PAIRS, readPairs } from "../transfer_pairs.ts";

const LISTED_WORDS = 20;

export default command({
  operands: `MODEL ${PAIRS.operands}`,
  description:
    "Teaches a trained mapper further pairs: first their new words alone, then old and new pairs together.\n" +
    `An English-German model is by default given the 30 bundled extension pairs.\n${PAIRS.help}`,
  flags: { out: required(text("MODEL", "Where to save the extended model")), seed, ...grammarFlags },
  async run([file, ...paths], flags) {
    const stored = readModelFile(file);
    checkModelOutput(flags.out, [...paths, flags["source-grammar"], flags["target-grammar"]]);
    announceFallback();
    const { mapper: before, languages: own, pairs: knownPairs } = restoreTransferModel(stored);
    const added = readPairs(paths, flags, {
      own,
      bundled: isConferenceModel(own) ? "extend" : undefined,
    });
    const learner = extendMapperLearner(stored, added, { seed: flags.seed });
    await trainAndSave(learner, flags.out);

    const words = [...new Set(added.pairs.flatMap(({ source }) => before.unknownWords(source)))];
    const more = words.length > LISTED_WORDS ? ` and ${words.length - LISTED_WORDS} more` : "";
    print(`New words: ${words.slice(0, LISTED_WORDS).join(", ") || "none"}${more}\n`);
    const rows = Object.entries({ new: added.pairs, old: knownPairs() }).map(([label, pairs]) => [
      `${label} pairs`,
      String(pairs.length),
      ...[before, learner.mapper()].map((mapper) => scoreMapper(mapper, pairs).exact.toFixed(1)),
    ]);
    print(formatTable([["", "sentences", "exact before", "exact after"], ...rows]));
  },
});
