// The smaller layout of an exported factored mapper. Most of a model is names and counts, which gzip well.
import { strToU8 } from "npm:fflate@0.8.4";
import * as v from "npm:valibot@1.6.0";
import { Matrix } from "../../blas/matrix.ts";
import { storedDetails, type StoredModel } from "../../nets/stored_model.ts";
import { MAX_UNPACKED_BYTES, packLines, unpackLines } from "../kept_pairs.ts";
import { STAGES } from "./draft.ts";

const LISTS = ["menus", "spelling", "routines", "networks"];
/** The tensors of whole numbers. One that mostly rises is packed as the steps from each number to the next. */
const WIRING = STAGES.flatMap((stage) => [
  { name: `${stage}.fanout`, rises: false },
  { name: `${stage}.traits`, rises: true },
  { name: `${stage}.counts`, rises: false },
]);

const Packed = v.looseObject({ packed: v.optional(v.record(v.string(), v.string()), {}) });

type PackedTensor = [rows: number, columns: number, numbers: number[]];

/** The model with its lists and its wiring moved to `packed`, as gzipped JSON. A part too large to unpack stays. */
export function packMapper(model: StoredModel): StoredModel {
  const { packed, ...details } = storedDetails(model, Packed);
  const tensors = new Map(model.tensors);
  const pack = (name: string, part: unknown): boolean => {
    const text = JSON.stringify(part);
    const fits = strToU8(text).length <= MAX_UNPACKED_BYTES;
    if (fits) packed[name] = packLines([text]);
    return fits;
  };
  for (const name of LISTS) if (name in details && pack(name, details[name])) delete details[name];
  for (const { name, rises } of WIRING) {
    if (tensors.has(name) && pack(name, packedTensor(tensors.get(name)!, rises))) tensors.delete(name);
  }
  return { ...model, details: { ...details, packed }, tensors };
}

/** Undoes `packMapper`, if that was done. Throws a `ModelError` if a packed part is damaged. */
export function unpackMapper(model: StoredModel): StoredModel {
  const { packed, ...details } = storedDetails(model, Packed);
  const tensors = new Map(model.tensors);
  const unpack = <Part>(name: string, read: (text: string) => Part) =>
    unpackLines(packed[name], model, `its part "${name}"`, read)[0];
  for (const name of LISTS) if (name in packed) details[name] = unpack(name, (text) => JSON.parse(text));
  for (const { name, rises } of WIRING) {
    if (name in packed) tensors.set(name, unpack(name, (text) => tensorOf(JSON.parse(text), rises)));
  }
  return { ...model, details, tensors };
}

function packedTensor({ rows, columns, data }: Matrix, rises: boolean): PackedTensor {
  return [rows, columns, Array.from(data, (number, at) => rises && at > 0 ? number - data[at - 1] : number)];
}

function tensorOf([rows, columns, numbers]: PackedTensor, rises: boolean): Matrix {
  if (!Array.isArray(numbers)) throw new TypeError("a packed tensor has a list of numbers");
  const data = new Float32Array(numbers);
  for (let at = 1; rises && at < data.length; at++) data[at] += data[at - 1];
  return new Matrix(rows, columns, data);
}
