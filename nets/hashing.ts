// What a model only looks up, it can keep as a hash, so that its file does not spell out which words stood together.
// This is no encryption: a program that tries words finds what the model would find.
import { Feature } from "./choice/feature.ts";

/** The hexadecimal digits of a `textHash`. */
export const HASH_DIGITS = 16;

const BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** A text's hash: the two halves by which a `Feature` of that name is known, or their last `digits`. */
export function textHash(text: string, digits = HASH_DIGITS): string {
  const { low, high } = Feature.named(text);
  return (hexOf(low) + hexOf(high)).slice(-digits);
}

function hexOf(half: number): string {
  return BYTES[half >>> 24] + BYTES[half >>> 16 & 255] + BYTES[half >>> 8 & 255] + BYTES[half & 255];
}

/** The hash of a sequence of numbers, from that of all but its `last`. */
export function hashOn(hash: number, last: number): number {
  const once = Math.imul(hash ^ hash >>> 15, 0x85ebca6b) + last | 0;
  const twice = Math.imul(once ^ once >>> 13, 0xc2b2ae35);
  return twice ^ twice >>> 16;
}

/** Numbers below `limit`, each shifted by an amount that only `key` gives. */
export function sealed(numbers: ArrayLike<number>, limit: number, key: number): number[] {
  return shifted(numbers, limit, key, 1);
}

/** Undoes `sealed`. */
export function unsealed(numbers: ArrayLike<number>, limit: number, key: number): number[] {
  return shifted(numbers, limit, key, -1);
}

function shifted(numbers: ArrayLike<number>, limit: number, key: number, sign: number): number[] {
  const result: number[] = [];
  for (let at = 0; at < numbers.length; at++) {
    const shift = (hashOn(key, at) >>> 0) % (limit >>> 0) | 0;
    result.push(((numbers[at] | 0) + limit + sign * shift) % limit);
  }
  return result;
}
