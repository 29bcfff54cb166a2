// Vectors that WebAssembly, OpenBLAS, JavaScript and a second thread all reach without copying. The memory is of the
// shared kind, which every runtime allows within one thread, because that alone grows without detaching its views.
// Nothing in a memory can be freed. So each large network has a slab of its own, which the garbage collector takes with
// its last vector.
import { Matrix, type Vector } from "../matrix.ts";
import { type Address, type Routines, routinesOn } from "./routines.ts";

/** The bytes of a number. */
export const FLOAT = Float32Array.BYTES_PER_ELEMENT;
/** A slab can grow to 2 GB, so that every address is a positive 32-bit integer. */
export const MOST_PAGES = 2 ** 15;
const PAGE_BYTES = 2 ** 16;
/** Small networks share a slab, since a browser has address space for only about a hundred. */
const SHARED_BYTES = 2 ** 22;
const CACHE_LINE_BYTES = 64;

/** The start of each slab is kept for what one call of the first thread needs. Pages cost nothing until used. */
export const SCRATCH: Address = 0;
export const SCRATCH_BYTES = 2 ** 21;

const slabs = new WeakMap<ArrayBufferLike, Slab>();
let newest: Slab | undefined;

/** One memory, and the routines that work on it. */
export class Slab {
  readonly routines: Routines;
  /** All of the memory as it is now, as numbers of either kind. */
  floats!: Vector;
  words!: Int32Array;
  #buffer!: ArrayBufferLike;
  readonly #constants = new Map<Vector, Vector>();
  #used = SCRATCH_BYTES;

  /** A new memory, or another thread's. */
  constructor(readonly memory: WebAssembly.Memory = newMemory()) {
    this.routines = routinesOn(memory);
    this.#look();
  }

  /** How many bytes have been given out. */
  get taken(): number {
    return this.#used - SCRATCH_BYTES;
  }

  /** Grows until it has so many bytes. Throws a `RangeError` if it cannot. */
  reach(bytes: number): void {
    // The routines read a little beyond a vector's end.
    const needed = Math.ceil((bytes + CACHE_LINE_BYTES) / PAGE_BYTES);
    if (needed * PAGE_BYTES <= this.floats.byteLength) return;
    if (needed > MOST_PAGES) throw new RangeError("a network cannot take more than 2 GB of memory");
    const pages = this.floats.byteLength / PAGE_BYTES;
    this.memory.grow(Math.max(needed, Math.min(MOST_PAGES, Math.ceil(1.5 * pages))) - pages);
    this.#look();
  }

  /** Comes to see what another thread has added to the memory. */
  catchUp(): void {
    this.memory.grow(0);
    this.#look();
  }

  /** Takes back all that it has given out, which must no longer be used. */
  emptied(): this {
    this.floats.fill(0, SCRATCH_BYTES / FLOAT, this.#used / FLOAT);
    this.#used = SCRATCH_BYTES;
    this.#constants.clear();
    return this;
  }

  /** The address of so many new zeros. It is on a cache line. */
  reserve(length: number): Address {
    const [start, end] = [this.#used, this.#used + inCacheLines(FLOAT * length)];
    this.reach(end);
    this.#used = end;
    return start;
  }

  /** A vector of zeros. */
  vector(length: number): Vector {
    return this.matrix(1, length).data;
  }

  /** A vector of whole numbers, all zero. */
  integers(length: number): Int32Array {
    const start = this.reserve(length);
    return new Int32Array(this.#buffer, start, length);
  }

  /** A matrix of zeros. */
  matrix(rows: number, columns: number): Matrix {
    return this.matrixAt(this.reserve(rows * columns), rows, columns);
  }

  /** A view of the matrix at an address. */
  matrixAt(address: Address, rows: number, columns: number): Matrix {
    return new Matrix(rows, columns, new Float32Array(this.#buffer, address, rows * columns));
  }

  /** A copy of a matrix. */
  copy({ rows, columns, data }: Matrix): Matrix {
    const copy = this.matrix(rows, columns);
    copy.data.set(data);
    return copy;
  }

  /** This slab's one copy of a table that never changes. */
  constant(table: Vector): Vector {
    if (!this.#constants.has(table)) {
      this.#constants.set(table, this.copy(new Matrix(1, table.length, table)).data);
    }
    return this.#constants.get(table)!;
  }

  #look(): void {
    slabs.set(this.#buffer = this.memory.buffer, this);
    this.floats = new Float32Array(this.#buffer);
    this.words = new Int32Array(this.#buffer);
  }
}

function newMemory(): WebAssembly.Memory {
  const initial = (SCRATCH_BYTES + SHARED_BYTES) / PAGE_BYTES;
  try {
    return new WebAssembly.Memory({ initial, maximum: MOST_PAGES, shared: true });
  } catch {
    // Address space is set aside for the maximum, and a phone may not have that much.
    return new WebAssembly.Memory({ initial, maximum: MOST_PAGES / 8, shared: true });
  }
}

/** A slab for something new, of about so many numbers. */
export function slabFor(floats: number): Slab {
  return newest && newest.taken + FLOAT * floats <= SHARED_BYTES ? newest : newest = new Slab();
}

/** A copy of a matrix that the portable kernels can work on where it lies. */
export function resident(matrix: Matrix): Matrix {
  return slabFor(matrix.data.length).copy(matrix);
}

/** The slab that a vector lies in, if any. */
export function slabOf({ buffer }: Vector): Slab | undefined {
  return slabs.get(buffer);
}

/** Where a matrix lies in its slab. */
export function addressOf({ data }: Matrix): Address {
  return data.byteOffset;
}

/** A size, rounded up to whole cache lines. */
export function inCacheLines(bytes: number): number {
  return Math.ceil(bytes / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
}
