// The groups of a network at work, one tick at a time.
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
export function clamp({ data, rows }: Frame, { slot, width, offset }: Columns, { value, size }: Slots): void {
  const given = data[slot], y = data[value];
  for (let row = 0, at = 0; row < rows; row++) {
    for (let from = row * width + offset, end = at + size; at < end; at++, from++) {
      if (!Number.isNaN(given[from])) y[at] = given[from];
    }
  }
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
    if (!bias) x.fill(0, 0, now.rows * size);
    else for (let row = 0; row < now.rows; row++) x.set(bias.value.data, row * size);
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

  #learnBias({ data, rows }: Frame): void {
    const { net: { gradient, size }, bias, learnsBias } = this.parts;
    if (!bias || !learnsBias) return;
    const dx = data[gradient], sums = bias.gradient.data;
    for (let row = 0, at = 0; row < rows; row++) {
      for (let unit = 0; unit < size; unit++) sums[unit] += dx[at++];
    }
  }
}

/** A group that copies others from the tick before, and keeps `decay` of what it held. */
export function contextNode(own: Slots, feed: Feed, decay: number, throughTime: boolean): Node {
  return {
    forward(now, before) {
      feed.gather(now, before);
      const x = now.data[feed.value], y = now.data[own.value], last = before.data[own.value];
      for (let i = 0; i < now.rows * own.size; i++) y[i] = x[i] + decay * last[i];
    },
    backward(now, before, exact) {
      if (!throughTime && !exact) return;
      const dx = now.data[feed.gradient], dy = now.data[own.gradient], last = before.data[own.gradient];
      for (let i = 0; i < now.rows * own.size; i++) {
        dx[i] += dy[i];
        last[i] += decay * dy[i];
      }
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
