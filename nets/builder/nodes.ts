// The groups of a network at work, one tick at a time.
import { addressOf, FLOAT } from "../../blas/simd/memory.ts";
import type { Parameter } from "../parameters.ts";
import type { Dynamics } from "./dynamics.ts";
import type { Feed, Frame, Slots } from "./frames.ts";
import type { Product } from "./product.ts";

/** A group at work. It sets its activations in a frame, and later passes their gradients on. */
export interface Node {
  /** Sets its state before the first tick, if that is not 0. */
  start?(frame: Frame): void;
  forward(now: Frame, before: Frame): void;
  /** If `exact`, errors go everywhere whatever the design says, as they must to match finite differences. */
  backward(now: Frame, before: Frame, exact: boolean): void;
}

/** A group's columns in the slot that holds all the inputs, or all the targets. */
export interface Columns {
  slot: number;
  width: number;
  offset: number;
}

/** Sets activations to the numbers in some columns, apart from those that are NaN. */
export function clamp(
  { routines, at, rows }: Frame,
  { slot, width, offset }: Columns,
  { value, size }: Slots,
): void {
  routines.clampStrided(
    at[slot] + FLOAT * offset,
    FLOAT * width,
    at[value],
    FLOAT * size,
    rows,
    FLOAT * size,
  );
}

/** A group that only takes the input. */
export function inputNode(own: Slots, input: Columns, initial: number): Node {
  return {
    start: ({ data }) => data[own.value].fill(initial),
    forward: (now) => clamp(now, input, own),
    backward() {},
  };
}

/** What a dense group consists of. */
interface DenseParts {
  own: Slots;
  net: Slots;
  products: readonly Product[];
  bias?: Parameter;
  learnsBias: boolean;
  dynamics: Dynamics;
  /** Where it finds an input that is added to its net inputs, and one that clamps it. */
  soft?: Columns;
  hard?: Columns;
}

/** A group that sums what projections bring it. */
export class DenseNode implements Node {
  constructor(readonly parts: DenseParts) {}

  start(frame: Frame): void {
    this.parts.dynamics.start(frame);
  }

  forward(now: Frame, before: Frame): void {
    const { own, net: { value, size }, products, bias, dynamics, soft, hard } = this.parts;
    const x = now.data[value];
    if (!bias) now.routines.scale(0, now.at[value], now.bytes(size));
    else {now.routines.copyStrided(
        addressOf(bias.value),
        0,
        now.at[value],
        FLOAT * size,
        now.rows,
        FLOAT * size,
      );}
    for (const product of products) product.forward(now, before);
    for (let row = 0; soft && row < now.rows; row++) {
      const given = now.data[soft.slot], from = row * soft.width + soft.offset;
      for (let unit = 0; unit < size; unit++) x[row * size + unit] += given[from + unit] || 0;
    }
    dynamics.forward(now, before);
    if (hard) clamp(now, hard, own);
  }

  backward(now: Frame, before: Frame, exact: boolean): void {
    const { own: { gradient, size }, products, dynamics, hard } = this.parts;
    for (let row = 0; hard && row < now.rows; row++) {
      const given = now.data[hard.slot], from = row * hard.width + hard.offset, dy = now.data[gradient];
      for (let unit = 0; unit < size; unit++) {
        if (!Number.isNaN(given[from + unit])) dy[row * size + unit] = 0;
      }
    }
    dynamics.backward(now, before, exact);
    for (const product of products) {
      product.backward(now, before, exact);
      product.learn(now);
    }
    this.#learnBias(now);
  }

  /**
   * Hebb's rule: adds each unit's activation times each sender's, times a factor for each row, to the gradient of the
   * weight between them. Delayed senders are read from `before`.
   */
  correlate(now: Frame, before: Frame, factors: readonly number[]): void {
    const { own: { value, size }, net, products } = this.parts;
    const y = now.data[value], blame = now.data[net.gradient];
    for (let at = 0; at < now.rows * size; at++) blame[at] = factors[Math.floor(at / size)] * y[at];
    for (const product of products) {
      // The two ways of a symmetric connection are one pair of units.
      if (product.use.isWayBack) continue;
      product.feed.gather(now, before);
      product.learn(now);
    }
    this.#learnBias(now);
  }

  #learnBias({ routines, at, rows }: Frame): void {
    const { net: { gradient, size }, bias, learnsBias } = this.parts;
    if (!bias || !learnsBias) return;
    routines.addStrided(at[gradient], FLOAT * size, addressOf(bias.gradient), 0, rows, FLOAT * size);
  }
}

/** A group that copies others from the tick before, and keeps `decay` of what it held. */
export function contextNode(own: Slots, feed: Feed, decay: number, throughTime: boolean): Node {
  return {
    forward(now, before) {
      feed.gather(now, before);
      const { routines, at } = now, bytes = now.bytes(own.size);
      routines.copy(at[feed.value], at[own.value], bytes);
      if (decay) routines.axpy(decay, before.at[own.value], at[own.value], bytes);
    },
    backward(now, before, exact) {
      if (!throughTime && !exact) return;
      const { routines, at } = now, bytes = now.bytes(own.size);
      routines.axpy(1, at[own.gradient], at[feed.gradient], bytes);
      if (decay) routines.axpy(decay, at[own.gradient], before.at[own.gradient], bytes);
      feed.scatter(now, before, exact);
    },
  };
}

/** A group that passes on the `picked` units of others. */
export function selectNode(own: Slots, feed: Feed, picked: readonly number[]): Node {
  const source = (at: number) => Math.floor(at / own.size) * feed.size + picked[at % own.size];
  return {
    forward(now, before) {
      feed.gather(now, before);
      const x = now.data[feed.value], y = now.data[own.value];
      for (let at = 0; at < now.rows * own.size; at++) y[at] = x[source(at)];
    },
    backward(now, before, exact) {
      const dx = now.data[feed.gradient], dy = now.data[own.gradient];
      for (let at = 0; at < now.rows * own.size; at++) dx[source(at)] += dy[at];
      feed.scatter(now, before, exact);
    },
  };
}
