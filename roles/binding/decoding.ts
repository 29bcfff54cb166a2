// Chooses a sentence's label and its tags together, so that each is evidence for the other.
import type { Matrix } from "../../blas/matrix.ts";
import { addressOf, FLOAT } from "../../blas/simd/memory.ts";
import type { Crf, Tagging } from "../../nets/layers/crf.ts";
import { argmax, softmax } from "../../nets/layers/softmax.ts";
import type { Tape } from "../../nets/tape.ts";
import type { Inventory } from "./inventory.ts";
import type { Reading } from "./network.ts";
import { begins, roleOf } from "./tags.ts";

/** At most this many labels are tried, and only those with this share of the likeliest one's probability. */
const MOST_CANDIDATES = 3;
const LEAST_SHARE = 0.002;

/** A label with the tags that go with it. */
export interface Decoded extends Tagging {
  label: string;
  /** The probability of the label. */
  confidence: number;
  /** That of every label. */
  chances: Float32Array;
}

/** Changes the scores of a sentence's tags, given the roles that its label had in training. */
type Adjustment = (scores: Matrix, usualRoles: readonly number[]) => void;

/** Decides about one sentence. */
export type Decoder = (tape: Tape, reading: Reading, adjust?: Adjustment) => Decoded;

/** Tags a sentence once for each likely label. A role that none of a label's n sentences had is n times less likely. */
export function decoder(crf: Crf, { labels, labelUses }: Inventory): Decoder {
  const tagger = crf.tagger();
  const unusual: number[][] = [];
  const unusualTags = (seen: number[]) =>
    [...Array(crf.tags).keys()].filter((tag) => begins(tag) && !seen.includes(roleOf(tag)));
  const scoresUnder = (label: number, tape: Tape, scores: Matrix, adjust?: Adjustment): Matrix => {
    const [count, seen] = labelUses[label];
    const lowered = tape.matrix(scores.rows, scores.columns);
    const { addStrided, copy } = tape.slab.routines;
    const penalties = tape.matrix(1, scores.columns);
    const penalty = -Math.log(1 + count);
    for (const tag of unusual[label] ??= unusualTags(seen)) penalties.data[tag] = penalty;
    copy(addressOf(scores), addressOf(lowered), scores.data.byteLength);
    addStrided(
      addressOf(penalties),
      0,
      addressOf(lowered),
      FLOAT * scores.columns,
      scores.rows,
      FLOAT * scores.columns,
    );
    adjust?.(lowered, seen);
    return lowered;
  };
  return (tape, reading, adjust) => {
    const chances = reading.labels.value.data;
    softmax(chances, chances);
    const likeliest = argmax(chances);
    if (crf.tags === 1) {
      // With no roles there is one way to tag, which is no evidence for any label.
      const probabilities = tape.matrix(reading.tags.value.rows, 1);
      const tags = Array<number>(probabilities.data.fill(1).length).fill(0);
      return { tags, probabilities, chances, label: labels[likeliest], confidence: chances[likeliest] };
    }
    const least = LEAST_SHARE * chances[likeliest];
    const candidates: number[] = [];
    // The test is negated so that chances of NaN still leave a candidate.
    for (let label = 0; label < chances.length; label++) {
      if (!(chances[label] < least)) candidates.push(label);
    }
    if (candidates.length > 1) candidates.sort((a, b) => chances[b] - chances[a]).splice(MOST_CANDIDATES);
    const taggings = candidates.map((label) =>
      tagger(tape, scoresUnder(label, tape, tape.enter(reading.tags).value, adjust))
    );
    const shares = new Float32Array(candidates.length);
    candidates.forEach((label, i) => shares[i] = Math.log(chances[label]) + taggings[i].logTotal);
    softmax(shares, shares);
    const best = argmax(shares);
    const covered = candidates.reduce((sum, label) => sum + chances[label], 0);
    candidates.forEach((label, i) => chances[label] = covered * shares[i]);
    const { tags, probabilities } = taggings[best].best();
    return {
      tags,
      probabilities,
      chances,
      label: labels[candidates[best]],
      confidence: Math.min(1, covered * shares[best]),
    };
  };
}
