// Direct connections from cues to traits. Each has a weight, learned by gradient descent, and a memory of how often
// its trait was right when its cue was present, which is of use after one example. A gate for each kind of cue and
// kind of trait sets how much the memory counts.
import { type LookupTable, type Parameters, zeros } from "../parameters.ts";
import type { Tape, Tensor } from "../tape.ts";
import { type Encoded, rightTraits } from "./question.ts";
import type { Symbols } from "./symbols.ts";
import { Matches, type Wiring } from "./wiring.ts";

/**
 * How a question is put.
 *
 * - `new`: as if it had not been seen. It is left out of the memories, and rare connections' weights are off. So the
 *   gates learn what carries over: that a noun seen once predicts its gender, say, and does not predict its case.
 * - `known`: as in use. What is still wrong is an exception, which the rare connections of chief cues learn.
 */
export type Regard = "new" | "known";

/** Smaller gradients are not worth an update. */
export const NEGLIGIBLE = 0.01;
/** A connection that was right no more often than this is rare. */
const RARE = 8;
/** Added to a memory's count of questions, so that a share of few counts for less. */
const DOUBT = 0.5;
/** How much louder a chief cue's memory is than another's. */
const CHIEF_VOICE = 2;
/** Where the gate of a chief cue's unanimous memories starts. */
const FIRST_TRUST = 0.3;
/** A memory gives three signals: the share of right answers, the same if it is all of them, and their log count. */
const SIGNALS = 3;
const LOG_COUNTS = Float32Array.from({ length: 4096 }, (_, count) => Math.log(1 + 2 * count) / 2);

/** One question's part of the matches and of the scores. */
interface Span {
  traits: Encoded["traits"];
  first: number;
  last: number;
  start: number;
  /** If the question is put as new, which of its traits are right. */
  right?: Uint8Array;
}

/** Scores traits by the connections that reach them from a question's cues. */
export class DirectConnections {
  /** One row for each connection. */
  readonly weights: LookupTable;
  /** One row for each pair of kinds, with a gate for each signal. */
  readonly gates: LookupTable;
  readonly #matches = new Matches();
  /** What each connection adds in use, or NaN until it is needed. Training makes them stale. */
  #strengths: Float32Array | undefined;

  /** Declares `NAME.weights` and `NAME.gates`. */
  constructor(
    parameters: Parameters,
    name: string,
    readonly wiring: Wiring,
    readonly cues: Symbols,
    readonly traits: Symbols,
  ) {
    this.weights = parameters.table(`${name}.weights`, wiring.size, 1, zeros);
    this.gates = parameters.table(`${name}.gates`, cues.kinds.size * traits.kinds.size, SIGNALS, zeros);
  }

