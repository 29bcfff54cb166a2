// Which cues are connected directly to which traits, and how often each pair was met in training.
import { Matrix } from "../../blas/matrix.ts";
import { damagedModel, type StoredModel, storedTensor } from "../stored_model.ts";
import { type Encoded, type QuestionList, rightTraits } from "./question.ts";

/** A cue with this many times more connections than a question has traits is searched rather than scanned. */
const SEARCH_RATIO = 8;

/** A growing list of connections, each with the place of its trait and the cue that it comes from. */
export class Matches {
  /** Three numbers a match: connection, place, cue. */
  data = new Int32Array(1 << 12);
  length = 0;

  /** Makes room for `count` more matches. */
  reserve(count: number): void {
    if (this.length + 3 * count <= this.data.length) return;
    const larger = new Int32Array(2 * (this.length + 3 * count));
    larger.set(this.data);
    this.data = larger;
  }
}

/** A cue is connected to the traits of the right answers that it was seen with, and the first cue to all. */
export class Wiring {
  /** For each connection, in how many questions with its cue its trait was on offer, and was right. */
  readonly counts: Matrix;
  /** Where each cue's connections start, and where the last one's end. */
  readonly #starts: Int32Array;
  /** Each connection's trait. They rise within a cue. */
  readonly #traits: Int32Array;
  /** Scratch: each trait's place in the question at hand, or -1. */
  readonly #places: Int32Array;

  private constructor(starts: Int32Array, traits: Int32Array, traitCount: number, counts: Matrix) {
    this.#starts = starts;
    this.#traits = traits;
    this.#places = new Int32Array(traitCount).fill(-1);
    this.counts = counts;
  }

  /** Wires and counts the training questions. */
  static from(questions: QuestionList, cueCount: number, traitCount: number): Wiring {
    const rows = rightTraitsByCue(questions, cueCount, traitCount);
    const traits = Int32Array.from(rows.traits);
    const wiring = new Wiring(rows.starts, traits, traitCount, new Matrix(traits.length, 2));
    const counts = wiring.counts.data;
    const matches = new Matches();
    for (let index = 0; index < questions.length; index++) {
      const question = questions.at(index);
      const right = rightTraits(question);
      matches.length = 0;
      wiring.match(question.cues, question.traits, matches);
      for (let at = 0; at < matches.length; at += 3) {
        counts[2 * matches.data[at]]++;
        counts[2 * matches.data[at] + 1] += right[matches.data[at + 1]];
      }
    }
    return wiring;
  }

  /** Reads what `store` wrote under `name`. */
  static load(model: StoredModel, name: string, cueCount: number, traitCount: number): Wiring {
    const starts = new Int32Array(cueCount + 1);
    storedTensor(model, `${name}.fanout`, 1, cueCount).data.forEach((fanout, cue) => {
      starts[cue + 1] = starts[cue] + fanout;
      if (starts[cue + 1] < starts[cue]) throw damagedModel(model, `tensor "${name}.fanout" is out of range`);
    });
    const traits = Int32Array.from(storedTensor(model, `${name}.traits`, 1, starts[cueCount]).data);
    if (traits.some((trait) => trait < 0 || trait >= traitCount)) {
      throw damagedModel(model, `tensor "${name}.traits" is out of range`);
    }
    return new Wiring(starts, traits, traitCount, storedTensor(model, `${name}.counts`, traits.length, 2));
  }

  /** How many connections there are. */
  get size(): number {
    return this.#traits.length;
  }

  /** Copies, for a stored model. */
  store(name: string): [string, Matrix][] {
    const starts = this.#starts;
    const fanout = new Float32Array(starts.length - 1).map((_, cue) => starts[cue + 1] - starts[cue]);
    return [
      [`${name}.fanout`, new Matrix(1, fanout.length, fanout)],
      [`${name}.traits`, new Matrix(1, this.size, Float32Array.from(this.#traits))],
      [`${name}.counts`, this.counts.clone()],
    ];
  }

  /** Adds the connections between `cues` and `offered` to `matches`. */
  match(cues: ArrayLike<number>, offered: Encoded["traits"], matches: Matches): void {
    const [starts, traits, places] = [this.#starts, this.#traits, this.#places];
    matches.reserve(cues.length * offered.length + 1);
    const { data } = matches;
    let at = matches.length;
    for (let place = 0; place < offered.length; place++) places[offered[place]] = place;
    for (let i = 0; i < cues.length; i++) {
      const cue = cues[i];
      const end = starts[cue + 1];
      const searched = end - starts[cue] > SEARCH_RATIO * offered.length;
      const steps = searched ? offered.length : end - starts[cue];
      for (let step = 0; step < steps; step++) {
        const connection = searched ? this.#search(cue, offered[step]) : end - 1 - step;
        if (connection < 0) continue;
        const place = places[traits[connection]];
        data[at] = connection;
        data[at + 1] = place;
        data[at + 2] = cue;
        // Written without a branch, which would be mispredicted half the time.
        at += 3 & ~(place >> 31);
      }
    }
    for (let place = 0; place < offered.length; place++) places[offered[place]] = -1;
    matches.length = at;
  }

  /** A cue's connections, each with its trait. */
  leaving(cue: number): [connection: number, trait: number][] {
    const first = this.#starts[cue];
    return Array.from(this.#traits.subarray(first, this.#starts[cue + 1]), (trait, i) => [first + i, trait]);
  }

  /** For each connection of `earlier`, the one here that joins the same cue and trait, or -1. */
  successorsOf(earlier: Wiring): Int32Array {
    let cue = 0;
    return earlier.#traits.map((trait, connection) => {
      while (earlier.#starts[cue + 1] <= connection) cue++;
      return this.#search(cue, trait);
    });
  }

  #search(cue: number, trait: number): number {
    const traits = this.#traits;
    let low = this.#starts[cue];
    let length = this.#starts[cue + 1] - low;
    if (length === 0) return -1;
    while (length > 1) {
      const half = length >> 1;
      low += half & ~((trait - traits[low + half]) >> 31);
      length -= half;
    }
    return traits[low] === trait ? low : -1;
  }
}

function rightTraitsByCue(questions: QuestionList, cueCount: number, traitCount: number) {
  const askers = Array.from({ length: cueCount }, (): number[] => []);
  const right: number[] = [];
  const rightStarts = [0];
  for (let index = 0; index < questions.length; index++) {
    const question = questions.at(index);
    for (const cue of question.cues) askers[cue].push(index);
    rightTraits(question).forEach((isRight, place) => isRight && right.push(question.traits[place]));
    rightStarts.push(right.length);
  }
  const traits = Array.from({ length: traitCount }, (_, trait) => trait);
  const starts = new Int32Array(cueCount + 1).fill(traitCount, 1);
  const lastCue = new Int32Array(traitCount);
  for (let cue = 1; cue < cueCount; cue++) {
    const row: number[] = [];
    for (const index of askers[cue]) {
      for (let at = rightStarts[index]; at < rightStarts[index + 1]; at++) {
        if (lastCue[right[at]] !== cue) row.push(right[at]);
        lastCue[right[at]] = cue;
      }
    }
    for (const trait of row.sort((a, b) => a - b)) traits.push(trait);
    starts[cue + 1] = traits.length;
  }
  return { starts, traits };
}
