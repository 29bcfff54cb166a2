// A linear support vector machine for each class against the rest, over sparse inputs. It has the squared hinge
// loss, and is trained by coordinate descent on the dual (Hsieh, Chang, Lin, Keerthi and Sundararajan 2008).
import { FLOAT, Slab } from "../blas/simd/memory.ts";
import type { Random } from "./random.ts";

/** The input features that are not zero, and their values. */
export interface SparseVector {
  features: readonly number[];
  values: readonly number[];
}

/** An input, and the classes that it is in: any number of them. */
export interface MarginExample {
  input: SparseVector;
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

/** Scores inputs. */
export class MarginClassifier {
  readonly #starts: Int32Array;
  readonly #classes: Uint16Array;

  constructor(readonly weights: SparseWeights, readonly classCount: number) {
    this.#classes = new Uint16Array(weights.classes);
    this.#starts = new Int32Array(weights.counts.length + 1);
    weights.counts.forEach((count, feature) => this.#starts[feature + 1] = this.#starts[feature] + count);
  }

  /** The score of each class. */
  scores({ features, values }: SparseVector): Float32Array {
    const scores = new Float32Array(this.classCount).fill(NO_EVIDENCE);
    const starts = this.#starts;
    const classes = this.#classes;
    const weights = this.weights.values;
    for (let i = 0; i < features.length; i++) {
      const value = values[i];
      const end = starts[features[i] + 1];
      for (let at = starts[features[i]]; at < end; at++) scores[classes[at]] += value * weights[at];
    }
    return scores;
  }

  /** The weight of every feature for one class. */
  weightsOf(wanted: number): Float32Array {
    return this.weights.counts.map((_, feature) => {
      const at = this.#classes.subarray(this.#starts[feature], this.#starts[feature + 1]).indexOf(wanted);
      return at < 0 ? 0 : this.weights.values[this.#starts[feature] + at];
    });
  }
}

/** Trains from zero, or else moves the weights of `former` as little as the examples allow. */
export function trainMargins(
  examples: readonly MarginExample[],
  size: { features: number; classes: number },
  random: Random,
  former?: MarginClassifier,
): MarginClassifier {
  const shuffled = Array.from(random.order(examples.length), (at) => examples[at]);
  const slab = new Slab();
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
  const groups: Group[] = [];
  const kept = new Int32Array(weights.length);
  for (let first = 0; first < size.classes; first += LANES) {
    slab.routines.scale(0, weights.byteOffset, weights.byteLength);
    for (let lane = 0; former && lane < LANES; lane++) {
      former.weightsOf(first + lane).forEach((weight, feature) => weights[LANES * feature + lane] = weight);
    }
    setSigns(table, shuffled, first);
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
  let entry = slab.reserve(2 * examples.reduce((sum, { input }) => sum + input.features.length, 0)) / FLOAT;
  const table = slab.vector(EXAMPLE * examples.length);
  const { words, floats } = slab;
  examples.forEach(({ input: { features, values } }, nth) => {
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

/** Readies the table for the classes from `first` on. */
function setSigns(table: Float32Array, examples: readonly MarginExample[], first: number): void {
  for (let nth = 0; nth < examples.length; nth++) {
    for (let lane = 0, at = EXAMPLE * nth; lane < LANES; lane++, at++) {
      table[at + SIGNS] = examples[nth].classes.includes(first + lane) ? 1 : -1;
      table[at + MULTIPLIERS] = 0;
    }
  }
}

/** The examples that bear on the weights, as the start of `list`. */
function supportsOf(table: Float32Array, list: Int32Array): Int32Array {
  let count = 0;
  for (let nth = 0, at = MULTIPLIERS; nth < list.length; nth++, at += EXAMPLE) {
    if (table[at] + table[at + 1] + table[at + 2] + table[at + 3] > 0) list[count++] = nth;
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
