import { xoroshiro128plus } from "npm:pure-rand@8.4.2/generator/xoroshiro128plus";

/** Seeded random numbers: the only source of chance in the networks. */
export class Random {
  readonly #generator: { next(): number };

  /**
   * Each list of `stream` numbers gives its own sequence. Training draws an epoch's numbers from
   * `new Random(seed, epoch)`, so a saved model needs no generator state to resume exactly.
   */
  constructor(seed: number, ...stream: number[]) {
    this.#generator = xoroshiro128plus(
      stream.reduce((mixed, part) => scramble(mixed + part), scramble(seed)),
    );
    // The first outputs still resemble the seed.
    for (let i = 0; i < 8; i++) this.#generator.next();
  }

  /** Thirty-two random bits. */
  bits(): number {
    return this.#generator.next();
  }

  /** A number from 0 up to, but not including, 1. */
  uniform(): number {
    return (this.#generator.next() >>> 0) / 2 ** 32;
  }

  /** A number from the normal distribution with a mean of 0 and a standard deviation of 1. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    return Math.floor(this.uniform() * limit);
  }

  /** Puts the items in a random order, in place, and returns them. */
  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items): Items {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.below(i + 1);
      const item = items[i];
      items[i] = items[j];
      items[j] = item;
    }
    return items;
  }

  /** The numbers below `count` in a random order. */
  order(count: number): Int32Array {
    return this.shuffle(new Int32Array(count).map((_, i) => i));
  }
}

/** Sends neighbouring integers far apart. */
function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16) ^ 0x9e3779b9, 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
