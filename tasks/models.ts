// What a MODEL argument stands for: a file, or the bundled translator.
import { exists, isFolder } from "../host/files.ts";
import { readUnmigrated } from "../host/model_bytes.ts";
import { restoreOnDemand } from "../models/on_demand.ts";
import type { ModelOf, Sort } from "../models/registry.ts";
import { FORMAT_VERSION } from "../nets/codec.ts";
import type { StoredModel } from "../nets/stored_model.ts";
import type { TransferModel } from "../transfer/models.ts";
import { announceFallback } from "./backend_notice.ts";
import { note, progress, warn } from "./terminal.ts";

/** The name of the bundled English-German translator. A file of that name goes first. */
const BUNDLED_MODEL = "conference";

/** What the file of the model that an argument names holds. */
export async function storedModel(argument: string): Promise<StoredModel> {
  if (namesBundled(argument)) return { ...(await bundledModel()).stored, file: BUNDLED_MODEL };
  const stored = await readStored(argument);
  for (const notice of stored.notices ?? []) warn(`${argument}: ${notice}`);
  return stored;
}

/** As `readModelFile`, but the migrations are loaded only for an older file. */
export async function readStored(path: string): Promise<StoredModel> {
  const { version, stored } = readUnmigrated(path);
  return version === FORMAT_VERSION ? stored : (await import("../host/model_files.ts")).readModelFile(path);
}

/** The model that an argument names. Throws a `ModelError` if it is of none of the sorts that are `wanted`. */
export async function namedModel<Name extends Sort = Sort>(
  argument: string,
  wanted?: readonly Name[],
): Promise<ModelOf<Name>> {
  return await restoreOnDemand(await storedModel(argument), wanted);
}

function namesBundled(argument: string): boolean {
  return argument === BUNDLED_MODEL && (!exists(argument) || isFolder(argument));
}

/** The bundled translator, trained with a progress bar unless it is in the cache. */
export async function bundledModel(): Promise<TransferModel> {
  announceFallback();
  const { conferenceModel } = await import("../host/conference_model.ts");
  const show = progress("training");
  return await conferenceModel({
    onEpoch({ epoch, lastEpoch }) {
      if (epoch === 1) note("Training the translator on the bundled corpus; it is cached for the next time.");
      show(epoch, lastEpoch);
    },
  });
}
