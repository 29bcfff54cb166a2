// The task (section 3) as the networks see it: an input unit for each word, an output unit for each role/filler pair.
import { Vocabulary } from "../../nets/vocabulary.ts";
import { InputError } from "../../text/input_error.ts";
import { wordKey } from "../../text/words.ts";
import type { Binding, LabelledSentence } from "../frame.ts";
import { CLEAR, type Seal } from "../seal.ts";

/** What an output unit stands for. */
export type RoleFiller = [role: string, filler: string];

/** A sentence in terms of units. */
export interface EncodedSentence {
  /** The input unit of each word, or -1 for an unknown one. */
  words: Int32Array;
  /** The output units that should be on at the end. */
  units: Int32Array;
  /** For each of `units`, the position of the word that identifies it. */
  onsets: Int32Array;
  /** How many of the sentence's role/filler pairs have no unit. */
  inexpressible: number;
}

/** Numbers the words and the role/filler pairs of a corpus. */
export class Units {
  /** The words of the input units. */
  readonly words: Vocabulary;
  /** The pairs of the output units. */
  readonly pairs: RoleFiller[] = [];
  readonly #pairKeys = new Vocabulary();

  /** Gives each distinct word and pair a unit, in the order given. */
  constructor(words: Iterable<string>, pairs: Iterable<RoleFiller>, readonly seal: Seal = CLEAR) {
    this.words = new Vocabulary(words);
    for (const pair of pairs) {
      if (this.#pairKeys.add(pairKey(pair)) === this.pairs.length) this.pairs.push(pair);
    }
  }

  /** The units that a corpus needs, sorted so that a role's fillers stand together. */
  static of(sentences: readonly LabelledSentence[]): Units {
    const nested = sentences.find(({ frame }) => frame.some((binding) => binding.frame?.length));
    if (nested) {
      throw new InputError("this frame is nested, which only the binding network can learn", nested);
    }
    const all = new Units(
      sentences.flatMap(({ words }) => words.map(wordKey)),
      sentences.flatMap(({ frame }) => frame.map(pairOf)),
    );
    const pairs = all.pairs.sort((a, b) => pairKey(a) < pairKey(b) ? -1 : 1);
    return new Units(all.words.items.toSorted(), pairs);
  }

  /** The input unit of a word, or -1. */
  inputOf(word: string): number {
    return this.words.indexOf(this.seal.key(wordKey(word)));
  }

  /** The output unit of a role and its filler, or -1. */
  outputOf(binding: Binding): number {
    return this.#pairKeys.indexOf(pairKey(pairOf(binding)));
  }

  /** A filler that no word expresses, such as an intent, is identified by the sentence's last word. */
  encode({ words, frame }: LabelledSentence): EncodedSentence {
    const known = frame.filter((binding) => this.outputOf(binding) >= 0);
    return {
      words: Int32Array.from(words, (word) => this.inputOf(word)),
      units: Int32Array.from(known, (binding) => this.outputOf(binding)),
      onsets: Int32Array.from(known, ({ span }) => (span?.end ?? words.length) - 1),
      inexpressible: frame.length - known.length,
    };
  }
}

/**
 * Brings `target`, which starts a sentence as zeros, up to date for the word at `position`. Model 1 is shown
 * the whole frame from the first word on; Model 2's time-varying signal shows each pair from its own word on.
 */
export function advanceTarget(
  target: Float32Array,
  { units, onsets }: EncodedSentence,
  position: number,
  timeVarying: boolean,
): void {
  for (let i = 0; i < units.length; i++) {
    if (position === (timeVarying ? onsets[i] : 0)) target[units[i]] = 1;
  }
}

function pairOf({ role, filler }: Binding): RoleFiller {
  return [role, filler];
}

function pairKey([role, filler]: RoleFiller): string {
  return `${role}\n${wordKey(filler)}`;
}
