// Models as safetensors files: an 8-byte length, a JSON header of that length, then the tensors' bytes.
import { createHash } from "node:crypto";
import * as v from "npm:valibot@1.6.0";
import { Matrix } from "../blas/matrix.ts";
import { writeAtomically } from "./atomic_write.ts";
import { ModelError } from "./errors.ts";
import { damagedModel, type StoredModel } from "./stored_model.ts";

/** The version of the files that are written. Every earlier one must stay readable. */
export const FORMAT_VERSION = 1;

const FORMAT = "deepstruct";
const LENGTH_BYTES = 8;
const FLOAT_BYTES = 4;
/** The limit that the safetensors specification sets. */
const MAX_HEADER_BYTES = 100_000_000;

const size = v.pipe(v.number(), v.integer(), v.minValue(0));
const dimension = v.pipe(size, v.maxValue(2 ** 31 - 1));
const TensorEntry = v.object({
  dtype: v.literal("F32"),
  shape: v.strictTuple([dimension, dimension]),
  data_offsets: v.strictTuple([size, size]),
});
const Identity = v.object({ format: v.literal(FORMAT), version: v.pipe(v.string(), v.regex(/^[1-9]\d*$/)) });
const Metadata = v.object({ kind: v.string(), details: v.string(), sha256: v.string() });

/** Fills a buffer with the bytes of a model from an offset on. */
type ReadAt = (offset: number, into: Uint8Array) => void;

/** Saves a model. An existing file is replaced whole or not at all. */
export function writeModelFile(path: string, model: StoredModel): void {
  writeAtomically(path, encodeModel(model));
}

/** Reads a model. A file that is foreign, damaged or too new is a `ModelError` that names it. */
export function readModelFile(path: string): StoredModel {
  let file: Deno.FsFile | undefined;
  try {
    if (!Deno.statSync(path).isFile) throw new ModelError(`${path}: not a model file`);
    file = Deno.openSync(path);
    return decode(path, file.statSync().size, readerOf(file));
  } catch (error) {
    throw error instanceof Deno.errors.NotFound ? new ModelError(`${path}: no such model file`) : error;
  } finally {
    file?.close();
  }
}

function readerOf(file: Deno.FsFile): ReadAt {
  return (offset, into) => {
    file.seekSync(offset, Deno.SeekMode.Start);
    for (let filled = 0; filled < into.length;) {
      const read = file.readSync(into.subarray(filled));
      // What is missing stays zero, and the checks of the header and the checksum report it.
      if (read === null) return;
      filled += read;
    }
  };
}

/** The bytes of a model's file. */
export function encodeModel({ kind, details, tensors }: StoredModel): Uint8Array {
  const text = JSON.stringify(details);
  const sha256 = checksum(kind, text, tensors);
  const entries: [string, unknown][] = [
    ["__metadata__", { format: FORMAT, version: String(FORMAT_VERSION), kind, details: text, sha256 }],
  ];
  let end = 0;
  for (const [name, { rows, columns, data }] of tensors) {
    const start = end;
    end += data.byteLength;
    entries.push([name, { dtype: "F32", shape: [rows, columns], data_offsets: [start, end] }]);
  }
  const header = new TextEncoder().encode(JSON.stringify(Object.fromEntries(entries)));
  // Spaces pad the header, so that the tensors start at a multiple of 8 bytes.
  const padded = Math.ceil(header.length / 8) * 8;
  if (padded > MAX_HEADER_BYTES) throw new ModelError("the model's vocabularies are too large to store");

  const bytes = new Uint8Array(LENGTH_BYTES + padded + end);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(padded), true);
  bytes.fill(" ".charCodeAt(0), LENGTH_BYTES, LENGTH_BYTES + padded).set(header, LENGTH_BYTES);
  let offset = LENGTH_BYTES + padded;
  for (const { data } of tensors.values()) {
    bytes.set(bytesOf(data), offset);
    offset += data.byteLength;
  }
  return bytes;
}

