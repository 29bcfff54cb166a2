// How often the values of one property, such as the head or the role, are linked across the two languages.
import { Vocabulary } from "../../nets/vocabulary.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import type { FlatTree } from "./flat_tree.ts";
import type { Emissions } from "./tree_model.ts";

/** Reads a value off a node in a tree of `size` nodes. */
export type Property = (node: FStructure, size: number) => string;

/** What is believed of a property before its links are counted. */
export interface Prior {
  /** How many observations it is worth that a value becomes any other as often as that one occurs. */
  observations: number;
  /** How far the bonus of like values grows with each link, so that habit does not outweigh it. */
  bonusPerLink: number;
}

/** One language's trees, with each node's value of one property as a number. */
class Column {
  readonly names: readonly string[];
  readonly values: number[][];
  /** How many nodes have each value, and how many there are in all. */
  readonly counts: number[] = [];
  readonly size: number;

  constructor(trees: FlatTree[], read: Property) {
    const vocabulary = new Vocabulary();
    this.size = trees.reduce((sum, tree) => sum + tree.nodes.length, 0);
    this.values = trees.map(({ nodes }) =>
      nodes.map((node) => {
        const id = vocabulary.add(read(node, nodes.length));
        this.counts[id] = (this.counts[id] ?? 0) + 1;
        return id;
      })
    );
    this.names = vocabulary.items;
  }
}

/** Expected counts of the links between the values of one property. Side 0 is the source, side 1 the target. */
export class LinkCounts {
  readonly columns: Column[];
  /** For each sentence, target nodes by source nodes: the number of that pair of values. */
  readonly cells: Int32Array[];
  /** For each side, the value in each numbered pair. */
  readonly members: number[][] = [[], []];
  /** How alike each pair's values are, from 0 to 1. It counts as that many links before any evidence. */
  readonly bonus: Float32Array;
  readonly joint: Float64Array;
  readonly linked: Float64Array[];
  readonly unlinked: Float64Array[];
  readonly allUnlinked = [0, 0];

  constructor(sides: FlatTree[][], read: Property, readonly prior: Prior) {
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

  /**
   * Multiplies in how likely each node of `side` is to have its value, given each node of the other side, raised to
   * the node's power.
   */
  weigh(sentence: number, side: number, powers: readonly number[], { linked, unlinked }: Emissions): void {
    const { values, counts, size } = this.columns[side];
    const { observations, bonusPerLink } = this.prior;
    const given = this.columns[1 - side].values[sentence];
    const own = values[sentence];
    const cells = this.cells[sentence];
    const totals = this.linked[1 - side];
    const [nodeStep, placeStep] = side === 1 ? [given.length, 1] : [1, own.length];
    for (let node = 0; node < own.length; node++) {
      const expected = observations * counts[own[node]] / size;
      for (let place = 0; place < given.length; place++) {
        const pair = cells[node * nodeStep + place * placeStep];
        const total = totals[given[place]];
        const links = this.joint[pair] + this.bonus[pair] * (1 + bonusPerLink * total) + expected;
        linked[node * given.length + place] *= raise(links / (total + observations), powers[node]);
      }
      const alone = (this.unlinked[side][own[node]] + 10 * expected) /
        (this.allUnlinked[side] + 10 * observations);
      unlinked[node] *= raise(alone, powers[node]);
    }
  }
}

/** `base ** power` for a multiple of one half, in a fraction of the time. */
function raise(base: number, power: number): number {
  let product = power % 1 === 0 ? 1 : Math.sqrt(base);
  for (let left = power; left >= 1; left--) product *= base;
  return product;
}

/** One sentence's links, as both directions believe in them. */
export interface Links {
  /** Target nodes by source nodes. */
  joint: Float32Array;
  /** For each side, the sum of each node's links. */
  totals: number[][];
}
