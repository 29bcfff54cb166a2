// A linear-chain conditional random field (Lafferty, McCallum and Pereira 2001): one tag for each row.
import { type Chore, doChore } from "../../blas/chores.ts";
import type { Matrix } from "../../blas/matrix.ts";
import { together } from "../../blas/partner.ts";
import { addressOf, FLOAT } from "../../blas/simd/memory.ts";
import type { Address } from "../../blas/simd/routines.ts";
import { type Parameter, type Parameters, zeros } from "../parameters.ts";
import type { Tape, Tensor } from "../tape.ts";

/** A tag that is less probable is not tried for the best path. */
const NEGLIGIBLE = 1e-3;
/** A step with a lower score has no weight. */
const LOWEST_SCORE = -80;
const QUAD = 4;

/** The likeliest tags of one sequence. */
export interface Tagging {
  tags: number[];
  /** For each row, the probability of each tag. It lasts until the tape's next pass. */
  probabilities: Matrix;
}

/** All the ways of tagging one sequence. */
export interface Taggings {
  /** The log of their summed weight, by which two sets of scores can be compared. */
  logTotal: number;
  /** Finds the likeliest. */
  best(): Tagging;
}

/** What the forward-backward algorithm gives, one row for each position. See `sumPaths` in layers.as. */
type Lattice = Record<"weights" | "chances" | "totals", Matrix>;

/** Tags up to some position, the last first. */
interface Path {
  tag: number;
  score: number;
  previous?: Path;
}

/** Scores each step from tag to tag. Every sequence is read as if tag 0 came before and after it. */
export class Crf {
  readonly #transitions: Parameter;
  readonly #allowed: Uint8Array;
  /** The layout that `sumPaths` takes, and for each number of its runs the transition, or -1. */
  readonly #layout: Int32Array;
  readonly #runs: Int32Array;

