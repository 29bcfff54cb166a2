// The direct path from a sentence's n-grams to its intent: the study's lesson, applied to the Action.
import * as v from "npm:valibot@1.6.0";
import { Matrix } from "../../blas/matrix.ts";
import { Memo } from "../../languages/learned/memo.ts";
import { rounded } from "../../nets/fixed_point.ts";
import { MarginClassifier } from "../../nets/margin_classifier.ts";
import { damagedModel, type StoredModel, storedTensor } from "../../nets/stored_model.ts";
import { VectorTable } from "../../nets/word_vectors.ts";
import { NgramIndex, ngramsOf, withVector } from "./ngrams.ts";

/** Starts the names of the path's tensors. */
export const DIRECT = "direct.";
/** A hash is stored in two halves, since float32 does not hold it whole. */
const HALF = 2 ** 15;

/** Leaving out the weights below this costs no accuracy, and saves a third of the time and the export's size. */
const LEAST_WEIGHT = 0.04;

const MOST_MENDED = 20_000;

const finite = v.pipe(v.number(), v.finite());
const curve = v.strictTuple([finite, finite]);

/** What a model file says of its intents. */
export const IntentsSchema = v.object({
  /**
   * Whether each intent is decided by itself. Otherwise the classes are the network's labels, of which one is chosen.
   */
  several: v.boolean(),
  classes: v.pipe(v.array(v.string()), v.minLength(1)),
  /** Whether a training sentence had no intent. */
  mayBeNone: v.boolean(),
  /** The words of the usual example. A longer message may hold more than its request. */
  usualWords: v.pipe(v.number(), v.integer(), v.minValue(1)),
  /** The letters with which slips are mended. */
  letters: v.pipe(v.string(), v.maxLength(100)),
  /** The factor on the path's scores, and that on the recurrent network's log probabilities. */
  sharpness: finite,
  networkWeight: finite,
  /** From a class's score to its probability, where each is decided by itself, and the least that is chosen. */
  membership: curve,
  leastChosen: finite,
  /** From the evidence for the best class to the probability that it is right. */
  surety: curve,
  /** The confidence below which a sentence is rejected. */
  threshold: finite,
  /** A hash of the training sentences, by which resuming knows them. */
  corpus: finite,
});

/** A direct path apart from its weights. */
export type IntentDetails = v.InferOutput<typeof IntentsSchema>;

/** The score of each class, and how much of the sentence the path knows, from 0 to 1. */
export interface Margins {
  scores: Float32Array;
  /** The score of being out of scope, which the classifier has as one more class. */
  outside: number;
  coverage: number;
}

/** Scores sentences. */
export class DirectPath {
  /** Words as `findRequest` has mended them, since looking for a slip takes hundreds of look-ups. */
  readonly mended = new Memo<string>(MOST_MENDED);

  constructor(
    readonly index: NgramIndex,
    readonly classifier: MarginClassifier,
    readonly vectors?: VectorTable,
  ) {}

  /** Reads a stored path. Throws a `ModelError` if it is damaged. */
  static restore(stored: StoredModel, intents: number, vectors = VectorTable.restore(stored)): DirectPath {
    const classCount = intents + 1;
    const lengthOf = (name: string) => stored.tensors.get(DIRECT + name)?.columns ?? 0;
    const read = (name: string, rows: number, like: string) =>
      storedTensor(stored, DIRECT + name, rows, lengthOf(like));
    const halves = read("hashes", 2, "hashes");
    const [rarities, counts] = ["rarities", "counts"].map((name) => read(name, 1, "hashes").data);
    const [classes, values] = ["classes", "weights"].map((name) => read(name, 1, "weights").data);
    const fits = counts.length > 0 && sumBelow(counts, classCount + 1) === values.length &&
      sumBelow(classes, classCount) >= 0;
    if (!fits) throw damagedModel(stored, "the direct path's weights do not fit its features and intents");
    stored.probe?.weights(`${DIRECT}weights`);
    const hashes: number[] = [];
    for (let at = 0; at < counts.length; at++) {
      hashes.push(halves.data[at] * HALF + halves.data[counts.length + at] | 0);
    }
    return new DirectPath(
      new NgramIndex(hashes, rarities),
      new MarginClassifier({ counts, classes, values }, classCount),
      vectors,
    );
  }

