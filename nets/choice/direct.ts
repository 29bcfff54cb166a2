// Direct connections from cues to traits. Each carries two signals:
//
// - a weight, learned slowly by gradient descent;
// - a memory, the share of its questions in which its trait was right, which is complete after one example.
//
// A gate for each kind of cue and kind of trait sets how much the memory counts. In training a question is
// left out of the memories that answer it, so the gates learn what carries over to other examples: that a noun
// seen once predicts its gender, say, and does not predict its case.
import { type LookupTable, type Parameters, zeros } from "../parameters.ts";
import type { Tape, Tensor } from "../tape.ts";
import { type Encoded, rightTraits } from "./question.ts";
import type { Symbols } from "./symbols.ts";
import { Matches, type Wiring } from "./wiring.ts";

/** Added to a memory's count of questions, so that a share of few counts for less. */
const DOUBT = 0.5;
/** Smaller gradients are not worth an update. */
export const NEGLIGIBLE = 0.01;

const SIGNALS = 3;
const LONE = 0;
const OWN = 3;
const LOGW = 0.5;
const PURE = 1;
const LOGS = Float32Array.from({ length: 4096 }, (_, count) => Math.log(1 + 2 * count));

/** Scores traits by the connections that reach them from a question's cues. */
export class DirectConnections {
  /** One row for each connection. */
  readonly weights: LookupTable;
  /** One row for each pair of kinds: the gates of the share, and of its being all. */
  readonly gates: LookupTable;
  readonly #matches = new Matches();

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

  /** One row with a score for each trait of each question. The last call's backward step must have run. */
  forward(tape: Tape, questions: readonly Encoded[], width: number): Tensor {
    const scores = tape.tensor(1, width);
    this.#matches.length = 0;
    let start = 0;
    for (const question of questions) {
      const first = this.#matches.length;
      this.wiring.match(question, this.#matches);
      const span = { first, last: this.#matches.length, start, right: rightTraits(question) };
      this.#pass(question, span, scores.value.data, false);
      tape.record(() =>
        this.#pass(question, this.#withGradient(span, scores.gradient.data), scores.gradient.data, true)
      );
      start += question.traits.length;
    }
    return scores;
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

  /** Adds to the scores in `signal`, or going `backward` spreads the gradients in it. */
  #pass(question: Encoded, span: Span, signal: Float32Array, backward: boolean): void {
    const { first, last, start, right } = span;
    const { weights, gates } = this;
    const [weightValues, gateValues] = [weights.value.data, gates.value.data];
    const [weightGradients, gateGradients] = [weights.gradient.data, gates.gradient.data];
    const matches = this.#matches.data;
    const counts = this.wiring.counts.data;
    const [cueKinds, traitKinds, kinds] = [this.cues.kindOf, this.traits.kindOf, this.traits.kinds.size];
    const { traits } = question;
    const own = Number(question.answers.length > 0);
    for (let at = first; at < last; at += 3) {
      const connection = matches[at];
      const place = matches[at + 1];

      const offered = counts[2 * connection] - own;
      const chosen = counts[2 * connection + 1] - right[place];
      const share = chosen / (Math.abs(offered) + DOUBT);
      const evidence = LOGW * LOGS[Math.max(0, Math.min(chosen, LOGS.length - 1)) | 0];
      const always = PURE * share * +(chosen === offered);
      const gate = cueKinds[matches[at + 2]] * kinds + traitKinds[traits[place]];
      if (backward) {
        const gradient = signal[start + place];
        weights.touch(connection);
        gates.touch(gate);
        weightGradients[connection] += gradient *
          (this.cues.chief[matches[at + 2]] ? OWN : chosen > 0 ? 1 : LONE);
        gateGradients[3 * gate + 2] += gradient * evidence;
        gateGradients[3 * gate] += gradient * share;
        gateGradients[3 * gate + 1] += gradient * always;
      } else {
        signal[start + place] += weightValues[connection] + gateValues[3 * gate + 2] * evidence +
          gateValues[3 * gate] * share +
          gateValues[3 * gate + 1] * always;
      }
    }
  }
}

/** One question's part of the matches and of the scores. */
interface Span {
  first: number;
  last: number;
  start: number;
  right: Uint8Array;
}
