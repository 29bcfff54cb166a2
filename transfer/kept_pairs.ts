// The training pairs that a model file keeps, so that it can be resumed, extended and inspected by itself.
import { sha256 } from "npm:@noble/hashes@2.5.1/sha2.js";
import { bytesToHex } from "npm:@noble/hashes@2.5.1/utils.js";
import { gunzipSync, gzipSync, strFromU8, strToU8 } from "npm:fflate@0.8.4";
import { fromUint8Array, toUint8Array } from "npm:js-base64@3.9.11";
import * as v from "npm:valibot@1.6.0";
import { damagedModel, type StoredModel } from "../nets/stored_model.ts";
import { sentenceFromJson, structureToJson } from "../languages/formats/json.ts";
import type { NamedPair } from "./pairs/pairing.ts";
import { nodesOf, type StructurePair } from "../languages/fstructure.ts";

/** Of a corpus with more nodes than this, on both sides together, an evenly spaced sample is kept. */
const MOST_KEPT_NODES = 200_000;

/** Keeps a damaged file from unpacking until memory runs out. */
export const MAX_UNPACKED_BYTES = 128 * 2 ** 20;

/** The stored form of the pairs. */
export const KeptPairsSchema = v.object({
  /** Of all the training pairs, kept or not. */
  fingerprint: v.string(),
  /** Whether all are kept, and not a sample. */
  complete: v.boolean(),
  /** JSON Lines of `[source, target]`, gzipped, in base64. */
  packed: v.string(),
});

/** Training pairs as a model file holds them. */
export type KeptPairs = v.InferOutput<typeof KeptPairsSchema>;

/** A text that tells one list of pairs from another. */
export function fingerprintOf(pairs: readonly StructurePair[]): string {
  const hash = sha256.create();
  for (const { source, target } of pairs) {
    hash.update(strToU8(JSON.stringify([source, target].map(structureToJson))));
  }
  return bytesToHex(hash.digest());
}

/** Packs the pairs, or as many as have about `mostNodes` nodes. */
export function keepPairs(pairs: readonly NamedPair[], mostNodes = MOST_KEPT_NODES): KeptPairs {
  const nodes = pairs.reduce(
    (sum, { source, target }) => sum + nodesOf(source).length + nodesOf(target).length,
    0,
  );
  const stride = Math.max(1, Math.ceil(nodes / mostNodes));
  const lines = pairs.filter((_, i) => i % stride === 0).map(pairToLine);
  return { fingerprint: fingerprintOf(pairs), complete: stride === 1, packed: packLines(lines) };
}

/** Unpacks the pairs of `model`. Throws a `ModelError` if they are damaged. */
export function keptPairs({ packed }: KeptPairs, model: Pick<StoredModel, "file">): NamedPair[] {
  return unpackPairs(packed, model, pairFromLine);
}

/** Lines, gzipped, in base64. */
export function packLines(lines: readonly string[]): string {
  return fromUint8Array(gzipSync(strToU8(lines.join("\n")), { mtime: 0 }));
}

/** Reads a pair from each line that `packLines` was given. Throws a `ModelError` if that fails. */
export function unpackPairs<Pair>(
  packed: string,
  model: Pick<StoredModel, "file">,
  read: (line: string) => Pair,
): Pair[] {
  return unpackLines(packed, model, "its training pairs", read);
}

/** Reads each line that `packLines` was given. Throws a `ModelError` that says `what` they were if that fails. */
export function unpackLines<Item>(
  packed: string,
  model: Pick<StoredModel, "file">,
  what: string,
  read: (line: string) => Item,
): Item[] {
  try {
    const bytes = toUint8Array(packed);
    // A gzip stream ends with its unpacked size, and fflate unpacks no more than that.
    const size = new DataView(bytes.slice(-4).buffer).getUint32(0, true);
    if (size > MAX_UNPACKED_BYTES) throw new RangeError("too large");
    return strFromU8(gunzipSync(bytes, { out: new Uint8Array(size) })).split("\n").map(read);
  } catch {
    throw damagedModel(model, `${what} cannot be read`);
  }
}

function pairToLine({ id, source, target, sourceText, targetText }: NamedPair): string {
  return JSON.stringify([
    { id, text: sourceText, ...structureToJson(source) },
    { text: targetText, ...structureToJson(target) },
  ]);
}

function pairFromLine(line: string): NamedPair {
  const sides: unknown[] = JSON.parse(line);
  const [source, target] = sides.map((side) => sentenceFromJson(side, {}));
  const texts = { sourceText: source.text, targetText: target.text };
  return { id: source.id, source: source.structure, target: target.structure, ...texts };
}
