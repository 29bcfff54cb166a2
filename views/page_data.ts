// What a page carries for its script: values as JSON that keeps maps, and files as compressed text.
import { gunzipSync, gzipSync } from "npm:fflate@0.8.4";
import { fromUint8Array, toUint8Array } from "npm:js-base64@3.9.11";
import { Markup } from "./html.ts";

/** JSON that can stand in a script element, whatever its strings hold. */
export function packData(data: unknown): Markup {
  const json = JSON.stringify(data, (_, value) => value instanceof Map ? { $map: [...value] } : value);
  return new Markup(json.replaceAll("<", "\\u003c"));
}

/** The value that `packData` was given. */
export function unpackData(json: string): unknown {
  return JSON.parse(json, (_, value) => value?.$map ? new Map(value.$map) : value);
}

/** Bytes, gzipped, in base64. */
export function packBytes(bytes: Uint8Array): string {
  return fromUint8Array(gzipSync(bytes, { mtime: 0 }));
}

/** The bytes that `packBytes` was given. */
export function unpackBytes(packed: string): Uint8Array {
  return gunzipSync(toUint8Array(packed));
}