  /** One row, `width` long, with a score for each trait of each question. It ends the last call's backward step. */
  forward(tape: Tape, questions: readonly Encoded[], width: number, regard: Regard): Tensor {
    const scores = tape.tensor(1, width);
    this.#strengths = undefined;
    this.#matches.length = 0;
    let start = 0;
    for (const question of questions) {
      const first = this.#matches.length;
      this.wiring.match(question, this.#matches);
      const right = regard === "new" ? rightTraits(question) : undefined;
      const span = { traits: question.traits, first, last: this.#matches.length, start, right };
      this.#pass(span, scores.value.data, false);
      tape.record(() =>
        this.#pass(this.#withGradient(span, scores.gradient.data), scores.gradient.data, true)
      );
      start += question.traits.length;
    }
    return scores;
  }

  /** Adds to `scores` what `forward` gives for a known question, from strengths that are worked out only once. */
  addStrengths(question: Encoded, scores: Float32Array): void {
    const strengths = this.#strengths ??= new Float32Array(this.wiring.size).fill(NaN);
    this.#matches.length = 0;
    this.wiring.match(question, this.#matches);
    const { data, length } = this.#matches;
    for (let at = 0; at < length; at += 3) {
      const connection = data[at];
      const place = data[at + 1];
      if (Number.isNaN(strengths[connection])) {
        strengths[connection] = 0;
        this.#pass(
          { traits: question.traits, first: at, last: at + 3, start: connection - place },
          strengths,
          false,
        );
      }
      scores[place] += strengths[connection];
    }
  }

  /** Opens the chief cues' gates a little, so that their memories count before there is evidence that they should. */
  trustChiefs(): void {
    const { chief, kindOf } = this.cues;
    const kinds = this.traits.kinds.size;
    for (const kind of new Set(kindOf.filter((_, cue) => chief[cue]))) {
      for (let pair = kind * kinds; pair < (kind + 1) * kinds; pair++) {
        this.gates.value.data[SIGNALS * pair + 1] = FIRST_TRUST;
      }
    }
  }

  /** A negative gate could read the right answer off the gap that leaving it out makes in a memory. */
  closeNegativeGates(): void {
    const gates = this.gates.value.data;
    for (let i = 0; i < gates.length; i++) if (gates[i] < 0) gates[i] = 0;
  }

  /** Takes over what a layer with fewer symbols has learned. */
  inherit(earlier: DirectConnections): void {
    this.wiring.forShared(earlier.wiring, (old, connection) => {
      this.weights.value.data[connection] = earlier.weights.value.data[old];
    });
    const kinds = earlier.traits.kinds.size;
    for (let kind = 0; kind < earlier.cues.kinds.size; kind++) {
      const row = earlier.gates.value.rowRange(kind * kinds, kinds).data;
      this.gates.value.rowRange(kind * this.traits.kinds.size, kinds).data.set(row);
    }
  }

  /** Drops the matches whose gradient is negligible, as most are. */
  #withGradient(span: Span, gradients: Float32Array): Span {
    const matches = this.#matches.data;
    let last = span.first;
    for (let at = span.first; at < span.last; at += 3) {
      const place = matches[last + 1] = matches[at + 1];
      matches[last] = matches[at];
      matches[last + 2] = matches[at + 2];
      last += 3 * +(Math.abs(gradients[span.start + place]) >= NEGLIGIBLE);
    }
    return { ...span, last };
  }

  /** Adds to the scores in `row`, or going `backward` spreads the gradients in it. */
  #pass({ traits, first, last, start, right }: Span, row: Float32Array, backward: boolean): void {
    const { weights, gates, cues: { chief, kindOf: cueKinds }, traits: { kindOf: traitKinds } } = this;
    const weightData = (backward ? weights.gradient : weights.value).data;
    const gateData = (backward ? gates.gradient : gates.value).data;
    const matches = this.#matches.data;
    const counts = this.wiring.counts.data;
    const kinds = this.traits.kinds.size;
    for (let at = first; at < last; at += 3) {
      const connection = matches[at];
      const place = matches[at + 1];
      const cue = matches[at + 2];
      let offered = counts[2 * connection];
      let chosen = counts[2 * connection + 1];
      // A bias must also be able to learn that its trait is never right.
      const common = +((cue === 0 ? offered : chosen) > RARE);
      if (right) {
        offered--;
        chosen -= right[place];
      }
      const share = (1 + (CHIEF_VOICE - 1) * chief[cue]) * chosen / (Math.abs(offered) + DOUBT);
      const unanimous = share * +(chosen === offered);
      const logCount = LOG_COUNTS[chosen < LOG_COUNTS.length ? chosen | 0 : LOG_COUNTS.length - 1] ?? 0;
      const pair = cueKinds[cue] * kinds + traitKinds[traits[place]];
      const gate = SIGNALS * pair;
      if (!backward) {
        row[start + place] += weightData[connection] * (right ? common : 1) + gateData[gate] * share +
          gateData[gate + 1] * unanimous + gateData[gate + 2] * logCount;
        continue;
      }
      const gradient = row[start + place];
      if (right ? common : chief[cue] > common) {
        weights.touch(connection);
        weightData[connection] += gradient;
      }
      if (!right) continue;
      gates.touch(pair);
      gateData[gate] += gradient * share;
      gateData[gate + 1] += gradient * unanimous;
      gateData[gate + 2] += gradient * logCount;
    }
  }
}
