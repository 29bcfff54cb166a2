// Models as safetensors files: an 8-byte length, a JSON header of that length, then the tensors' bytes.
import { sha256 } from "npm:@noble/hashes@2.5.1/sha2.js";
import { bytesToHex, utf8ToBytes } from "npm:@noble/hashes@2.5.1/utils.js";
import * as v from "npm:valibot@1.6.0";
import { Matrix } from "../blas/matrix.ts";
import { ModelError } from "./errors.ts";
import { exactFixedPoint, fromFixedPoint } from "./fixed_point.ts";
import { damagedModel, type StoredModel, VECTORS } from "./stored_model.ts";

/** The version of the files that are written. Every earlier one must stay readable. */
export const FORMAT_VERSION = 3;

const FORMAT = "deepstruct";
const LENGTH_BYTES = 8;
/** The types of number, by their names in safetensors. Only exports and word vectors have the whole ones. */
const ARRAYS = { F32: Float32Array, I16: Int16Array, I8: Int8Array };
/** Ends the name of the tensor that has the power of two for each row of a tensor of whole numbers. */
const EXPONENTS = ".exponents";
/** The limit that the safetensors specification sets. */
const MAX_HEADER_BYTES = 100_000_000;

const size = v.pipe(v.number(), v.integer(), v.minValue(0));
const dimension = v.pipe(size, v.maxValue(2 ** 31 - 1));
const TensorEntry = v.object({
  dtype: v.picklist(["F32", "I16", "I8"]),
  shape: v.strictTuple([dimension, dimension]),
  data_offsets: v.strictTuple([size, size]),
});
const Identity = v.object({ format: v.literal(FORMAT), version: v.pipe(v.string(), v.regex(/^[1-9]\d*$/)) });
const Metadata = v.object({
  kind: v.string(),
  details: v.string(),
  sha256: v.string(),
  exported: v.optional(v.literal("true")),
});

/** A tensor as it lies in a file. */
interface Block {
  shape: [rows: number, columns: number];
  data: Float32Array | Int16Array | Int8Array;
}

/** A hash that has seen nothing yet. */
export interface Hash {
  update(bytes: Uint8Array): Hash;
  digest(): Uint8Array;
}

/** What a file holds, in the format that it was written in. */
export interface ModelFile {
  version: number;
  stored: StoredModel;
}

/** Fills a buffer with the bytes of a model from an offset on. */
export type ReadAt = (offset: number, into: Uint8Array) => void;

/** The bytes of a model's file. */
export function encodeModel({ kind, details, tensors, exported }: StoredModel): Uint8Array {
  const text = JSON.stringify(details);
  const metadata = {
    format: FORMAT,
    version: String(FORMAT_VERSION),
    kind,
    details: text,
    sha256: checksum(kind, text, tensors),
    ...exported && { exported: "true" },
  };
  // The widest numbers go first, so that every tensor starts at a multiple of its own width.
  const blocks = [...tensors].flatMap(([name, tensor]) =>
    blocksOf(name, tensor, exported || name.includes(VECTORS))
  )
    .sort(([, a], [, b]) => b.data.BYTES_PER_ELEMENT - a.data.BYTES_PER_ELEMENT);
  const entries: [string, unknown][] = [["__metadata__", metadata]];
  let end = 0;
  for (const [name, { shape, data }] of blocks) {
    const start = end;
    end += data.byteLength;
    const [dtype] = Object.entries(ARRAYS).find(([, type]) => data instanceof type)!;
    entries.push([name, { dtype, shape, data_offsets: [start, end] }]);
  }
  const header = new TextEncoder().encode(JSON.stringify(Object.fromEntries(entries)));
  // Spaces pad the header, so that the tensors start at a multiple of 8 bytes.
  const padded = Math.ceil(header.length / 8) * 8;
  if (padded > MAX_HEADER_BYTES) throw new ModelError("the model's vocabularies are too large to store");

  const bytes = new Uint8Array(LENGTH_BYTES + padded + end);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(padded), true);
  bytes.fill(" ".charCodeAt(0), LENGTH_BYTES, LENGTH_BYTES + padded).set(header, LENGTH_BYTES);
  let offset = LENGTH_BYTES + padded;
  for (const [, { data }] of blocks) {
    bytes.set(bytesOf(data), offset);
    offset += data.byteLength;
  }
  return bytes;
}

