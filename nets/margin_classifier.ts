// A linear support vector machine for each class against the rest, over sparse inputs. It has the squared hinge
// loss, and is trained by coordinate descent on the dual (Hsieh, Chang, Lin, Keerthi and Sundararajan 2008).
import { FLOAT, Slab, slabFor } from "../blas/simd/memory.ts";
import type { Random } from "./random.ts";

/** The input features that are not zero, and their values. */
export interface SparseVector {
  features: readonly number[];
  values: readonly number[];
}

/** An input, and the classes that it is in: any number of them. */
export interface MarginExample {
  /** It is asked for once, and only a compact copy is kept. */
  input(): SparseVector;
  classes: readonly number[];
}

/** The weights that are not zero, feature by feature: `counts` says how many of the others each feature has. */
export interface SparseWeights {
  counts: Float32Array;
  classes: Float32Array;
  values: Float32Array;
}

/**
 * What every class scores before any evidence. A member should score 1 or more, and any other input no more than this.
 */
export const NO_EVIDENCE = -1;
/** The weight of errors against that of large weights. */
const COST = 2;
/** Each round goes once through all examples, then several times through those that bear on the weights. */
const MOST_ROUNDS = 4;
const PASSES_PER_ROUND = 4;
const SETTLED = 0.1;
/** What is left of an example that was added and taken out again is rounding error. */
const ROUNDING = 1e-4;
/** So many classes are trained at once. */
const LANES = 4;
/** The numbers of an example as margins.as has it, and where among them its signs and its multipliers are. */
const [EXAMPLE, SIGNS, MULTIPLIERS] = [12, 4, 8];
/** A feature with weights for this share of the classes has them as a whole row too, which is faster to add. */
const LEAST_FOR_ROW = 1 / 12;
/** So many rows are added in one call. */
const ROWS_AT_A_TIME = 256;

/** Scores inputs. */
export class MarginClassifier {
  /** For each feature, where its weights start, and its row or -1. */
  readonly #places: Int32Array;
  readonly #classes: Uint16Array;
  #rows?: Rows;

  constructor(readonly weights: SparseWeights, readonly classCount: number) {
    const { counts } = weights;
    const places = this.#places = new Int32Array(2 * counts.length + 1);
    this.#classes = new Uint16Array(weights.classes);
    for (let feature = 0, rows = 0; feature < counts.length; feature++) {
      places[2 * feature + 1] = counts[feature] >= Math.max(LANES, LEAST_FOR_ROW * classCount) ? rows++ : -1;
      places[2 * feature + 2] = places[2 * feature] + counts[feature];
    }
  }

  /** The score of each class. */
  scores({ features, values }: SparseVector): Float32Array {
    const { sums, listed, factors, add } = this.#rows ??= this.#layOutRows();
    const places = this.#places;
    const classes = this.#classes;
    const weights = this.weights.values;
    let count = 0;
    sums.fill(NO_EVIDENCE);
    for (let i = 0; i < features.length; i++) {
      const place = 2 * features[i], value = values[i];
      if (places[place + 1] < 0) {
        for (let at = places[place], end = places[place + 2]; at < end; at++) {
          sums[classes[at]] += value * weights[at];
        }
        continue;
      }
      listed[count] = places[place + 1];
      factors[count] = value;
      if (++count < ROWS_AT_A_TIME) continue;
      add(count);
      count = 0;
    }
    add(count);
    return sums.slice();
  }

  /** The weight of every feature for one class. */
  weightsOf(wanted: number): Float32Array {
    return this.weights.counts.map((_, feature) => {
      const start = this.#places[2 * feature];
      const at = this.#classes.subarray(start, this.#places[2 * feature + 2]).indexOf(wanted);
      return at < 0 ? 0 : this.weights.values[start + at];
    });
  }