  /** What the path makes of some words, in which the lists with these hashes match. */
  margins(words: readonly string[], lists: readonly number[]): Margins {
    const input = this.index.encode(withVector(ngramsOf(words, lists), words, this.vectors, this.index));
    const scores = this.classifier.scores(input);
    return { scores: scores.subarray(0, -1), outside: scores[scores.length - 1], coverage: input.coverage };
  }

  /** The path with its weights rounded to 8 bits, and without the slight ones, which are most. */
  rounded(): DirectPath {
    const { weights: { counts, classes, values }, classCount } = this.classifier;
    const { data } = rounded(asRow(values), 8);
    const [keptCounts, keptClasses] = [new Float32Array(counts.length), new Float32Array(data.length)];
    let [at, kept] = [0, 0];
    counts.forEach((count, feature) => {
      for (const end = at + count; at < end; at++) {
        if (Math.abs(data[at]) < LEAST_WEIGHT) continue;
        keptCounts[feature]++;
        keptClasses[kept] = classes[at];
        data[kept++] = data[at];
      }
    });
    const weights = { counts: keptCounts, classes: keptClasses.slice(0, kept), values: data.slice(0, kept) };
    return new DirectPath(this.index, new MarginClassifier(weights, classCount), this.vectors);
  }

  /** The path with its features in the order of their hashes, and not in that in which the corpus first had them. */
  sorted(): DirectPath {
    const { index: { hashes, rarities }, classifier: { weights: { counts, classes, values }, classCount } } =
      this;
    let total = 0;
    const starts = Array.from(counts, (count) => (total += count) - count);
    // The feature that is always on has the hash 0, and so stays first.
    const features = [...hashes.keys()].sort((a, b) => hashes[a] - hashes[b]);
    const places = features.flatMap((feature) =>
      Array.from({ length: counts[feature] }, (_, at) => starts[feature] + at)
    );
    const pick = (from: Float32Array, order: number[]) => Float32Array.from(order, (at) => from[at]);
    const weights = {
      counts: pick(counts, features),
      classes: pick(classes, places),
      values: pick(values, places),
    };
    return new DirectPath(
      new NgramIndex(features.map((feature) => hashes[feature]), pick(rarities, features)),
      new MarginClassifier(weights, classCount),
      this.vectors,
    );
  }

  /** Copies of its tensors. */
  store(): Map<string, Matrix> {
    const { index: { hashes, rarities }, classifier: { weights } } = this;
    const halves = new Matrix(2, hashes.length);
    halves.row(0).set(hashes.map((hash) => Math.floor(hash / HALF)));
    halves.row(1).set(hashes.map((hash) => hash % HALF));
    const rows = Object.entries({
      rarities,
      counts: weights.counts,
      classes: weights.classes,
      weights: weights.values,
    });
    return new Map([
      [`${DIRECT}hashes`, halves],
      ...rows.map(([name, row]): [string, Matrix] => [DIRECT + name, asRow(row)]),
    ]);
  }
}

/** The sum of whole numbers from 0 up to a `limit`, or NaN if any is not such. */
function sumBelow(numbers: Float32Array, limit: number): number {
  let sum = 0;
  for (let at = 0; at < numbers.length; at++) {
    const number = numbers[at];
    if (number >>> 0 !== number || number >= limit) return NaN;
    sum += number;
  }
  return sum;
}

function asRow(values: Float32Array): Matrix {
  return new Matrix(1, values.length, values.slice());
}
