// Expected counts of the links between the two sides' words, or between their stems.
import { PairCounts } from "../../../nets/pair_index.ts";
import { Vocabulary } from "../../../nets/vocabulary.ts";
import { letterPairs, likeness } from "../../alignment/spelling.ts";

/** Spellings that are less alike than this are so by chance. */
const LEAST_LIKENESS = 0.4;

/** The share of a word's occurrences that is expected to have no link, and how many observations that is worth. */
const USUALLY_UNLINKED = 0.4;
const USUAL_WEIGHT = 2;

/** Side 0 is the source and side 1 the target. A pair's cells are its target words by its source words. */
export class Cooccurrence {
  /** For each side and pair, the numbers of the words. */
  readonly words: number[][][];
  /** For each side, how often each word occurs, and how many times as often any word does. */
  readonly counts: Float64Array[];
  readonly rarities: Float64Array[];
  /** For each pair and cell, the number of its two words. */
  readonly cells: Int32Array[];
  /** For each two words: how often they meet, how many links their spelling is worth, and how many they have. */
  readonly meetings: number[];
  readonly alike: Float32Array;
  readonly joint: Float64Array;
  /** For each side, how many links each word has. */
  readonly linked: Float64Array[];

  /** Takes each side's sentences, as words. */
  constructor(sides: string[][][]) {
    const vocabularies = sides.map(() => new Vocabulary());
    this.words = sides.map((sentences, side) =>
      sentences.map((words) => words.map((word) => vocabularies[side].add(word)))
    );
    this.linked = vocabularies.map(({ size }) => new Float64Array(size));
    this.counts = this.words.map((sentences, side) => {
      const counts = new Float64Array(vocabularies[side].size);
      for (const words of sentences) for (const word of words) counts[word]++;
      return counts;
    });
    this.rarities = this.counts.map((counts) => {
      const total = counts.reduce((sum, count) => sum + count, 0);
      return counts.map((count) => total / count);
    });
    const index = new PairCounts();
    this.cells = this.words[0].map((sources, pair) => {
      const cells = new Int32Array(sources.length * this.words[1][pair].length);
      let cell = 0;
      for (const target of this.words[1][pair]) {
        for (const source of sources) cells[cell++] = index.count(source, target);
      }
      return cells;
    });
    const [source, target] = vocabularies.map(({ items }) => items.map(letterPairs));
    this.alike = new Float32Array(index.size).map((_, both) => {
      const alike = likeness(source[index.firsts[both]], target[index.seconds[both]]);
      return alike < LEAST_LIKENESS ? 0 : alike ** 2;
    });
    this.meetings = index.counts;
    this.joint = new Float64Array(index.size);
  }

  /** Turns odds against chance into odds against having no link, which some words often have and others seldom. */
  againstNoLink(pair: number, side: number, odds: Float64Array): void {
    const places = this.words[1 - side][pair].length;
    this.words[side][pair].forEach((word, row) => {
      const count = this.counts[side][word];
      const unlinked = (Math.max(0, count - this.linked[side][word]) + USUAL_WEIGHT * USUALLY_UNLINKED) /
        (count + USUAL_WEIGHT);
      const factor = USUALLY_UNLINKED / unlinked;
      for (let at = row * places; at < (row + 1) * places; at++) odds[at] *= factor;
    });
  }

  /** Adds the links of a pair, times `weight`, to the counts of each two words. */
  addJoint(pair: number, links: Float32Array, weight: number): void {
    const { joint } = this, cells = this.cells[pair];
    for (let cell = 0; cell < cells.length; cell++) joint[cells[cell]] += weight * links[cell];
  }

  /** Adds to the counts of single words, given the `sums` of the links at each side's places. */
  addLinked(pair: number, sums: readonly Float64Array[], weight: number): void {
    for (let side = 0; side < 2; side++) {
      const words = this.words[side][pair], linked = this.linked[side], own = sums[side];
      for (let place = 0; place < words.length; place++) linked[words[place]] += weight * own[place];
    }
  }

  /**
   * Each side's odds have a row for each of its words and a column for each of the other: how much likelier the first is
   * given the second than by chance. The counts refine them, trusting them as much as `trust` links.
   */
  refine(pair: number, ofSource: Float64Array, ofTarget: Float64Array, trust: number): void {
    const { joint, alike, linked, rarities } = this;
    const sources = this.words[0][pair], targets = this.words[1][pair], cells = this.cells[pair];
    const sourceRarities = rarities[0], sourceLinks = linked[0];
    for (let j = 0, cell = 0; j < targets.length; j++) {
      const rarity = rarities[1][targets[j]], scale = 1 / (linked[1][targets[j]] + trust);
      for (let i = 0, across = j; i < sources.length; i++, cell++, across += targets.length) {
        const sum = joint[cells[cell]] + alike[cells[cell]], links = sum > 0 ? sum : 0;
        ofSource[across] = (links * sourceRarities[sources[i]] + trust * ofSource[across]) * scale;
        ofTarget[cell] = (links * rarity + trust * ofTarget[cell]) / (sourceLinks[sources[i]] + trust);
      }
    }
  }
}
