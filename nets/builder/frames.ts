// The memory of a network at work: a frame for each tick, made once and used again by every later pattern.
import type { Prepared } from "../../blas/kernels.ts";
import { Matrix, type Vector } from "../../blas/matrix.ts";
import { FLOAT, type Slab } from "../../blas/simd/memory.ts";
import type { Address, Routines } from "../../blas/simd/routines.ts";
import type { EncodedPattern } from "./patterns.ts";

const ALIGNMENT_FLOATS = 16;

/** What every frame of a network holds. A slot has a row for each sequence of a batch. */
export class Layout {
  readonly slots: { width: number; isGradient: boolean }[] = [];
  #calls = 0;

  /** The numbers in one row of all slots. */
  get width(): number {
    return this.slots.reduce((sum, { width }) => sum + width, 0);
  }

  /** A new slot for values. */
  values(width: number): number {
    return this.slots.push({ width, isGradient: false }) - 1;
  }

  /** A new slot that is 0 when learning starts. */
  gradients(width: number): number {
    return this.slots.push({ width, isGradient: true }) - 1;
  }

  /** A new place for a routine that is tied to a frame's memory. */
  call(): number {
    return this.#calls++;
  }
}

/** One tick of a batch. The longest sequence has the first row, so those that go on are the first of the tick before. */
export class Frame {
  /** How many sequences are still running. */
  rows = 0;
  /** The memory of each slot, of which only `rows` rows are in use. */
  readonly data: Vector[] = [];
  /** Where each slot lies, for the `routines`. */
  readonly at: Address[] = [];
  readonly routines: Routines;
  /** For each row, the pattern that is being shown and how many ticks of it came before. */
  readonly patterns: EncodedPattern[] = [];
  readonly ticks: number[] = [];
  /** Routines on the first row. */
  readonly calls: (Prepared | undefined)[] = [];
  readonly #matrices: (Matrix | undefined)[] = [];

  readonly #gradients: { start: Address; bytes: number };

  /** Takes its memory from the `slab` of the network's weights. */
  constructor(readonly layout: Layout, readonly capacity: number, slab: Slab) {
    const sizeOf = (width: number) => Math.ceil(width * capacity / ALIGNMENT_FLOATS) * ALIGNMENT_FLOATS;
    const total = layout.slots.reduce((sum, { width }) => sum + sizeOf(width), 0);
    const block = slab.vector(total);
    let [front, back] = [0, total];
    for (const { width, isGradient } of layout.slots) {
      const start = isGradient ? back -= sizeOf(width) : (front += sizeOf(width)) - sizeOf(width);
      this.data.push(block.subarray(start, start + width * capacity));
      this.at.push(block.byteOffset + FLOAT * start);
    }
    this.routines = slab.routines;
    this.#gradients = { start: block.byteOffset + FLOAT * back, bytes: FLOAT * (total - back) };
  }

  /** Sets all gradients to 0. */
  clearGradients(): void {
    this.routines.scale(0, this.#gradients.start, this.#gradients.bytes);
  }

  /** The bytes in use of a slot for so many units. */
  bytes(units: number): number {
    return FLOAT * this.rows * units;
  }

  /** A slot's rows that are in use. */
  matrix(slot: number): Matrix {
    const known = this.#matrices[slot];
    if (known?.rows === this.rows) return known;
    const { width } = this.layout.slots[slot];
    return this.#matrices[slot] = new Matrix(
      this.rows,
      width,
      this.data[slot].subarray(0, this.rows * width),
    );
  }
}

/** Where a group's activations are in a frame, and the loss's gradients for them. */
export interface Slots {
  readonly size: number;
  readonly value: number;
  readonly gradient: number;
}

/** A group whose units another takes. */
export interface Source extends Slots {
  /** Whether they are those of the tick before. */
  isDelayed: boolean;
  /** Whether training sends errors back to it. */
  takesErrors: boolean;
}

/** The units of some groups, side by side. */
export class Feed implements Slots {
  readonly size: number;
  readonly value: number;
  readonly gradient: number;
  readonly takesErrors: boolean;
  /** One group of this tick is read where it lies, and leaves none to copy. */
  readonly #copied: readonly Source[];

  constructor(layout: Layout, sources: readonly Source[]) {
    const isInPlace = sources.length === 1 && !sources[0].isDelayed;
    this.size = sources.reduce((sum, { size }) => sum + size, 0);
    this.value = isInPlace ? sources[0].value : layout.values(this.size);
    this.gradient = isInPlace ? sources[0].gradient : layout.gradients(this.size);
    this.takesErrors = sources.some(({ takesErrors }) => takesErrors);
    this.#copied = isInPlace ? [] : sources;
  }

  /** Fetches the units. */
  gather(now: Frame, before: Frame): void {
    let joined = now.at[this.value];
    for (const { size, value, isDelayed } of this.#copied) {
      const own = (isDelayed ? before : now).at[value], width = FLOAT * size;
      now.routines.copyStrided(own, width, joined, FLOAT * this.size, now.rows, width);
      joined += width;
    }
  }

  /** Hands the gradients back: to every source if `exact`, and otherwise to those that take errors. */
  scatter(now: Frame, before: Frame, exact: boolean): void {
    let joined = now.at[this.gradient];
    for (const { size, gradient, isDelayed, takesErrors } of this.#copied) {
      const own = (isDelayed ? before : now).at[gradient], width = FLOAT * size;
      if (takesErrors || exact) {
        now.routines.addStrided(joined, FLOAT * this.size, own, width, now.rows, width);
      }
      joined += width;
    }
  }
}
