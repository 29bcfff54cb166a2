// The English-German model that `translate` uses when given no other: trained on first use, then cached.
import { createHash } from "node:crypto";
import type { TrainingControl } from "../nets/training.ts";
import { FOR_GRAMMARS } from "../transfer/factored/method.ts";
import { BUNDLED } from "../languages/grammars/bundled.ts";
import { CONFERENCE_TABLES, conferenceCorpus } from "../transfer/conference.ts";
import { trainTransferModel } from "../models/kinds/mapper.ts";
import type { TransferModel } from "../transfer/models.ts";
import { scoreMapper } from "../transfer/scoring.ts";
import { cacheFolder, readCached, writeCached } from "./cache.ts";

/** A cached model is tried on this many of its training pairs, and must get this percentage right. */
const CHECKED_PAIRS = 10;
const LEAST_EXACT = 90;

/**
 * The factored mapper for the bundled conference corpus: its training pairs and its everyday ones. The first call on a
 * machine trains it and keeps it in the user's cache folder. A cache that is damaged, or that may not be read or
 * written, only costs time.
 */
export async function conferenceModel(
  { onEpoch }: Pick<TrainingControl, "onEpoch"> = {},
): Promise<TransferModel> {
  const folder = cacheFolder();
  const key = trainingKey();
  const cached = folder && readCached(folder, key);
  if (cached && stillWorks(cached)) return cached;
  const { pairs, languages } = conferenceCorpus("train");
  const corpus = { pairs: [...pairs, ...conferenceCorpus("everyday").pairs], languages };
  const model = await trainTransferModel(corpus, { onEpoch });
  if (folder) writeCached(folder, key, model);
  return model;
}

/** Another release's mapper may read the same weights differently. */
function stillWorks({ mapper, languages, pairs }: TransferModel): boolean {
  return languages !== undefined && scoreMapper(mapper, pairs().slice(0, CHECKED_PAIRS)).exact >= LEAST_EXACT;
}

/** Changes with the corpus, the grammars, the word lists and the way the mapper is trained. */
function trainingKey(): string {
  const grammars = Object.values(BUNDLED).map(({ files, words }) => [files, words]);
  return createHash("sha256").update(
    JSON.stringify([CONFERENCE_TABLES.train, CONFERENCE_TABLES.everyday, grammars, FOR_GRAMMARS]),
  ).digest(
    "hex",
  );
}
