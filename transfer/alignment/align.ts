// Learns which source node each target node translates. Wang and Waibel labelled this themselves.
//
// Two models, one for each direction, are trained by expectation-maximisation on the links that they agree on.
// A node's own link is left out of the counts that judge it, so a word seen once cannot vouch for itself: it is
// placed by its role, its category, its spelling and its neighbours in the tree.
import type { FStructure, StructurePair } from "../fstructure.ts";
import { flatten, type FlatTree } from "./flat_tree.ts";
import { learnSpelling, letterPairs, likeness, respell, type SpellingRules } from "./spelling.ts";
import { type Emissions, inferWithoutShape, pathKinds, TreeModel } from "./tree_model.ts";

/** Where the nodes of one target structure come from. Nodes are numbered as `nodesOf` lists them. */
export interface Alignment {
  /** For each target node, its source counterpart, or -1 if it has none. */
  counterparts: number[];
  /** The same, but a node without a counterpart takes its parent's, and such a root takes the source's root. */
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
/** How many observations the prior over a word's translations is worth. */
const WORD_PRIOR = 1;
/** The same for the prior over what a role, a category or a place becomes. */
const TRAIT_PRIOR = 5;
/** How many observations of a pair an equal spelling is worth. */
const SPELLING_PRIOR = 1;

/** What is compared beside the head: role, category, and the fifth of the sentence in which the word stands. */
const TRAITS: ((node: FStructure, size: number) => string)[] = [
  (node) => node.role,
  (node) => node.category,
  (node, size) => String(Math.min(4, Math.floor(5 * (node.position ?? 0) / (size + 1)))),
];

/** One language's trees, with each node's value of one property as a number. */
class Column {
  readonly names: string[];
  readonly values: number[][];
  readonly frequencies: number[] = [];

  constructor(trees: FlatTree[], read: (node: FStructure, size: number) => string) {
    const ids = new Map<string, number>();
    const share = 1 / trees.reduce((sum, tree) => sum + tree.nodes.length, 0);
    this.values = trees.map(({ nodes }) =>
      nodes.map((node) => {
        const name = read(node, nodes.length);
        const id = ids.get(name) ?? ids.set(name, ids.size).size - 1;
        this.frequencies[id] = (this.frequencies[id] ?? 0) + share;
        return id;
      })
    );
    this.names = [...ids.keys()];
  }
}

/** Expected counts of the links between the values of one property. Side 0 is the source, side 1 the target. */
class LinkCounts {
  readonly columns: Column[];
  /** For each sentence, target nodes by source nodes: the number of that pair of values. */
  readonly cells: Int32Array[];
  /** For each side, the value in each numbered pair. */
  readonly members: number[][] = [[], []];
  /** Counts that a pair has before any evidence. */
  readonly bonus: Float32Array;
  readonly joint: Float64Array;
  readonly linked: Float64Array[];
  readonly unlinked: Float64Array[];
  readonly allUnlinked = [0, 0];

  constructor(sides: FlatTree[][], read: (node: FStructure, size: number) => string) {
    const [source, target] = this.columns = sides.map((trees) => new Column(trees, read));
    const numbers = target.names.map(() => new Map<number, number>());
    this.cells = source.values.map((sources, sentence) => {
      const cells = new Int32Array(sources.length * target.values[sentence].length);
      let at = 0;
      for (const t of target.values[sentence]) {
        for (const s of sources) {
          if (!numbers[t].has(s)) {
            numbers[t].set(s, this.members[0].push(s) - 1);
            this.members[1].push(t);
          }
          cells[at++] = numbers[t].get(s)!;
        }
      }
      return cells;
    });
    this.bonus = Float32Array.from(
      this.members[0],
      (s, pair) => Number(source.names[s] === target.names[this.members[1][pair]]),
    );
    this.joint = new Float64Array(this.bonus.length);
    this.linked = this.columns.map(({ names }) => new Float64Array(names.length));
    this.unlinked = this.columns.map(({ names }) => new Float64Array(names.length));
  }

