// Word vectors that were learned elsewhere, as a model keeps them. They never change in training, and which words have
// one depends on their file alone, so they say nothing of a model's corpus.
import { Matrix } from "../blas/matrix.ts";
import { HashTable } from "./hash_table.ts";
import { hashOn } from "./hashing.ts";
import { Linear } from "./layers/linear.ts";
import { add, dropout } from "./layers/elementwise.ts";
import { type Parameters, uniform } from "./parameters.ts";
import { damagedModel, type StoredModel, VECTORS } from "./stored_model.ts";
import type { Tape, Tensor } from "./tape.ts";

/** What `readWordVectors` gives, and `vectors` takes among a model's settings. */
export interface WordVectors {
  /** The `vectorHash` of each word. */
  hashes: Int32Array;
  /** How many numbers a word has. */
  size: number;
  /** The numbers, word after word: whitened, and rounded to 8 bits. */
  values: Float32Array;
}

/** A hash is stored in two halves, since float32 does not hold it whole. */
const HALF = 2 ** 15;
const DROPOUT = 0.5;

/** The 30 bits by which a word's vector is found, whatever its letter case. */
export function vectorHash(word: string): number {
  const key = word.normalize("NFC").toLowerCase().replaceAll("’", "'");
  let hash = 1;
  for (let at = 0; at < key.length; at++) hash = hashOn(hash, key.charCodeAt(at));
  return hash >>> 2;
}

/** Looks vectors up. */
export class VectorTable {
  readonly matrix: Matrix;
  readonly #hashes: Int32Array;
  readonly #rows = new HashTable();

  constructor({ hashes, size, values }: WordVectors) {
    this.matrix = new Matrix(hashes.length, size, values);
    this.#hashes = hashes;
    for (const hash of hashes) this.#rows.add(hash);
  }

  /** The table of a stored model, if it has one. Throws a `ModelError` if it is damaged. */
  static restore(stored: StoredModel): VectorTable | undefined {
    const [halves, matrix] = ["hashes", "values"].map((name) => stored.tensors.get(VECTORS + name));
    if (!halves && !matrix) return;
    if (!matrix || halves?.rows !== 2 || halves.columns !== matrix.rows) {
      throw damagedModel(stored, "its word vectors do not fit their words");
    }
    const low = halves.row(1);
    const hashes = Int32Array.from(halves.row(0), (high, at) => high * HALF + low[at]);
    return new VectorTable({ hashes, size: matrix.columns, values: matrix.data });
  }

  /** The row of a word, or else of its first part, as of "what" in "what's". It is -1 if there is none. */
  rowOf(word: string): number {
    const row = this.#rows.indexOf(vectorHash(word));
    const end = row < 0 ? word.search(/['’\-/]/) : -1;
    return end > 0 ? this.#rows.indexOf(vectorHash(word.slice(0, end))) : row;
  }

  /** Its tensors. The large one is not copied, since nothing writes to it. */
  store(): Map<string, Matrix> {
    const halves = new Matrix(2, this.#hashes.length);
    halves.row(0).set(this.#hashes.map((hash) => Math.floor(hash / HALF)));
    halves.row(1).set(this.#hashes.map((hash) => hash % HALF));
    return new Map([[`${VECTORS}hashes`, halves], [`${VECTORS}values`, this.matrix]]);
  }
}

/** A network's way in for a table's vectors. */
export class VectorInput {
  readonly #projection: Linear;

  /** Declares `NAME.weights` and `NAME.bias`, which lead from a vector to so many `units`. */
  constructor(parameters: Parameters, name: string, readonly table: VectorTable, units: number) {
    this.#projection = new Linear(parameters, name, table.matrix.columns, units, uniform(0.03));
  }

  /** Adds to each of some words what its vector says. `rows` are as `rowOf` gives them. */
  addTo(tape: Tape, words: Tensor, rows: readonly number[]): Tensor {
    const { matrix } = this.table;
    const vectors = tape.tensor(rows.length, matrix.columns);
    rows.forEach((row, at) => row >= 0 && vectors.value.row(at).set(matrix.row(row)));
    return add(tape, words, this.#projection.forward(tape, dropout(tape, vectors, DROPOUT)));
  }
}
