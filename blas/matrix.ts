/** A vector of single-precision numbers, as BLAS takes it. */
export type Vector = Float32Array;

/** A dense row-major matrix. Its leading dimension is always `columns`, so callers cannot get it wrong. */
export class Matrix {
  /** The number of rows. */
  readonly rows: number;
  /** The number of columns. */
  readonly columns: number;
  /** The elements, row after row. */
  readonly data: Vector;

  /** Makes a matrix of zeros, or a view of `data`. Throws a `RangeError` if the sizes do not fit. */
  constructor(rows: number, columns: number, data?: Vector) {
    if (rows !== (rows & 0x7fffffff) || columns !== (columns & 0x7fffffff)) {
      throw new RangeError(`a matrix cannot be ${rows}x${columns}`);
    }
    if (data && data.length !== rows * columns) {
      throw new RangeError(`a ${rows}x${columns} matrix needs ${rows * columns} numbers, not ${data.length}`);
    }
    this.rows = rows;
    this.columns = columns;
    this.data = data ?? new Float32Array(rows * columns);
  }

  /** A view of one row. */
  row(index: number): Vector {
    this.#checkRows(index, 1);
    return this.data.subarray(index * this.columns, (index + 1) * this.columns);
  }

  /** A view of `count` rows from `first` on. */
  rowRange(first: number, count: number): Matrix {
    this.#checkRows(first, count);
    const view = this.data.subarray(first * this.columns, (first + count) * this.columns);
    return new Matrix(count, this.columns, view);
  }

  /** A copy that shares no memory with this matrix. */
  clone(): Matrix {
    return new Matrix(this.rows, this.columns, this.data.slice());
  }

  /** The shape, as in `3x2`. */
  get shape(): string {
    return `${this.rows}x${this.columns}`;
  }

  #checkRows(first: number, count: number): void {
    if (!(first >= 0 && first + count <= this.rows)) {
      throw new RangeError(`a ${this.shape} matrix has no row ${first < 0 ? first : first + count - 1}`);
    }
  }
}
