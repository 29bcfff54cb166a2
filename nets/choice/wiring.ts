// Which cues are connected directly to which traits, and how often each pair was met in training.
import { Matrix } from "../../blas/matrix.ts";
import { damagedModel, type StoredModel, storedTensor } from "../stored_model.ts";
import type { Encoded } from "./question.ts";

/** A cue with more connections than this is indexed, so that a question need not go through them all. */
const LONG_ROW = 24;

/** A growing list of connections, each with the place of its trait and the cue that it comes from. */
export class Matches {
  /** Three numbers a match: connection, place, cue. */
  data: Int32Array = new Int32Array(1 << 12);
  length = 0;

  /** Makes room for `count` more matches. */
  reserve(count: number): void {
    if (this.length + 3 * count <= this.data.length) return;
    const larger = new Int32Array(2 * (this.length + 3 * count));
    larger.set(this.data);
    this.data = larger;
  }
}

/** The connections of each cue in turn. Cue 0 comes first, and is connected to every trait in order. */
export class Wiring {
  /** For each indexed cue, where its part of `#index` starts; otherwise -1. */
  readonly #indexStarts: Int32Array;
  /** For each 32 wired traits, a bit for each that the cue reaches, and the connection of the first of those. */
  readonly #index: Int32Array;
  /** Each trait's number among those that a cue other than 0 reaches, or -1. */
  readonly #wired: Int32Array;
  /** Scratch: each trait's place in the question at hand, or -1. */
  readonly #places: Int32Array;

  /**
   * `starts` says where each cue's connections start, and where the last one's end. `traits` has each connection's
   * trait, rising within a cue; `counts` in how many of its cue's questions that trait was on offer, and was right.
   */
  constructor(readonly starts: Int32Array, readonly traits: Int32Array, readonly counts: Matrix) {
    const traitCount = starts[1];
    this.#places = new Int32Array(traitCount).fill(-1);
    const reached = new Int32Array(traitCount);
    for (let connection = traitCount; connection < traits.length; connection++) {
      reached[traits[connection]] = 1;
    }
    let wiredCount = 0;
    const wired = this.#wired = reached.map((isReached) => isReached ? wiredCount++ : -1);
    const width = 2 * Math.ceil(wiredCount / 32);
    // The second bound keeps the index within a few times the size of the connections.
    const longRow = Math.max(LONG_ROW, width / 8);
    let size = 0;
    this.#indexStarts = starts.subarray(1).map((end, cue) =>
      cue > 0 && end - starts[cue] > longRow ? (size += width) - width : -1
    );
    const index = this.#index = new Int32Array(size);
    this.#indexStarts.forEach((start, cue) => {
      for (let connection = starts[cue + 1] - 1; start >= 0 && connection >= starts[cue]; connection--) {
        const number = wired[traits[connection]];
        index[start + 2 * (number >> 5)] |= 1 << number;
        index[start + 2 * (number >> 5) + 1] = connection;
      }
    });
  }

  /** Reads what `store` wrote under `name`. */
  static load(model: StoredModel, name: string, cueCount: number, traitCount: number): Wiring {
    const damaged = () => damagedModel(model, `the connections of "${name}" are out of range`);
    const starts = new Int32Array(cueCount + 1);
    storedTensor(model, `${name}.fanout`, 1, cueCount).data.forEach((fanout, cue) => {
      starts[cue + 1] = starts[cue] + fanout;
      if (starts[cue + 1] < starts[cue]) throw damaged();
    });
    const traits = new Int32Array(storedTensor(model, `${name}.traits`, 1, starts[cueCount]).data);
    if (starts[1] !== traitCount || traits.some((trait) => trait < 0 || trait >= traitCount)) throw damaged();
    return new Wiring(starts, traits, storedTensor(model, `${name}.counts`, traits.length, 2));
  }

  /** How many connections there are. */
  get size(): number {
    return this.traits.length;
  }

  /** Copies, for a stored model. */
  store(name: string): [string, Matrix][] {
    const { starts } = this;
    const fanout = new Float32Array(starts.length - 1).map((_, cue) => starts[cue + 1] - starts[cue]);
    return [
      [`${name}.fanout`, new Matrix(1, fanout.length, fanout)],
      [`${name}.traits`, new Matrix(1, this.size, new Float32Array(this.traits))],
      [`${name}.counts`, this.counts.clone()],
    ];
  }

  /** Adds the connections between a question's cues and its traits to `matches`. */
  match({ cues, traits: offered }: Pick<Encoded, "cues" | "traits">, matches: Matches): void {
    const { starts, traits } = this;
    const places = this.#places;
    const index = this.#index;
    matches.reserve(cues.length * offered.length + 1);
    const { data } = matches;
    let at = matches.length;
    const sought: number[] = [];
    for (let place = 0; place < offered.length; place++) {
      const trait = data[at++] = offered[place];
      places[trait] = data[at++] = place;
      data[at++] = 0;
      if (this.#wired[trait] >= 0) sought.push(this.#wired[trait], place);
    }
    // Each match is written and then kept or not, since a branch would be mispredicted half the time.
    for (let i = 1; i < cues.length; i++) {
      const cue = cues[i];
      const start = this.#indexStarts[cue];
      if (start < 0) {
        for (let connection = starts[cue], end = starts[cue + 1]; connection < end; connection++) {
          const place = data[at + 1] = places[traits[connection]];
          data[at] = connection;
          data[at + 2] = cue;
          at += 3 & ~(place >> 31);
        }
        continue;
      }
      for (let j = 0; j < sought.length; j += 2) {
        const number = sought[j];
        const word = start + 2 * (number >> 5);
        const bits = index[word];
        data[at] = index[word + 1] + countBits(bits & ~(-1 << number));
        data[at + 1] = sought[j + 1];
        data[at + 2] = cue;
        at += 3 * (bits >> number & 1);
      }
    }
    for (let place = 0; place < offered.length; place++) places[offered[place]] = -1;
    matches.length = at;
  }

  /** Calls `visit` with each connection of `earlier` that is also here, and its number here. */
  forShared(earlier: Wiring, visit: (old: number, connection: number) => void): void {
    for (let cue = 0; cue + 1 < earlier.starts.length; cue++) {
      const end = this.starts[cue + 1];
      for (
        let old = earlier.starts[cue], connection = this.starts[cue];
        old < earlier.starts[cue + 1];
        old++
      ) {
        while (connection < end && this.traits[connection] < earlier.traits[old]) connection++;
        if (connection < end && this.traits[connection] === earlier.traits[old]) visit(old, connection);
      }
    }
  }
}

function countBits(bits: number): number {
  const twos = bits - (bits >> 1 & 0x55555555) | 0;
  const fours = (twos & 0x33333333) + (twos >> 2 & 0x33333333);
  return Math.imul(fours + (fours >> 4) & 0x0f0f0f0f, 0x01010101) >> 24;
}