/** What the bytes of a file hold. Messages call it `file`. */
export function decodeFile(contents: Uint8Array | ArrayBuffer, file = "model"): ModelFile {
  const bytes = ArrayBuffer.isView(contents) ? contents : new Uint8Array(contents);
  return decodeFrom(
    (offset, into) => into.set(bytes.subarray(offset, offset + into.length)),
    bytes.length,
    file,
  );
}

/** Like `decodeFile`, for a file that is read piece by piece. A runtime may bring a faster SHA-256 `hash`. */
export function decodeFrom(readAt: ReadAt, fileSize: number, file: string, hash?: Hash): ModelFile {
  const { header: { __metadata__: metadata, ...entries }, dataStart } = readHeader(file, fileSize, readAt);
  if (!v.is(Identity, metadata)) {
    throw new ModelError(`${file}: a safetensors file, but not a deepstruct model`);
  }
  const version = Number(metadata.version);
  if (version > FORMAT_VERSION) {
    throw new ModelError(
      `${file}: model format version ${metadata.version} is newer than this deepstruct, ` +
        `which reads up to version ${FORMAT_VERSION}; upgrade it`,
    );
  }
  if (!v.is(Metadata, metadata)) throw damagedModel({ file }, "its metadata is incomplete");

  const blocks = new Map<string, Block>();
  for (const { name, dtype, shape, data_offsets } of checkLayout(file, entries, fileSize - dataStart)) {
    const data = new ARRAYS[dtype](shape[0] * shape[1]);
    readAt(dataStart + data_offsets[0], bytesOf(data));
    blocks.set(name, { shape, data });
  }
  const tensors = tensorsOf(blocks, file);
  if (checksum(metadata.kind, metadata.details, tensors, hash) !== metadata.sha256) {
    throw damagedModel({ file }, "its checksum does not match its contents");
  }
  const details = parseJson(file, metadata.details);
  const stored = { kind: metadata.kind, details, tensors, file, ...metadata.exported && { exported: true } };
  return { version, stored };
}

function blocksOf(name: string, tensor: Matrix, compact = false): [name: string, block: Block][] {
  const shape: Block["shape"] = [tensor.rows, tensor.columns];
  const fixed = compact && exactFixedPoint(tensor);
  if (!fixed) return [[name, { shape, data: tensor.data }]];
  return [[name, { shape, data: fixed.integers }], [name + EXPONENTS, {
    shape: [tensor.rows, 1],
    data: fixed.exponents,
  }]];
}

function tensorsOf(blocks: Map<string, Block>, file: string): Map<string, Matrix> {
  const tensors = new Map<string, Matrix>();
  for (const [name, { shape: [rows, columns], data }] of blocks) {
    if (data instanceof Float32Array) tensors.set(name, new Matrix(rows, columns, data));
    else if (!name.endsWith(EXPONENTS)) {
      const exponents = blocks.get(name + EXPONENTS)?.data;
      if (!(exponents instanceof Int8Array && exponents.length === rows)) {
        throw damagedModel({ file }, `tensor "${name}" has no exponent for each row`);
      }
      tensors.set(name, fromFixedPoint({ integers: data, exponents }, columns));
    }
  }
  return tensors;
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

/** Tensors must tile the data exactly, so the file's size bounds the memory that they claim. */
function checkLayout(
  file: string,
  entries: Record<string, unknown>,
  dataSize: number,
): (v.InferOutput<typeof TensorEntry> & { name: string })[] {
  const layout = Object.entries(entries).map(([name, entry]) => {
    if (!v.is(TensorEntry, entry)) {
      throw damagedModel({ file }, `tensor "${name}" is not a matrix of a known type`);
    }
    return { ...entry, name };
  }).sort((a, b) => a.data_offsets[0] - b.data_offsets[0] || a.data_offsets[1] - b.data_offsets[1]);
  let expectedStart = 0;
  for (const { name, dtype, shape: [rows, columns], data_offsets: [start, end] } of layout) {
    if (start !== expectedStart || end - start !== rows * columns * ARRAYS[dtype].BYTES_PER_ELEMENT) {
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
function checksum(
  kind: string,
  details: string,
  tensors: Map<string, Matrix>,
  hash: Hash = sha256.create(),
): string {
  hash.update(utf8ToBytes(kind)).update(utf8ToBytes(details));
  for (const name of [...tensors.keys()].sort()) {
    hash.update(utf8ToBytes(name)).update(bytesOf(tensors.get(name)!.data));
  }
  return bytesToHex(hash.digest());
}

function bytesOf(data: Block["data"]): Uint8Array {
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}
