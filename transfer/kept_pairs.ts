// The training pairs that a model file keeps, so that it can be resumed, extended and inspected by itself.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import * as v from "npm:valibot@1.6.0";
import { damagedModel, type StoredModel } from "../nets/stored_model.ts";
import { sentenceFromJson, structureToJson } from "./formats/json.ts";
import type { NamedPair } from "./formats/pairing.ts";
import { nodesOf, type StructurePair } from "./fstructure.ts";

/** Of a corpus with more nodes than this, on both sides together, an evenly spaced sample is kept. */
const MOST_KEPT_NODES = 200_000;

/** Keeps a damaged file from unpacking until memory runs out. */
const MAX_UNPACKED_BYTES = 128 * 2 ** 20;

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
  const hash = createHash("sha256");
  for (const { source, target } of pairs) hash.update(JSON.stringify([source, target].map(structureToJson)));
  return hash.digest("hex");
}

/** Packs the pairs, or as many as have about `mostNodes` nodes. */
export function keepPairs(pairs: readonly NamedPair[], mostNodes = MOST_KEPT_NODES): KeptPairs {
  const nodes = pairs.reduce(
    (sum, { source, target }) => sum + nodesOf(source).length + nodesOf(target).length,
    0,
  );
  const stride = Math.max(1, Math.ceil(nodes / mostNodes));
  const lines = pairs.filter((_, i) => i % stride === 0).map(pairToLine);
  const packed = gzipSync(lines.join("\n")).toString("base64");
  return { fingerprint: fingerprintOf(pairs), complete: stride === 1, packed };
}

/** Unpacks the pairs of `model`. Throws a `ModelError` if they are damaged. */
export function keptPairs({ packed }: KeptPairs, model: Pick<StoredModel, "file">): NamedPair[] {
  try {
    const bytes = gunzipSync(Buffer.from(packed, "base64"), { maxOutputLength: MAX_UNPACKED_BYTES });
    return bytes.toString().split("\n").map(pairFromLine);
  } catch {
    throw damagedModel(model, "its training pairs cannot be read");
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
