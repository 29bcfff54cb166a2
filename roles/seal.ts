// How an exported role network holds the words of its training: as hashes, which a typed word can be looked up by but
// which cannot be read. What it must print for a word is masked, and opens only for that word. Whoever has the file can
// still try a guess, as they can by running the model.
import { sha256 } from "npm:@noble/hashes@2.5.1/sha2.js";
import { shake256 } from "npm:@noble/hashes@2.5.1/sha3.js";
import { utf8ToBytes } from "npm:@noble/hashes@2.5.1/utils.js";
import { fromUint8Array, toUint8Array } from "npm:js-base64@3.9.11";

/** Six bits each. */
const HASH_LETTERS = 10;
/** Hashes are remembered, since a sentence's words are looked up several times, but only so many and only short ones. */
const REMEMBERED = { count: 50_000, length: 60 };

/** Keys, each with its text. */
export type Table = [key: string, text: string][];

/** The form in which a model holds what it looks up. */
export interface Seal {
  /** What a text is stored as. */
  key(text: string): string;
  /** What a phrase is stored as: as many parts as it has words, with spaces between. The first is its first word's key. */
  phrase(words: readonly string[]): string;
  /** What a text is stored as that only `secret` is to open. */
  mask(text: string, secret: string): string;
  /** Undoes `mask`. */
  unmask(masked: string, secret: string): string;
}

/** That of a model which is not exported, and holds everything as it is. */
export const CLEAR: Seal = {
  key: (text) => text,
  phrase: (words) => words.join(" "),
  mask: (text) => text,
  unmask: (text) => text,
};

/** The seal of a model with this salt. Only an export has one. */
export function sealOf(salt: string | undefined): Seal {
  if (salt === undefined) return CLEAR;
  const hashes = new Map<string, string>();
  const key = (text: string) => {
    let hash = hashes.get(text);
    if (hash !== undefined) return hash;
    hash = fromUint8Array(sha256(utf8ToBytes(salt + text)).subarray(0, 9)).slice(0, HASH_LETTERS);
    if (hashes.size >= REMEMBERED.count) hashes.clear();
    if (text.length <= REMEMBERED.length) hashes.set(text, hash);
    return hash;
  };
  const masked = (bytes: Uint8Array, secret: string) =>
    shake256(utf8ToBytes(salt + secret), { dkLen: bytes.length }).map((mask, at) => mask ^ bytes[at]);
  return {
    key,
    // A hash for each word would keep their order for anyone who has a dictionary.
    phrase: (words) =>
      words.length < 2 ? key(words[0]) : key(words[0]) + " ".repeat(words.length - 1) + key(words.join(" ")),
    mask: (text, secret) => fromUint8Array(masked(utf8ToBytes(text), secret), true),
    unmask: (text, secret) =>
      new TextDecoder("utf-8", { ignoreBOM: true }).decode(masked(toUint8Array(text), secret)),
  };
}

/** A table as an export holds it, in an order that says nothing. Its `name` keeps its masks apart from others'. */
export function sealTable(table: Table, name: string, seal: Seal): Table {
  return [...new Map(table)].map(([key, text]): Table[number] => [seal.key(key), seal.mask(text, name + key)])
    .sort(byKey);
}

/** Gives the text for a key of a table, sealed or not. */
export function lookUpIn(table: Table, name: string, seal: Seal): (key: string) => string | undefined {
  const texts = new Map(table);
  return (key) => {
    const text = texts.size > 0 ? texts.get(seal.key(key)) : undefined;
    return text && seal.unmask(text, name + key);
  };
}

/** Orders rows by their first items. */
export function byKey([a]: readonly [string, ...unknown[]], [b]: readonly [string, ...unknown[]]): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
