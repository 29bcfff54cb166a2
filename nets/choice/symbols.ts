// The cues or the traits that a choice network knows.
import * as v from "npm:valibot@1.6.0";
import { Vocabulary } from "../vocabulary.ts";
import { CHIEF, nameOf, symbolEra, type SymbolId } from "./symbol.ts";

/** Symbols as they are stored. */
export const StoredSymbols = v.object({
  names: v.array(v.string()),
  /** The symbol of each row of the embedding table. */
  embedded: v.array(v.pipe(v.number(), v.integer(), v.minValue(0))),
});

/** Rarer symbols have direct connections only: a vector of their own would merely memorise their examples. */
const LEAST_USES_TO_EMBED = 16;

/** Numbers symbols, their kinds and their embeddings. Additions never change a number. */
export class Symbols {
  readonly names = new Vocabulary();
  readonly kinds = new Vocabulary();
  /** Each symbol's kind. */
  readonly kindOf: number[] = [];
  /** Each symbol's row in the embedding table, or -1. */
  readonly rowOf: number[] = [];
  /** For each symbol, 1 if it is marked `CHIEF` and otherwise 0. */
  readonly chief: number[] = [];
  readonly #embedded: number[];
  /** For each id of `#era` that has been looked up and found, one more than its number. */
  #found = new Int32Array(0);
  #era = symbolEra;

  constructor({ names, embedded }: v.InferOutput<typeof StoredSymbols>) {
    for (const name of names) this.#addName(name);
    this.#embedded = [...embedded];
    embedded.forEach((symbol, row) => {
      if (symbol < this.names.size) this.rowOf[symbol] = row;
    });
  }

  /** How many symbols have an embedding. */
  get rows(): number {
    return this.#embedded.length;
  }

  /** A symbol's number, or -1. */
  readonly find = (id: SymbolId): number => {
    if (this.#era !== symbolEra || id >= this.#found.length) this.#found = new Int32Array(2 * id);
    this.#era = symbolEra;
    return (this.#found[id] ||= this.names.indexOf(nameOf(id)) + 1) - 1;
  };

  /** A symbol's number; it is added if it is new. */
  readonly add = (id: SymbolId): number => {
    const symbol = this.find(id);
    return symbol >= 0 ? symbol : this.#addName(nameOf(id));
  };

  /** Gives an embedding to each symbol that has none and has enough `uses`. */
  embedFrequent(uses: (symbol: number) => number): void {
    this.rowOf.forEach((row, symbol) => {
      if (row < 0 && uses(symbol) >= LEAST_USES_TO_EMBED) {
        this.rowOf[symbol] = this.#embedded.push(symbol) - 1;
      }
    });
  }

  /** A copy, for a stored model. */
  store(): v.InferOutput<typeof StoredSymbols> {
    return { names: [...this.names.items], embedded: [...this.#embedded] };
  }

  #addName(name: string): number {
    const symbol = this.names.add(name);
    if (symbol === this.kindOf.length) {
      this.kindOf.push(this.kinds.add(name.split("\t", 1)[0]));
      this.rowOf.push(-1);
      this.chief.push(Number(name.startsWith(CHIEF)));
    }
    return symbol;
  }
}
