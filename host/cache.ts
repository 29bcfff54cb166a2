// Trained models kept in the user's cache folder. The cache only ever saves time, so none of its failures is an error.
import { join } from "node:path";
import { encodeModel, FORMAT_VERSION } from "../nets/codec.ts";
import { restoreTransferModel, type TransferModel } from "../transfer/models.ts";
import { writeAtomically } from "./atomic_write.ts";
import { readUnmigrated } from "./model_bytes.ts";

/** More than one, so that two versions of deepstruct in use side by side do not keep retraining. */
const MOST_ENTRIES = 3;

const KEY_DIGITS = 16;

/** `DEEPSTRUCT_CACHE` may name a folder that holds other things, so nothing else in it is ever touched. */
const ENTRY_NAME = new RegExp(`^translator-[0-9a-f]{${KEY_DIGITS}}\\.safetensors$`);

/** The cache's folder, unless there is none or the program may not use files. */
export function cacheFolder(): string | undefined {
  const needed = ["env", "read", "write"] as const;
  if (needed.some((name) => Deno.permissions.querySync({ name }).state !== "granted")) return undefined;
  const home = Deno.env.get("HOME");
  const usual = Deno.build.os === "windows"
    ? Deno.env.get("LOCALAPPDATA")
    : home && join(home, Deno.build.os === "darwin" ? "Library/Caches" : ".cache");
  const caches = Deno.env.get("XDG_CACHE_HOME") || usual;
  return Deno.env.get("DEEPSTRUCT_CACHE") || (caches ? join(caches, "deepstruct") : undefined);
}

/** The model that is kept under `key`, a hash in hexadecimal, if there is one and it can be read. */
export function readCached(folder: string, key: string): TransferModel | undefined {
  const name = entryName(key);
  const model = attempt(() => {
    const { version, stored } = readUnmigrated(join(folder, name));
    return version === FORMAT_VERSION ? restoreTransferModel(stored) : undefined;
  });
  if (model) noteUse(folder, name);
  return model;
}

/** Keeps a model under `key`, if the folder can be written. */
export function writeCached(folder: string, key: string, model: TransferModel): void {
  const name = entryName(key);
  attempt(() => {
    Deno.mkdirSync(folder, { recursive: true });
    writeAtomically(join(folder, name), encodeModel(model.stored));
    noteUse(folder, name);
  });
}

function entryName(key: string): string {
  return `translator-${key.slice(0, KEY_DIGITS)}.safetensors`;
}

/**
 * Makes an entry the most recently used, and removes the least recently used beyond `MOST_ENTRIES`. The time of
 * use is kept as the time of modification, since many file systems do not record reading.
 */
function noteUse(folder: string, used: string): void {
  const others: { path: string; usedAt: number }[] = [];
  for (const { name, isFile } of attempt(() => [...Deno.readDirSync(folder)]) ?? []) {
    // A link is not `isFile`, and is the user's whatever its name.
    if (!isFile || !ENTRY_NAME.test(name)) continue;
    const path = join(folder, name);
    // Another process may be pruning too, so any entry can be gone by now.
    attempt(() => {
      if (name === used) Deno.utimeSync(path, new Date(), new Date());
      else others.push({ path, usedAt: Deno.statSync(path).mtime?.getTime() ?? 0 });
    });
  }
  others.sort((a, b) => b.usedAt - a.usedAt);
  for (const { path } of others.slice(MOST_ENTRIES - 1)) attempt(() => Deno.removeSync(path));
}

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
