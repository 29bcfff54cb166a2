// A model apart from its file: what every network turns itself into, and is rebuilt from.
import * as v from "npm:valibot@1.6.0";
import type { Matrix } from "../blas/matrix.ts";
import { ModelError } from "./errors.ts";

/** All that a model consists of. It shares no memory with the network it came from. */
export interface StoredModel {
  /** Which network it is, such as `srn` or `factored`. */
  kind: string;
  /** Architecture, vocabularies and training state, as plain JSON values. */
  details: unknown;
  /** Weights and optimiser state, by name. */
  tensors: Map<string, Matrix>;
  /** The file that it was read from, for messages. */
  file?: string;
}

/** The error for a model whose contents make no sense. */
export function damagedModel(model: Pick<StoredModel, "file">, why: string): ModelError {
  return new ModelError(`${model.file ?? "model"}: damaged model: ${why}`);
}

/** The model's details, checked against a valibot schema. Throws a `ModelError` if they do not fit. */
export function storedDetails<Schema extends v.GenericSchema>(
  model: StoredModel,
  schema: Schema,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, model.details, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw damagedModel(model, `${v.getDotPath(issue) ?? "its details"}: ${issue.message.slice(0, 120)}`);
}

/** A copy of one tensor. Its shape is checked first, so false sizes in the details allocate nothing. */
export function storedTensor(model: StoredModel, name: string, rows: number, columns: number): Matrix {
  const tensor = model.tensors.get(name);
  if (!tensor) throw damagedModel(model, `tensor "${name}" is missing`);
  if (tensor.rows !== rows || tensor.columns !== columns) {
    throw damagedModel(model, `tensor "${name}" is ${tensor.shape} but should be ${rows}x${columns}`);
  }
  return tensor.clone();
}
