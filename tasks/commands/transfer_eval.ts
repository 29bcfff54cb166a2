import { readModelFile } from "../../nets/model_file.ts";
import { evaluateMapper } from "../../transfer/evaluation.ts";
import { restoreTransferModel } from "../../transfer/models.ts";
import { announceFallback } from "../backend_notice.ts";
import { command } from "../command.ts";
import { toggle } from "../flags.ts";
import { print } from "../terminal.ts";
import { formatEvaluation, grammarFlags, isConferenceModel, PAIRS, readPairs } from "../transfer_pairs.ts";

export default command({
  operands: `MODEL ${PAIRS.operands}`,
  description:
    "Scores a mapper beside copying the source, and lists its commonest errors. An English-German model\n" +
    `is by default scored on the 154 bundled test pairs.\n${PAIRS.help}`,
  flags: { json: toggle("Print the scores as JSON"), ...grammarFlags },
  run([file, ...paths], flags) {
    const stored = readModelFile(file);
    announceFallback();
    const { mapper, languages: own } = restoreTransferModel(stored);
    const corpus = readPairs(paths, flags, { own, bundled: isConferenceModel(own) ? "test" : undefined });
    const evaluation = evaluateMapper(mapper, corpus);
    print(flags.json ? JSON.stringify(evaluation, null, 2) : formatEvaluation(evaluation));
  },
});
