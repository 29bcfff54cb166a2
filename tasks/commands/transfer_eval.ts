import { evaluateMapper } from "../../transfer/evaluation.ts";
import { restoreTransferModel } from "../../transfer/models.ts";
import { isTextModel } from "../../transfer/text_models.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { transferEvalCommand } from "../declarations/transfer.ts";
import { formatEvaluation } from "../evaluation_text.ts";
import { storedModel } from "../models.ts";
import { print } from "../terminal.ts";
import { evaluateOnText } from "../text_models.ts";
import { isConferenceModel, readPairs } from "../transfer_pairs.ts";

/** Runs `transfer eval`. */
export async function run(
  [file, ...paths]: string[],
  flags: FlagsOf<typeof transferEvalCommand>,
): Promise<void> {
  const stored = await storedModel(file);
  announceFallback();
  if (isTextModel(stored)) return evaluateOnText(stored, paths, flags);
  const { mapper, languages: own } = restoreTransferModel(stored);
  const corpus = readPairs(paths, flags, { own, bundled: isConferenceModel(own) ? "test" : undefined });
  const evaluation = evaluateMapper(mapper, corpus);
  print(flags.json ? JSON.stringify(evaluation, null, 2) : formatEvaluation(evaluation));
}