  /** Adds one sentence's links to the counts, or with a `sign` of -1 takes them out. */
  add(sentence: number, links: Links, sign: number): void {
    const cells = this.cells[sentence];
    for (let at = 0; at < cells.length; at++) this.joint[cells[at]] += sign * links.joint[at];
    this.columns.forEach(({ values }, side) =>
      values[sentence].forEach((value, node) => {
        const linked = links.totals[side][node];
        const unlinked = sign * Math.max(0, 1 - linked);
        this.linked[side][value] += sign * linked;
        this.unlinked[side][value] += unlinked;
        this.allUnlinked[side] += unlinked;
      })
    );
  }

  /** Multiplies in how likely each node of `side` is to have its value, given each node of the other side. */
  weigh(sentence: number, side: number, prior: number, { linked, unlinked }: Emissions): void {
    const { values, frequencies } = this.columns[side];
    const given = this.columns[1 - side].values[sentence];
    const own = values[sentence];
    const cells = this.cells[sentence];
    const totals = this.linked[1 - side];
    const [nodeStep, placeStep] = side === 1 ? [given.length, 1] : [1, own.length];
    for (let node = 0; node < own.length; node++) {
      const expected = prior * frequencies[own[node]];
      for (let place = 0; place < given.length; place++) {
        const pair = cells[node * nodeStep + place * placeStep];
        linked[node * given.length + place] *= (this.joint[pair] + this.bonus[pair] + expected) /
          (totals[given[place]] + prior);
      }
      unlinked[node] *= (this.unlinked[side][own[node]] + 10 * expected) /
        (this.allUnlinked[side] + 10 * prior);
    }
  }
}

/** One sentence's links, as both directions believe in them. */
interface Links {
  /** Target nodes by source nodes. */
  joint: Float32Array;
  /** For each side, the sum of each node's links. */
  totals: number[][];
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
    words.bonus[pair] = alike > 0.3 ? SPELLING_PRIOR * alike ** 4 : 0;
  });
}

/** The pairs of words that the counts so far link. */
function* linkedWords({ joint, members, columns }: LinkCounts): Generator<[string, string]> {
  for (let pair = 0; pair < joint.length; pair++) {
    if (joint[pair] > 0.6) yield [columns[0].names[members[0][pair]], columns[1].names[members[1][pair]]];
  }
}

/** Each target node's likeliest source, if that is likelier than none. */
function decide({ parents }: FlatTree, { linked, unlinked }: Emissions, { joint }: Links): Alignment {
  const sources = linked.length / parents.length;
  const alignment: Alignment = { counterparts: [], anchors: [], strengths: [] };
  parents.forEach((parent, node) => {
    const row = node * sources;
    const support = (source: number): number => linked[row + source] + joint[row + source];
    let best = 0;
    for (let source = 1; source < sources; source++) if (support(source) > support(best)) best = source;
    const found = support(best) > unlinked[node];
    alignment.counterparts.push(found ? best : -1);
    alignment.anchors.push(found ? best : alignment.anchors[parent] ?? 0);
    alignment.strengths.push(found ? joint[row + best] : 0);
  });
  return alignment;
}

/** Aligns every pair, learning from all of them. The same pairs always give the same alignments. */
export function alignPairs(pairs: readonly StructurePair[]): Alignment[] {
  const sides = [pairs.map(({ source }) => flatten(source)), pairs.map(({ target }) => flatten(target))];
  const kinds = sides.map((trees) => trees.map(pathKinds));
  const models = sides.map(() => new TreeModel());
  const words = new LinkCounts(sides, (node) => node.head.toLowerCase());
  const traits = TRAITS.map((read) => new LinkCounts(sides, read));
  const properties = [words, ...traits];
  const links: Links[] = [];
  const alignments: Alignment[] = [];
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
        words.weigh(sentence, side, WORD_PRIOR, emissions);
        for (const trait of traits) trait.weigh(sentence, side, TRAIT_PRIOR, emissions);
        if (round <= ROUNDS_WITHOUT_SHAPE) inferWithoutShape(emissions);
        else models[side].infer(emissions, parents, kinds[1 - side][sentence]);
        return emissions;
      });
      links[sentence] = agree(posteriors);
      for (const counts of properties) counts.add(sentence, links[sentence], 1);
      if (round === ROUNDS) alignments.push(decide(sides[1][sentence], posteriors[1], links[sentence]));
    }
    if (round > ROUNDS_WITHOUT_SHAPE) { for (const model of models) model.reestimate(); }
    if (round === SPELLING_ROUND) favourLikeSpellings(words, learnSpelling(linkedWords(words)));
  }
  return alignments;
}