  /** Declares `NAME.transitions`. A step that `allows` refuses has a probability of zero. */
  constructor(
    parameters: Parameters,
    name: string,
    readonly tags: number,
    allows: (from: number, to: number) => boolean,
  ) {
    this.#transitions = parameters.dense(`${name}.transitions`, tags, tags, zeros);
    this.#allowed = new Uint8Array(tags * tags).map((_, i) => +allows(Math.floor(i / tags), i % tags));
    const { layout, runs } = layOutRuns(this.#allowed, tags);
    this.#layout = this.#transitions.slab.integers(layout.length);
    this.#layout.set(layout);
    this.#runs = Int32Array.from(runs);
  }

  /** The negative log likelihood of `targets`, for sequences of the given `lengths`. Adds its gradients. */
  loss(tape: Tape, given: Tensor, lengths: readonly number[], targets: ArrayLike<number>): number {
    const { tags } = this;
    const { gradient: { data: stepGradients } } = tape.enter(this.#transitions);
    const { value, gradient } = tape.bring(given);
    const runs = this.#runs;
    const steps = this.#stepWeights(tape.matrix(1, runs.length));
    const lattice = this.#lattice(tape, value, lengths);
    let passed = 0;
    const half = Math.max(0, lengths.findIndex((length) => 2 * (passed += length) - length > value.rows));
    const [one, other] = [tape.matrix(1, runs.length), tape.matrix(1, runs.length)];
    together(
      tape.slab,
      [
        this.#sumPaths(tape, value, lattice, 0, lengths.slice(0, half), steps, addressOf(one)),
        this.#sumPaths(
          tape,
          value,
          lattice,
          sumOf(lengths.slice(0, half)),
          lengths.slice(half),
          steps,
          addressOf(other),
        ),
      ].map((chore) => [chore]),
      8 * value.rows * runs.length,
    );
    let [loss, first] = [logTotalOf(lattice.totals), 0];
    for (const length of lengths) {
      const end = first + length;
      for (let row = first; length > 0 && row <= end; row++) {
        const step = (row > first ? targets[row - 1] : 0) * tags + (row < end ? targets[row] : 0);
        loss -= this.#stepScore(step) +
          (row < end ? Math.log(lattice.weights.data[row * tags + targets[row]]) : 0);
        if (!tape.learning) continue;
        stepGradients[step]--;
        if (row < end) gradient.data[row * tags + targets[row]]--;
      }
      first = end;
    }
    if (!tape.learning) return loss;
    for (let at = 0; at < runs.length; at++) {
      if (runs[at] >= 0) stepGradients[runs[at]] += steps.data[at] * (one.data[at] + other.data[at]);
    }
    tape.slab.routines.axpy(1, addressOf(lattice.chances), addressOf(gradient), value.data.byteLength);
    return loss;
  }

  /** A function that tags one sequence, with the transitions as they are now. */
  tagger(): (tape: Tape, scores: Matrix) => Taggings {
    const steps = this.#stepWeights(this.#transitions.slab.matrix(1, this.#runs.length));
    return (tape, given) => {
      tape.enter(this.#transitions);
      const scores = tape.bring({ value: given, gradient: given }).value;
      const lattice = this.#lattice(tape, scores, [scores.rows]);
      doChore(tape.slab, this.#sumPaths(tape, scores, lattice, 0, [scores.rows], steps, 0));
      let logTotal = logTotalOf(lattice.totals);
      for (let row = 0; row < scores.rows; row++) logTotal += lattice.totals.data[3 * row];
      return { logTotal, best: () => ({ tags: this.#bestPath(lattice), probabilities: lattice.chances }) };
    };
  }

  #stepScore(step: number): number {
    return this.#allowed[step] ? this.#transitions.value.data[step] : -Infinity;
  }

  #stepWeights(into: Matrix): Matrix {
    const [runs, { value: { data }, slab }] = [this.#runs, this.#transitions];
    for (let at = 0; at < runs.length; at++) into.data[at] = runs[at] < 0 ? -Infinity : data[runs[at]];
    slab.routines.exponentials(addressOf(into), 0, LOWEST_SCORE, addressOf(into), into.data.byteLength);
    return into;
  }

  #lattice(tape: Tape, { rows, columns, shape }: Matrix, lengths: readonly number[]): Lattice {
    if (columns !== this.tags || sumOf(lengths) !== rows) {
      throw new RangeError(`${shape} scores do not fit ${sumOf(lengths)} positions and ${this.tags} tags`);
    }
    const matrix = (columns: number) => tape.slab.matrixAt(tape.reserve(rows * columns), rows, columns);
    return { weights: matrix(columns), chances: matrix(columns), totals: matrix(3) };
  }

  /** Fills in the lattice for some sequences, from their `first` row on. */
  #sumPaths(
    tape: Tape,
    scores: Matrix,
    { weights, chances, totals }: Lattice,
    first: number,
    lengths: readonly number[],
    steps: Matrix,
    expected: Address,
  ): Chore {
    const [listed, work] = [tape.reserve(lengths.length), tape.reserve(2 * (this.tags + QUAD))];
    lengths.forEach((length, at) => tape.slab.words[listed / FLOAT + at] = length);
    const from = (matrix: Matrix) => addressOf(matrix) + FLOAT * first * matrix.columns;
    // deno-fmt-ignore
    return ["sumPaths", from(scores), from(weights), from(chances), from(totals), listed, lengths.length,
      FLOAT * this.tags, this.#layout.byteOffset, addressOf(steps), expected, work];
  }

  /** Viterbi's algorithm, over the few tags that are not negligible. Tag 0 always stays, so some path is valid. */
  #bestPath({ chances, weights }: Lattice): number[] {
    let paths: Path[] = [{ tag: 0, score: 0 }];
    const extend = (tag: number, weight: number): Path => {
      let previous = paths[0], best = -Infinity;
      for (const path of paths) {
        const score = path.score + this.#stepScore(path.tag * this.tags + tag);
        if (!(score > best)) continue;
        previous = path;
        best = score;
      }
      return { tag, score: best + Math.log(weight), previous };
    };
    const [{ data }, count] = [chances, this.tags];
    for (let first = 0; first < data.length; first += count) {
      const longer = [extend(0, weights.data[first])];
      // The chances add up to 1, so the search of a row ends once next to nothing is left.
      let left = 1 - data[first];
      for (let tag = 1; tag < count && left > NEGLIGIBLE / 2; tag++) {
        const chance = data[first + tag];
        left -= chance;
        if (chance > NEGLIGIBLE) longer.push(extend(tag, weights.data[first + tag]));
      }
      paths = longer;
    }
    const tags: number[] = [];
    for (let path = extend(0, 1).previous!; path.previous; path = path.previous) tags.push(path.tag);
    return tags.reverse();
  }
}

/** Puts side by side the tags that may follow the same ones, which makes each tag's successors a short run. */
function layOutRuns(allowed: Uint8Array, tags: number): { layout: number[]; runs: number[] } {
  const all = [...Array(tags).keys()];
  const predecessors = all.map((to) => all.filter((from) => allowed[from * tags + to]).join());
  const order = [...new Set(predecessors)].flatMap((same) => all.filter((tag) => predecessors[tag] === same));
  const runs: number[] = [];
  const layout = all.flatMap((from) => {
    const mayFollow = (to: number) => allowed[from * tags + to] === 1;
    const start = Math.max(0, order.findIndex(mayFollow));
    const length = QUAD * Math.ceil((order.findLastIndex(mayFollow) + 1 - start) / QUAD);
    for (let at = start; at < start + length; at++) {
      runs.push(mayFollow(order[at]) ? from * tags + order[at] : -1);
    }
    return [FLOAT * order.indexOf(from), FLOAT * start, FLOAT * length];
  });
  const isAlike = (from: number) => all.every((to) => allowed[from * tags + to] === allowed[to]);
  return { layout: [...layout, ...all.map((tag) => -isAlike(tag))], runs };
}

/** The log of the summed weight of all paths, with each row's weights relative to its best. */
function logTotalOf({ data }: Matrix): number {
  let sum = 0;
  for (let at = 0; at < data.length; at += 3) sum += Math.log(data[at + 1] * data[at + 2]);
  return sum;
}

function sumOf(lengths: readonly number[]): number {
  return lengths.reduce((sum, length) => sum + length, 0);
}
