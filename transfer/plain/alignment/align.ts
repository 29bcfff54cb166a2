// Which words of each pair translate each other. Two hidden Markov models, one for each direction, learn to agree
// (Liang, Taskar and Klein 2006). A pair is judged mostly by the others, so that its rare words cannot explain it all.
import type { Sides } from "../words.ts";
import { Chain, UNLINKED } from "./chain.ts";
import { Cooccurrence } from "./cooccurrence.ts";
import { linkStragglers } from "./stragglers.ts";

/** The first rounds know only that links tend to lie near the diagonal. */
const ROUNDS = { diagonal: 5, chained: 5 };
const DIAGONAL_PULL = 2;
/** Words that start with so many equal letters pool their evidence. */
const STEM_LETTERS = 4;
/** The share of a pair's own links that is left out when it is judged. */
const LEFT_OUT = 0.7;
/** How many links chance is worth to a stem, and the stem to a word. */
const TRUST = [1, 3];
const LEAST_LINK = 0.5;

/** A pair's links, as source and target places in turn. */
export type Links = number[];

/** What aligning finds out about a pair. */
export interface Alignment {
  links: Links;
  /** The log odds, by the other pairs, that its sides translate each other and did not meet by chance. */
  evidence: number;
}

/** Aligns pairs of sentences, given as words. */
export function alignWords(pairs: readonly Sides<string[]>[]): Alignment[] {
  const sides = [pairs.map(({ source }) => source), pairs.map(({ target }) => target)];
  const stems = sides.map((sentences) =>
    sentences.map((words) => words.map((word) => word.slice(0, STEM_LETTERS)))
  );
  const levels = [new Cooccurrence(stems), new Cooccurrence(sides)];
  const chains = [new Chain(), new Chain()];
  const beliefs = pairs.map(({ source, target }) =>
    new Float32Array(source.length * target.length).fill(0.5 / Math.max(source.length, target.length))
  );
  const mostCells = beliefs.reduce((most, { length }) => Math.max(most, length), 0);
  const [directions, sums] = [0, 1].map(() => [new Float64Array(mostCells), new Float64Array(mostCells)]);
  /** Must come before `count`, whenever the pair or its beliefs have changed. */
  const sum = (pair: number) => sumLinks(beliefs[pair], pairs[pair].source.length, sums[0], sums[1]);
  const count = (pair: number, weight: number) => {
    for (const level of levels) {
      level.addJoint(pair, beliefs[pair], weight);
      level.addLinked(pair, sums, weight);
    }
  };
  const setOdds = (pair: number) => {
    for (const odds of directions) odds.fill(1, 0, beliefs[pair].length);
    levels.forEach((level, depth) => level.refine(pair, directions[0], directions[1], TRUST[depth]));
  };

  const links: Links[] = [];
  pairs.forEach((_, pair) => (sum(pair), count(pair, 1)));
  for (let round = 1; round <= ROUNDS.diagonal + ROUNDS.chained; round++) {
    pairs.forEach(({ source: { length: sources }, target: { length: targets } }, pair) => {
      sum(pair);
      count(pair, -LEFT_OUT);
      setOdds(pair);
      count(pair, LEFT_OUT - 1);
      directions.forEach((odds, side) => {
        const words = side === 0 ? sources : targets, places = side === 0 ? targets : sources;
        if (round <= ROUNDS.diagonal) return inferByDiagonal(odds, words, places);
        levels[0].againstNoLink(pair, side, odds);
        chains[side].infer(odds, words, places);
      });
      const isLast = round === ROUNDS.diagonal + ROUNDS.chained;
      if (isLast) links[pair] = [];
      const bySource = directions[0], byTarget = directions[1], belief = beliefs[pair];
      for (let j = 0, cell = 0; j < targets; j++) {
        for (let i = 0; i < sources; i++, cell++) {
          const ofSource = bySource[i * targets + j], ofTarget = byTarget[cell];
          belief[cell] = ofSource * ofTarget;
          if (isLast && (ofSource + ofTarget) / 2 > LEAST_LINK) links[pair].push(i, j);
        }
      }
      sum(pair);
      count(pair, 1);
    });
    if (round > ROUNDS.diagonal) chains.forEach((chain) => chain.update());
  }
  return pairs.map((_, pair) => {
    sum(pair);
    count(pair, -1);
    setOdds(pair);
    count(pair, 1);
    linkStragglers(links[pair], levels[0], pair);
    return { links: links[pair], evidence: evidenceOf(levels[0], pair, directions) };
  });
}

/** Sums the links of each source word and of each target word. */
function sumLinks(
  links: Float32Array,
  sources: number,
  ofSource: Float64Array,
  ofTarget: Float64Array,
): void {
  for (let i = 0; i < sources; i++) ofSource[i] = 0;
  for (let j = 0, cell = 0; cell < links.length; j++) {
    let sum = 0;
    for (let i = 0; i < sources; i++, cell++) {
      sum += links[cell];
      ofSource[i] += links[cell];
    }
    ofTarget[j] = sum;
  }
}

/** As `Chain.infer`, with each word's place independent of its neighbours'. */
function inferByDiagonal(odds: Float64Array, words: number, places: number): void {
  for (let word = 0; word < words; word++) {
    const middle = (word + 0.5) / words, step = 1 / places;
    let nearness = 0, sum = 0;
    for (let place = 0; place < places; place++) {
      const distance = 1 + DIAGONAL_PULL * Math.abs(middle - (place + 0.5) * step),
        near = 1 / (distance * distance);
      nearness += near;
      sum += odds[word * places + place] *= near;
    }
    const scale = 1 / (sum + nearness * UNLINKED / (1 - UNLINKED));
    for (let place = 0; place < places; place++) odds[word * places + place] *= scale;
  }
}

/** A word that is seen less often than this is no evidence of anything. */
const LEAST_WITNESS = 4;

/** Weighs each common word as coming from some word of the other side, against coming by chance. */
function evidenceOf({ words, counts }: Cooccurrence, pair: number, directions: Float64Array[]): number {
  let evidence = 0;
  directions.forEach((odds, side) => {
    const places = words[1 - side][pair].length;
    words[side][pair].forEach((word, at) => {
      if (counts[side][word] < LEAST_WITNESS) return;
      let sum = 0;
      for (let cell = at * places; cell < (at + 1) * places; cell++) sum += odds[cell];
      evidence += Math.log(UNLINKED + (1 - UNLINKED) * sum / places);
    });
  });
  return evidence;
}