/** The model in the bytes of a file, which messages call `file`. */
export function decodeModel(bytes: Uint8Array, file = "model"): StoredModel {
  return decode(file, bytes.length, (offset, into) => into.set(bytes.subarray(offset, offset + into.length)));
}

function decode(file: string, fileSize: number, readAt: ReadAt): StoredModel {
  const { header: { __metadata__: metadata, ...entries }, dataStart } = readHeader(file, fileSize, readAt);
  if (!v.is(Identity, metadata)) {
    throw new ModelError(`${file}: a safetensors file, but not a deepstruct model`);
  }
  if (Number(metadata.version) > FORMAT_VERSION) {
    throw new ModelError(
      `${file}: model format version ${metadata.version} is newer than this deepstruct, ` +
        `which reads up to version ${FORMAT_VERSION}; upgrade it`,
    );
  }
  if (!v.is(Metadata, metadata)) throw damagedModel({ file }, "its metadata is incomplete");

  const tensors = new Map<string, Matrix>();
  for (const { name, shape, data_offsets } of checkLayout(file, entries, fileSize - dataStart)) {
    const tensor = new Matrix(...shape);
    readAt(dataStart + data_offsets[0], bytesOf(tensor.data));
    tensors.set(name, tensor);
  }
  if (checksum(metadata.kind, metadata.details, tensors) !== metadata.sha256) {
    throw damagedModel({ file }, "its checksum does not match its contents");
  }
  return { kind: metadata.kind, details: parseJson(file, metadata.details), tensors, file };
}

function readHeader(
  file: string,
  fileSize: number,
  readAt: ReadAt,
): { header: Record<string, unknown>; dataStart: number } {
  if (fileSize === 0) throw new ModelError(`${file}: the model file is empty`);
  const start = new Uint8Array(LENGTH_BYTES + 1);
  readAt(0, start);
  const length = Number(new DataView(start.buffer).getBigUint64(0, true));
  if (length > MAX_HEADER_BYTES || start[LENGTH_BYTES] !== "{".charCodeAt(0)) {
    throw new ModelError(`${file}: not a deepstruct model, or cut short`);
  }
  if (LENGTH_BYTES + length > fileSize) throw damagedModel({ file }, "the file is cut short");
  const bytes = new Uint8Array(length);
  readAt(LENGTH_BYTES, bytes);
  const header = parseJson(file, new TextDecoder().decode(bytes)) as Record<string, unknown>;
  return { header, dataStart: LENGTH_BYTES + length };
}

/** Tensors must tile the data exactly, so together they can never claim more memory than the file has bytes. */
function checkLayout(
  file: string,
  entries: Record<string, unknown>,
  dataSize: number,
): (v.InferOutput<typeof TensorEntry> & { name: string })[] {
  const layout = Object.entries(entries).map(([name, entry]) => {
    if (!v.is(TensorEntry, entry)) throw damagedModel({ file }, `tensor "${name}" is not a float32 matrix`);
    return { ...entry, name };
  }).sort((a, b) => a.data_offsets[0] - b.data_offsets[0] || a.data_offsets[1] - b.data_offsets[1]);
  let expectedStart = 0;
  for (const { name, shape: [rows, columns], data_offsets: [start, end] } of layout) {
    if (start !== expectedStart || end - start !== rows * columns * FLOAT_BYTES) {
      throw damagedModel({ file }, `the size of tensor "${name}" does not match its shape`);
    }
    expectedStart = end;
  }
  if (expectedStart !== dataSize) {
    throw damagedModel({ file }, expectedStart > dataSize ? "the file is cut short" : "bytes follow its end");
  }
  return layout;
}

function parseJson(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw damagedModel({ file }, "its header is not JSON");
  }
}

/** Goes through the tensors by name, so that another program may rewrite the file in its own order. */
function checksum(kind: string, details: string, tensors: Map<string, Matrix>): string {
  const hash = createHash("sha256").update(kind).update(details);
  for (const name of [...tensors.keys()].sort()) hash.update(name).update(bytesOf(tensors.get(name)!.data));
  return hash.digest("hex");
}

function bytesOf(data: Float32Array): Uint8Array {
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}
