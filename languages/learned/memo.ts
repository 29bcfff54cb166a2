// Results that are worth keeping, in bounded memory.

/** Remembers results by a key, and forgets them all once it has `most`. */
export class Memo<Result> {
  readonly #results = new Map<string, Result>();

  constructor(private readonly most = Infinity) {}

  /** The result for a key, which is computed unless it is remembered. */
  get(key: string, compute: (key: string) => Result): Result {
    let result = this.#results.get(key);
    if (result === undefined) {
      if (this.#results.size >= this.most) this.#results.clear();
      this.#results.set(key, result = compute(key));
    }
    return result;
  }
}
