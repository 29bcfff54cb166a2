// Section 5, Scalability: new words are learned first, with all else frozen, and then every connection is tuned.
import type { StructurePair } from "../../languages/fstructure.ts";
import type { PaperModel } from "./model.ts";
import { extractSamples } from "./samples.ts";
import { epochsFor, makeRoom, PaperLearner } from "./training.ts";

/** "About 40 epochs" on the new data, in which only the input-feature connections learn. */
const FROZEN_EPOCHS = 40;
/** "A few epochs" on old and new data, as a share of those that training from nothing would take. */
const FINE_TUNING_SHARE = 1 / 8;

/** Takes over a trained model, and plans the two stages in which it learns `added`. */
export function startExtension(
  model: PaperModel,
  known: readonly StructurePair[],
  added: readonly StructurePair[],
): PaperLearner {
  const samples = extractSamples([...known, ...added]);
  makeRoom(model, added, samples.flat());
  const frozenUntil = model.history.length + FROZEN_EPOCHS;
  const epochs = frozenUntil + Math.ceil(FINE_TUNING_SHARE * epochsFor(samples));
  model.plan = { epochs, frozenUntil, addedPairs: added.length };
  return new PaperLearner(model, samples);
}
