// The sentences that `extend` was taught, each of which is translated exactly as it was. An exported model must give
// the same answers and yet hold no sentence, so a translation is sealed with its source: only asking for it opens it.
import { shake256 } from "npm:@noble/hashes@2.5.1/sha3.js";
import { fromUint8Array, toUint8Array } from "npm:js-base64@3.9.11";
import type { PlainToken } from "../../languages/plain/tokens.ts";

const LABEL_BYTES = 12;

/** A label by which a source finds its translation, and that translation sealed. */
export function sealCorrection(
  source: readonly PlainToken[],
  target: string,
): [label: string, sealed: string] {
  return [labelOf(source), fromUint8Array(masked(source, new TextEncoder().encode(target.trim())))];
}

/** The translation that was taught for the tokens of a text, if any. Their spacing does not matter. */
export function correctionOf(
  corrections: ReadonlyMap<string, string>,
  source: readonly PlainToken[],
): string | undefined {
  const sealed = corrections.get(labelOf(source));
  return sealed && new TextDecoder().decode(masked(source, toUint8Array(sealed)));
}

function labelOf(source: readonly PlainToken[]): string {
  return fromUint8Array(streamOf(source, LABEL_BYTES));
}

function masked(source: readonly PlainToken[], bytes: Uint8Array): Uint8Array {
  return streamOf(source, LABEL_BYTES + bytes.length).slice(LABEL_BYTES).map((mask, at) => mask ^ bytes[at]);
}

function streamOf(source: readonly PlainToken[], length: number): Uint8Array {
  return shake256(new TextEncoder().encode(source.map(({ text }) => text).join(" ")), {
    dkLen: length,
  });
}
