// A network's learned matrices, by name: drawn at random, or taken from a stored model.
import { Matrix } from "../blas/matrix.ts";
import { type Slab, slabFor } from "../blas/simd/memory.ts";
import { checkWeights } from "./errors.ts";
import { holdWeights, type Probe } from "./probe.ts";
import { Random } from "./random.ts";
import { type StoredModel, storedTensor } from "./stored_model.ts";
import { Tap } from "./tap.ts";
import type { Tensor } from "./tape.ts";

/** Gives the bound of the uniform distribution that a new matrix is drawn from. */
export type Initialiser = (rows: number, columns: number) => number;

/** Keeps the variance of activations and gradients about level (Glorot and Bengio 2010). */
export const glorot: Initialiser = (rows, columns) => Math.sqrt(6 / (rows + columns));

/** All zeros. */
export const zeros: Initialiser = () => 0;

/** Uniform in ±`bound`. */
export function uniform(bound: number): Initialiser {
  return () => bound;
}

/** A learned matrix and its gradient. */
export class Parameter implements Tensor {
  /** The gradient summed since the last update. */
  readonly gradient: Matrix;

  /** The weights. */
  readonly value: Matrix;

  /** Which of two threads uses it alone, 0 or 1, if one does. That one has it in its cache, and so updates it too. */
  thread?: number;

  /** Copies the `first` weights into a slab, to be stored under `name`. An experiment may have `held` some. */
  constructor(readonly name: string, first: Matrix, readonly slab: Slab, private readonly held?: Matrix) {
    this.value = slab.copy(first);
    this.gradient = slab.matrix(first.rows, first.columns);
  }

  /** Puts back the weights that an experiment has frozen or cut. An optimiser calls it after each update. */
  hold(): void {
    if (this.held) holdWeights(this.held, this.value);
  }
}

/** A parameter of which a batch uses few rows, such as embeddings. Only those rows are updated. */
export class LookupTable extends Parameter {
  /** Starts with the rows that have a gradient. */
  readonly touchedRows: Int32Array = this.slab.integers(this.value.rows);
  /** How many of those there are. */
  touchedCount = 0;
  readonly #touched: Uint8Array = new Uint8Array(this.value.rows);

  /** Notes that a row has a gradient. */
  touch(row: number): void {
    if (this.#touched[row]) return;
    this.#touched[row] = 1;
    this.touchedRows[this.touchedCount++] = row;
  }

  /** Forgets which rows had a gradient. */
  untouch(): void {
    while (this.touchedCount > 0) this.#touched[this.touchedRows[--this.touchedCount]] = 0;
  }
}

/** The parameters of one network. The same code that declares them builds a new network or loads one. */
export class Parameters {
  readonly #source: Random | StoredModel;
  readonly #all: Parameter[] = [];
  /** They lie together, and a tape that uses them comes to lie there too. */
  readonly slab: Slab = slabFor(0);

  /** Parameters will be drawn from `source` if it is a generator, and otherwise read from it. */
  constructor(source: Random | StoredModel) {
    this.#source = source;
  }

  /** Every parameter, in the order of declaration. */
  get all(): readonly Parameter[] {
    return this.#all;
  }

  /** Declares a matrix that every batch uses whole. */
  dense(name: string, rows: number, columns: number, initialiser: Initialiser = glorot): Parameter {
    const value = initialMatrix(this.#source, name, rows, columns, initialiser);
    return this.#keep(new Parameter(name, value, this.slab, probeOf(this.#source)?.weights(name)));
  }

  /** Declares a matrix whose rows are looked up. */
  table(name: string, rows: number, columns: number, initialiser: Initialiser = uniform(0.1)): LookupTable {
    const value = initialMatrix(this.#source, name, rows, columns, initialiser);
    return this.#keep(new LookupTable(name, value, this.slab, probeOf(this.#source)?.weights(name)));
  }

  /** Declares a layer of units that an experiment may record and lesion. Pass its activations through `tapped`. */
  tap(name: string, units: number): Tap | undefined {
    return Tap.of(probeOf(this.#source), name, units);
  }

  /** Copies of the values, for a stored model. Throws a `TrainingError` if they have diverged. */
  store(): Map<string, Matrix> {
    for (const { value } of this.#all) checkWeights(value.data);
    return new Map(this.#all.map(({ name, value }) => [name, value.clone()]));
  }

  #keep<Kept extends Parameter>(parameter: Kept): Kept {
    if (this.#all.some(({ name }) => name === parameter.name)) {
      throw new RangeError(`two parameters are called "${parameter.name}"`);
    }
    this.#all.push(parameter);
    return parameter;
  }
}

/** The probe of the experiment that a network is built under, if any. */
export function probeOf(source: Random | StoredModel): Probe | undefined {
  return source instanceof Random ? undefined : source.probe;
}

/** A matrix drawn from a generator, or the tensor called `name` of a stored model. */
export function initialMatrix(
  source: Random | StoredModel,
  name: string,
  rows: number,
  columns: number,
  initialiser: Initialiser,
): Matrix {
  if (!(source instanceof Random)) return storedTensor(source, name, rows, columns);
  const matrix = new Matrix(rows, columns);
  const bound = initialiser(rows, columns);
  if (bound > 0) {
    for (let i = 0; i < matrix.data.length; i++) matrix.data[i] = (2 * source.uniform() - 1) * bound;
  }
  return matrix;
}
