// The English-German model that `translate` uses when given no other: trained on first use, then cached.
import { createHash } from "node:crypto";
import { dirname, join } from "node:path";
import type { TrainingControl } from "../../nets/training.ts";
import { conferenceCorpus } from "../corpus.ts";
import { CONFERENCE_TABLES } from "../languages/conference.ts";
import { BUNDLED } from "../languages/load.ts";
import { loadTransferModel, saveTransferModel, trainTransferModel, type TransferModel } from "../models.ts";
import { scoreMapper } from "../scoring.ts";

/** A cached model is tried on this many of its training pairs, and must get this percentage right. */
const CHECKED_PAIRS = 40;
const LEAST_EXACT = 90;

/**
 * The factored mapper for the bundled conference corpus. The first call on a machine trains it and keeps it in the
 * user's cache folder. A cache that is damaged, or that may not be read or written, only costs time.
 */
export async function conferenceModel(
  { onEpoch }: Pick<TrainingControl, "onEpoch"> = {},
): Promise<TransferModel> {
  const cached = withCache(loadTransferModel);
  // Another release's mapper may read the same weights differently.
  if (
    cached?.languages &&
    scoreMapper(cached.mapper, cached.pairs().slice(0, CHECKED_PAIRS)).exact >= LEAST_EXACT
  ) {
    return cached;
  }
  const model = await trainTransferModel(conferenceCorpus("train"), { onEpoch });
  withCache((path) => {
    Deno.mkdirSync(dirname(path), { recursive: true });
    saveTransferModel(path, model);
  });
  return model;
}

function withCache<Result>(use: (path: string) => Result): Result | undefined {
  const needed = ["env", "read", "write"] as const;
  if (needed.some((name) => Deno.permissions.querySync({ name }).state !== "granted")) return undefined;
  const folder = Deno.env.get("DEEPSTRUCT_CACHE") || cacheFolder();
  try {
    return folder ? use(join(folder, `translator-${trainingKey()}.safetensors`)) : undefined;
  } catch {
    return undefined;
  }
}

function cacheFolder(): string | undefined {
  const home = Deno.env.get("HOME");
  const usual = Deno.build.os === "windows"
    ? Deno.env.get("LOCALAPPDATA")
    : home && join(home, Deno.build.os === "darwin" ? "Library/Caches" : ".cache");
  const caches = Deno.env.get("XDG_CACHE_HOME") || usual;
  return caches && join(caches, "deepstruct");
}

/** Changes with the corpus, the grammars and the word lists. */
function trainingKey(): string {
  const grammars = Object.values(BUNDLED).map(({ files, words }) => [files, words]);
  return createHash("sha256").update(JSON.stringify([CONFERENCE_TABLES.train, grammars])).digest("hex").slice(
    0,
    16,
  );
}