  #layOutRows(): Rows {
    const [places, { classCount, weights }] = [this.#places, this];
    const count = 1 + (places.findLast((row, at) => at % 2 === 1 && row >= 0) ?? -1);
    const slab = slabFor(count * classCount);
    const [rows, sums, factors] = [count * classCount, classCount, ROWS_AT_A_TIME].map((length) =>
      slab.vector(length)
    );
    const [listed, zeros] = [slab.integers(ROWS_AT_A_TIME), slab.reserve(ROWS_AT_A_TIME)];
    for (let place = 0; place < places.length - 1; place += 2) {
      for (let at = places[place]; places[place + 1] >= 0 && at < places[place + 2]; at++) {
        rows[places[place + 1] * classCount + this.#classes[at]] += weights.values[at];
      }
    }
    const [x, xRows, y, by] = [rows, listed, sums, factors].map(({ byteOffset }) => byteOffset);
    const { addLinked } = slab.routines;
    return {
      sums,
      listed,
      factors,
      add: (count) => addLinked(x, xRows, y, zeros, by, count, FLOAT * classCount),
    };
  }
}

/** `add` adds to the `sums` the first rows that are `listed`, each times its factor. */
interface Rows {
  sums: Float32Array;
  listed: Int32Array;
  factors: Float32Array;
  add(count: number): void;
}

/** The slab of the last training, which the garbage collector may be slow to take. */
let lastUsed: WeakRef<Slab> | undefined;

/** Trains from zero, or else moves the weights of `former` as little as the examples allow. */
export function trainMargins(
  examples: readonly MarginExample[],
  size: { features: number; classes: number },
  random: Random,
  former?: MarginClassifier,
): MarginClassifier {
  const shuffled = Array.from(random.order(examples.length), (at) => examples[at]);
  const slab = lastUsed?.deref()?.emptied() ?? new Slab();
  lastUsed = new WeakRef(slab);
  const table = tableOf(slab, shuffled, size.features);
  const [weights, all, supports] = [
    slab.vector(LANES * size.features),
    slab.integers(shuffled.length),
    slab.integers(shuffled.length),
  ];
  all.set([...shuffled.keys()]);
  const improve = ({ byteOffset, length }: Int32Array) =>
    slab.routines.improveMargins(
      table.byteOffset,
      byteOffset,
      length,
      weights.byteOffset,
      NO_EVIDENCE,
      1 / (2 * COST),
    );
  const members = Array.from({ length: size.classes }, (): number[] => []);
  shuffled.forEach(({ classes }, nth) => classes.forEach((one) => members[one].push(nth)));
  const groups: Group[] = [];
  const kept = new Int32Array(weights.length);
  for (let first = 0; first < size.classes; first += LANES) {
    slab.routines.scale(0, weights.byteOffset, weights.byteLength);
    for (let lane = 0; former && lane < LANES; lane++) {
      former.weightsOf(first + lane).forEach((weight, feature) => weights[LANES * feature + lane] = weight);
    }
    setSigns(table, members.slice(first, first + LANES));
    for (let round = 0, largest = Infinity; round < MOST_ROUNDS && largest > SETTLED; round++) {
      largest = improve(all);
      const own = supportsOf(table, supports);
      for (let pass = 0; pass < PASSES_PER_ROUND; pass++) improve(random.shuffle(own));
    }
    groups.push(withoutZeros(weights, size.classes - first, kept));
  }
  return new MarginClassifier(byFeature(groups, size.features), size.classes);
}

/** The weights of some classes that are not zero, each with its place: its feature times `LANES`, plus its lane. */
interface Group {
  places: Int32Array;
  values: Float32Array;
}

/** Lays the examples out in a slab. */
function tableOf(slab: Slab, examples: readonly MarginExample[], featureCount: number): Float32Array {
  const table = slab.vector(EXAMPLE * examples.length);
  examples.forEach((example, nth) => {
    const { features, values } = example.input();
    let entry = slab.reserve(2 * features.length) / FLOAT;
    const { words, floats } = slab;
    const at = table.byteOffset / FLOAT + EXAMPLE * nth;
    let square = 0;
    words[at] = FLOAT * entry;
    for (let i = 0; i < features.length; i++) {
      if (features[i] >>> 0 >= featureCount) throw new RangeError(`there is no feature ${features[i]}`);
      words[entry++] = FLOAT * LANES * features[i];
      floats[entry++] = values[i];
      square += values[i] * values[i];
    }
    words[at + 1] = FLOAT * entry;
    floats[at + 2] = square;
  });
  return table;
}

/** Readies the table for some classes, each given as the examples that are its members. */
function setSigns(table: Float32Array, members: number[][]): void {
  for (let at = 0; at < table.length; at += EXAMPLE) {
    for (let lane = 0; lane < LANES; lane++) {
      table[at + SIGNS + lane] = -1;
      table[at + MULTIPLIERS + lane] = 0;
    }
  }
  members.forEach((own, lane) => own.forEach((nth) => table[EXAMPLE * nth + SIGNS + lane] = 1));
}

/** The examples that bear on the weights, as the start of `list`. */
function supportsOf(table: Float32Array, list: Int32Array): Int32Array {
  let count = 0;
  for (let nth = 0, at = MULTIPLIERS; nth < list.length; nth++, at += EXAMPLE) {
    list[count] = nth;
    count += +(table[at] + table[at + 1] + table[at + 2] + table[at + 3] > 0);
  }
  return list.subarray(0, count);
}

function withoutZeros(weights: Float32Array, lanes: number, room: Int32Array): Group {
  let count = 0;
  // Written without branches, which would often be mispredicted.
  for (let place = 0; place < weights.length; place++) {
    room[count] = place;
    count += +(Math.abs(weights[place]) > ROUNDING) & +(place % LANES < lanes);
  }
  const values = new Float32Array(count);
  for (let at = 0; at < count; at++) values[at] = weights[room[at]];
  return { places: room.slice(0, count), values };
}

function byFeature(groups: Group[], featureCount: number): SparseWeights {
  const counts = new Float32Array(featureCount);
  for (const { places } of groups) {
    for (let at = 0; at < places.length; at++) counts[places[at] / LANES | 0]++;
  }
  let total = 0;
  const next = new Int32Array(featureCount).map((_, feature) => (total += counts[feature]) - counts[feature]);
  const weights = { counts, classes: new Float32Array(total), values: new Float32Array(total) };
  groups.forEach(({ places, values }, group) => {
    for (let at = 0; at < places.length; at++) {
      const to = next[places[at] / LANES | 0]++;
      weights.classes[to] = LANES * group + places[at] % LANES;
      weights.values[to] = values[at];
    }
  });
  return weights;
}
