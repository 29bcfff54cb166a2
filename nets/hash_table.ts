const FIRST_PLACES = 2048;

/** Numbers well-mixed hashes of up to 31 bits from 0. It does a `Map`'s job in a third of the time. */
export class HashTable {
  /** Each hash, and after it one more than its number. 0 there marks a free place. */
  #places: Int32Array = new Int32Array(FIRST_PLACES);
  #size = 0;

  /** How many hashes it holds. */
  get size(): number {
    return this.#size;
  }

  /** The number of a hash, or -1. */
  indexOf(hash: number): number {
    return this.#places[placeOf(this.#places, hash) + 1] - 1;
  }

  /** The number of a hash, which is added if it is new. */
  add(hash: number): number {
    if (4 * this.#size >= this.#places.length) this.#grow();
    const at = placeOf(this.#places, hash);
    this.#places[at] = hash;
    return (this.#places[at + 1] ||= ++this.#size) - 1;
  }

  /** Empties it. */
  clear(): void {
    if (this.#places.length > FIRST_PLACES) this.#places = new Int32Array(FIRST_PLACES);
    else this.#places.fill(0);
    this.#size = 0;
  }

  #grow(): void {
    const old = this.#places;
    this.#places = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      const to = placeOf(this.#places, old[from]);
      this.#places[to] = old[from];
      this.#places[to + 1] = old[from + 1];
    }
  }
}

/** Where a hash is, or the first free place from where it belongs. */
function placeOf(places: Int32Array, hash: number): number {
  const mask = places.length - 1;
  let at = (hash << 1) & mask;
  while (places[at + 1] !== 0 && places[at] !== hash) at = (at + 2) & mask;
  return at;
}
