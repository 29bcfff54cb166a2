// A model apart from its file: what every network turns itself into, and is rebuilt from.
import * as v from "npm:valibot@1.6.0";
import { Matrix } from "../blas/matrix.ts";
import { ModelError } from "./errors.ts";
import type { Probe } from "./probe.ts";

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
  /** What its user should hear of, since opening it has changed its answers. They are never saved. */
  notices?: string[];
  /** Whether it was exported for use alone, and so cannot be trained further. */
  exported?: boolean;
  /** The experiment that networks built from it are under. It is never saved. */
  probe?: Probe;
}

/** Starts the names of the tensors of word vectors. They are rounded from the start, and every file has them so. */
export const VECTORS = "vectors.";

/** The tensors that only an optimiser needs. */
const OPTIMISER_STATE = /^adam\.|\.velocity$/;

/** The model without its optimiser's state, marked as exported. */
export function forUseAlone(model: StoredModel): StoredModel {
  const weights = [...model.tensors].filter(([name]) => !OPTIMISER_STATE.test(name));
  return { ...model, tensors: new Map(weights), exported: true };
}

/** Throws a `ModelError` that gives the reason if the model cannot be resumed or extended. */
export function checkTrainable({ exported, file = "model" }: StoredModel): void {
  if (!exported) return;
  throw new ModelError(
    `${file}: an exported model has no optimiser state and no training sentences, so it cannot be trained ` +
      "further; use the model that it was exported from",
  );
}

/** The error for a model that is not of the `wanted` kind. */
export function wrongKind(
  { kind, file = "model" }: Pick<StoredModel, "kind" | "file">,
  wanted: string,
): ModelError {
  const what = kind === "network" ? "a network that a script built" : `a "${kind.slice(0, 40)}" model`;
  return new ModelError(`${file}: ${what}, not ${wanted}`);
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
  if (model.exported && OPTIMISER_STATE.test(name)) return new Matrix(rows, columns);
  const tensor = model.tensors.get(name);
  if (!tensor) throw damagedModel(model, `tensor "${name}" is missing`);
  if (tensor.rows !== rows || tensor.columns !== columns) {
    throw damagedModel(model, `tensor "${name}" is ${tensor.shape} but should be ${rows}x${columns}`);
  }
  return tensor.clone();
}
