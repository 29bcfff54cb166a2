// Learns which source node each target node translates. Wang and Waibel labelled this themselves.
//
// Two models, one for each direction, are trained by expectation-maximisation on the links that they agree on.
// A node's own link is left out of the counts that judge it, so a word seen once cannot vouch for itself: it is
// placed by its role, its category, its spelling and its neighbours in the tree.
import type { StructurePair } from "../../languages/fstructure.ts";
import { findAnchors } from "./anchors.ts";
import { flatten } from "./flat_tree.ts";
import { LinkCounts, type Links, type Prior, type Property } from "./link_counts.ts";
import { learnSpelling, letterPairs, likeness, respell, type SpellingRules } from "./spelling.ts";
import { type Emissions, inferWithoutShape, pathKinds, TreeModel } from "./tree_model.ts";

/** Where the nodes of one target structure come from. Nodes are numbered as `nodesOf` lists them. */
export interface Alignment {
  /** For each target node, its source counterpart, or -1 if it has none. */
  counterparts: number[];
  /** The same, but a node without a counterpart takes the source node that it comes with. */
  anchors: number[];
  /** For each target node, how sure the two directions are of its link, from 0 to 1. */
  strengths: number[];
}

const ROUNDS_WITHOUT_SHAPE = 4;
const ROUNDS = 10;
/** The round after which spelling is learned from the links so far. */
const SPELLING_ROUND = 6;
/** The prior probability that a node has no counterpart. */
const UNLINKED = 0.15;
const WORD_PRIOR: Prior = { observations: 1, bonusPerLink: 2 };
const TRAIT_PRIOR: Prior = { observations: 5, bonusPerLink: 0 };
/** A word that occurs no more often than this has too few links to be placed by them. */
const RARE = 3;
/** In the first rounds only rare words are placed by their traits, so that a common one finds its own partner. */
const ROUNDS_WITHOUT_TRAITS = 2;

/** What is compared beside the head: role, category, and the fifth of the sentence in which the word stands. */
const TRAITS: Property[] = [
  (node) => node.role,
  (node) => node.category,
  (node, size) => String(Math.min(4, Math.floor(5 * (node.position ?? 0) / (size + 1)))),
];

/**
 * The powers to which the evidence on one sentence's nodes is raised. Traits and shape say much the same thing several
 * times over, and would outvote the words. Words get their full say only once their counts have settled.
 */
function powersFor(words: LinkCounts, sentence: number, side: number, round: number) {
  const { values, counts } = words.columns[side];
  const ofCommonTraits = round <= ROUNDS_WITHOUT_TRAITS ? 0 : 0.5;
  return {
    ofWords: values[sentence].map(() => round <= ROUNDS_WITHOUT_SHAPE ? 1.5 : 2.5),
    ofTraits: values[sentence].map((word) => counts[word] <= RARE ? 1 : ofCommonTraits),
  };
}

/** The geometric mean of the two directions' posteriors. */
function agree([ofSource, ofTarget]: Emissions[]): Links {
  const [sources, targets] = [ofSource.unlinked.length, ofTarget.unlinked.length];
  const joint = new Float32Array(sources * targets);
  const totals = [sources, targets].map((size) => new Array<number>(size).fill(0));
  for (let t = 0; t < targets; t++) {
    for (let s = 0; s < sources; s++) {
      const product = ofTarget.linked[t * sources + s] * ofSource.linked[s * targets + t];
      joint[t * sources + s] = Math.sqrt(product);
      totals[0][s] += joint[t * sources + s];
      totals[1][t] += joint[t * sources + s];
    }
  }
  return { joint, totals };
}

/** Gives pairs of words that are spelled alike, as they are or after `rules`, a head start. */
function favourLikeSpellings(words: LinkCounts, rules: SpellingRules): void {
  const [sources, targets] = words.columns.map(({ names }) => names.map(letterPairs));
  const respelled = words.columns[0].names.map((word) => letterPairs(respell(rules, word)));
  words.members[0].forEach((source, pair) => {
    const target = targets[words.members[1][pair]];
    const alike = Math.max(likeness(sources[source], target), likeness(respelled[source], target));
    words.bonus[pair] = alike > 0.3 ? alike ** 4 : 0;
  });
}

/** The pairs of words that the counts so far link. */
function* linkedWords({ joint, members, columns }: LinkCounts): Generator<[string, string]> {
  for (let pair = 0; pair < joint.length; pair++) {
    if (joint[pair] > 0.6) yield [columns[0].names[members[0][pair]], columns[1].names[members[1][pair]]];
  }
}

/** Each target node's likeliest source, if that is likelier than none. */
function decide({ linked, unlinked }: Emissions, { joint }: Links): Omit<Alignment, "anchors"> {
  const sources = linked.length / unlinked.length;
  const [counterparts, strengths]: number[][] = [[], []];
  unlinked.forEach((alone, node) => {
    const row = node * sources;
    const support = (source: number): number => linked[row + source] + joint[row + source];
    let best = 0;
    for (let source = 1; source < sources; source++) if (support(source) > support(best)) best = source;
    const found = support(best) > alone;
    counterparts.push(found ? best : -1);
    strengths.push(found ? joint[row + best] : 0);
  });
  return { counterparts, strengths };
}

/** Aligns every pair, learning from all of them. The same pairs always give the same alignments. */
export function alignPairs(pairs: readonly StructurePair[]): Alignment[] {
  const sides = [pairs.map(({ source }) => flatten(source)), pairs.map(({ target }) => flatten(target))];
  const kinds = sides.map((trees) => trees.map(pathKinds));
  const models = sides.map(() => new TreeModel());
  const words = new LinkCounts(sides, (node) => node.head.toLowerCase(), WORD_PRIOR);
  const traits = TRAITS.map((read) => new LinkCounts(sides, read, TRAIT_PRIOR));
  const properties = [words, ...traits];
  const links: Links[] = [];
  const decided: Omit<Alignment, "anchors">[] = [];
  favourLikeSpellings(words, new Map());

  for (let round = 1; round <= ROUNDS; round++) {
    for (let sentence = 0; sentence < pairs.length; sentence++) {
      if (round > 1) { for (const counts of properties) counts.add(sentence, links[sentence], -1); }
      const posteriors = sides.map((trees, side) => {
        const { parents } = trees[sentence];
        const places = sides[1 - side][sentence].nodes.length;
        const emissions = {
          linked: new Float64Array(parents.length * places).fill(1 - UNLINKED),
          unlinked: new Float64Array(parents.length).fill(UNLINKED),
        };
        const { ofWords, ofTraits } = powersFor(words, sentence, side, round);
        words.weigh(sentence, side, ofWords, emissions);
        for (const trait of traits) trait.weigh(sentence, side, ofTraits, emissions);
        if (round <= ROUNDS_WITHOUT_SHAPE) inferWithoutShape(emissions);
        else models[side].infer(emissions, parents, kinds[1 - side][sentence]);
        return emissions;
      });
      links[sentence] = agree(posteriors);
      for (const counts of properties) counts.add(sentence, links[sentence], 1);
      if (round === ROUNDS) decided.push(decide(posteriors[1], links[sentence]));
    }
    if (round > ROUNDS_WITHOUT_SHAPE) { for (const model of models) model.reestimate(); }
    if (round === SPELLING_ROUND) favourLikeSpellings(words, learnSpelling(linkedWords(words)));
  }
  const anchors = findAnchors(sides[1], decided.map(({ counterparts }) => counterparts), words);
  return decided.map((alignment, sentence) => ({ ...alignment, anchors: anchors[sentence] }));
}
