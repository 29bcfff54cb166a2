// The input features or the output features that a choice network knows.
import * as v from "npm:valibot@1.6.0";
import { HASH_DIGITS, textHash } from "../hashing.ts";
import { Vocabulary } from "../vocabulary.ts";
import { Feature, type Hashes, PRIMARY } from "./feature.ts";

/** Features as they are stored. */
export const StoredFeatures = v.object({
  names: v.array(v.string()),
  /** The feature of each row of the embedding table. */
  embedded: v.array(v.pipe(v.number(), v.integer(), v.minValue(0))),
});

/** Rarer features have direct connections only: a vector of their own would merely memorise their examples. */
const LEAST_USES_TO_EMBED = 16;
/** A slot of the hash table holds a feature's two hashes and one more than its number; 0 there if it is free. */
const SLOT = 3;

/** Stands between a feature's kind and its hashes, in a name that has those in place of its value. */
export const HASHED = "\t\0";

/** A name that finds the same feature, and tells no more than its kind. */
export function hashedName(name: string): string {
  return isHashed(name) ? name : kindIn(name) + HASHED + textHash(name);
}

function isHashed(name: string): boolean {
  return name.endsWith(HASHED, name.length - HASH_DIGITS);
}

function kindIn(name: string): string {
  const tab = name.indexOf("\t");
  return tab < 0 ? name : name.slice(0, tab);
}

function hashesOf(name: string): Hashes {
  if (!isHashed(name)) return Feature.named(name);
  const half = HASH_DIGITS / 2;
  return {
    low: parseInt(name.slice(-HASH_DIGITS, -half), 16) | 0,
    high: parseInt(name.slice(-half), 16) | 0,
  };
}

/** Numbers features, their kinds and their embeddings. Additions never change a number. */
export class FeatureSet {
  readonly names: string[] = [];
  readonly kinds = new Vocabulary();
  /** Each feature's kind. */
  readonly kindOf: number[] = [];
  /** Each feature's row in the embedding table, or -1. */
  readonly rowOf: number[] = [];
  /** For each feature, 1 if it is primary and otherwise 0. */
  readonly isPrimary: number[] = [];
  readonly #embedded: number[];
  #slots: Int32Array;

  constructor({ names, embedded }: v.InferOutput<typeof StoredFeatures>) {
    this.#slots = new Int32Array(SLOT * 2 ** Math.ceil(Math.log2(2 * names.length + 64)));
    for (const name of names) {
      const feature = hashesOf(name);
      if (this.find(feature) < 0) this.#insert(feature, name);
    }
    this.#embedded = [...embedded];
    embedded.forEach((feature, row) => {
      if (feature < this.size) this.rowOf[feature] = row;
    });
  }

  /** How many features there are. */
  get size(): number {
    return this.names.length;
  }

  /** How many of them have an embedding. */
  get rows(): number {
    return this.#embedded.length;
  }

  /** A feature's number, or -1. */
  readonly find = ({ low, high }: Hashes): number => this.#slots[this.#slotOf(low, high) + 2] - 1;

  /** A feature's number; it is added if it is new. */
  readonly add = (feature: Feature): number => {
    const known = this.find(feature);
    return known >= 0 ? known : this.#insert(feature, feature.name);
  };

  /** Gives an embedding to each feature that has none and has enough `uses`. */
  embedFrequent(uses: (feature: number) => number): void {
    this.rowOf.forEach((row, feature) => {
      if (row < 0 && uses(feature) >= LEAST_USES_TO_EMBED) {
        this.rowOf[feature] = this.#embedded.push(feature) - 1;
      }
    });
  }

  /** A copy, for a stored model. */
  store(): v.InferOutput<typeof StoredFeatures> {
    return { names: [...this.names], embedded: [...this.#embedded] };
  }

  #insert({ low, high }: Hashes, name: string): number {
    const at = this.#slotOf(low, high);
    this.#slots[at] = low;
    this.#slots[at + 1] = high;
    this.#slots[at + 2] = this.names.push(name);
    this.kindOf.push(this.kinds.add(kindIn(name)));
    this.rowOf.push(-1);
    this.isPrimary.push(Number(name.startsWith(PRIMARY)));
    if (2 * SLOT * this.size > this.#slots.length) this.#grow();
    return this.size - 1;
  }

  #slotOf(low: number, high: number): number {
    const slots = this.#slots;
    const mask = slots.length / SLOT - 1;
    for (let slot = (high ^ high >>> 15) & mask;; slot = slot + 1 & mask) {
      const at = SLOT * slot;
      if (slots[at + 2] === 0 || (slots[at] === low && slots[at + 1] === high)) return at;
    }
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(2 * old.length);
    for (let at = 0; at < old.length; at += SLOT) {
      if (old[at + 2] > 0) this.#slots.set(old.subarray(at, at + SLOT), this.#slotOf(old[at], old[at + 1]));
    }
  }
}
