// Pairs of whole numbers as keys. With a node's number first and a word's second, it is also a trie.

/** Numbers pairs of integers from 0, in the order in which they were first added. */
export class PairIndex {
  /** The first member of each pair, by its number. */
  readonly firsts: number[] = [];
  /** The second member of each pair, by its number. */
  readonly seconds: number[] = [];
  /** Open addressing. A slot has the two members and the pair's number plus 1, side by side for the cache. */
  #slots: Int32Array;
  #mask: number;

  /** Starts with the pairs of two lists. */
  constructor(firsts: ArrayLike<number> = [], seconds: ArrayLike<number> = []) {
    this.#mask = 2 ** Math.ceil(Math.log2(2 * firsts.length + 64)) - 1;
    this.#slots = new Int32Array(3 * (this.#mask + 1));
    for (let i = 0; i < firsts.length; i++) this.add(firsts[i] | 0, seconds[i] | 0);
  }

  /** How many pairs there are. */
  get size(): number {
    return this.firsts.length;
  }

  /** The number of a pair, or -1. */
  indexOf(first: number, second: number): number {
    return this.#slots[this.#slotOf(first, second) + 2] - 1;
  }

  /** The number of a pair, which is added if it is new. */
  add(first: number, second: number): number {
    const slots = this.#slots, at = this.#slotOf(first, second);
    if (slots[at + 2] > 0) return slots[at + 2] - 1;
    this.firsts.push(slots[at] = first);
    const size = slots[at + 2] = this.seconds.push(slots[at + 1] = second);
    if (2 * size > this.#mask) this.#grow();
    return size - 1;
  }

  /** Forgets the pairs, and keeps the room that they took. */
  clear(): void {
    this.firsts.length = this.seconds.length = 0;
    this.#slots.fill(0);
  }

  #slotOf(first: number, second: number): number {
    const slots = this.#slots;
    const mixed = Math.imul(Math.imul(first, 0x9e3779b1) + second | 0, 0x85ebca6b);
    for (let slot = mixed ^ mixed >>> 15;; slot++) {
      const at = 3 * (slot & this.#mask);
      if (slots[at + 2] === 0 || (slots[at] === first && slots[at + 1] === second)) return at;
    }
  }

  #grow(): void {
    const old = this.#slots;
    this.#mask = 2 * this.#mask + 1;
    const slots = this.#slots = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += 3) {
      if (old[from + 2] === 0) continue;
      const to = this.#slotOf(old[from], old[from + 1]);
      for (let part = 0; part < 3; part++) slots[to + part] = old[from + part];
    }
  }
}

/** How often each pair of integers was seen. */
export class PairCounts extends PairIndex {
  /** The count of each pair, by its number. */
  readonly counts: number[] = [];

  /** Starts with the pairs of two lists, and their counts. */
  constructor(
    firsts: ArrayLike<number> = [],
    seconds: ArrayLike<number> = [],
    counts: ArrayLike<number> = [],
  ) {
    super(firsts, seconds);
    for (let index = 0; index < counts.length; index++) this.counts.push(counts[index]);
  }

  override clear(): void {
    super.clear();
    this.counts.length = 0;
  }

  /** Counts a pair once more, or so many `times`, and gives its number. */
  count(first: number, second: number, times = 1): number {
    const index = this.add(first, second);
    if (index < this.counts.length) this.counts[index] += times;
    else this.counts[index] = times;
    return index;
  }

  /** How often a pair was seen. */
  countOf(first: number, second: number): number {
    const index = this.indexOf(first, second);
    return index < 0 ? 0 : this.counts[index];
  }

  /** For each number below `size`, the summed counts of the pairs that have it among `members`. */
  totals(members: readonly number[], size: number): Float64Array {
    const totals = new Float64Array(size);
    members.forEach((member, index) => totals[member] += this.counts[index]);
    return totals;
  }

  /** A function that lists the numbers of the pairs with a given first member, below `size`, commonest first. */
  rows(size: number): (first: number) => Int32Array {
    const starts = new Int32Array(size + 1);
    for (const first of this.firsts) starts[first + 1]++;
    for (let first = 0; first < size; first++) starts[first + 1] += starts[first];
    const free = starts.slice();
    const members = new Int32Array(this.size);
    this.firsts.forEach((first, index) => members[free[first]++] = index);
    const sorted = new Uint8Array(size);
    return (first) => {
      const row = members.subarray(starts[first], starts[first + 1]);
      if (!sorted[first] && row.length > 1) row.sort((a, b) => this.counts[b] - this.counts[a] || a - b);
      sorted[first] = 1;
      return row;
    };
  }
}
